"""The worth of every option in a widget, and the first best option of each roll."""

import math
from typing import Any

import numpy as np

from ...game.encoding import SCORE_CODE
from .arrays import LANES, Codes, Dice, Floats, Menu, Outcomes, Rows, Scratch, Widgets
from .jit import kernel, piece
from .simd import if_at_least, load, minimum, multiply, splat, store, total
from .ties import least_that_ties
from .widget import EVERY_OPTION, rolls_of, take_card, turns_rerolls, value_outcomes, walk, which_roll


@piece
def _is_ever_at_least(one: Any, other: Any) -> bool:
    """Say whether some lane of a vector is at least that of another."""
    return bool(total(if_at_least(one, other, splat(1.0), splat(0.0))) > 0)


@piece
def decide(dice: Dice, outcomes: Outcomes, menu: Menu, legal: Rows, scratch: Scratch) -> None:
    """After a recorded walk, fill `scratch.codes` with each roll's first option that ties with the best.

    Options are tried from the last to the first, and each one that is good enough overwrites the choice.
    This uses up `scratch.worth`, and does not handle saved rerolls.
    """
    rolls, keeps, good_enough = len(dice.chance), len(dice.larger), scratch.rows
    for left in range(turns_rerolls(dice, scratch) + 1):
        worth, codes = scratch.worth[left * keeps :], scratch.codes[left * rolls :]
        adversary_moves = dice.adversary and left > 0
        if adversary_moves:  # make more better for whoever moves
            for keep in range(keeps):
                store(worth, keep, multiply(load(worth, keep), splat(-1.0)))
        least_of_all = splat(math.inf)  # a box that gains less than this is not good enough for any roll
        for roll in range(rolls):
            least, code = least_that_ties(load(worth, roll)), splat(0.0)
            least_of_all = minimum(least, least_of_all)
            if left > 0:
                for place in range(menu.keep_start[roll + 1] - 1, menu.keep_start[roll] - 1, -1):
                    option = np.uint64(place)  # numba would test a signed index for wrapping around
                    code = if_at_least(load(worth, menu.keep[option]), least, splat(menu.mask[option]), code)
            store(good_enough, roll, least)
            store(codes, roll, code)
        for outcome in legal[::-1]:
            if not outcomes.when[outcome] & which_roll(dice, left, scratch.bonus_roll[0]):
                continue
            gain, code = load(scratch.gains, outcome), splat(SCORE_CODE + outcomes.box[outcome])
            if not _is_ever_at_least(gain, least_of_all):  # as for most low scores, while a reroll is left
                continue
            for roll in rolls_of(outcomes, outcome):
                store(codes, roll, if_at_least(gain, load(good_enough, roll), code, load(codes, roll)))


@piece
def write_codes(dice: Dice, scratch: Scratch, actions: Codes) -> None:
    """Copy `scratch.codes` to some rows of actions, a lane to each."""
    for decision in range((turns_rerolls(dice, scratch) + 1) * len(dice.chance)):
        for lane in range(len(actions)):
            actions[lane, decision] = np.int32(scratch.codes[decision, lane])


@kernel
def decide_cards(
    widgets: Widgets,
    later_values: Floats,
    menu: Menu,
    actions: Codes,
    scratch: Scratch,
    first: int,
    last: int,
) -> None:
    """Write a row of `actions` for each slot of some cards: a byte for each count of rerolls left and roll."""
    dice, outcomes, turn = widgets.dice, widgets.outcomes, widgets.turn
    for card in range(first, last):
        legal = scratch.legal[: take_card(outcomes, turn.cards[card], scratch)]
        width, rerolls = turn.offset[card + 1] - turn.offset[card], turns_rerolls(dice, scratch)
        for slot in range(0, width, LANES):
            value_outcomes(widgets, later_values, card, slot, legal, scratch.gains)
            walk(dice, outcomes, rerolls, EVERY_OPTION, scratch)
            decide(dice, outcomes, menu, legal, scratch)
            first_row = turn.offset[card] - turn.offset[first] + slot
            write_codes(dice, scratch, actions[first_row : first_row + min(width - slot, LANES)])
