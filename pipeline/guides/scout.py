"""Which lines are worth trying. One pass over a sample of cards says roughly what every possible line would add."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..solver.kernel.arrays import Floats, Ints
from .conditions import BonusRoll
from .guide import Guide, Line, spare_conditions
from .judge import Judge
from .vocabulary import Vocabulary

SAMPLED_CARDS = 1_200
FIRST_CONDITIONS = 4  # a pair is tried for so many of a pattern's best conditions, and as many at random
WORTH_A_CONDITION = 1e-3  # points

# A matrix product adds in an order that depends on the CPU and on the count of threads. Whole multiples of GRAIN add
# up exactly in any order, so near-equal lines are ranked alike on every machine, and a seed gives one guide.
GRAIN = 2.0**-24

Reals = NDArray[np.float64]


class Prospect(NamedTuple):
    gain: float
    place: int
    pattern: int
    conditions: tuple[int, ...]


class Scout:
    """A moment is a card with a count of rerolls left. A column is a pattern at one place among the lines."""

    def __init__(self, judge: Judge, vocabulary: Vocabulary, random: np.random.Generator) -> None:
        self._judge, self._vocabulary, self._random = judge, vocabulary, random
        self._may_have_two = np.flatnonzero([spare_conditions(pattern) == 2 for pattern in vocabulary.patterns])
        self._is_bonus_roll = np.array([condition == BonusRoll() for condition in vocabulary.conditions])
        self._truths = np.stack([judge.truths(condition)[:, 1:] for condition in vocabulary.conditions], axis=-1)

    def promising(self, guide: Guide, visits: list[Floats], values: list[Floats]) -> list[Guide]:
        """Return the guide with one more line, for each pattern in its best place and form, the likeliest first."""
        cards, weights = self._sample(self._judge.card_chances(visits))
        gains = self._judge.gains(guide, cards, visits, values) * weights[:, None, None, None]
        gains = np.rint(gains.reshape(-1, *gains.shape[2:]) / GRAIN) * GRAIN  # [moment, place, pattern]
        truths = self._truths[cards].reshape(len(gains), -1)  # [moment, condition]

        # A line acts on a bonus roll only if it says so. The last of these is a line with no condition.
        ordinary = ~self._judge.truths(BonusRoll())[cards, 1:].reshape(-1, 1)
        alone = np.hstack([truths & (ordinary | self._is_bonus_roll), ordinary]).astype(np.float64)
        by_condition = np.tensordot(alone, gains, (0, 0))  # [condition, place, pattern]
        by_condition[:-1] -= WORTH_A_CONDITION

        prospects = [*self._with_one(by_condition), *self._with_two(by_condition, gains, alone, truths)]
        best_of_each: dict[int, Prospect] = {}
        for prospect in sorted(prospects, reverse=True):
            best_of_each.setdefault(prospect.pattern, prospect)
        distinct = {round(prospect.gain, 4): prospect for prospect in reversed(best_of_each.values())}
        return [guide.inserting(each.place, self._line(each)) for each in sorted(distinct.values(), reverse=True)]

    def _sample(self, chances: Floats) -> tuple[Ints, Reals]:
        """Draw cards as often as they come up, each once, and weigh them so that sums come out right on average."""
        unit = chances.sum() / SAMPLED_CARDS
        draws = np.diff(np.floor(np.cumsum(chances) / unit + self._random.random()), prepend=0)
        cards = np.flatnonzero((draws > 0) & (chances > 0))
        return cards, np.maximum(chances[cards], unit).astype(np.float64)

    def _with_one(self, by_condition: Reals) -> list[Prospect]:
        found = []
        for pattern, table in enumerate(by_condition.transpose(2, 0, 1)):
            condition, place = map(int, np.unravel_index(table.argmax(), table.shape))
            found.append(
                Prospect(float(table.max()), place, pattern, (condition,) if condition < len(table) - 1 else ())
            )
        return found

    def _with_two(self, by_condition: Reals, gains: Reals, alone: Reals, truths: NDArray[np.bool_]) -> list[Prospect]:
        """Trying every pair would take long. So each pattern is tried in its best place, and in one at random."""
        conditions, place_count = len(by_condition) - 1, by_condition.shape[1]
        patterns = np.tile(self._may_have_two, 2)
        best_places = by_condition.max(axis=0).argmax(axis=0)[self._may_have_two]
        places = np.concatenate([best_places, self._random.integers(place_count, size=len(best_places))])
        best_firsts = np.argsort(-by_condition[:-1, places, patterns], axis=0, kind="stable")[:FIRST_CONDITIONS]
        columns, seconds = gains[:, places, patterns], truths.T.astype(np.float64)

        found: list[Prospect] = []
        for firsts in (*best_firsts, *self._random.integers(conditions, size=best_firsts.shape)):
            by_second = seconds @ (columns * alone[:, firsts]) - 2 * WORTH_A_CONDITION
            by_second[self._is_bonus_roll] = -np.inf
            pairs = (
                tuple(sorted({*pair})) for pair in zip(firsts.tolist(), by_second.argmax(axis=0).tolist(), strict=True)
            )
            found += map(Prospect, by_second.max(axis=0).tolist(), places.tolist(), patterns.tolist(), pairs)
        return found

    def _line(self, prospect: Prospect) -> Line:
        conditions = tuple(self._vocabulary.conditions[number] for number in prospect.conditions)
        return Line(self._vocabulary.patterns[prospect.pattern], conditions)
