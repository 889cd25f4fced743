"""The worth of every option in a widget, and the first best option of each roll."""

import numpy as np
from numpy.typing import NDArray

from ..store.encoding import SCORE_CODE, TIE
from .arrays import LANES, Dice, Floats, Menu, Outcomes, Rows, Scratch, Turn, Uppers
from .jit import kernel, piece
from .simd import add, if_at_least, load, multiply, splat, store
from .widget import average, choose, find_legal, score, value_outcomes


@piece
def copy_rows(source: Floats, target: Floats, count: int) -> None:
    for row in range(count):
        store(target, row, load(source, row))


@piece
def value_options(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats,
    card: int, slot: int, rerolls: int, legal: Rows, scratch: Scratch,
) -> None:  # fmt: skip
    """Fill `scratch.gains` and `scratch.worth` for up to so many rerolls left.

    A level of `worth` holds each roll's best option and then each keep's worth. Without saving, `gains`
    is the same at every level, and only the first is filled.
    """
    rolls, keeps, rows = len(dice.chance), len(dice.larger), scratch.rows
    for left in range(rerolls + 1):
        worth, gains = scratch.worth[left * keeps :], scratch.gains[left * len(outcomes.box) :]
        if left > 0:
            average(dice, rows)
            copy_rows(rows[rolls:], worth[rolls:], keeps - rolls)
        if left == 0 or dice.saving:
            value_outcomes(outcomes, uppers, turn, later, later_values, card, slot, left, legal, gains)
            score(dice, outcomes, legal, gains, rows)
        if left > 0:
            choose(dice, rows)
        copy_rows(rows, worth, rolls)


@piece
def decide(dice: Dice, outcomes: Outcomes, menu: Menu, legal: Rows, scratch: Scratch) -> None:
    """Fill `scratch.codes` with each roll's first option that ties with the best. Not for saved rerolls.

    Options are tried last to first, and each one that is good enough overwrites the choice.
    """
    rolls, keeps, bars = len(dice.chance), len(dice.larger), scratch.rows
    for left in range(dice.rerolls + 1):
        worth, codes = scratch.worth[left * keeps :], scratch.codes[left * rolls :]
        hostile = dice.adversary and left > 0
        sign = splat(-1.0 if hostile else 1.0)
        for roll in range(rolls):
            bar, code = add(multiply(load(worth, roll), sign), splat(-TIE)), splat(0.0)
            if left > 0:
                for i in range(menu.keep_start[roll + 1] - 1, menu.keep_start[roll] - 1, -1):
                    code = if_at_least(multiply(load(worth, menu.keep[i]), sign), bar, splat(menu.mask[i]), code)
            store(bars, roll, bar)
            store(codes, roll, code)
        if hostile:
            continue
        for o in legal[::-1]:
            gain, code = load(scratch.gains, o), splat(SCORE_CODE + outcomes.box[o])
            for roll in outcomes.rolls[outcomes.start[o] : outcomes.start[o + 1]]:
                store(codes, roll, if_at_least(gain, load(bars, roll), code, load(codes, roll)))


@kernel
def decide_cards(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats,
    menu: Menu, actions: NDArray[np.uint8], scratch: Scratch, first: int, last: int,
) -> None:  # fmt: skip
    """Write a row of `actions` for each slot of some cards: a byte for each count of rerolls left and roll."""
    for card in range(first, last):
        legal = scratch.legal[: find_legal(outcomes, turn.cards[card], scratch.legal)]
        width = turn.offset[card + 1] - turn.offset[card]
        for slot in range(0, width, LANES):
            value_options(dice, outcomes, uppers, turn, later, later_values, card, slot, dice.rerolls, legal, scratch)
            decide(dice, outcomes, menu, legal, scratch)
            for i in range(min(width - slot, LANES)):
                row = actions[turn.offset[card] - turn.offset[first] + slot + i]
                for decision in range(len(row)):
                    row[decision] = np.int32(scratch.codes[decision, i])
