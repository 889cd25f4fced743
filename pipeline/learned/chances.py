"""The chance of a target or of winning. The page's engine/column-chances.js is its twin.

It is exact where race.py can solve the rest of the game. Before that, a card's points to come are taken as normal, with
the network's mean and variance.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..game.card import Card
from ..results import Method
from ..solver.kernel.arrays import Floats, Ints
from .adviser import Adviser
from .kernel.network import Network
from .one_turn import Pays, Turn
from .race import Race, solve_race

REMEMBERED = 16  # races, and turns
LEAST_VARIANCE = 4.0
DEVIATIONS = 5  # beyond so many, a normal distribution is taken to end
MOST_NEEDS = 200  # that stand for the opponents' final scores


class _Needs(NamedTuple):
    """Points that may have to be gained, each with the chance that it is the one."""

    points: Ints
    weights: Floats


class _Outlook(NamedTuple):
    """What a card may still gain."""

    chance_of: Callable[[Ints], Floats]  # at least so many points
    least: int
    most: int


class Forecaster:
    """Threads may share it. `for_a_need` and `to_win` are remembered."""

    def __init__(self, adviser: Adviser, load_variance: Callable[[], Network]) -> None:
        self._adviser = adviser
        self._model = adviser.model
        self._load_variance = load_variance
        self._race = lru_cache(REMEMBERED)(self._solve_race)
        self.for_a_need = lru_cache(REMEMBERED)(self._for_a_need)
        self.to_win = lru_cache(REMEMBERED)(self._to_win)

    def winning_chance(self, card: Card, opponents: tuple[Card, ...]) -> tuple[float, Method]:
        """Return it at the start of a turn, or once the card is full."""
        if not card.state.finished:
            turn = self.to_win(card, opponents)
            return turn.expected, turn.pays.method
        is_over = all(other.state.finished for other in opponents)
        return float(self._ahead(card, opponents, np.zeros(1, np.int64))[0]), "exact" if is_over else "learned"

    def _for_a_need(self, card: Card, need: int) -> Turn:
        """Return a turn that is played for so many more points, among which are the bonuses that are earned already."""
        needs = _Needs(np.array([need - card.upper_bonus]), np.ones(1))
        race = self._race(card, None, 1.0)
        return self._turn(card, needs, race, "exact" if race else "learned")

    def _to_win(self, card: Card, opponents: tuple[Card, ...]) -> Turn:
        highest = max(map(_total, opponents))
        race = None
        if all(other.state.finished for other in opponents):
            ties = sum(_total(other) == highest for other in opponents)
            race = self._race(card, None, 0.5**ties)
        elif len(opponents) == 1:
            race = self._race(card, opponents[0], 0.5)

        if race:
            return self._turn(card, _Needs(np.array([highest - _total(card)]), np.ones(1)), race, "exact")
        return self._turn(card, self._needs_against(card, opponents), self._race(card, None, 1.0), "learned")

    def _solve_race(self, card: Card, opponent: Card | None, tie: float) -> Race | None:
        tallies_of = self._model.tallies_of
        return solve_race(self._model, tallies_of(card.filled), tallies_of(opponent.filled) if opponent else None, tie)

    def _turn(self, card: Card, needs: _Needs, race: Race | None, method: Method) -> Turn:
        appraised = self._adviser.appraised(card)
        if race:

            def chances_of(points: Ints) -> Floats:
                return race.after_the_turn(-points)
        else:
            _, variance = self._adviser.response(self._load_variance(), appraised.tallies)

            def chances_of(points: Ints) -> Floats:
                return _normal_chance(appraised.worth[..., None], variance[..., None], points)

        bonus = (self._model.layout.times * self._model.game.extra_bonus)[:, None]
        worth = chances_of(needs.points) @ needs.weights
        with_bonus = chances_of(needs.points - bonus[..., None]) @ needs.weights if bonus.any() else worth
        pays = Pays(worth, method, extra_worth=(with_bonus - worth) / np.maximum(bonus, 1))
        return Turn(self._adviser.walker, card, appraised.tallies, pays)

    def _needs_against(self, card: Card, opponents: Sequence[Card]) -> _Needs:
        """Each further point makes winning likelier by some amount. That is the weight of needing just that point."""
        ends = [_total(other) + gain - _total(card) for other in opponents for gain in self._outlook(other)[1:]]
        least = min(ends) - 1
        most = max(ends) + 1
        step = -((least - most) // MOST_NEEDS)
        gains = np.arange(least, most + step, step)
        return _Needs(gains[1:] - step // 2, np.diff(self._ahead(card, opponents, gains)))

    def _ahead(self, card: Card, opponents: Sequence[Card], gains: Ints) -> Floats:
        """Return the chance of finishing ahead of everyone, with each of some gains. A tie counts half."""
        ahead = np.ones(len(gains))
        for other in opponents:
            chance_of = self._outlook(other).chance_of
            to_tie = _total(card) + gains - _total(other)
            ahead *= 1 - (chance_of(to_tie) + chance_of(to_tie + 1)) / 2
        return ahead

    def _outlook(self, card: Card) -> _Outlook:
        if race := self._race(card, None, 1.0):
            return _Outlook(lambda points: race.before_the_turn(-points), -race.most_lead, -race.least_lead)
        appraised = self._adviser.appraised(card)
        mean = appraised.value
        variance, _ = self._adviser.response(self._load_variance(), appraised.tallies)
        reach = DEVIATIONS * max(variance, LEAST_VARIANCE) ** 0.5
        return _Outlook(lambda points: _normal_chance(mean, variance, points), int(mean - reach), int(mean + reach))


def _total(card: Card) -> int:
    return card.points + card.upper_bonus


def _normal_chance(mean: Floats | float, variance: Floats | float, points: Ints) -> Floats:
    """Return the chance of at least so many whole points. This curve is within 0.0004 of the normal one."""
    deviations = (mean - points + 0.5) / np.sqrt(np.maximum(variance, LEAST_VARIANCE))
    chances: Floats = (1 + np.tanh(np.sqrt(2 / np.pi) * deviations * (1 + 0.044715 * deviations**2))) / 2
    return chances
