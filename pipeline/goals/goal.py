"""A goal is what a player plays for. All that it has to do is to say what each way of ending the turn pays."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypedDict

from ..game.situation import Situation
from ..game.state import State
from ..lookup.advise import Chances
from ..lookup.built_game import GameTables
from ..lookup.worth import Arrival, points_to_come
from ..results import Method
from ..rules.outcomes import Outcome

Settled = Literal["reached", "out_of_reach"]


class Worth(NamedTuple):
    """What a state is worth at the start of a turn."""

    value: float
    method: Method | None = None  # given by a goal that may have to estimate


class Payoffs(NamedTuple):
    chances: Chances
    method: Method | None = None


class GoalFields(TypedDict, total=False):
    """What an answer tells of its goal."""

    need: int
    settled: Settled | None


class Goal(ABC):
    measure: ClassVar[str]  # what a value is, as a heading
    aim: ClassVar[str | None]  # what a value is the chance of; None if it is in points

    @abstractmethod
    def worth(self, tables: GameTables, situation: Situation, saved: int) -> Worth:
        """Return what the state is worth before the first roll, with so many rerolls saved."""

    @abstractmethod
    def payoffs(self, tables: GameTables, situation: Situation) -> Payoffs:
        """Return what each outcome of this turn pays."""

    def remarks(self) -> list[str]:
        """Say how the goal was understood."""
        return []

    def fields(self) -> GoalFields:
        return {}


def arrivals(tables: GameTables, state: State) -> dict[Outcome, Arrival]:
    """Return where each outcome of a turn leaves the player."""
    return {outcome: Arrival(state.after(outcome), outcome.gain) for outcome in tables.rules.outcomes_on(state.card_id)}


@dataclass(frozen=True)
class ForTheMean(Goal):
    measure = "Expected points to come"
    aim = None

    def worth(self, tables: GameTables, situation: Situation, saved: int) -> Worth:
        return Worth(points_to_come(tables, situation.state, saved))

    def payoffs(self, tables: GameTables, situation: Situation) -> Payoffs:
        """An outcome pays its points and the value that is left, which the SQL always works out, to settle ties."""
        return Payoffs(chances=None)
