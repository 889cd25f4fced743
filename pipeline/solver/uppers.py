"""The upper totals that each set of filled upper boxes can have, and which of them need solving.

Totals that can no longer reach the bonus all play alike, so they share one slot. Every other total has its own.
"""

from typing import NamedTuple

from ..game.rulebook import Rulebook
from ..rules.conditions import box_bits


class UpperSet(NamedTuple):
    """A set of filled upper boxes. Its number has bit i set when the card's i-th upper box is filled."""

    bits: int  # the same boxes as bits of a card
    totals: list[int]  # ascending, capped at the threshold
    merged: int  # how many of the lowest totals have no slot of their own, and share that of the next

    @property
    def slots(self) -> list[int]:
        """For each total, its slot."""
        return [max(0, rank - self.merged) for rank in range(len(self.totals))]

    @property
    def solved(self) -> list[int]:
        """For each slot, a total that stands for it."""
        return self.totals[self.merged :]


def enumerate_uppers(rules: Rulebook) -> list[UpperSet]:
    game = rules.game
    upper_boxes = [index for index, box in enumerate(game.boxes) if box.face]
    upper_sets = []
    for number in range(2 ** len(upper_boxes)):
        filled = [box for i, box in enumerate(upper_boxes) if number & (1 << i)]
        most_to_come = sum(rules.possible_points[box][-1] for box in upper_boxes if box not in filled)
        totals = rules.upper_totals(filled)
        hopeless = [total for total in totals if total + most_to_come < game.threshold]
        upper_sets.append(UpperSet(box_bits(filled), totals, merged=max(0, len(hopeless) - 1)))
    return upper_sets
