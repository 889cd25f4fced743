"""What grading a file reports, and how values are compared."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..solver.kernel.arrays import Floats, Ints

LISTED = 10  # of the worst rows, and of missing and surplus states


@dataclass(frozen=True, kw_only=True)
class FileRow:
    """A row of the file, with its cells as they were written."""

    row: int  # from 0
    line: int | None = None  # in a file that has lines
    turn: int
    open_boxes: str | list[str] | None
    upper_total: int
    yahtzee_scored: bool
    bonus_rolls: int | None = None
    dice: str | list[int] | None = None  # a table of states has neither dice nor rerolls
    rerolls: int | None = None


@dataclass(frozen=True, kw_only=True)
class Mistake(FileRow):
    action: str
    best: str
    loss: float


@dataclass(frozen=True, kw_only=True)
class ValueGap(FileRow):
    value: float  # the file's
    best_value: float  # rollbook's


@dataclass(frozen=True, kw_only=True)
class BadRow:
    """A row with an illegal action, or with a state that play cannot reach."""

    row: int
    line: int | None = None
    problem: str


@dataclass(frozen=True)
class MissingState:
    turn: int
    open_boxes: list[str]
    upper_total: int
    yahtzee_scored: bool
    bonus_rolls: int | None = None  # in a game that has some


@dataclass(frozen=True)
class TurnComparison:
    """How the file's values compare with rollbook's in one turn."""

    turn: int
    compared: int
    wrong: int  # further off than the tolerance
    largest_gap: float
    at: ValueGap

    def joined(self, other: "TurnComparison") -> "TurnComparison":
        worse = other if other.largest_gap > self.largest_gap else self
        compared, wrong = self.compared + other.compared, self.wrong + other.wrong
        return TurnComparison(self.turn, compared, wrong, worse.largest_gap, worse.at)


@dataclass(frozen=True)
class GradeReport:
    """How well the actions in a file were chosen."""

    game: str
    positions: int
    optimal: float  # the share of actions that lose nothing
    mean_loss: float  # over the legal ones
    worst: list[Mistake]
    values: list[TurnComparison] | None = None  # if the file has values; the latest turn first
    latest_wrong_turn: int | None = None
    illegal: int | None = None  # how many actions are, if any
    illegal_rows: list[BadRow] | None = None  # the first thousand
    warnings: list[str] | None = None  # what is doubtful in the file


@dataclass(frozen=True)
class StateReport:
    """How a table of states and their values compares with rollbook's."""

    game: str
    states: int  # rows
    values: list[TurnComparison]  # the latest turn first
    latest_wrong_turn: int | None  # an error there spoils every earlier turn
    missing: int  # states that play can reach and the file lacks; finished cards count only if it has some
    missing_states: list[MissingState]  # the first ten, from the latest turn
    surplus: int  # rows whose state play cannot reach
    surplus_rows: list[BadRow]  # the first ten
    warnings: list[str] | None = None


class Comparison:
    """A file's values against rollbook's, turn by turn, over any number of batches."""

    def __init__(self, tolerance: float) -> None:
        self._tolerance = tolerance
        self._by_turn: dict[int, TurnComparison] = {}

    def add(self, column: pa.ChunkedArray, ours: Floats, turns: Ints, describe: Callable[[int], FileRow]) -> None:
        try:
            theirs = np.array(column.cast(pa.float64()))
        except pa.ArrowException:
            raise InputError(f"the column value must hold numbers, not {column.type}.") from None
        given = np.array(column.is_valid())
        gaps = np.where(np.isnan(theirs), np.inf, np.abs(theirs - ours))
        for turn in np.unique(turns[given]).tolist():
            rows = np.flatnonzero(given & (turns == turn))
            worst = int(rows[gaps[rows].argmax()])
            at = ValueGap(**vars(describe(worst)), value=float(theirs[worst]), best_value=float(ours[worst]))
            found = TurnComparison(turn, len(rows), int((gaps[rows] > self._tolerance).sum()), float(gaps[worst]), at)
            self._by_turn[turn] = self._by_turn[turn].joined(found) if turn in self._by_turn else found

    @property
    def turns(self) -> list[TurnComparison]:
        return [self._by_turn[turn] for turn in sorted(self._by_turn, reverse=True)]

    @property
    def latest_wrong_turn(self) -> int | None:
        return next((each.turn for each in self.turns if each.wrong), None)
