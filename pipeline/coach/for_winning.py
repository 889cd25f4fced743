"""Judging a play for winning, where points alone would judge it wrongly."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from ..errors import InputError, TablesError
from ..game.actions import Option
from ..game.card import Card
from ..game.moment import Moment
from ..game.opponents import KnownOpponent
from ..game.situation import Situation
from ..goals.answers import DuelOption
from ..goals.question import Question
from ..goals.winning import ToWin
from ..valuers.valuer import Valuer, Verdict

POINTS_PER_CHANCE = 100  # so a play that gives away 1% of a chance counts as one that gives away a point


class GoalVerdict(NamedTuple):
    """How good an action was for a goal other than points. It takes the place of the verdict by points."""

    best: str
    loss: float

    def over(self, by_points: Verdict) -> Verdict:
        return Verdict(self.best, by_points.played + self.loss, by_points.played)


def goal_verdict(for_the_goal: Sequence[Option], for_points: Sequence[Option], action: str) -> GoalVerdict | None:
    """Judge by the chance of a goal, and where that ties with the best, by points. The page's coach does the same."""
    chances, points = ({option.action: option.loss for option in ranked} for ranked in (for_the_goal, for_points))
    if not any(chances.values()) or action not in chances:
        return None
    best = for_the_goal[0].action
    loss = POINTS_PER_CHANCE * chances[action] or max(0.0, points[action] - points[best])
    return GoalVerdict(best, 0.0 if action == best else round(loss, 4))


def options_to_win(valuer: Valuer, now: Moment, against: Card) -> list[DuelOption]:
    """Return the options by their chance of winning, or none if the valuer cannot tell that."""
    try:
        return cast(list[DuelOption], valuer.options_at(now, _to_beat(now.card, against)))
    except (TablesError, InputError):
        return []


def why_not_to_win(valuer: Valuer, card: Card) -> str | None:
    """Say why the computer cannot play to win from this card, if it cannot."""
    try:
        valuer.worth(Question(Situation.of(card), _to_beat(card, card)), saved=0)
    except TablesError as error:
        return f"The computer plays for the mean until the endgame, since {error}"
    except InputError as error:
        return f"The computer plays for the mean, since {error}"
    return None


def _to_beat(mine: Card, theirs: Card) -> ToWin:
    return ToWin((KnownOpponent(theirs.state, mine.points - theirs.points),))
