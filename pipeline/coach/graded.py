"""What a review says of one decision, and of one game."""

from dataclasses import dataclass
from typing import Literal

from ..results import Method


@dataclass(frozen=True)
class ReviewedDecision:
    turn: int
    dice: list[int]
    rerolls: int
    action: str
    best: str
    loss: float
    grade: str  # best, close (within the margin of learned figures), inaccuracy, mistake or blunder
    luck: float  # what the throw before it added to the expected final score
    expected: float  # the expected final score after it
    by: Literal["player", "adversary"]
    kind: str | None = None  # of mistake, if the player lost something
    aided: bool | None = None  # true if it was hinted, advised or undone
    for_a_goal: bool | None = None  # true if `best`, `grade` and `kind` are by the chance of a target or of winning
    method: Method | None = None  # in a game with columns: "learned" or "exact"
    chance_lost: float | None = None  # what it gave away of that chance. `loss` is in points all the same.

    @property
    def weight(self) -> float:
        """What it is graded and ranked by: the percent of a chance that it lost, or else the points."""
        return 100 * self.chance_lost if self.chance_lost else self.loss


@dataclass(frozen=True)
class GameReview:
    id: str
    par: float  # the game's value, or the expected final score of the card that it began with
    luck: float
    errors: float  # the sum of the player's losses
    final: float  # the score, or in an unfinished game the expected one
    finished: bool
    choices: int  # the player's decisions that had more than one legal action
    mean_loss: float  # over those
    costliest: list[ReviewedDecision]
    decisions: list[ReviewedDecision]
    method: Method | None = None  # in a game with columns: "exact" only if every decision is
    player: str = ""  # empty if the log names none
    chance_lost: float | None = None  # the sum over the decisions that were for a goal, if there were any
