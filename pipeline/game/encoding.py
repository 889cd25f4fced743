"""Numbers that the kernel and the SQL agree on. queries/constants.sql has the same ones."""

TIE = 1e-9  # options this close to the best are equally good

# A stored action is one byte: a mask of the dice to reroll (bit i is the i-th lowest), or this plus a box.
SCORE_CODE = 64
