"""The answers to a question about one state or position."""

from dataclasses import dataclass

from ..game.actions import Option
from ..lookup.advise import Ending
from ..results import Listing, Method, not_in_json
from .goal import ForTheMean, Settled


@dataclass(frozen=True)
class DuelOption(Option):
    """An option whose value is the chance of winning."""

    method: Method


@dataclass(frozen=True)
class AdvisedOption(Option):
    final: float | None = None  # the expected final score, when the card is known and the goal is the mean
    explain: list[Ending] | None = None  # likeliest first
    method: Method | None = None  # from `Book.advise` and in hints, for a game with columns: "learned" or "exact"


@dataclass(frozen=True, kw_only=True)
class Advice(Listing[AdvisedOption]):
    """A position with its options, best first."""

    game: str
    dice: list[int]  # in the order given
    rerolls: int
    bonus_rolls: int | None = None  # left as the turn began, in a game that has some
    spends_bonus_roll: bool | None = None  # in such a game, whether a keep would spend one now
    final: float | None = None
    need: int | None = None
    settled: Settled | None = None  # "reached" or "out_of_reach", if no play can change that; options then rank by mean
    method: Method | None = None  # against opponents, or in a game with columns
    margin: float | None = None  # if it is learned, the loss below which the figures cannot tell two plays apart
    best_for_mean: str | None = None  # with a need or opponents, the action that would be best without
    options: list[AdvisedOption]
    description: str = not_in_json()  # how the state was understood
    adversary_moves: bool = not_in_json()
    measure: str = not_in_json(ForTheMean.measure)  # what a value is, as a heading
    aim: str | None = not_in_json(None)  # what a value is the chance of; None if it is in points

    def _items(self) -> list[AdvisedOption]:
        return self.options


@dataclass(frozen=True, kw_only=True)
class Valuation:
    """What a state is worth at the start of a turn."""

    game: str
    value: float
    final: float | None = None
    need: int | None = None
    settled: Settled | None = None  # "reached" or "out_of_reach", if no play can change that
    method: Method | None = None  # against opponents, or in a game with columns
    description: str = not_in_json()
    saved: int | None = not_in_json()  # None in a game that saves no rolls
    measure: str = not_in_json(ForTheMean.measure)  # this and the next are as in `Advice`
    aim: str | None = not_in_json(None)
