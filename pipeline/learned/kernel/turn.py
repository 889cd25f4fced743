"""One turn, played exactly, for a card in each lane. It needs only what each entry is worth.

A turn is one walk of the lattice with nothing announced, and one more for each box that could be. The first roll then
takes the best of those walks.
"""

import math
from typing import NamedTuple

import numpy as np

from ...solver.kernel.arrays import Floats, Ints, Reals
from ...solver.kernel.compiler import passed_whole
from ...solver.kernel.jit import kernel, piece
from ...solver.kernel.simd import add, fill, load, maximum, multiply, run, store
from ...solver.kernel.widget import copy_rows
from ..layout import ANNOUNCED, ANNOUNCED_OR_HAND, FIRST_ROLL, HAND, NONE, Layout, Outcomes
from .sheet import fillable, has, is_barred, must_announce, overlaid, tally_of

NO_CARD = -2  # in place of what a lane announces, where it has no more walks to make


@passed_whole
class Turns(NamedTuple):
    """A card in each lane, and the memory to walk their turns in. A hand is 1 if all the dice were just thrown."""

    cards: Ints  # [lane, column, field]
    worth: Floats  # [lane, column, entry]: the gain, and the value of the card that is left
    extra_worth: Floats  # [lane, column, entry]: of each point of an extra Yahtzee bonus; 1 in play for points
    announced: Ints  # [lane]: in the walk at hand
    gains: Reals  # [timing, hand, outcome, lane]: the worth of ending the turn so
    columns: Ints  # [timing, hand, outcome, lane]: where that is
    rows: Reals  # [keep, lane]; after a walk, the rolls have their worth as first rolls
    kept: Reals  # [rerolls left - 1, keep, lane]: the worth of making that keep
    boxes: Reals  # [hand, roll, lane]: the best box, where the hand matters
    by_hand: Reals  # [roll, lane]: there, its worth after a throw of all the dice
    best: Reals  # [roll, lane]: as a first roll, over the walks so far
    expected: Reals  # [1, lane]: of the whole turn
    chances: Reals  # [roll, lane]
    score: int  # this and the next two are the addresses of passes
    average: int
    choose: int


@piece
def next_announcement(layout: Layout, card: Ints, last: int) -> int:
    """Return the box after `last` that could be announced, or else NO_CARD."""
    rows = len(layout.best)
    for column in range(len(card)):
        if layout.only[column] < ANNOUNCED:
            continue
        allowed = fillable(layout, card, column)
        for row in range(rows):
            if column * rows + row > last and has(allowed, row):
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
        store(turns.expected, 0, _mean_of(turns.chances, turns.best))
    return goes_on


@piece
def _mean_of(chances: Reals, worths: Reals) -> Reals:
    """Return the mean over a throw of all the dice."""
    mean: Reals = multiply(load(chances, 0), load(worths, 0))
    for roll in range(1, len(chances)):
        mean = add(mean, multiply(load(chances, roll), load(worths, roll)))
    return mean


@piece
def misses(only: int, timing: int, hand: int) -> bool:
    """Say whether a column's box takes a 0, whatever the dice."""
    return (only == FIRST_ROLL and timing > 0) or (only == HAND and hand == 0)


@piece
def _offered_rows(layout: Layout, card: Ints, column: int, announced: int, hand: int) -> int:
    """Return the rows of a column in which the turn may end."""
    if announced != NONE:
        its_column, row = divmod(announced, len(layout.best))
        return 2 << row if its_column == column else 0
    only = layout.only[column]
    is_open = only < ANNOUNCED or (only == ANNOUNCED_OR_HAND and hand == 1)
    return fillable(layout, card, column) if is_open else 0


@piece
def _offer(layout: Layout, outcomes: Outcomes, turns: Turns, lane: int, timing: int, hand: int) -> None:
    """Set each outcome's gain in one lane to that of its best column."""
    card = turns.cards[lane]
    gains = turns.gains[timing, hand]
    columns = turns.columns[timing, hand]
    bits = overlaid(layout, card)
    for column in range(len(card)):
        rows = _offered_rows(layout, card, column, turns.announced[lane], hand)
        if not rows:
            continue
        worth = turns.worth[lane, column]
        tally = tally_of(card, column)
        is_missed = misses(layout.only[column], timing, hand)

        for row in range(len(layout.best)):
            if not has(rows, row):
                continue
            for outcome in range(outcomes.first[row], outcomes.first[row + 1]):
                needs = outcomes.needs[outcome]
                if bits & (needs | outcomes.bars[outcome]) != needs or not outcomes.when[outcome] >> timing & 1:
                    continue
                entry = outcomes.entry[outcome]
                extra = outcomes.extra[outcome]
                if is_missed or is_barred(layout, column, tally, row, layout.points[entry]):
                    entry = layout.first_entry[row]
                    extra = outcomes.extra_if_missed[outcome]
                gain = worth[entry]
                if extra:
                    gain += layout.times[column] * extra * turns.extra_worth[lane, column, entry]
                if gain > gains[outcome, lane]:
                    gains[outcome, lane] = gain
                    columns[outcome, lane] = column


@piece
def timing_of(outcomes: Outcomes, rolls_before: int) -> int:
    return min(rolls_before, outcomes.timings - 1)


@piece
def walk(layout: Layout, outcomes: Outcomes, turns: Turns, rerolls: int) -> np.bool_:
    """Work back through the turns, with what each lane has announced. Return whether the hand mattered.

    `turns.rows` has a worth for each keep: first the rolls, and last the keep of no dice. Three passes work on it in
    place, from the last roll back to the first. `score` raises each roll to its best box. `average` makes each keep
    the mean of the rolls that it leads to, and `choose` raises each roll to its best keep.
    """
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

    rows = turns.rows
    rolls = len(turns.by_hand)
    for left in range(rerolls + 1):
        if left > 0:
            run(turns.average, rows, rows)
            if heeds_hand:
                store(rows, len(rows) - 1, _mean_of(turns.chances, turns.by_hand))
            copy_rows(rows[rolls:], turns.kept[left - 1, rolls:])

        timing = timing_of(outcomes, rerolls - left)
        has_other_scores = left == 0 or timing < timing_of(outcomes, rerolls - left + 1)
        if heeds_hand:
            if has_other_scores:
                run(turns.score, turns.boxes[0], turns.gains[timing, 0])
                run(turns.score, turns.boxes[1], turns.gains[timing, 1])
            _choose_for_each_hand(turns, left)
        else:
            if has_other_scores:  # else the rolls still hold their best boxes
                run(turns.score, rows, turns.gains[timing, 0])
            if left > 0:
                run(turns.choose, rows, rows)
    if heeds_hand:
        copy_rows(turns.by_hand, rows[:rolls])
    return heeds_hand


@piece
def _choose_for_each_hand(turns: Turns, left: int) -> None:
    """Set each roll's worth after a throw of some dice, and of all. Either may be more, since a 0 can be best."""
    rows = turns.rows
    for roll in range(len(turns.by_hand)):
        fill(rows, roll, -math.inf)
    if left > 0:
        run(turns.choose, rows, rows)
    for roll in range(len(turns.by_hand)):
        best_keep = load(rows, roll)
        store(rows, roll, maximum(best_keep, load(turns.boxes[0], roll)))
        store(turns.by_hand, roll, maximum(best_keep, load(turns.boxes[1], roll)))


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
