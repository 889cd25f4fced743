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


@piece
def _lay_down_chances(
    layout: Layout, futures: Futures, later: Floats, number: int, lead: int, extra: int, turns: Turns, lane: int
) -> tuple[float, float]:
    """Set a lane to the card of a number, where each entry is worth a chance. Return the least and the most."""
    last_lead = later.shape[1] - 1
    least = 1.0
    most = 0.0
    for column in range(len(futures.stride)):
        first, stride = futures.first_tally[column], futures.stride[column]
        digit = number // stride % (futures.first_tally[column + 1] - first)
        put_tally(turns.cards[lane], column, tally_of(futures.tally, first + digit))
        bonus = layout.times[column] * extra
        for place in range(futures.leads_to.shape[1]):
            next_digit = futures.leads_to[first + digit, place]
            if next_digit == NONE:
                continue
            by_lead = later[number + (next_digit - digit) * stride]
            next_lead = lead + futures.gain[first + digit, place]
            chance = by_lead[min(max(next_lead, 0), last_lead)]
            with_bonus = by_lead[min(max(next_lead + bonus, 0), last_lead)]
            entry = futures.entries[column, place]
            turns.worth[lane, column, entry] = chance
            turns.extra_worth[lane, column, entry] = (with_bonus - chance) / max(bonus, 1)
            least = min(least, chance)
            most = max(most, with_bonus)
    return least, most


@kernel
def solve_chances(
    layout: Layout,
    outcomes: Outcomes,
    turns: Turns,
    rerolls: int,
    extra: int,
    futures: Futures,
    numbers: Ints,
    chances: Floats,
    leads: Ints,
) -> None:
    """Write `chances[card, lead]` for some cards that have equally many boxes open, from those of the next cards.

    A gain raises the lead. Beyond the ends of the array, the lead makes no more difference. `extra` is the bonus for
    an extra Yahtzee. Each lane takes one lead, and `leads` is room for those.
    """
    lanes = len(turns.cards)
    for number in numbers:
        lane_count = 0
        for lead in range(chances.shape[1]):
            least, most = _lay_down_chances(layout, futures, chances, number, lead, extra, turns, lane_count)
            if least == most:  # as for most leads, no play makes a difference
                chances[number, lead] = least
            else:
                leads[lane_count] = lead
                lane_count += 1

            if lane_count == lanes or (lane_count > 0 and lead == chances.shape[1] - 1):
                expect_turns(layout, outcomes, turns, rerolls, lane_count)
                for lane in range(lane_count):
                    chances[number, leads[lane]] = turns.expected[0, lane]
                lane_count = 0
