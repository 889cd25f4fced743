"""Carry probability forward through a turn of optimal play."""

from typing import NamedTuple

from ..store.encoding import SCORE_CODE
from .arrays import LANES, Dice, Floats, Ints, Menu, Outcomes, Rows, Scratch, Turn, Uppers
from .jit import kernel, piece
from .options import decide, value_options
from .simd import add, if_equal, load, multiply, splat, store
from .widget import find_legal


class Reach(NamedTuple):
    """How optimal play arrives at the start of one turn."""

    first_state: Ints  # [card], counted within the turn
    visits: Floats  # [state]: the chance of reaching it
    scores: Floats  # [slot, points]: the chance of reaching it with so many points on the card
    top: Ints  # [slot]: the most points that it is reached with; -1 if it never is


@piece
def follow(dice: Dice, outcomes: Outcomes, menu: Menu, legal: Rows, scratch: Scratch) -> None:
    """Set `scratch.gains` to the chance of each outcome, when the turn is played by `scratch.codes`."""
    rolls, mass, zero = len(dice.chance), scratch.rows, splat(0.0)
    for roll in range(rolls):
        store(mass, roll, splat(dice.chance[roll]))
    for o in legal:
        store(scratch.gains, o, zero)
    for left in range(dice.rerolls, -1, -1):
        codes = scratch.codes[left * rolls :]
        for o in legal:
            chance, code = load(scratch.gains, o), splat(SCORE_CODE + outcomes.box[o])
            for roll in outcomes.rolls[outcomes.start[o] : outcomes.start[o + 1]]:
                chance = add(chance, if_equal(load(codes, roll), code, load(mass, roll), zero))
            store(scratch.gains, o, chance)
        if left == 0:
            break
        for keep in range(rolls, len(dice.larger)):
            store(mass, keep, zero)
        for roll in range(rolls):
            for i in range(menu.keep_start[roll], menu.keep_start[roll + 1]):
                chosen = if_equal(load(codes, roll), splat(menu.mask[i]), load(mass, roll), zero)
                store(mass, menu.keep[i], add(load(mass, menu.keep[i]), chosen))
            store(mass, roll, zero)
        for keep in range(len(dice.larger) - 1, rolls - 1, -1):  # throw the missing dice, one at a time
            share = multiply(load(mass, keep), splat(1 / 6))
            for larger in dice.larger[keep]:
                store(mass, larger, add(load(mass, larger), share))


@kernel
def carry_cards(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats, menu: Menu,
    ranks: Uppers, now: Reach, then: Reach, tally: Floats, scratch: Scratch, first: int, last: int,
) -> None:  # fmt: skip
    """Add what some cards pass on to `then`, and the chance of each outcome to `tally`.

    `ranks` is like `uppers`, with a slot for every total.
    """
    for card in range(first, last):
        legal = scratch.legal[: find_legal(outcomes, turn.cards[card], scratch.legal)]
        upper_set, states = turn.upper_set[card], now.first_state[card + 1] - now.first_state[card]
        ready = -1
        for rank in range(states):
            visit, total = now.visits[now.first_state[card] + rank], ranks.total[upper_set, rank]
            if visit == 0:
                continue
            slot = uppers.slot[upper_set, total]
            start, source = slot - slot % LANES, turn.offset[card] + slot
            if start != ready:
                value_options(
                    dice, outcomes, uppers, turn, later, later_values, card, start, dice.rerolls, legal, scratch
                )
                decide(dice, outcomes, menu, legal, scratch)
                follow(dice, outcomes, menu, legal, scratch)
                ready = start
            scores = now.scores[source, : now.top[source] + 1]
            now.top[source] = -1  # the states of a slot share its scores, which are carried once
            for o in legal:
                chance, after = scratch.gains[o, slot - start], turn.successors[card, outcomes.step[o]]
                if chance == 0:
                    continue
                next_set, next_total = later.upper_set[after], total + max(outcomes.upper[o], 0)
                tally[o] += visit * chance
                then.visits[then.first_state[after] + ranks.slot[next_set, next_total]] += visit * chance
                if len(scores):
                    target = later.offset[after] + uppers.slot[next_set, next_total]
                    then.top[target] = max(then.top[target], len(scores) - 1 + outcomes.gain[o])
                    shifted = then.scores[target, outcomes.gain[o] :]
                    for points in range(len(scores)):
                        shifted[points] += chance * scores[points]
