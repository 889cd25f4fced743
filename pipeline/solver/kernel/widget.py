"""One turn, played from LANES states of one card at once.

`rows` has a vector for each keep, and its first rows are the rolls. Scoring fills the rolls; then each
reroll is one pass down the lattice (`average`) and one back up (`choose`), in place. `walk` puts them together.
"""

import math

import numpy as np

from .arrays import FIRST_ROLL_ONLY, LANES, LATER_ROLLS_ONLY, Dice, Floats, Outcomes, Rows, Scratch, Widgets
from .jit import inline, kernel, piece
from .simd import add, load, load_at, maximum, multiply, splat, store


@inline
def is_legal(outcomes: Outcomes, outcome: int, card_id: int) -> bool:
    return bool(card_id & (outcomes.needs[outcome] | outcomes.bars[outcome]) == outcomes.needs[outcome])


@inline
def is_timely(outcomes: Outcomes, outcome: int, is_first_roll: bool) -> bool:
    return bool(outcomes.when[outcome] != (LATER_ROLLS_ONLY if is_first_roll else FIRST_ROLL_ONLY))


@inline
def rolls_of(outcomes: Outcomes, outcome: int) -> Rows:
    """Return the rolls that can take an outcome."""
    return outcomes.rolls[outcomes.start[outcome] : outcomes.start[outcome + 1]]


@piece
def list_legal(outcomes: Outcomes, card_id: int, room: Rows) -> int:
    """List the outcomes that a card allows at the start of `room`, and return how many there are."""
    count = 0
    for outcome in range(len(outcomes.needs)):
        if is_legal(outcomes, outcome, card_id):
            room[count] = outcome
            count += 1
    return count


@piece
def value_outcomes(widgets: Widgets, later_values: Floats, card: int, slot: int, legal: Rows, gains: Floats) -> None:
    """Set each legal outcome's row of `gains` to its points plus the value of the state that it leads to.

    The lanes are the card's slots from `slot` on. With saved rerolls there is a row for each count that is saved.
    """
    outcomes, uppers, turn, later = widgets.outcomes, widgets.uppers, widgets.turn, widgets.later
    totals = uppers.total[turn.upper_set[card], slot:]
    for outcome in legal:
        after = turn.successors[card, outcomes.step[outcome]]
        width = later.offset[after + 1] - later.offset[after]
        for saved in range(later.levels):
            start, row = later.offset[after] * later.levels + saved * width, saved * len(outcomes.box) + outcome
            if outcomes.upper[outcome] < 0:  # a lower box: every lane keeps its slot
                store(gains, row, add(load_at(later_values, start + slot), splat(outcomes.gain[outcome])))
            else:
                next_slots = uppers.slot[later.upper_set[after], outcomes.upper[outcome] :]
                for lane in range(LANES):
                    gains[row, lane] = later_values[start + next_slots[totals[lane]]] + outcomes.gain[outcome]


@piece
def score(dice: Dice, outcomes: Outcomes, legal: Rows, gains: Floats, rows: Floats) -> None:
    """Set each roll to the worth of its best box, after a reroll."""
    # Points never hurt, so offering an ordinary roll a 0 in a box where it scores changes nothing.
    # That lets all the zeros, which are most of the work, be taken together.
    best_zero = splat(-math.inf)
    for outcome in legal:
        if outcomes.zero[outcome]:
            best_zero = maximum(best_zero, load(gains, outcome))
    for roll in range(len(dice.chance)):
        store(rows, roll, best_zero)
    for roll in outcomes.special:
        store(rows, roll, splat(-math.inf))
    offer(outcomes, legal, np.False_, gains, rows)


@piece
def offer(outcomes: Outcomes, legal: Rows, first_roll_only: np.bool_, gains: Floats, rows: Floats) -> None:
    """Raise each roll to the worth of the outcomes that it can take: those of the first roll only, or the others.

    Points never hurt, so on the first roll a box's bonus takes the place of its ordinary score by being worth more.
    """
    for outcome in legal:
        if not outcomes.zero[outcome] and (outcomes.when[outcome] == FIRST_ROLL_ONLY) == first_roll_only:
            gain = load(gains, outcome)
            for roll in rolls_of(outcomes, outcome):
                store(rows, roll, maximum(gain, load(rows, roll)))


@piece
def average(dice: Dice, rows: Floats) -> None:
    """Set each keep to its expected worth: the mean of the six keeps with one more die."""
    for keep in range(len(dice.chance), len(dice.larger)):
        larger = dice.larger[keep]
        low = add(add(load(rows, larger[0]), load(rows, larger[1])), load(rows, larger[2]))
        high = add(add(load(rows, larger[3]), load(rows, larger[4])), load(rows, larger[5]))
        store(rows, keep, multiply(add(low, high), splat(1 / 6)))


@piece
def choose(dice: Dice, rows: Floats) -> None:
    """Set each roll to its best keep, by passing a running best up from the keeps with one die fewer.

    The player may also stand on the roll's present worth. The adversary must reroll, and takes the least:
    that is the same pass with the signs turned.
    """
    if dice.adversary:
        for keep in range(len(dice.larger)):
            forbidden = keep < dice.first_choice
            store(rows, keep, splat(-math.inf) if forbidden else multiply(load(rows, keep), splat(-1)))
    for i in range(len(dice.climb)):
        # The keep itself and those below it. Most have three or fewer below, and the padding is the keep again.
        family = dice.climb[i]
        keep = family[0]
        best = maximum(
            maximum(load(rows, keep), load(rows, family[1])), maximum(load(rows, family[2]), load(rows, family[3]))
        )
        if family[4] != keep:
            best = maximum(best, load(rows, family[4]))
            if family[5] != keep:
                best = maximum(best, maximum(load(rows, family[5]), load(rows, family[6])))
        store(rows, keep, best)
    if dice.adversary:
        for roll in range(len(dice.chance)):
            store(rows, roll, multiply(load(rows, roll), splat(-1)))


@piece
def expect(dice: Dice, rows: Floats, expected: Floats) -> None:
    """Set the first row of `expected` to the mean worth of a throw of all the dice."""
    total = splat(0.0)
    for roll in range(len(dice.chance)):
        total = add(total, multiply(load(rows, roll), splat(dice.chance[roll])))
    store(expected, 0, total)


@piece
def copy_rows(source: Floats, target: Floats, first: int, last: int) -> None:
    for row in range(first, last):
        store(target, row, load(source, row))


@piece
def walk(dice: Dice, outcomes: Outcomes, legal: Rows, rerolls: int, record: bool, scratch: Scratch) -> None:
    """Work back through a turn, from no reroll left up to so many, given the outcomes' worths in `scratch.gains`.

    With `record`, leave every option's worth in `scratch.worth`; else leave the turn's in `scratch.expected`.
    """
    rolls, keeps, rows = len(dice.chance), len(dice.larger), scratch.rows
    for left in range(rerolls + 1):
        if left > 0:
            average(dice, rows)
            if record:
                copy_rows(rows, scratch.worth[left * keeps :], rolls, keeps)
        if left == 0 or dice.saving:  # else standing is worth what it was, which the rolls still hold
            score(dice, outcomes, legal, scratch.gains[left * len(outcomes.box) :], rows)
        if left > 0:
            choose(dice, rows)
        if left == dice.rerolls and dice.first_roll_bonus:
            offer(outcomes, legal, np.True_, scratch.gains, rows)
        if record:
            copy_rows(rows, scratch.worth[left * keeps :], 0, rolls)
        elif left >= dice.rerolls:
            expect(dice, rows, scratch.expected[left:])


@kernel
def solve_cards(
    widgets: Widgets, later_values: Floats, values: Floats, scratch: Scratch, first: int, last: int
) -> None:
    """Write the values of some of a turn's cards. One walk serves every count of saved rerolls."""
    dice, outcomes, turn = widgets.dice, widgets.outcomes, widgets.turn
    for card in range(first, last):
        legal = scratch.legal[: list_legal(outcomes, turn.cards[card], scratch.legal)]
        width = turn.offset[card + 1] - turn.offset[card]
        for slot in range(0, width, LANES):
            value_outcomes(widgets, later_values, card, slot, legal, scratch.gains)
            walk(dice, outcomes, legal, dice.rerolls + turn.levels - 1, False, scratch)
            for saved in range(turn.levels):
                start = turn.offset[card] * turn.levels + saved * width + slot
                for lane in range(min(width - slot, LANES)):
                    values[start + lane] = scratch.expected[dice.rerolls + saved, lane]
