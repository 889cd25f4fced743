"""How cards, actions and ties are written as numbers. The files in queries/ read the same encodings."""

# A card is one integer. Bit 0: the Yahtzee box holds its points. Bit 1 + i: box i is filled.
# Above those, the number of boxes filled, so that ascending cards run turn by turn.
YAHTZEE_SCORED = 1
MOST_BOXES = 32
ONE_TURN = 1 << (MOST_BOXES + 1)

# A stored action is one byte: a mask of the dice to reroll (bit i is the i-th lowest), or this plus a box.
SCORE_CODE = 64

TIE = 1e-9  # options this close to the best are equally good


def box_bit(box: int) -> int:
    return 2 << box
