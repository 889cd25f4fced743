"""The recurrence of a turn, as passes over the rolls and keeps. They are most of the solver's work.

`rows` has a vector for each keep, and its first rows are the rolls. `gains` has one for each outcome: the worth of
ending the turn so, or minus infinity where the card does not allow it.

These functions run once, on rows that write down what is done to them. That leaves straight-line machine code, which
finds every row at a constant offset.
"""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from ..lattice import Lattice
from .emit import Vector, Vectors


class Offers(NamedTuple):
    """The outcomes that each roll can take."""

    zeros: tuple[int, ...]  # in each box, the 0 of an ordinary roll
    special: frozenset[int]  # the rolls that are not ordinary, because the rules for an extra Yahtzee hold for them
    others: tuple[tuple[int, ...], ...]  # [roll]
    first_roll_only: tuple[tuple[int, ...], ...]  # [roll]


def score(offers: Offers, rows: Vectors, gains: Vectors) -> None:
    """Set each roll to the worth of its best box.

    Points never hurt, so offering an ordinary roll a 0 in a box where it scores changes nothing. So its list of offers
    can begin with all the zeros. Many rolls' lists then begin alike, and the best of each beginning is worked out once.
    """

    @cache
    def best_of(outcomes: tuple[int, ...]) -> Vector:
        *earlier, last = outcomes
        return best_of(tuple(earlier)).maximum(gains[last]) if earlier else gains[last]

    for roll, others in enumerate(offers.others):
        rows[roll] = best_of(others if roll in offers.special else offers.zeros + others)


def offer_bonuses(offers: Offers, rows: Vectors, gains: Vectors) -> None:
    """Raise each roll to the worth of what it can take on the first roll only.

    A box's bonus takes the place of its ordinary score by being worth more.
    """
    for roll, outcomes in enumerate(offers.first_roll_only):
        if outcomes:
            rows[roll] = _most([rows[roll], *(gains[outcome] for outcome in outcomes)])


def average(lattice: Lattice, rows: Vectors) -> None:
    """Set each keep to its expected worth: the mean of the six keeps with one more die."""
    for keep in range(len(lattice.rolls), len(lattice.keeps)):
        one, two, three, four, five, six = lattice.larger[keep]
        low = rows[one] + rows[two] + rows[three]
        high = rows[four] + rows[five] + rows[six]
        rows[keep] = (low + high) * (1 / 6)


def choose(lattice: Lattice, rows: Vectors) -> None:
    """Set each roll to the best keep within it. The player may keep every die, which is to stand."""
    _pass_up(lattice, _most, 0, rows)


def force(lattice: Lattice, first_choice: int, rows: Vectors) -> None:
    """Set each roll to the worst keep within it that an adversary may leave."""
    _pass_up(lattice, _least, first_choice, rows)


def expect(lattice: Lattice, rows: Vectors) -> None:
    """Set the keep of no dice to the mean worth of a throw of all of them."""
    chance = lattice.roll_chance

    def weighed(roll: int) -> Vector:
        return rows[roll] * float(chance[roll])

    def in_halves(rolls: range) -> Vector:
        half = len(rolls) // 2
        return in_halves(rolls[:half]) + in_halves(rolls[half:]) if half else weighed(rolls[0])

    rolls = range(len(lattice.rolls))
    if rows.precision is np.float32:  # one long sum would lose a digit, and there is none to spare
        rows[lattice.keep_none] = in_halves(rolls)
    else:  # the order that stored values were summed in, so that a turn which is mended gets the same bits
        rows[lattice.keep_none] = reduce(Vector.__add__, map(weighed, rolls))


def _pass_up(lattice: Lattice, best: Callable[[Iterable[Vector]], Vector], first_choice: int, rows: Vectors) -> None:
    """Give each keep the best of itself and the keeps with one die fewer.

    The keeps before `first_choice` may not be chosen, so they only pass on the best of the others.
    """
    for keep in reversed(range(lattice.keep_none)):
        itself = [keep] if keep >= first_choice else []
        rows[keep] = best(rows[each] for each in lattice.smaller[keep] + itself)


def _most(vectors: Iterable[Vector]) -> Vector:
    return reduce(Vector.maximum, vectors)


def _least(vectors: Iterable[Vector]) -> Vector:
    return reduce(Vector.minimum, vectors)
