"""One turn, played in every lane of a vector at once: from several states of one card, or for several needs.

Scoring fills the rolls; then each reroll is one pass down the lattice (`average`) and one back up (`choose`), in place.
The passes are in passes.py, and `walk` puts them together.
"""

import math

import numpy as np

from .arrays import (
    LANES,
    ON_BONUS_ROLL,
    ON_FIRST_ROLL,
    ON_REROLL,
    Dice,
    Floats,
    Menu,
    Outcomes,
    Reals,
    Rows,
    Scratch,
    Widgets,
)
from .jit import inline, kernel, piece
from .simd import add, fill, load, load_at, look_up, run, splat, store

# What a walk records. For Python's own True and False, numba would compile it twice.
EVERY_OPTION, TURN_ONLY = np.True_, np.False_


@piece
def is_legal(outcomes: Outcomes, outcome: int, card_id: int) -> bool:
    return bool(card_id & (outcomes.needs[outcome] | outcomes.bars[outcome]) == outcomes.needs[outcome])


@piece
def bonus_roll_on(outcomes: Outcomes, card_id: int) -> int:
    """Return 1 if a card has a bonus roll left, and else 0."""
    return 1 if outcomes.last_bonus_roll != 0 and card_id & outcomes.last_bonus_roll == 0 else 0


@piece
def turns_rerolls(dice: Dice, scratch: Scratch) -> int:
    """Return the rerolls of a turn on the card that was last taken: with its bonus roll, and without saved ones."""
    return int(dice.rerolls + scratch.bonus_roll[0])


@piece
def which_roll(dice: Dice, left: int, bonus_roll: int) -> int:
    """Return the bit of `Outcomes.when` that an outcome must have, to be taken with so many rerolls left."""
    if dice.adversary and left > 0:
        return 0  # none can be
    if left == dice.rerolls + bonus_roll:
        return ON_FIRST_ROLL
    return ON_BONUS_ROLL if left == 0 and bonus_roll else ON_REROLL


@piece
def is_offered(outcomes: Outcomes, outcome: int, card_id: int, when: int) -> bool:
    """Say whether a turn may end so, on a card and at the roll that `which_roll` gave."""
    return bool(outcomes.when[outcome] & when) & is_legal(outcomes, outcome, card_id)


@inline
def rolls_of(outcomes: Outcomes, outcome: int) -> Rows:
    """Return the rolls that can take an outcome."""
    return outcomes.rolls[outcomes.start[outcome] : outcomes.start[outcome + 1]]


@piece
def outcome_in(outcomes: Outcomes, menu: Menu, card_id: int, when: int, roll: int, box: int) -> int:
    """Return the outcome by which a roll goes in a box, or -1 if it may not. `when` is that of `which_roll`."""
    for outcome in menu.outcome[menu.outcome_start[roll] : menu.outcome_start[roll + 1]]:
        if outcomes.box[outcome] == box and is_offered(outcomes, outcome, card_id, when):
            return int(outcome)
    return -1


@piece
def take_card(outcomes: Outcomes, card_id: int, scratch: Scratch) -> int:
    """List the outcomes that a card allows in `scratch.legal`, rule the others out, and return how many there are."""
    count = 0
    for outcome in range(len(outcomes.needs)):
        scratch.legal[count] = outcome
        count += is_legal(outcomes, outcome, card_id)
    for row in range(len(scratch.gains)):
        fill(scratch.gains, row, -math.inf)
    scratch.bonus_roll[0] = bonus_roll_on(outcomes, card_id)
    return count


@piece
def value_outcomes(widgets: Widgets, later_values: Floats, card: int, slot: int, legal: Rows, gains: Reals) -> None:
    """Set each legal outcome's row of `gains` to its points plus the value of the state that it leads to.

    The lanes are the card's slots from `slot` on. With saved rerolls there is a row for each count that is saved.
    """
    outcomes, uppers, turn, later = widgets.outcomes, widgets.uppers, widgets.turn, widgets.later
    totals, successors = uppers.total[turn.upper_set[card], slot:], turn.successors[card]
    for saved in range(later.levels):
        step = after = start = -1
        for outcome in legal:
            if outcomes.step[outcome] != step:  # most outcomes lead to the same card as the one before
                step = outcomes.step[outcome]
                after = successors[step]
                start = later.offset[after] * later.levels + saved * (later.offset[after + 1] - later.offset[after])
            if outcomes.upper[outcome] < 0:  # a lower box: every lane keeps its slot
                later_value = load_at(later_values, start + slot)
            else:
                next_slots = uppers.slot[later.upper_set[after]]
                later_value = look_up(later_values, start, next_slots, outcomes.upper[outcome], totals)
            store(gains, saved * len(outcomes.box) + outcome, add(later_value, splat(outcomes.gain[outcome])))


@piece
def copy_rows(source: Reals, target: Reals) -> None:
    for row in range(len(source)):
        store(target, row, load(source, row))


@piece
def walk(dice: Dice, outcomes: Outcomes, rerolls: int, every_option: np.bool_, scratch: Scratch) -> None:
    """Work back through a turn, from no reroll left up to so many, given the outcomes' worths in `scratch.gains`.

    It records the worth of EVERY_OPTION in `scratch.worth`, or that of the TURN_ONLY in `scratch.expected`.
    """
    rolls, keeps, rows, gains, passes = len(dice.chance), len(dice.larger), scratch.rows, scratch.gains, scratch.passes
    first_roll, bonus_roll = turns_rerolls(dice, scratch), scratch.bonus_roll[0]
    for left in range(rerolls + 1):
        if left > 0:
            run(passes.average, rows, gains)
            if every_option:
                copy_rows(rows[rolls:], scratch.worth[left * keeps + rolls :])
        if left < bonus_roll:
            run(passes.score_bonus_roll, rows, gains)
        elif dice.saving:
            run(passes.score, rows, gains[left * len(outcomes.box) :])
        elif left == bonus_roll:  # with more left, standing is worth what it was, which the rolls still hold
            run(passes.score, rows, gains)
        if left > 0:
            run(passes.choose, rows, gains)
        if left == first_roll and dice.first_roll_bonus:
            run(passes.offer_bonuses, rows, gains)
        if every_option:
            copy_rows(rows[:rolls], scratch.worth[left * keeps :])
        elif left >= first_roll:
            run(passes.expect, rows, gains)
            store(scratch.expected, left, load(rows, keeps - 1))


@kernel
def solve_cards(
    widgets: Widgets, later_values: Floats, values: Floats, scratch: Scratch, first: int, last: int
) -> None:
    """Write the values of some of a turn's cards. One walk serves every count of saved rerolls."""
    dice, outcomes, turn = widgets.dice, widgets.outcomes, widgets.turn
    for card in range(first, last):
        legal = scratch.legal[: take_card(outcomes, turn.cards[card], scratch)]
        width, rerolls = turn.offset[card + 1] - turn.offset[card], turns_rerolls(dice, scratch)
        for slot in range(0, width, LANES):
            value_outcomes(widgets, later_values, card, slot, legal, scratch.gains)
            walk(dice, outcomes, rerolls + turn.levels - 1, TURN_ONLY, scratch)
            for saved in range(turn.levels):
                start = turn.offset[card] * turn.levels + saved * width + slot
                for lane in range(min(width - slot, LANES)):
                    values[start + lane] = scratch.expected[rerolls + saved, lane]
