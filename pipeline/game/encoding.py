"""Numbers that the kernel and the SQL agree on. queries/constants.sql has the same ones."""

from typing import Any

TIE = 1e-9  # options this close to the best are equally good

# In place of an action's number. Keeping every die is legal, and spends a reroll, but is never listed.
NO_ACTION, KEEP_ALL = -1, -2

# A stored action is one byte: a mask of the dice to reroll (bit i is the i-th lowest), or this plus a box.
SCORE_CODE = 64


def duel_key(card_id: Any, slot: Any) -> Any:
    """Return the number by which the duel's tables know a slot of a card. It takes integers, or arrays of them."""
    return card_id * 1024 + slot
