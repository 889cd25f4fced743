"""A card as one integer, and conditions on it. queries/constants.sql has the same numbers.

bit 0           the Yahtzee box holds its points
bit 1 + i       box i is filled; after the boxes comes a mark for each bonus roll, and they are spent in order
from bit 33     the count of filled boxes, so that ascending cards run turn by turn

A condition may also ask for FIRST_ROLL or BONUS_ROLL. No card has those bits. They are added for the test: the one
while no reroll has been used, and the other once the dice have been thrown with a bonus roll.
"""

from collections.abc import Iterable
from typing import NamedTuple

MOST_BOXES = 32
YAHTZEE_SCORED = 1
ONE_TURN = 1 << (MOST_BOXES + 1)
FIRST_ROLL = 1 << 48
BONUS_ROLL = 1 << 49
OF_THE_ROLL = FIRST_ROLL | BONUS_ROLL


def box_bit(box: int) -> int:
    return 2 << box


def box_bits(boxes: Iterable[int]) -> int:
    return sum(map(box_bit, boxes))


class Condition(NamedTuple):
    """A card meets this if it has all the bits of `needs` and none of `bars`."""

    needs: int = 0
    bars: int = 0

    @property
    def possible(self) -> bool:
        return self.needs & self.bars == 0

    @property
    def on_the_card(self) -> "Condition":
        """The part of it that is about the card, and not the roll."""
        return Condition(self.needs & ~OF_THE_ROLL, self.bars & ~OF_THE_ROLL)

    def holds_on(self, card_id: int) -> bool:
        return card_id & (self.needs | self.bars) == self.needs

    def both(self, other: "Condition") -> "Condition":
        """Return the condition that a card meets this one and the other."""
        return Condition(self.needs | other.needs, self.bars | other.bars)

    def implies(self, other: "Condition") -> bool:
        """Whether every card that meets this condition meets the other too."""
        return self.both(other) == self


ALWAYS = Condition()
