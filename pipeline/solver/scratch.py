"""A thread's working memory, with the machine code that runs over it."""

import hashlib
import threading
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from ..interrupts import interruptible
from .kernel import passes
from .kernel.arrays import ON_BONUS_ROLL, ON_FIRST_ROLL, ON_REROLL, Dice, Outcomes, Passes, Precision, Scratch, vectors
from .kernel.emit import Vectors, compile_pass
from .kernel.passes import Offers
from .lattice import Lattice, enumerate_lattice

NO_PASS = 0  # in place of the address of one that is never run

_compiling = threading.Lock()  # so that threads which start together compile once


def new_scratch(dice: Dice, outcomes: Outcomes, precision: Precision, most_saved: int = 0) -> Scratch:
    """`most_saved` is the most rerolls that a turn can have saved."""
    compiled = interruptible(partial(_passes, dice, outcomes, precision))
    return bare_scratch(dice, outcomes, precision, most_saved)._replace(passes=compiled)


def bare_scratch(dice: Dice, outcomes: Outcomes, precision: Precision, most_saved: int = 0) -> Scratch:
    """Return the memory without the machine code. A kernel can be compiled for it, but not run on it."""
    rolls, keeps, outcome_count = len(dice.chance), len(dice.larger), len(outcomes.box)
    levels = 1 + dice.rerolls + (outcomes.last_bonus_roll != 0) + most_saved
    return Scratch(
        rows=vectors(keeps, precision),
        gains=vectors((levels if dice.saving else 1) * outcome_count, precision),
        expected=vectors(levels, precision),
        worth=vectors(levels * keeps, precision),
        codes=vectors(levels * rolls, precision),
        passes=Passes(*[NO_PASS] * len(Passes._fields)),
        legal=np.zeros(outcome_count, np.uint16),
        bonus_roll=np.zeros(1, np.int64),
        leads_to=np.zeros(outcome_count, np.uint32),
        offered=np.zeros(outcome_count + keeps, np.int64),
        offered_worth=np.zeros(outcome_count + keeps),
    )


def _offers(outcomes: Outcomes, rolls: int, when: int) -> Offers:
    """`when` is the rolls of the turn that the offers are for, as in `Outcomes.when`."""
    is_timely = outcomes.when & when != 0
    others: list[list[int]] = [[] for _ in range(rolls)]
    first_roll_only: list[list[int]] = [[] for _ in range(rolls)]
    for outcome in np.flatnonzero(is_timely & ~outcomes.zero).tolist():
        by_roll = first_roll_only if outcomes.when[outcome] == ON_FIRST_ROLL else others
        for roll in outcomes.rolls[outcomes.start[outcome] : outcomes.start[outcome + 1]].tolist():
            by_roll[roll].append(outcome)
    return Offers(
        zeros=tuple(np.flatnonzero(is_timely & outcomes.zero).tolist()),
        special=frozenset(outcomes.special.tolist()),
        others=tuple(map(tuple, others)),
        first_roll_only=tuple(map(tuple, first_roll_only)),
    )


def _passes(dice: Dice, outcomes: Outcomes, precision: Precision) -> Passes:
    offers = _offers(outcomes, len(dice.chance), ON_FIRST_ROLL | ON_REROLL)
    spending = _offers(outcomes, len(dice.chance), ON_BONUS_ROLL) if outcomes.last_bonus_roll else None
    forced_from = dice.first_choice if dice.adversary else None
    with _compiling:
        return Passes(
            score=_card_pass(passes.score, offers, precision),
            score_bonus_roll=_card_pass(passes.score, spending, precision) if spending else NO_PASS,
            offer_bonuses=_card_pass(passes.offer_bonuses, offers, precision) if dice.first_roll_bonus else NO_PASS,
            average=_lattice_pass(passes.average, dice.how_many, precision),
            choose=_choosing_pass(dice.how_many, forced_from, precision),
            expect=_lattice_pass(passes.expect, dice.how_many, precision),
        )


def plain_passes(offers: Offers, dice_count: int, precision: Precision) -> tuple[int, int, int]:
    """Return just `score`, `average` and `choose`."""
    with _compiling:
        on_the_lattice = (_lattice_pass(each, dice_count, precision) for each in (passes.average, passes.choose))
        average, choose = on_the_lattice
        return _card_pass(passes.score, offers, precision), average, choose


@cache
def _card_pass(one_pass: Callable[[Offers, Vectors, Vectors], None], offers: Offers, precision: Precision) -> int:
    card = hashlib.sha256(repr(offers).encode()).hexdigest()[:16]
    return compile_pass(f"{one_pass.__name__}_{card}", partial(one_pass, offers), precision)


@cache
def _lattice_pass(one_pass: Callable[[Lattice, Vectors], None], dice_count: int, precision: Precision) -> int:
    lattice = enumerate_lattice(dice_count)
    return compile_pass(f"{one_pass.__name__}_{dice_count}", lambda rows, _: one_pass(lattice, rows), precision)


@cache
def _choosing_pass(dice_count: int, forced_from: int | None, precision: Precision) -> int:
    if forced_from is None:
        return _lattice_pass(passes.choose, dice_count, precision)
    lattice, name = enumerate_lattice(dice_count), f"force_{dice_count}_from_{forced_from}"
    return compile_pass(name, lambda rows, _: passes.force(lattice, forced_from, rows), precision)
