"""How the network reads the points of a column: which input they switch on, and a first guess at what they are worth.

The network only has to learn what that guess gets wrong. The readings are stored beside it, so SQL and the page look
them up, and a network keeps those that it was learned with. queries/network.sql supplies those of format 4.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import comb
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..game.rulebook import Rulebook
from ..rules.game import Column
from ..solver.kernel.arrays import Floats, Ints
from ..solver.kernel.compiler import passed_whole
from .layout import (
    FACTOR_LEVELS,
    GAP_LEVELS,
    NONE,
    THROWS_AS_GOOD_AS_A_TURN,
    UPPER_LEVELS,
    Layout,
    chances_in_a_turn,
    sets_of,
)

# Good play picks the box to suit the dice, so a box gets more than a turn that is played for it would make.
HIT = 0.62  # the chance that a die ends on the face that its box wants
THROWS_FOR_A_SPREAD = 24  # a box of a spread gets about the best of so many single throws

LEVELS_PER_DEVIATION = 5
HAS_HIGH = 1  # these two are bits
HAS_LOW = 2
PARTS_PER_COLUMN = 4  # one for each set of those bits


class Reading(NamedTuple):
    """One stored row.

    kind     part                                amount                  guess
    upper    the set of the open upper boxes     the upper total         at the bonuses still to come
    gap      4 * column + HAS_HIGH + HAS_LOW,    high less low, so far   at the spread, before its multiplier
             each if that box is filled
    factor   a column                            its points, 0 if open   at that multiplier
    alike    a column                            0                       0; its level is the first with its rules
    """

    kind: str
    part: int
    amount: int
    level: int
    guess: float


@passed_whole
class Readings(NamedTuple):
    """The same as arrays for the kernel. A level is counted from the lowest."""

    upper_level: Ints  # [set, total]
    upper_guess: Floats
    least_gap: int
    gap_level: Ints  # [column, which are filled, gap - least_gap]
    gap_guess: Floats
    factor_level: Ints  # [column, points]
    factor_guess: Floats
    alike: Ints  # [column]


def new_readings(rules: Rulebook, layout: Layout) -> list[Reading]:
    readings = [*_upper_readings(rules, layout), *_alike_columns(rules)]
    if layout.high != NONE:
        for place in range(len(rules.game.columns)):
            readings += _gap_readings(rules, layout, place)
            readings += _factor_readings(rules, layout, place)
    return readings


def as_arrays(rules: Rulebook, layout: Layout, readings: Iterable[Reading]) -> Readings:
    most_high, most_low, most_factor = (
        1 if row == NONE else rules.row_points[row][-1] for row in (layout.high, layout.low, layout.factor)
    )
    upper = (len(layout.most_upper), len(layout.bonus))
    columns = len(layout.times)
    gaps = (columns, PARTS_PER_COLUMN, most_low + most_high + 1)
    factors = (columns, most_factor + 1)
    arrays = Readings(
        upper_level=np.zeros(upper, np.int64),
        upper_guess=np.zeros(upper),
        least_gap=-most_low,
        gap_level=np.zeros(gaps, np.int64),
        gap_guess=np.zeros(gaps),
        factor_level=np.zeros(factors, np.int64),
        factor_guess=np.zeros(factors),
        alike=np.arange(columns),
    )
    for kind, part, amount, level, guess in readings:
        if kind == "upper":
            arrays.upper_level[part, amount] = UPPER_LEVELS.index(level)
            arrays.upper_guess[part, amount] = guess
        elif kind == "gap":
            column, which = divmod(part, PARTS_PER_COLUMN)
            arrays.gap_level[column, which, amount + most_low] = GAP_LEVELS.index(level)
            arrays.gap_guess[column, which, amount + most_low] = guess
        elif kind == "factor":
            arrays.factor_level[part, amount] = FACTOR_LEVELS.index(level)
            arrays.factor_guess[part, amount] = guess
        else:
            arrays.alike[part] = level
    return arrays


def _nearest(number: float, levels: range) -> int:
    return min(max(round(number), levels[0]), levels[-1])


def _upper_readings(rules: Rulebook, layout: Layout) -> Iterator[Reading]:
    """The level tells the chance of the next bonus, so totals that are about as promising share an input."""
    game = rules.game
    for part, rows in enumerate(sets_of(layout.upper_rows.tolist())):
        to_come = np.ones(1)
        for row in rows:
            to_come = np.convolve(to_come, _chances_of_points(rules, row))
        at_least = np.concatenate([np.cumsum(to_come[::-1])[::-1], np.zeros(game.cap)])

        for total in range(game.cap):
            if layout.bonus[min(total + layout.most_upper[part], game.cap)] == layout.bonus[total]:
                continue
            guess = float(at_least[1 : game.cap - total + 1] @ np.diff(layout.bonus[total:]))
            chance = min(max(at_least[game.next_threshold(total) - total], 1e-9), 1 - 1e-9)
            level = _nearest(LEVELS_PER_DEVIATION * NormalDist().inv_cdf(chance), UPPER_LEVELS)
            yield Reading("upper", part, total, level, guess)


def _chances_of_points(rules: Rulebook, row: int) -> Floats:
    """Return the chance of each number of points in an upper box, if each die counts there or not by itself."""
    dice = rules.game.dice
    face = rules.game.rows[row].face
    other_face = face % 6 + 1
    scores = rules.by_timing[-1].scoring.scores
    chances = np.zeros(rules.row_points[row][-1] + 1)
    for hits in range(dice + 1):
        roll = tuple(sorted([face] * hits + [other_face] * (dice - hits)))
        chances[scores[rules.roll_ids[roll]][row]] += _chance_of_hits(dice, hits)
    return chances


def _chance_of_hits(dice: int, hits: int) -> float:
    return comb(dice, hits) * HIT**hits * (1 - HIT) ** (dice - hits)


def _gap_readings(rules: Rulebook, layout: Layout, place: int) -> Iterator[Reading]:
    """The guess is the mean of what a column's open boxes will make of the gap, and never falls as that grows.

    It must be near the truth. Its error is multiplied by the factor, and the network is slow to learn a product.
    A level only sorts the gaps into inputs, so rougher figures do for that.
    """
    column = rules.game.columns[place]
    highs = np.array(rules.row_points[layout.high])
    lows = np.array(rules.row_points[layout.low])
    typical_high = int(layout.typical[layout.high])
    typical_low = int(layout.typical[layout.low])

    def reading(which: int, gap: int, likely_gap: int, guess: float) -> Reading:
        return Reading("gap", place * PARTS_PER_COLUMN + which, gap, _nearest(likely_gap, GAP_LEVELS), guess)

    after_high = [_still_to_gain(rules, column, layout.low, high, lows) for high in highs]
    before_either = float(_chances_of_entries(rules, column, layout.high) @ after_high)
    yield reading(0, 0, 0, before_either)

    # Where both boxes count, a gap of about 0 is usual, and one of 10 either way is the end of the scale.
    usual_level = len(GAP_LEVELS) // 2 + GAP_LEVELS[0] if rules.game.spread_gain == "both" else 0
    for high, guess in zip(highs[1:].tolist(), after_high[1:], strict=True):
        yield reading(HAS_HIGH, high, high - typical_low + usual_level, guess)
    for low in lows[1:].tolist():
        guess = _still_to_gain(rules, column, layout.high, highs, low)
        yield reading(HAS_LOW, -low, typical_high - low + usual_level, guess)
    if layout.factor != NONE:
        for gap in np.unique(np.subtract.outer(highs[1:], lows[1:])).tolist():
            # Only the factor is still open. Where the gap is below 0, good play gives it a 0.
            yield reading(HAS_HIGH + HAS_LOW, gap, gap, max(gap, 0))


def _still_to_gain(rules: Rulebook, column: Column, row: int, high: Ints | int, low: Ints | int) -> float:
    """Return what the spread gains from its open box, given each entry of that box and the points of the other.

    In a limited pair it is below 0: what the limit takes from the open box.
    """
    are_both_scored = np.asarray(high * low > 0)
    if rules.game.spread_gain == "both":
        points = np.array(rules.row_points[row], float)
        limited = np.where(are_both_scored & (high <= low), 0, points)
        with_the_limit = _chances_of_entries(rules, column, row, limited) @ limited
        without_it = _chances_of_entries(rules, column, row) @ points
        return float(with_the_limit - without_it)
    difference = high - low if rules.game.spread_gain == "signed" else np.maximum(high - low, 0)
    gains = np.where(are_both_scored, difference, 0.0)
    return float(_chances_of_entries(rules, column, row, gains) @ gains)


def _chances_of_entries(rules: Rulebook, column: Column, row: int, worth: Floats | None = None) -> Floats:
    """Return roughly the chance of each entry of a spread's box. `worth` is as for `chances_in_a_turn`."""
    if column.only == "best":
        points = rules.row_points[row]
        dice = rules.game.dice
        enough_hits = range(rules.game.rows[row].counted_dice or dice, dice + 1)
        chance_of_the_best = sum(_chance_of_hits(dice, hits) for hits in enough_hits)
        chances = np.zeros(len(points))
        chances[0] = 1 - chance_of_the_best
        chances[points.index(rules.best_points[row])] += chance_of_the_best
        return chances

    # A column that takes only some throws has fewer to pick from.
    throws = THROWS_AS_GOOD_AS_A_TURN if column.can_miss else THROWS_FOR_A_SPREAD
    return chances_in_a_turn(rules, row, worth, throws)


def _factor_readings(rules: Rulebook, layout: Layout, place: int) -> Iterator[Reading]:
    if layout.factor == NONE:
        yield Reading("factor", place, 0, FACTOR_LEVELS[0], 1)
        return
    usual = _usual_factor(rules, rules.game.columns[place], layout.factor)
    yield Reading("factor", place, 0, FACTOR_LEVELS[0], usual)
    for level, points in enumerate(rules.row_points[layout.factor][1:], 1):
        yield Reading("factor", place, points, _nearest(level, FACTOR_LEVELS), points)


def _usual_factor(rules: Rulebook, column: Column, row: int) -> float:
    """Return the mean points of the box that multiplies a spread. An upper box is guessed as it is for the bonus."""
    if rules.game.rows[row].face and not column.can_miss:
        by_points = _chances_of_points(rules, row)
        return float(by_points @ np.arange(len(by_points)))
    return float(_chances_of_entries(rules, column, row) @ rules.row_points[row])


def _alike_columns(rules: Rulebook) -> Iterator[Reading]:
    nameless = [replace(column, name="", aliases=(), title="", titles=()) for column in rules.game.columns]
    for place, column in enumerate(nameless):
        yield Reading("alike", place, 0, nameless.index(column), 0)
