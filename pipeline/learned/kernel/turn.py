"""One turn, played exactly, for a card in each lane. It needs only what each entry is worth.

A turn is one walk of the lattice with nothing announced, and one more for each box that could be. The first roll then
takes the best of those walks.
"""

import math
from typing import NamedTuple

import numpy as np

from ...solver.kernel.arrays import Floats, Ints, Reals
from ...solver.kernel.jit import inline, kernel, piece
from ...solver.kernel.simd import add, fill, load, maximum, multiply, run, store
from ...solver.kernel.widget import copy_rows
from ..layout import ANNOUNCED, ANNOUNCED_OR_HAND, FIRST_ROLL, HAND, NONE, Layout, Outcomes
from .sheet import fillable, has, must_announce, overlaid

NO_CARD = -2  # in place of what a lane announces, where it has no more walks to make


class Turns(NamedTuple):
    """A card in each lane, and the memory to walk their turns in. A hand is 1 if all the dice were just thrown."""

    cards: Ints  # [lane, column, field]
    worth: Floats  # [lane, column, entry]: the gain, and the value of the card that is left
    announced: Ints  # [lane]: in the walk at hand
    gains: Reals  # [timing, hand, outcome, lane]: the worth of ending the turn so
    columns: Ints  # [timing, hand, outcome, lane]: where that is
    rows: Reals  # [keep, lane]; after a walk, the rolls have their worth as first rolls
    kept: Reals  # [rerolls left - 1, keep, lane]: the worth of making that keep
    by_hand: Reals  # [roll, lane]: the best box after a throw of all the dice
    best: Reals  # [roll, lane]: as a first roll, over the walks so far
    expected: Reals  # [1, lane]: of the whole turn
    chances: Reals  # [roll, lane]
    score: int  # this and the next two are the addresses of passes
    average: int
    choose: int


@piece
def next_announcement(layout: Layout, card: Ints, last: int) -> int:
    """Return the box after `last` that could be announced, or else NO_CARD."""
    rows = len(layout.most)
    for column in range(len(card)):
        allowed = fillable(layout, card, column) if layout.only[column] >= ANNOUNCED else 0
        for row in range(max(0, last + 1 - column * rows), rows if allowed else 0):
            if has(allowed, row):
                return column * rows + row
    return NO_CARD


@piece
def begin_turns(layout: Layout, turns: Turns, lane_count: int) -> None:
    """Set each lane's first walk. The lanes beyond a count have no card."""
    for lane in range(len(turns.cards)):
        card = turns.cards[lane]
        first = next_announcement(layout, card, NONE) if must_announce(layout, card) else NONE
        turns.announced[lane] = first if lane < lane_count else NO_CARD
    for roll in range(len(turns.best)):
        fill(turns.best, roll, -math.inf)


@piece
def advance(layout: Layout, turns: Turns) -> bool:
    """Take note of a walk, and set each lane's next. Say whether any has one."""
    for roll in range(len(turns.best)):
        store(turns.best, roll, maximum(load(turns.rows, roll), load(turns.best, roll)))  # an idle lane's NaN loses
    goes_on = False
    for lane in range(len(turns.cards)):
        if turns.announced[lane] != NO_CARD:
            turns.announced[lane] = next_announcement(layout, turns.cards[lane], turns.announced[lane])
            goes_on |= turns.announced[lane] != NO_CARD
    if not goes_on:
        store(turns.expected, 0, _mean_of_better(turns.chances, turns.best, turns.best))
    return goes_on


@inline
def _mean_of_better(chances: Reals, one: Reals, other: Reals) -> Reals:
    """Return the mean, over a throw of all the dice, of the better of two worths."""
    mean: Reals = multiply(load(chances, 0), maximum(load(one, 0), load(other, 0)))
    for roll in range(1, len(chances)):
        mean = add(mean, multiply(load(chances, roll), maximum(load(one, roll), load(other, roll))))
    return mean


@inline
def misses(only: int, timing: int, hand: int) -> bool:
    """Say whether a column's box takes a 0, whatever the dice."""
    return (only == FIRST_ROLL and timing > 0) or (only == HAND and hand == 0)


@piece
def _offer(layout: Layout, outcomes: Outcomes, turns: Turns, lane: int, timing: int, hand: int) -> None:
    """Set each outcome's gain in one lane to that of its best column."""
    card, announced = turns.cards[lane], turns.announced[lane]
    gains, columns, bits = turns.gains[timing, hand], turns.columns[timing, hand], overlaid(layout, card)
    for column in range(len(card)):
        only, worth = layout.only[column], turns.worth[lane, column]
        if announced == NONE:
            is_open = only < ANNOUNCED or (only == ANNOUNCED_OR_HAND and hand == 1)
            rows = fillable(layout, card, column) if is_open else 0
        else:
            rows = 2 << (announced % len(layout.most)) if announced // len(layout.most) == column else 0
        is_missed = misses(only, timing, hand)

        for row in range(len(layout.most) if rows else 0):
            for outcome in range(outcomes.first[row], outcomes.first[row + 1] if has(rows, row) else 0):
                if (
                    bits & (outcomes.needs[outcome] | outcomes.bars[outcome]) == outcomes.needs[outcome]
                    and outcomes.when[outcome] >> timing & 1
                ):
                    entry = layout.first_entry[row] if is_missed else outcomes.entry[outcome]
                    extra = outcomes.extra_if_missed[outcome] if is_missed else outcomes.extra[outcome]
                    gain = worth[entry] + layout.times[column] * extra
                    if gain > gains[outcome, lane]:
                        gains[outcome, lane], columns[outcome, lane] = gain, column


@inline
def timing_of(outcomes: Outcomes, rolls_before: int) -> int:
    return min(rolls_before, outcomes.timings - 1)


@piece
def walk(layout: Layout, outcomes: Outcomes, turns: Turns, rerolls: int) -> np.bool_:
    """Work back through the turns, with what each lane has announced. Return whether the hand mattered."""
    heeds_hand = np.False_
    for announced in turns.announced:
        heeds_hand |= outcomes.heeds_hand and announced == NONE
    for timing in range(outcomes.timings):
        for hand in range(1 + heeds_hand):
            for outcome in range(len(outcomes.row)):
                fill(turns.gains[timing, hand], outcome, -math.inf)
            for lane in range(len(turns.cards)):
                if turns.announced[lane] != NO_CARD:
                    _offer(layout, outcomes, turns, lane, timing, hand)

    rows, by_hand, rolls = turns.rows, turns.by_hand, len(turns.by_hand)
    for left in range(rerolls + 1):
        if left > 0:
            after_all = _mean_of_better(turns.chances, rows, by_hand) if heeds_hand else load(rows, 0)
            run(turns.average, rows, rows)
            if heeds_hand:
                store(rows, len(rows) - 1, after_all)
            copy_rows(rows[rolls:], turns.kept[left - 1, rolls:])
        timing = timing_of(outcomes, rerolls - left)
        if left == 0 or timing < timing_of(outcomes, rerolls - left + 1):  # else the rolls hold what standing is worth
            run(turns.score, rows, turns.gains[timing, 0])
            if heeds_hand:
                run(turns.score, by_hand, turns.gains[timing, 1])
        if left > 0:
            run(turns.choose, rows, rows)
    for roll in range(rolls if heeds_hand else 0):
        store(rows, roll, maximum(load(rows, roll), load(by_hand, roll)))
    return heeds_hand


@kernel
def walk_once(layout: Layout, outcomes: Outcomes, turns: Turns, rerolls: int) -> None:
    """`walk`, for Python."""
    walk(layout, outcomes, turns, rerolls)


@piece
def expect_turns(layout: Layout, outcomes: Outcomes, turns: Turns, rerolls: int, lane_count: int) -> None:
    """Set `turns.expected` for the first so many lanes."""
    begin_turns(layout, turns, lane_count)
    goes_on = True
    while goes_on:
        walk(layout, outcomes, turns, rerolls)
        goes_on = advance(layout, turns)
