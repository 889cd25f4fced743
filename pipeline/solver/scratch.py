"""A thread's working memory, with the machine code that runs over it."""

import hashlib
import threading
from functools import cache, partial

import numpy as np

from ..interrupts import interruptible
from .kernel import passes
from .kernel.arrays import FIRST_ROLL_ONLY, Dice, Outcomes, Passes, Precision, Scratch, vectors
from .kernel.emit import compile_pass
from .kernel.passes import Offers
from .lattice import enumerate_lattice

_compiling = threading.Lock()  # so that threads which start together compile once


def new_scratch(dice: Dice, outcomes: Outcomes, levels: int, precision: Precision) -> Scratch:
    """`levels` is one more than the most rerolls that a turn can have."""
    rolls, keeps, outcome_count = len(dice.chance), len(dice.larger), len(outcomes.box)
    return Scratch(
        rows=vectors(keeps, precision),
        gains=vectors((levels if dice.saving else 1) * outcome_count, precision),
        expected=vectors(levels, precision),
        worth=vectors(levels * keeps, precision),
        codes=vectors(levels * rolls, precision),
        passes=interruptible(partial(_passes, dice, _offers(outcomes, rolls), precision)),
        legal=np.zeros(outcome_count, np.uint16),
        leads_to=np.zeros(outcome_count, np.uint32),
        offered=np.zeros(outcome_count + keeps, np.int64),
        offered_worth=np.zeros(outcome_count + keeps),
    )


def _offers(outcomes: Outcomes, rolls: int) -> Offers:
    others: list[list[int]] = [[] for _ in range(rolls)]
    first_roll_only: list[list[int]] = [[] for _ in range(rolls)]
    for outcome in np.flatnonzero(~outcomes.zero).tolist():
        by_roll = first_roll_only if outcomes.when[outcome] == FIRST_ROLL_ONLY else others
        for roll in outcomes.rolls[outcomes.start[outcome] : outcomes.start[outcome + 1]].tolist():
            by_roll[roll].append(outcome)
    return Offers(
        zeros=tuple(np.flatnonzero(outcomes.zero).tolist()),
        special=frozenset(outcomes.special.tolist()),
        others=tuple(map(tuple, others)),
        first_roll_only=tuple(map(tuple, first_roll_only)),
    )


def _passes(dice: Dice, offers: Offers, precision: Precision) -> Passes:
    with _compiling:
        forced_from = dice.first_choice if dice.adversary else None
        return Passes(*_card_passes(offers, precision), *_lattice_passes(dice.how_many, forced_from, precision))


@cache
def _card_passes(offers: Offers, precision: Precision) -> tuple[int, int]:
    card = hashlib.sha256(repr(offers).encode()).hexdigest()[:16]
    score = compile_pass(f"score_{card}", partial(passes.score, offers), precision)
    if not any(offers.first_roll_only):
        return score, 0
    return score, compile_pass(f"offer_bonuses_{card}", partial(passes.offer_bonuses, offers), precision)


@cache
def _lattice_passes(dice: int, forced_from: int | None, precision: Precision) -> tuple[int, int, int]:
    lattice = enumerate_lattice(dice)
    average = compile_pass(f"average_{dice}", lambda rows, _: passes.average(lattice, rows), precision)
    if forced_from is None:
        choose = compile_pass(f"choose_{dice}", lambda rows, _: passes.choose(lattice, rows), precision)
    else:
        name = f"force_{dice}_from_{forced_from}"
        choose = compile_pass(name, lambda rows, _: passes.force(lattice, forced_from, rows), precision)
    return average, choose, compile_pass(f"expect_{dice}", lambda rows, _: passes.expect(lattice, rows), precision)
