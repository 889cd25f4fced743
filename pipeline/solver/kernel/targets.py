"""The best chance of scoring at least so many more points: the same walk, with needs as the lanes."""

import numpy as np

from .arrays import LANES, Chances, Floats, Scratch, Widgets
from .jit import kernel, piece
from .simd import load_at, splat, store
from .widget import list_legal, offer, score, value_outcomes, walk


@kernel
def bound_cards(
    widgets: Widgets, later_bounds: Floats, lucky: bool, bounds: Floats, scratch: Scratch, first: int, last: int
) -> None:
    """Write the points still to come with the best luck, or the worst. Rerolls change neither."""
    dice, outcomes, turn, rows = widgets.dice, widgets.outcomes, widgets.turn, scratch.rows
    for card in range(first, last):
        legal = scratch.legal[: list_legal(outcomes, turn.cards[card], scratch.legal)]
        width = turn.offset[card + 1] - turn.offset[card]
        for slot in range(0, width, LANES):
            value_outcomes(widgets, later_bounds, card, slot, legal, scratch.gains)
            score(dice, outcomes, legal, scratch.gains, rows)
            offer(outcomes, legal, np.True_, scratch.gains, rows)
            for lane in range(min(width - slot, LANES)):
                bound = rows[0, lane]
                for roll in range(len(dice.chance)):
                    bound = max(bound, rows[roll, lane]) if lucky else min(bound, rows[roll, lane])
                bounds[turn.offset[card] + slot + lane] = bound


@piece
def read_chances(stored: Chances, slot: int, need: int, gains: Floats, row: int) -> None:
    """Set a row of `gains` to a slot's chances of LANES needs, from `need` up."""
    start, count = stored.start[slot], stored.start[slot + 1] - stored.start[slot]
    place = need - stored.certain[slot] - 1  # among the slot's chances: below them is certain, above impossible
    if place + LANES <= 0:
        store(gains, row, splat(1.0))
    elif place >= count:
        store(gains, row, splat(0.0))
    elif place >= 0 and place + LANES <= count:
        store(gains, row, load_at(stored.chances, start + place))
    else:
        for lane in range(LANES):
            if place + lane < 0:
                gains[row, lane] = 1.0
            elif place + lane >= count:
                gains[row, lane] = 0.0
            else:
                gains[row, lane] = stored.chances[start + place + lane]


@kernel
def aim_cards(widgets: Widgets, then: Chances, now: Chances, scratch: Scratch, first: int, last: int) -> None:
    """Write the chances of every slot of some cards to `now`, given those of the next turn."""
    dice, outcomes, uppers, turn, later = widgets
    for card in range(first, last):
        legal = scratch.legal[: list_legal(outcomes, turn.cards[card], scratch.legal)]
        for slot in range(turn.offset[card], turn.offset[card + 1]):
            total = uppers.total[turn.upper_set[card], slot - turn.offset[card]]
            for place in range(now.start[slot], now.start[slot + 1], LANES):
                need = now.certain[slot] + 1 + place - now.start[slot]
                for outcome in legal:
                    after = turn.successors[card, outcomes.step[outcome]]
                    next_total = total + max(outcomes.upper[outcome], 0)
                    next_slot = later.offset[after] + uppers.slot[later.upper_set[after], next_total]
                    read_chances(then, next_slot, need - outcomes.gain[outcome], scratch.gains, outcome)
                walk(dice, outcomes, legal, dice.rerolls, False, scratch)
                for lane in range(min(now.start[slot + 1] - place, LANES)):
                    now.chances[place + lane] = scratch.expected[dice.rerolls, lane]
