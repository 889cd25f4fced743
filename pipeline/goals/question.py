"""A question is a situation and a goal. This reads one from a caller's keywords."""

from typing import NamedTuple

from ..errors import InputError
from ..game.arguments import whole
from ..game.opponents import Against, read_opponents
from ..game.rulebook import Rulebook
from ..game.situation import Situation, SituationKeywords, names_fields, read_situation
from ..store.parts.targets import enough_targets
from .goal import ForTheMean, Goal
from .need import ForANeed
from .winning import ToWin


class QuestionKeywords(SituationKeywords, total=False):
    """With none of these three, the goal is the mean."""

    need: int | None
    target: int | None  # a final score; without a card, that of a new game
    against: Against | None


class Question(NamedTuple):
    situation: Situation
    goal: Goal = ForTheMean()

    def final(self, value: float) -> float | None:
        """Return the expected final score, if the card's points are known and the value is in points."""
        card = self.situation.card
        return card.points + value if card and self.goal.aim is None else None

    def describe(self) -> str:
        return self.situation.describe(*self.goal.facts())


class TurnKeywords(QuestionKeywords, total=False):
    """What a position has beyond its dice, in a game with columns."""

    announced: str | None
    hand: bool  # whether the last reroll was of all the dice


def build_options(given: QuestionKeywords) -> list[str]:
    """Return the options of a build that could answer, for a game that turns out not to be built."""
    aims = [whole(name, given.get(name)) for name in ("need", "target") if given.get(name) is not None]
    return enough_targets(max(aims)) if aims else []


def read_question(rules: Rulebook, given: QuestionKeywords) -> Question:
    need, target, against = given.get("need"), given.get("target"), given.get("against")
    if target is not None and (need is not None or (names_fields(given) and given.get("card") is None)):
        raise InputError("a target is a final score, so it takes a card and no need.")
    situation = read_situation(rules, given)
    if target is not None:
        need = whole("target", target) - situation.points

    opponents = () if against is None else read_opponents(rules, against, situation.state, situation.card)
    if opponents and need is not None:
        raise InputError("play either against an opponent, or for a need or target; not both.")
    if opponents:
        return Question(situation, ToWin(opponents))
    if need is not None:
        return Question(situation, ForANeed.in_state(rules, situation.state, whole("need", need)))
    return Question(situation)
