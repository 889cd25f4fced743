"""The one seam for values. A kind of valuer works the figures out, and this makes the answers of them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from ..game.actions import Option
from ..game.card import Card, Entries
from ..game.encoding import TIE
from ..game.match import Decision
from ..game.moment import Moment
from ..game.notation import spell_action
from ..game.progress import Advises
from ..game.situation import Situation
from ..game.state import check_unfinished, read_saved
from ..goals.answers import Advice, AdvisedOption, DuelOption, Valuation
from ..goals.goal import ForTheMean, Goal, Worth
from ..goals.question import Question
from ..goals.winning import Standings, ToWin, standings
from ..lookup.advise import Ending, Throw
from ..lookup.built_game import GameTables
from ..results import Method

if TYPE_CHECKING:
    import pyarrow as pa
    from numpy.typing import DTypeLike

    from ..bulk.grading import Matrix
    from ..bulk.simulate import Simulation
    from ..files.recording import Record
    from ..lookup.stats import Stats

REMEMBERED = 2048  # positions; a page replays its whole game with every move

# Each grade with the most that it loses. A loss is graded as it is shown, to two decimals.
GRADES = {"best": TIE, "inaccuracy": 1.005, "mistake": 5.005, "blunder": float("inf")}


def grade_of(loss: float, margin: float | None = None) -> str:
    """A loss within the margin of learned figures may be none at all, so it is no mistake."""
    if not loss:  # as in most rows of a long log
        return "best"
    if margin and loss < margin:
        return "close"
    return next(grade for grade, most in GRADES.items() if loss <= most)


class Ranked(NamedTuple):
    options: list[Option]  # every legal one, best first
    method: Method | None  # None where the figures cannot be anything but exact
    endings: dict[str, list[Ending]]  # if they were asked for: by action, the boxes where the turn then ends


class _Figures(NamedTuple):
    best: str  # the best action
    value: float  # of the best action
    played: float  # the value of the action played


class Verdict(_Figures):
    """How good one action was. Programs unpack it as three figures, so the rest are attributes beside those."""

    method: Method | None = None
    margin: float | None = None  # if the values are learned, the loss below which they cannot tell two plays apart

    def found_by(self, method: Method | None, margin: float | None) -> Self:
        self.method = method
        self.margin = margin
        return self

    @property
    def loss(self) -> float:
        gap = abs(self.value - self.played)
        return gap if gap > TIE else 0.0

    @property
    def grade(self) -> str:
        return grade_of(self.loss, self.margin)


@dataclass(frozen=True)
class SeededGames:
    """Games to be simulated."""

    start: Card
    count: int
    seed: int
    epsilon: float  # the share of the decisions that are made at random
    threads: int | None


class Sampling(NamedTuple):
    """How statistics are to be sampled. Each is None unless the caller gave it."""

    games: int | None = None
    seed: int | None = None


class Valuer(ABC):
    """Threads may share it."""

    plays_to_win_from: float = math.inf  # open boxes; with more, the computer plays for points

    def __init__(self, tables: GameTables) -> None:
        self.tables = tables
        self.rules = tables.rules
        self.game = tables.game
        self._remembered_options = lru_cache(REMEMBERED)(self._options_at)

    # What each kind works out

    @abstractmethod
    def worth(self, question: Question, saved: int) -> Worth:
        """Return what a card is worth before the first roll, with so many rerolls saved."""

    @abstractmethod
    def rank(self, question: Question, throw: Throw, explain: bool) -> Ranked:
        """Rank the options of a position for its goal, and with `explain` say where each ends."""

    @abstractmethod
    def method(self, card: Card) -> Method | None:
        """Say how a turn's values in points are found, if that can differ from turn to turn."""

    @abstractmethod
    def simulate(self, games: SeededGames, record: "Record | None") -> "Simulation":
        """Play many games. `record` is given their decisions, as tables."""

    @abstractmethod
    def stats(self, situation: Situation, is_named: bool, sampling: Sampling) -> "Stats":
        """Return the distribution of the final score. `is_named` says that the caller gave a card or a state."""

    @abstractmethod
    def option_matrix(self, positions: "pa.Table", dtype: "DTypeLike") -> "Matrix":
        """Return a row for each position and a column for each action, with NaN where that is illegal."""

    @abstractmethod
    def best_actions(self, positions: "pa.Table") -> "pa.Table":
        """Add the column `action`."""

    @abstractmethod
    def grade(self, positions: "pa.Table") -> "pa.Table":
        """Add the columns `best`, `loss` and `best_value`. Every action must be legal."""

    @abstractmethod
    def for_a_loop(self) -> Advises:
        """Return the quickest way to ask about one position after another."""

    @abstractmethod
    def count_for_the_page(self) -> int:
        """Return how many numbers `for_the_page` would hold, without reading them."""

    @abstractmethod
    def for_the_page(self, scale: int) -> dict[str, object]:
        """Return what the page's own valuer is made from. A value may be rounded to 1 / `scale` of a point."""

    def can_simulate(self, games: SeededGames) -> bool:
        """Say whether `simulate` can play these games. Else they are left to a player, which is slower."""
        return True

    def margin(self, card: Card) -> float | None:
        """Return the loss below which a turn's figures cannot tell two plays apart, if they are learned."""
        return None

    # The answers

    def valuation(self, question: Question, saved: int = 0) -> Valuation:
        situation, goal = question
        saved = read_saved(situation.state, saved)
        worth = self.worth(question, saved)
        return Valuation(
            game=self.game.name,
            value=worth.value,
            final=question.final(worth.value),
            method=worth.method,
            description=question.describe(),
            saved=saved if self.game.save_rerolls else None,
            measure=goal.measure,
            aim=goal.aim,
            **goal.fields(),
        )

    def standings(self, cards: Sequence[Entries]) -> Standings:
        return standings(self.rules, cards, lambda situation, goal: self.worth(Question(situation, goal), saved=0))

    def options(self, question: Question, throw: Throw) -> list[Option]:
        """Return every legal option, best first. Each has a `method`, unless it cannot be anything but exact."""
        check_unfinished(question.situation.state)
        options, method, _ = self.rank(question, throw, explain=False)
        if method is None:
            return options
        if isinstance(question.goal, ToWin):
            return [DuelOption(**vars(option), method=method) for option in options]
        return [AdvisedOption(**vars(option), final=question.final(option.value), method=method) for option in options]

    def advice(self, question: Question, throw: Throw, explain: bool) -> Advice:
        situation, goal = question
        state = situation.state
        check_unfinished(state)
        options, method, endings = self.rank(question, throw, explain)
        announced = [] if throw.announced is None else [f"{self.game.boxes[throw.announced].name} is announced"]
        return Advice(
            game=self.game.name,
            dice=throw.dice,
            rerolls=throw.rerolls,
            bonus_rolls=state.bonus_rolls,
            spends_bonus_roll=state.keep_spends_a_bonus_roll(throw.rerolls) if self.game.bonus_rolls else None,
            final=question.final(options[0].value),
            method=method,
            margin=self.margin(situation.card) if situation.card and not goal.aim else None,
            best_for_mean=self.options(Question(situation), throw)[0].action if goal.aim else None,
            options=[
                AdvisedOption(**vars(option), final=question.final(option.value), explain=endings.get(option.action))
                for option in options
            ],
            description=question.describe(*announced),
            adversary_moves=self.game.adversary_moves(throw.rerolls),
            measure=goal.measure,
            aim=goal.aim,
            **goal.fields(),
        )

    # The same for a game in progress

    def expected_final(self, start: Moment) -> float:
        """Return the final score that can be expected at the start of a turn."""
        return start.card.points + self.worth(Question(Situation.of(start.card)), start.saved).value

    def options_at(self, now: Moment, goal: Goal = ForTheMean()) -> list[Option]:  # noqa: B008 - it is frozen
        return self._remembered_options(now._replace(kept=()), goal)

    def _options_at(self, now: Moment, goal: Goal) -> list[Option]:
        throw = Throw(list(now.dice), now.rerolls, now.announced, bool(now.hand))
        return self.options(Question(Situation.of(now.card), goal), throw)

    def verdict(self, decision: Decision) -> Verdict:
        now, action = decision
        ranked = self.options_at(now)
        if action == now.dice:  # keeping every die only spends a reroll
            played = self.options_at(now.after_unseen_rerolls(1))[0]
        else:
            name = spell_action(self.game, action)
            played = next(option for option in ranked if option.action == name)
        best = ranked[0]
        verdict = Verdict(best.action, best.value, played.value)
        return verdict.found_by(self.method(now.card), self.margin(now.card))

    def verdicts(self, decisions: Sequence[Decision]) -> Iterator[Verdict]:
        return map(self.verdict, decisions)
