"""Where a turn ends after an action, if the rest of it is played best."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.actions import Action, Announcement
from ..game.encoding import TIE
from ..game.moment import Moment
from ..rules.outcomes import Outcome
from ..solver.kernel.arrays import Floats, Ints, Rows
from .one_turn import Turn


class TurnEnd(NamedTuple):
    """A box, with the means of what it adds to the card's points, of the value that is left, and of what it holds."""

    box: int
    chance: float
    points: float
    value_left: float
    written: float
    worth: float  # the mean of what it pays for the goal


class _Policy(NamedTuple):
    """What is best for each roll, at one point of a turn."""

    stops: NDArray[np.bool_]
    ending: Rows  # if it stops
    keep: Rows  # if it does not
    outcomes: dict[int, Outcome]  # of those endings, each in its best column


class Explainer:
    """It explains the options of one position, which share most of the work."""

    def __init__(self, turn: Turn, for_points: Turn, now: Moment) -> None:
        """`turn` is played for the goal. If that is points, both are the same."""
        self._turn = turn
        self._for_points = for_points
        self._now = now
        self._model = turn.model
        self._policy = cache(self._find_policy)
        self._figures = cache(self._find_figures)
        self._transitions = turn.model.lattice.chance

    def endings(self, action: Action) -> list[TurnEnd]:
        """The likeliest is first."""
        now = self._now
        if isinstance(action, Announcement):
            now = now._replace(announced=action.box)
            action = next(iter(self._turn.options(now)))
        if isinstance(action, tuple):
            chances = self._follow(now, self._turn.keep_ids[action])
        else:
            assert isinstance(action, int), "only one box can be announced"
            chances = {now.outcomes(self._model.rules)[action]: 1.0}

        sums: dict[int, Floats] = defaultdict(lambda: np.zeros(len(TurnEnd._fields) - 1))
        for outcome, chance in chances.items():
            sums[outcome.box] += chance * self._figures(outcome)
        ends = [TurnEnd(box, float(each[0]), *(each[1:] / each[0]).tolist()) for box, each in sums.items()]
        return sorted(ends, key=lambda end: (-end.chance, end.box))

    def _find_figures(self, outcome: Outcome) -> Floats:
        """Return 1, and then an outcome's figures as `TurnEnd` has them."""
        card = self._now.card
        gain = card.after(outcome).points - card.points
        value_left = self._for_points.worth_of(outcome) - gain
        return np.array([1, gain, value_left, outcome.points, self._turn.worth_of(outcome)])

    def _follow(self, now: Moment, keep: int) -> dict[Outcome, float]:
        """Return the chance of each outcome with which the turn ends after a keep."""
        lattice = self._model.lattice
        chances = defaultdict[Outcome, float](float)
        throws_all = np.arange(len(lattice.keeps)) == lattice.keep_none
        is_a_hand = throws_all & (self._model.outcomes.heeds_hand and now.announced is None)
        held = np.zeros(len(lattice.keeps))
        held[keep] = 1
        for left in reversed(range(now.rerolls)):
            by_hand = {True: held * is_a_hand, False: held * ~is_a_hand}
            held = np.zeros(len(held))
            for hand in (hand for hand, part in by_hand.items() if part.any()):
                best = self._policy(now.announced, left, hand)
                rolls = np.bincount(lattice.roll, by_hand[hand][lattice.keep] * self._transitions)
                held += np.bincount(best.keep, rolls * ~best.stops, len(held))
                ended = np.bincount(best.ending, rolls * best.stops)
                for ending in np.flatnonzero(ended).tolist():
                    chances[best.outcomes[ending]] += ended[ending]
        return chances

    def _find_policy(self, announced: int | None, left: int, hand: bool) -> _Policy:
        layout, arrays, menu, _, _ = self._model.board
        walk = self._turn.walk(announced)
        rolls_before = self._now.card.state.rerolls - left
        then = self._now._replace(rolls_before=rolls_before, hand=hand)
        when = min(rolls_before, arrays.timings - 1), int(hand)
        ending, if_stopping = _best_of_each(walk.gains[when], menu.outcome, menu.first_outcome)
        keep, if_rerolling = _best_of_each(walk.kept[left - 1], menu.keep, menu.first_keep)

        outcomes = {}
        for each in np.unique(ending).tolist():
            row = int(arrays.row[each])
            box = self._model.game.boxes_of(int(walk.columns[when][each]))[row]
            in_one_column = Outcome(row, int(layout.points[arrays.entry[each]]), int(arrays.extra[each]), 0, 0, 0, 0)
            outcomes[each] = then.in_its_column(self._model.rules, box, in_one_column)
        return _Policy((left == 0) | (if_stopping >= if_rerolling - TIE), ending, keep, outcomes)


def _best_of_each(worths: Floats, lists: Rows, starts: Ints) -> tuple[Rows, Floats]:
    """Return for each of some lists the first item that is as good as any, and what that is worth."""
    best = np.maximum.reduceat(worths[lists], starts[:-1])
    good = np.flatnonzero(worths[lists] >= np.repeat(best, np.diff(starts)) - TIE)
    return lists[good[np.searchsorted(good, starts[:-1])]], best
