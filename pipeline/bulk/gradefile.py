"""Grade a file of positions, a batch at a time, and sum up."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import IO

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..files.headings import find_columns
from ..files.position_files import COLUMNS, Batch, read_positions
from ..files.recording import Record
from ..files.sheets import Warnings
from ..game.choice import GameChoice
from ..in_memory.loaded import LoadedGame
from ..lookup.batches import RowError
from ..lookup.frames import as_table
from .grading import Graded, grade, why_illegal
from .reports import LISTED, BadRow, Comparison, FileRow, GradeReport, Mistake, StateReport
from .statefile import grade_states

ILLEGAL_LISTED = 1000


def grade_file(
    file: IO[bytes],
    choice: GameChoice,
    load: Callable[[str], LoadedGame],
    tolerance: float,
    listeners: Sequence[Record],
) -> GradeReport | StateReport:
    """Return the summary. Each listener is given every batch with its grades."""
    warnings = Warnings()
    batches = _checked_batches(file, choice, warnings)
    first = next(batches, None)
    if first is None:
        raise InputError("there are no positions to grade.")
    loaded, batches = load(choice.settle()), chain([first], batches)
    columns = find_columns(first.table.column_names, ["dice", "rerolls", "action", "value"])
    if list(columns) == ["value"]:  # with any of the others, these are positions, and a missing column is a fault
        return grade_states(loaded.tables, list(batches), tolerance, listeners, warnings)

    tally = _Tally(loaded, tolerance)
    for batch in batches:
        graded = tally.add(batch)
        for listener in listeners:
            listener(graded)
    return tally.report(warnings.listed())


def _checked_batches(file: IO[bytes], choice: GameChoice, warnings: Warnings) -> Iterator[Batch]:
    for table, lines in read_positions(file, warnings):
        yield Batch(as_table(table, choice), lines)
    if choice.doubt:
        warnings.add(choice.doubt)


class _Tally:
    def __init__(self, loaded: LoadedGame, tolerance: float) -> None:
        self._loaded, self._comparison = loaded, Comparison(tolerance)
        self._positions, self._optimal, self._illegal, self._loss = 0, 0, 0, 0.0
        self._worst: list[Mistake] = []
        self._illegal_rows: list[BadRow] = []

    def add(self, batch: Batch) -> pa.Table:
        """Grade the next batch, and return it with its grades."""
        graded = self._grade(batch)
        turns = graded.turns

        def describe(row: int) -> FileRow:
            (cells,) = graded.given.select(COLUMNS).slice(row, 1).to_pylist()
            return FileRow(row=self._positions + row, line=batch.line(row), turn=int(turns[row]), **cells)

        loss = np.array(graded.table["loss"])  # NaN where the action is illegal
        for row in np.argsort(-loss, kind="stable")[:LISTED].tolist():
            if loss[row] > 0:
                action, best = graded.given["action"][row].as_py(), graded.table["best"][row].as_py()
                self._worst.append(Mistake(**vars(describe(row)), action=action, best=best, loss=float(loss[row])))
        for row in graded.illegal[: ILLEGAL_LISTED - len(self._illegal_rows)].tolist():
            problem = why_illegal(self._loaded, graded, row)
            self._illegal_rows.append(BadRow(row=self._positions + row, line=batch.line(row), problem=problem))
        for place in find_columns(batch.table.column_names, ["value"]).get("value", []):
            self._comparison.add(batch.table.column(place), np.array(graded.table["best_value"]), turns, describe)

        self._positions += len(loss)
        self._optimal += int((loss == 0).sum())
        self._illegal += len(graded.illegal)
        self._loss += math.fsum(loss[loss > 0])
        return graded.table

    def report(self, warnings: list[str] | None) -> GradeReport:
        return GradeReport(
            game=self._loaded.game.name,
            positions=self._positions,
            optimal=self._optimal / self._positions,
            mean_loss=self._loss / max(1, self._positions - self._illegal),
            worst=sorted(self._worst, key=lambda mistake: -mistake.loss)[:LISTED],
            values=self._comparison.turns or None,
            latest_wrong_turn=self._comparison.latest_wrong_turn,
            illegal=self._illegal or None,
            illegal_rows=self._illegal_rows or None,
            warnings=warnings,
        )

    def _grade(self, batch: Batch) -> Graded:
        try:
            return grade(self._loaded, batch.table)
        except RowError as error:
            raise InputError(f"{batch.place(error.row, self._positions)}: {error.problem}") from None
