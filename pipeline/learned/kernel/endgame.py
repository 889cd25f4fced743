"""The turns of an endgame, each over the exact values of the next."""

from typing import NamedTuple

from ...solver.kernel.arrays import Floats, Ints
from ...solver.kernel.jit import kernel, piece
from ..layout import NONE, Layout, Outcomes
from .sheet import put_tally, tally_of
from .turn import Turns, expect_turns


class Futures(NamedTuple):
    """Every tally that each column of a card can still take, one column after another.

    A card's number has a digit for each column: the place of its tally among that column's.
    """

    first_tally: Ints  # [column], and one more
    stride: Ints  # [column]: what its digit is multiplied by
    tally: Ints  # [tally, field]
    entries: Ints  # [column, place]: those of its open boxes
    leads_to: Ints  # [tally, place]: the digit after that entry, or NONE if it may not be written
    gain: Ints  # [tally, place]


@piece
def _lay_down(futures: Futures, values: Floats, number: int, card: Ints, worth: Floats) -> None:
    """Set a card to that of a number, and `worth[column, entry]` to each entry's gain and what it leaves."""
    for column in range(len(card)):
        first, stride = futures.first_tally[column], futures.stride[column]
        digit = number // stride % (futures.first_tally[column + 1] - first)
        put_tally(card, column, tally_of(futures.tally, first + digit))
        for place in range(futures.leads_to.shape[1]):
            later = futures.leads_to[first + digit, place]
            if later != NONE:
                value = values[number + (later - digit) * stride]
                worth[column, futures.entries[column, place]] = futures.gain[first + digit, place] + value


@kernel
def solve_cards(
    layout: Layout, outcomes: Outcomes, turns: Turns, rerolls: int, futures: Futures, numbers: Ints, values: Floats
) -> None:
    """Write the values of some cards that have equally many boxes open. The last of them stay in the lanes."""
    lanes = len(turns.cards)
    for first in range(0, len(numbers), lanes):
        lane_count = min(lanes, len(numbers) - first)
        for lane in range(lane_count):
            _lay_down(futures, values, numbers[first + lane], turns.cards[lane], turns.worth[lane])
        expect_turns(layout, outcomes, turns, rerolls, lane_count)
        for lane in range(lane_count):
            values[numbers[first + lane]] = turns.expected[0, lane]
