"""A question is a situation and a goal. This reads one from a caller's keywords."""

from typing import NamedTuple

from ..errors import InputError
from ..game.arguments import Numbers, switch, whole
from ..game.card import Card
from ..game.moment import Moment
from ..game.notation import read_announced, read_roll
from ..game.opponents import Against, read_opponents
from ..game.rulebook import Rulebook
from ..game.situation import Situation, SituationKeywords, is_given, names_fields, read_situation
from ..game.state import check_unfinished, read_rerolls
from ..lookup.advise import Throw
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

    def describe(self, *more_remarks: str) -> str:
        return self.situation.describe(*self.goal.remarks(), *more_remarks)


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
        return Question(situation, ForANeed.in_situation(rules, situation, whole("need", need)))
    return Question(situation)


def read_throw(question: Question, dice: Numbers, rerolls: int | None, roll: int | None, given: TurnKeywords) -> Throw:
    state, card = question.situation
    game = state.game
    left = read_rerolls(state, rerolls, roll)
    throw = Throw(read_roll(dice, game.dice), left, hand=switch("hand", given.get("hand") or False))
    typed = given.get("announced")
    if not (game.columns and card):
        if is_given(typed) or throw.hand:
            raise InputError(f"--announced and --hand are for a game with columns, which {game.name} is not.")
        return throw

    check_unfinished(state)
    start = Moment.starting_on(card)
    if is_given(typed):
        box = read_announced(game, str(typed))
        start.check_can_announce(box)
        return throw._replace(announced=box)
    if start.must_announce and left < start.rerolls:
        raise InputError("only boxes that must be announced are open, so say with --announced which one was.")
    return throw


def moment_of(card: Card, throw: Throw) -> Moment:
    start = Moment.starting_on(card)
    now = start.after_unseen_rerolls(start.rerolls - throw.rerolls).thrown(throw.dice)
    return now._replace(announced=throw.announced, hand=now.is_first_roll or throw.hand)
