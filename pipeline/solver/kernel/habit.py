"""A turn in which some options are barred.

A keep may be barred from one roll and not from another. So each roll takes the best of its own allowed options, in
place of the lattice's pass back up.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.encoding import SCORE_CODE
from .arrays import LANES, Codes, Dice, Floats, Ints, Menu, Outcomes, Reals, Rows, Scratch, Widgets
from .decide import write_codes
from .jit import kernel, piece
from .positions import side_of
from .simd import if_at_least, load, maximum, multiply, run, splat, store
from .ties import least_that_ties
from .widget import copy_rows, is_offered, take_card, turns_rerolls, value_outcomes, which_roll


class Bars(NamedTuple):
    """Which options are barred in one turn. Each layer bars some of those that are left, unless it would leave none."""

    row: Ints  # [slot]: its row of `bits`
    # [row, layer], packed. For each count of rerolls left: a bit for each of `Menu.outcome`, and then of `Menu.keep`.
    bits: NDArray[np.uint8]


class Allowed(NamedTuple):
    """Working memory: the options that one card allows, roll by roll, in tie order."""

    start: Ints  # [left * rolls + roll]: where its part of the next three starts
    option: Rows  # its row of `worth`
    code: Floats
    bit: Ints  # its place in a layer of `Bars.bits`
    worth: Reals  # a vector for each outcome, and then for each keep


@piece
def is_barred(bits: NDArray[np.uint8], place: int) -> bool:
    return bool(bits[place >> 3] >> (7 - (place & 7)) & 1)


@piece
def leave_unbarred(layer: NDArray[np.uint8], allowed: Allowed, first: int, end: int) -> int:
    """Close up one roll's options over those that are barred, unless all are. Return where they now end."""
    count = first
    for place in range(first, end):
        if not is_barred(layer, allowed.bit[place]):
            allowed.option[count], allowed.code[count] = allowed.option[place], allowed.code[place]
            allowed.bit[count] = allowed.bit[place]
            count += 1
    return count if count > first else end


@piece
def list_allowed(
    dice: Dice,
    outcomes: Outcomes,
    menu: Menu,
    card_id: int,
    bits: NDArray[np.uint8],
    allowed: Allowed,
    scratch: Scratch,
) -> None:
    rolls, count = len(dice.chance), 0
    for left in range(turns_rerolls(dice, scratch) + 1):
        first_bit = left * (len(menu.outcome) + len(menu.keep))
        when = which_roll(dice, left, scratch.bonus_roll[0])
        for roll in range(rolls):
            first = allowed.start[left * rolls + roll] = count
            for place in range(menu.outcome_start[roll], menu.outcome_start[roll + 1]):
                outcome = menu.outcome[place]
                if is_offered(outcomes, outcome, card_id, when):
                    allowed.option[count], allowed.code[count] = outcome, SCORE_CODE + outcomes.box[outcome]
                    allowed.bit[count] = first_bit + place
                    count += 1
            if left > 0:
                for place in range(menu.keep_start[roll], menu.keep_start[roll + 1]):
                    allowed.option[count], allowed.code[count] = len(outcomes.box) + menu.keep[place], menu.mask[place]
                    allowed.bit[count] = first_bit + len(menu.outcome) + place
                    count += 1
            for layer in range(len(bits)):
                count = leave_unbarred(bits[layer], allowed, first, count)
            allowed.start[left * rolls + roll + 1] = count


@piece
def walk_allowed(dice: Dice, outcomes: Outcomes, allowed: Allowed, scratch: Scratch) -> None:
    """Given the outcomes' worths in `allowed.worth`, fill `scratch.codes`, and set the last row to the turn's worth."""
    rolls, rows = len(dice.chance), scratch.rows
    for left in range(turns_rerolls(dice, scratch) + 1):
        if left > 0:
            run(scratch.passes.average, rows, scratch.gains)
            copy_rows(rows[rolls:], allowed.worth[len(outcomes.box) + rolls :])
        side = splat(side_of(dice, left))
        for roll in range(rolls):
            first, end = allowed.start[left * rolls + roll], allowed.start[left * rolls + roll + 1]
            best, code = splat(-math.inf), splat(0.0)
            for option in allowed.option[first:end]:
                best = maximum(best, multiply(side, load(allowed.worth, option)))
            least = least_that_ties(best)
            for place in range(end - 1, first - 1, -1):
                worth = multiply(side, load(allowed.worth, allowed.option[place]))
                code = if_at_least(worth, least, splat(allowed.code[place]), code)
            store(rows, roll, multiply(side, best))
            store(scratch.codes, left * rolls + roll, code)
    run(scratch.passes.expect, rows, scratch.gains)


@kernel
def solve_barred_cards(
    widgets: Widgets,
    later_values: Floats,
    menu: Menu,
    bars: Bars,
    values: Floats,
    actions: Codes,
    allowed: Allowed,
    scratch: Scratch,
    first: int,
    last: int,
) -> None:
    """Write the value and a row of `actions` for each slot of some cards. `values` is the whole turn's."""
    dice, outcomes, turn = widgets.dice, widgets.outcomes, widgets.turn
    for card in range(first, last):
        legal = scratch.legal[: take_card(outcomes, turn.cards[card], scratch)]
        slot, end, listed = turn.offset[card], turn.offset[card + 1], -1
        while slot < end:
            # Neighbouring slots share a walk for as long as they have the same bars.
            row, lanes = bars.row[slot], 1
            while lanes < min(end - slot, LANES) and bars.row[slot + lanes] == row:
                lanes += 1
            if row != listed:
                list_allowed(dice, outcomes, menu, turn.cards[card], bars.bits[row], allowed, scratch)
            value_outcomes(widgets, later_values, card, slot - turn.offset[card], legal, allowed.worth)
            walk_allowed(dice, outcomes, allowed, scratch)
            first_row = slot - turn.offset[first]
            write_codes(dice, scratch, actions[first_row : first_row + lanes])
            for lane in range(lanes):
                values[slot + lane] = scratch.rows[-1, lane]
            slot, listed = slot + lanes, row
