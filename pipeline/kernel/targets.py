"""The best chance of scoring at least so many more points: the same walk, with needs as the lanes."""

from typing import NamedTuple

from .arrays import LANES, Dice, Floats, Ints, Outcomes, Scratch, Turn, Uppers
from .jit import kernel, piece
from .simd import load_at, splat, store
from .widget import average, choose, expect, find_legal, score, value_outcomes


class Chances(NamedTuple):
    """One turn's chances. A slot holds only those of needs that are neither certain nor impossible."""

    certain: Ints  # [slot]: needs up to this are always met
    start: Ints  # [slot]: where its chances start, from that of `certain + 1`
    chances: Floats


@kernel
def bound_cards(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_bounds: Floats,
    lucky: bool, bounds: Floats, scratch: Scratch, first: int, last: int,
) -> None:  # fmt: skip
    """Write the points still to come with the best luck, or the worst. Rerolls change neither."""
    rows = scratch.rows
    for card in range(first, last):
        legal = scratch.legal[: find_legal(outcomes, turn.cards[card], scratch.legal)]
        width = turn.offset[card + 1] - turn.offset[card]
        for slot in range(0, width, LANES):
            value_outcomes(outcomes, uppers, turn, later, later_bounds, card, slot, 0, legal, scratch.gains)
            score(dice, outcomes, legal, scratch.gains, rows)
            for i in range(min(width - slot, LANES)):
                bound = rows[0, i]
                for roll in range(len(dice.chance)):
                    bound = max(bound, rows[roll, i]) if lucky else min(bound, rows[roll, i])
                bounds[turn.offset[card] + slot + i] = bound


@piece
def read_chances(later: Chances, slot: int, need: int, gains: Floats, row: int) -> None:
    """Set a row of `gains` to a slot's chances of LANES needs, from `need` up."""
    start, count = later.start[slot], later.start[slot + 1] - later.start[slot]
    place = need - later.certain[slot] - 1
    if place + LANES <= 0 or place >= count:
        store(gains, row, splat(1.0 if place < 0 else 0.0))
    elif place >= 0 and place + LANES <= count:
        store(gains, row, load_at(later.chances, start + place))
    else:
        for i in range(LANES):
            gains[row, i] = 1.0 if place + i < 0 else 0.0 if place + i >= count else later.chances[start + place + i]


@kernel
def aim_cards(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, then: Chances,
    now: Chances, scratch: Scratch, first: int, last: int,
) -> None:  # fmt: skip
    """Write the chances of every slot of some cards."""
    rows = scratch.rows
    for card in range(first, last):
        legal = scratch.legal[: find_legal(outcomes, turn.cards[card], scratch.legal)]
        for slot in range(turn.offset[card], turn.offset[card + 1]):
            total = uppers.total[turn.upper_set[card], slot - turn.offset[card]]
            for place in range(now.start[slot], now.start[slot + 1], LANES):
                need = now.certain[slot] + 1 + place - now.start[slot]
                for o in legal:
                    after = turn.successors[card, outcomes.step[o]]
                    target = (
                        later.offset[after] + uppers.slot[later.upper_set[after], total + max(outcomes.upper[o], 0)]
                    )
                    read_chances(then, target, need - outcomes.gain[o], scratch.gains, o)
                score(dice, outcomes, legal, scratch.gains, rows)
                for _ in range(dice.rerolls):
                    average(dice, rows)
                    choose(dice, rows)
                expect(dice, rows, now.start[slot + 1] - place, now.chances[place:])
