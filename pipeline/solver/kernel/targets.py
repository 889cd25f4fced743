"""The best chance of scoring at least so many more points: the same walk, with needs as the lanes."""

from .arrays import LANES, Chances, Dice, Floats, Outcomes, Rows, Scratch, Widgets
from .jit import kernel, piece
from .simd import load_between, run, store
from .widget import TURN_ONLY, take_card, turns_rerolls, value_outcomes, walk


@kernel
def bound_cards(
    widgets: Widgets, later_bounds: Floats, lucky: bool, bounds: Floats, scratch: Scratch, first: int, last: int
) -> None:
    """Write the points still to come with the best luck, or the worst. Rerolls change neither."""
    dice, outcomes, turn, rows = widgets.dice, widgets.outcomes, widgets.turn, scratch.rows
    for card in range(first, last):
        legal = scratch.legal[: take_card(outcomes, turn.cards[card], scratch)]
        width = turn.offset[card + 1] - turn.offset[card]
        for slot in range(0, width, LANES):
            value_outcomes(widgets, later_bounds, card, slot, legal, scratch.gains)
            run(scratch.passes.score, rows, scratch.gains)
            if dice.first_roll_bonus:
                run(scratch.passes.offer_bonuses, rows, scratch.gains)
            for lane in range(min(width - slot, LANES)):
                bound = rows[0, lane]
                for roll in range(len(dice.chance)):
                    bound = max(bound, rows[roll, lane]) if lucky else min(bound, rows[roll, lane])
                bounds[turn.offset[card] + slot + lane] = bound


@piece
def aim(dice: Dice, outcomes: Outcomes, legal: Rows, then: Chances, now: Chances, slot: int, scratch: Scratch) -> None:
    """Write one slot's chances to `now`. `scratch.leads_to` has the slot of `then` that each outcome leads to."""
    lanes, rerolls = scratch.rows.shape[1], turns_rerolls(dice, scratch)
    for place in range(now.start[slot], now.start[slot + 1], lanes):
        need = now.certain[slot] + 1 + place - now.start[slot]
        for outcome in legal:
            after = scratch.leads_to[outcome]
            first, end = then.start[after], then.start[after + 1]  # before these is certain, and past them impossible
            start = first + need - outcomes.gain[outcome] - then.certain[after] - 1
            store(scratch.gains, outcome, load_between(then.chances, start, first, end, 1, 0))
        walk(dice, outcomes, rerolls, TURN_ONLY, scratch)
        solved = now.chances[place : now.start[slot + 1]]
        for lane in range(min(len(solved), lanes)):
            solved[lane] = min(scratch.expected[rerolls, lane], 1)  # rounding can take a sum of chances past 1


@kernel
def aim_cards(widgets: Widgets, then: Chances, now: Chances, scratch: Scratch, first: int, last: int) -> None:
    """Write the chances of every slot of some cards to `now`, given those of the next turn."""
    dice, outcomes, uppers, turn, later = widgets
    for card in range(first, last):
        legal = scratch.legal[: take_card(outcomes, turn.cards[card], scratch)]
        for slot in range(turn.offset[card], turn.offset[card + 1]):
            total = uppers.total[turn.upper_set[card], slot - turn.offset[card]]
            for outcome in legal:
                after = turn.successors[card, outcomes.step[outcome]]
                next_total = total + max(outcomes.upper[outcome], 0)
                scratch.leads_to[outcome] = later.offset[after] + uppers.slot[later.upper_set[after], next_total]
            aim(dice, outcomes, legal, then, now, slot, scratch)
