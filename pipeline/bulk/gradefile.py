"""Grade a file of positions, a batch at a time, and sum up."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..files.positions import COLUMNS, read_positions
from ..files.recording import Record
from ..files.sheets import Warnings, find_columns
from ..game.choice import GameChoice
from ..lookup.batches import RowError
from ..lookup.frames import as_table
from .grading import Graded, grade
from .solver import Solver

WORST = 10  # rows


@dataclass(frozen=True, kw_only=True)
class FileRow:
    """A position of the file, with its cells as they were written."""

    row: int  # from 0
    line: int | None = None  # in a file that has lines
    turn: int
    open_boxes: str | list[str] | None
    upper_total: int
    yahtzee_scored: bool
    dice: str | list[int]
    rerolls: int


@dataclass(frozen=True, kw_only=True)
class Mistake(FileRow):
    action: str
    best: str
    loss: float


@dataclass(frozen=True, kw_only=True)
class ValueGap(FileRow):
    value: float  # the file's
    best_value: float  # rollbook's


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
    mean_loss: float
    worst: list[Mistake]
    values: list[TurnComparison] | None = None  # if the file has values; the latest turn first
    warnings: list[str] | None = None  # what is doubtful in the file


def grade_file(
    file: IO[bytes],
    choice: GameChoice,
    solver_of: Callable[[str], Solver],
    tolerance: float,
    listeners: Sequence[Record],
) -> GradeReport:
    """Return the summary. Each listener is given every batch with its grades."""
    tally, warnings = _Tally(tolerance), Warnings()
    for batch, lines in read_positions(file, warnings):
        table = as_table(batch, choice)
        graded = _grade_batch(solver_of(choice.settle()), table, lines, tally.positions)
        tally.add(graded, lines)
        for listener in listeners:
            listener(graded.table)
    if not tally.positions:
        raise InputError("there are no positions to grade.")
    if choice.doubt:
        warnings.add(choice.doubt)
    return tally.report(choice.settle(), warnings.listed())


def _grade_batch(solver: Solver, table: pa.Table, lines: list[int], rows_before: int) -> Graded:
    try:
        return grade(solver, table)
    except RowError as error:
        place = f"the row on line {lines[error.row]}" if lines else f"row {rows_before + error.row}"
        raise InputError(f"{place}: {error.problem}") from None


class _Tally:
    def __init__(self, tolerance: float) -> None:
        self.tolerance = tolerance
        self.positions, self.optimal, self.loss = 0, 0, 0.0
        self.worst: list[Mistake] = []
        self.turns: dict[int, TurnComparison] = {}

    def add(self, graded: Graded, lines: list[int]) -> None:
        loss = np.array(graded.table["loss"])
        for row in np.argsort(-loss, kind="stable")[:WORST].tolist():
            if loss[row] > 0:
                action, best = graded.positions["action"][row].as_py(), graded.table["best"][row].as_py()
                self.worst.append(
                    Mistake(**self._cells(graded, lines, row), action=action, best=best, loss=loss[row].item())
                )
        for place in find_columns(graded.table.column_names, ["value"]).get("value", []):
            self._compare_values(graded, graded.table.column(place), lines)
        self.positions += len(loss)
        self.optimal += int((loss == 0).sum())
        self.loss += math.fsum(loss)

    def report(self, game: str, warnings: list[str] | None) -> GradeReport:
        return GradeReport(
            game=game,
            positions=self.positions,
            optimal=self.optimal / self.positions,
            mean_loss=self.loss / self.positions,
            worst=sorted(self.worst, key=lambda mistake: -mistake.loss)[:WORST],
            values=[self.turns[turn] for turn in sorted(self.turns, reverse=True)] or None,
            warnings=warnings,
        )

    def _compare_values(self, graded: Graded, column: pa.ChunkedArray, lines: list[int]) -> None:
        try:
            theirs, ours = np.array(column.cast(pa.float64())), np.array(graded.table["best_value"])
        except pa.ArrowException:
            raise InputError(f"the column value must hold numbers, not {column.type}.") from None
        given = np.array(column.is_valid())
        gaps = np.nan_to_num(np.abs(theirs - ours), nan=np.inf)
        for turn in np.unique(graded.turns[given]).tolist():
            rows = np.flatnonzero(given & (graded.turns == turn))
            furthest = int(rows[gaps[rows].argmax()])
            at = ValueGap(
                **self._cells(graded, lines, furthest), value=theirs[furthest].item(), best_value=ours[furthest].item()
            )
            found = TurnComparison(turn, len(rows), int((gaps[rows] > self.tolerance).sum()), float(gaps[furthest]), at)
            self.turns[turn] = self.turns[turn].joined(found) if turn in self.turns else found

    def _cells(self, graded: Graded, lines: list[int], row: int) -> dict[str, Any]:
        """Return the fields of a `FileRow` for a row of the batch that is being added."""
        place = {"row": self.positions + row, "line": lines[row] if lines else None, "turn": int(graded.turns[row])}
        (cells,) = graded.positions.select(COLUMNS).slice(row, 1).to_pylist()
        return {**place, **cells}
