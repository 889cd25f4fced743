"""What is found out about players. Importing this loads no library."""

from dataclasses import dataclass, field
from typing import Literal

from ..results import not_in_json

Method = Literal["exact", "sampled"]


@dataclass(frozen=True, kw_only=True)
class CostlyPosition:
    """A position in which a player does not take the best action."""

    turn: int
    open_boxes: list[str]
    upper_total: int
    yahtzee_scored: bool
    bonus_rolls: int | None = None
    dice: list[int]
    rerolls: int
    action: str
    best: str
    loss: float
    probability: float  # that the player meets it in a game
    cost: float  # the probability times the loss


@dataclass(frozen=True)
class Evaluation:
    """A player's final score, and where it falls short of perfect play's.

    A sample estimates the mean in two ways, and both are unbiased. Its losses by turn sum to par less
    `estimate`, or about so if they are learned.
    An exact evaluation has no games and no errors, and its `estimate` is its `mean`.
    """

    games: int
    par: float  # the game's value
    mean: float  # of the final scores
    standard_error: float
    estimate: float  # par minus the mean loss per game, which leaves out the luck of the dice
    estimate_standard_error: float
    method: Method = "sampled"
    game: str = ""
    player: str = ""
    seed: int | None = None
    sd: float = 0.0
    loss: float = 0.0  # par less the mean
    loss_by_turn: list[float] = field(default_factory=list)
    keeping_loss: float = 0.0  # in the decisions where the player rerolled
    scoring_loss: float = 0.0  # and in those where they filled a box
    loss_by_box: dict[str, float] | None = (
        None  # if exact: perfect play's mean in each box and bonus, less the player's
    )
    costliest: list[CostlyPosition] | None = None  # if exact
    distribution: list[tuple[int, float]] = field(default_factory=list, repr=False)  # each score with its share
    warnings: list[str] | None = None
    upper_bonus_chance: float = 0.0
    loss_by_kind: dict[str, float] = field(default_factory=dict)  # of mistake, as in a review; the costliest first
    yardstick: Literal["learned"] | None = None  # in a game with columns: `par` and the losses are not exact


@dataclass(frozen=True, kw_only=True)
class Versus:
    """How often the player `a` beats `b`."""

    game: str
    a: str
    b: str
    method: Method
    wins: float
    ties: float
    losses: float
    match: float  # the chance that `a` wins the best of so many games, with ties replayed; NaN if every game is tied
    best_of: int
    games: int | None = None  # this and the next two are for a sample
    seed: int | None = None
    standard_error: float | None = None  # of `wins`
    warnings: list[str] | None = None
    yardstick: Literal["learned"] | None = None  # in a game with columns, where mean and win are not perfect
    by_estimate: bool = not_in_json(False)  # whether either plays to win
