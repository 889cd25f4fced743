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
from ..valuers.valuer import Valuer, grade_of

PERCENT = 100
ROUNDING = 0.002  # of a loss, between a static site, a server and a log


class GoalVerdict(NamedTuple):
    """How good an action was for a goal other than points, as a log has it. The page's coach makes the same."""

    best: str
    loss: float  # in percent of the goal's chance

    def graded(self, points_behind: float, margin: float | None) -> tuple[str, float]:
        """Return the grade and the chance that was lost, given the points by which the action is behind `best`.

        Where the chances tie, those points decide.
        """
        holds_points = abs(self.loss - points_behind) < ROUNDING  # as logs of format 4 do where the chances tie
        percent_lost = 0.0 if holds_points else self.loss
        return grade_of(percent_lost or points_behind, margin), percent_lost / PERCENT


def goal_verdict(for_the_goal: Sequence[Option], action: str) -> GoalVerdict | None:
    """There is none if the goal does not tell the options apart."""
    losses = {option.action: option.loss for option in for_the_goal}
    if not any(losses.values()) or action not in losses:
        return None
    return GoalVerdict(for_the_goal[0].action, round(PERCENT * losses[action], 4))


def options_to_win(valuer: Valuer, now: Moment, against: Card) -> list[DuelOption]:
    """Return the options by their chance of winning, or none where the computer plays for points."""
    if now.card.open_count > valuer.plays_to_win_from:
        return []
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
    if card.open_count > valuer.plays_to_win_from:
        return f"The computer plays for the mean until {valuer.plays_to_win_from} boxes are left."
    return None


def _to_beat(mine: Card, theirs: Card) -> ToWin:
    return ToWin((KnownOpponent.of(theirs, mine.points),))
