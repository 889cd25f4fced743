"""One turn, played from LANES states of one card at once.

`rows` has a vector for each keep, and its first rows are the rolls. Scoring fills the rolls; then each
reroll is one walk down the lattice (`average`) and one back up (`choose`), in place.
"""

import math

from .arrays import LANES, Dice, Floats, Outcomes, Rows, Scratch, Turn, Uppers
from .jit import kernel, piece
from .simd import add, lane, load, load_at, maximum, multiply, splat, store


@piece
def find_legal(outcomes: Outcomes, card: int, room: Rows) -> int:
    """List the outcomes that the card allows at the start of `room`, and return how many there are."""
    count = 0
    for o in range(len(outcomes.needs)):
        room[count] = o
        count += card & (outcomes.needs[o] | outcomes.bars[o]) == outcomes.needs[o]
    return count


@piece
def value_outcomes(
    outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats,
    card: int, slot: int, saved: int, legal: Rows, gains: Floats,
) -> None:  # fmt: skip
    """Set each legal outcome's row of `gains` to its points plus the value of the state that it leads to."""
    totals = uppers.total[turn.upper_set[card], slot:]
    for o in legal:
        after = turn.successors[card, outcomes.step[o]]
        start = later.offset[after] * later.levels + saved * (later.offset[after + 1] - later.offset[after])
        if outcomes.upper[o] < 0:  # a lower box: every lane keeps its slot
            store(gains, o, add(load_at(later_values, start + slot), splat(outcomes.gain[o])))
        else:
            slots = uppers.slot[later.upper_set[after], outcomes.upper[o] :]
            for i in range(LANES):
                gains[o, i] = later_values[start + slots[totals[i]]] + outcomes.gain[o]


@piece
def score(dice: Dice, outcomes: Outcomes, legal: Rows, gains: Floats, rows: Floats) -> None:
    """Set each roll to the worth of its best box."""
    # Points never hurt, so offering an ordinary roll a 0 in a box where it scores changes nothing.
    # That lets all the zeros, which are most of the work, be taken together.
    best_zero = splat(-math.inf)
    for o in legal:
        if outcomes.zero[o]:
            best_zero = maximum(best_zero, load(gains, o))
    for roll in range(len(dice.chance)):
        store(rows, roll, best_zero)
    for roll in outcomes.special:
        store(rows, roll, splat(-math.inf))
    for o in legal:
        if not outcomes.zero[o]:
            gain = load(gains, o)
            for roll in outcomes.rolls[outcomes.start[o] : outcomes.start[o + 1]]:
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

    The player may also stand on the roll's present worth. The adversary must reroll, and takes the least.
    """
    if dice.adversary:
        for keep in range(len(dice.larger)):
            store(rows, keep, splat(-math.inf) if keep < dice.first_choice else multiply(load(rows, keep), splat(-1)))
    for i in range(len(dice.climb)):
        step = dice.climb[i]
        best = maximum(
            maximum(load(rows, step[0]), load(rows, step[1])), maximum(load(rows, step[2]), load(rows, step[3]))
        )
        if step[4] != step[0]:
            best = maximum(best, load(rows, step[4]))
            if step[5] != step[0]:
                best = maximum(best, maximum(load(rows, step[5]), load(rows, step[6])))
        store(rows, step[0], best)
    if dice.adversary:
        for roll in range(len(dice.chance)):
            store(rows, roll, multiply(load(rows, roll), splat(-1)))


@piece
def expect(dice: Dice, rows: Floats, count: int, values: Floats) -> None:
    """Write the expected worth of a first roll to `values`, for the first `count` lanes."""
    total = splat(0.0)
    for roll in range(len(dice.chance)):
        total = add(total, multiply(load(rows, roll), splat(dice.chance[roll])))
    for i in range(min(count, LANES)):
        values[i] = lane(total, i)


@kernel
def solve_cards(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats,
    values: Floats, scratch: Scratch, first: int, last: int,
) -> None:  # fmt: skip
    """Write the values of some of a turn's cards. One climb through the rerolls serves every count saved."""
    rows, gains = scratch.rows, scratch.gains
    for card in range(first, last):
        legal = scratch.legal[: find_legal(outcomes, turn.cards[card], scratch.legal)]
        width = turn.offset[card + 1] - turn.offset[card]
        for slot in range(0, width, LANES):
            for left in range(dice.rerolls + turn.levels):
                if left > 0:
                    average(dice, rows)
                if left == 0 or dice.saving:
                    value_outcomes(outcomes, uppers, turn, later, later_values, card, slot, left, legal, gains)
                    score(dice, outcomes, legal, gains, rows)
                if left > 0:
                    choose(dice, rows)
                if left >= dice.rerolls:
                    start = turn.offset[card] * turn.levels + (left - dice.rerolls) * width + slot
                    expect(dice, rows, width - slot, values[start:])
