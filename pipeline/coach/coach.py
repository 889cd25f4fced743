"""What the tables say about the decisions of a game."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

from ..errors import TablesError
from ..game.actions import Option
from ..game.card import Card
from ..game.encoding import TIE
from ..game.match import Decision, Moment
from ..game.notation import spell_action
from ..game.opponents import KnownOpponent
from ..game.situation import Situation
from ..goals import evaluator
from ..goals.answers import DuelOption
from ..goals.question import Question
from ..goals.winning import ToWin
from ..lookup.advise import Throw
from ..lookup.built_game import GameTables
from ..rules.scoring import Roll

if TYPE_CHECKING:
    from ..in_memory.loaded import LoadedGame

# Each grade with the most that it loses. A loss is graded as it is shown, to two decimals.
GRADES = {"best": TIE, "inaccuracy": 1.005, "mistake": 5.005, "blunder": math.inf}
POINTS_PER_CHANCE = 100  # so a play that gives away 1% of a chance counts as one that gives away a point
MOST_IN_SQL = 100  # decisions; for more, loading the kernel is quicker than a lookup for each
REMEMBERED = 2048  # positions; a page replays its whole game with every move


class Verdict(NamedTuple):
    """How good one action was."""

    best: str  # the best action
    value: float  # of the best action
    played: float  # the value of the action played

    @property
    def loss(self) -> float:
        gap = abs(self.value - self.played)
        return gap if gap > TIE else 0.0

    @property
    def grade(self) -> str:
        loss = self.loss
        if not loss:  # as in most rows of a long log
            return "best"
        return next(grade for grade, most in GRADES.items() if loss <= most)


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


class Coach:
    def __init__(self, tables: GameTables, load_game: Callable[[], "LoadedGame"] | None = None) -> None:
        tables.require()
        self.tables, self.rules = tables, tables.rules
        self._load_game = load_game
        self._remembered_options = lru_cache(REMEMBERED)(self._look_up)

    def par(self, card: Card, saved: int) -> float:
        """Return the expected final score of perfect play from a card."""
        if not card.filled:
            return self.tables.manifest.par
        return card.points + evaluator.valuation(self.tables, Question(Situation(card.state)), saved).value

    def options(self, now: Moment) -> list[Option]:
        return self._remembered_options(Question(Situation(now.card.state)), now.dice, now.rerolls)

    def options_to_win(self, now: Moment, against: Card) -> list[DuelOption]:
        """Return the options by their chance of winning, or none if that needs tables which are not built."""
        return cast(list[DuelOption], self._remembered_options(_to_beat(now.card, against), now.dice, now.rerolls))

    def method(self, card: Card) -> str | None:
        """Say whether a turn's values are learned or exact, in a game where that can differ."""
        return None

    def why_not_to_win(self, card: Card) -> str | None:
        """Say why the computer cannot play to win from this card, if it cannot."""
        try:
            evaluator.valuation(self.tables, _to_beat(card, card))
        except TablesError as error:
            return f"The computer plays for the mean until the endgame, since {error}"
        return None

    def verdict(self, decision: Decision) -> Verdict:
        now, action = decision
        ranked = self.options(now)
        if action == now.dice:  # keeping every die only spends a reroll
            after = now._replace(rerolls=now.rerolls - 1, rolls_before=now.rolls_before + 1, hand=False)
            played = self.options(after)[0]
        else:
            name = spell_action(self.rules.game, action)
            played = next(option for option in ranked if option.action == name)
        return Verdict(ranked[0].action, ranked[0].value, played.value)

    def verdicts(self, decisions: Sequence[Decision]) -> Iterator[Verdict]:
        if len(decisions) <= MOST_IN_SQL or not self._load_game:
            return map(self.verdict, decisions)
        loaded = self._load_game()
        found = zip(*loaded.judge_decisions(decisions), strict=True)
        return (Verdict(loaded.action_names[best], float(value), float(played)) for best, value, played in found)

    def _look_up(self, question: Question, dice: Roll, rerolls: int) -> list[Option]:
        try:
            return evaluator.options(self.tables, question, Throw(list(dice), rerolls))
        except TablesError:
            if isinstance(question.goal, ToWin):  # the caller then plays for the mean
                return []
            raise


def _to_beat(mine: Card, theirs: Card) -> Question:
    return Question(Situation(mine.state), ToWin((KnownOpponent(theirs.state, mine.points - theirs.points),)))
