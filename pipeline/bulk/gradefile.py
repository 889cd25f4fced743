"""Grade a CSV or Parquet file of any size, a batch at a time."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..kernel.arrays import Ints
from ..lookup.batches import COLUMNS, RowError
from ..lookup.sheets import plain_number, read_sheet
from ..store.reader import Reader
from .grading import grade

ROWS_AT_ONCE = 250_000
WORST = 10
_TRUTHS = dict.fromkeys(["true", "t", "yes", "y", "1", "wahr", "sant"], True)
_TRUTHS |= dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "falskt", ""], False)


def grade_file(reader: Reader, game: str, path: Path, tolerance: float, each: Callable[[Any], None]) -> dict[str, Any]:
    """Return the summary. `each` is given every batch with its grades."""
    tally = _Tally(tolerance)
    try:
        for table, lines in _batches(path):
            try:
                graded, turns = grade(reader, game, table)
            except RowError as error:
                place = f"the row on line {lines[error.row]}" if lines else f"row {tally.positions + error.row}"
                raise InputError(f"{place}: {error.problem}") from None
            tally.add(graded, turns, lines)
            each(graded)
        if not tally.positions:
            raise InputError("there are no positions to grade.")
    except (OSError, InputError, pa.ArrowException) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    return {"game": game, **tally.summary()}


def _batches(path: Path) -> Iterator[tuple[Any, list[int]]]:
    """Yield tables of positions, each with its rows' line numbers if the file is text."""
    with path.open("rb") as file:
        is_parquet = file.read(4) == b"PAR1"
        file.seek(0)
        if is_parquet:
            for batch in pq.ParquetFile(file).iter_batches(ROWS_AT_ONCE):
                yield pa.table(batch), []
            return
        rows = read_sheet(file, (*COLUMNS, "action"), ("value", "id"))
        while chunk := list(islice(rows, ROWS_AT_ONCE)):
            columns = {name: [_typed(name, cells[name], line) for line, cells in chunk] for name in chunk[0][1]}
            schema = pa.schema({name: _KINDS.get(name, pa.string()) for name in columns})
            yield pa.table(columns, schema), [line for line, _ in chunk]


_KINDS = {"upper_total": pa.int64(), "rerolls": pa.int64(), "yahtzee_scored": pa.bool_(), "value": pa.float64()}


def _typed(column: str, cell: str, line: int) -> object:
    try:
        if column == "value":
            return float(cell.removeprefix("'").replace(",", ".")) if cell else None
        return cell if column == "id" else _read(column, cell)
    except (KeyError, ValueError):
        wanted = {"yahtzee_scored": "true or false", "value": "a number"}.get(column, "a whole number")
        raise InputError(f"the row on line {line}: {column} must be {wanted}, not {cell!r}.") from None


@cache
def _read(column: str, cell: str) -> object:
    if column == "yahtzee_scored":
        return _TRUTHS[plain_number(cell).lower()]
    if column in _KINDS:
        return int(plain_number(cell)[:18])
    return plain_number(cell) if column == "dice" else cell or None


class _Tally:
    def __init__(self, tolerance: float) -> None:
        self.tolerance = tolerance
        self.positions, self.optimal, self.loss = 0, 0, 0.0
        self.worst: list[dict[str, Any]] = []
        self.turns: dict[int, dict[str, Any]] = {}  # how the file's values compare, if it has any

    def add(self, graded: Any, turns: Ints, lines: list[int]) -> None:
        def describe(row: int, *more: str) -> dict[str, Any]:
            place = {"row": self.positions + row} | ({"line": lines[row]} if lines else {})
            cells: dict[str, Any] = graded.select([*COLUMNS, *more]).slice(row, 1).to_pylist()[0]
            return place | {"turn": int(turns[row])} | cells

        loss = np.array(graded["loss"])
        worst = [row for row in np.argsort(-loss, kind="stable")[:WORST].tolist() if loss[row] > 0]
        self.worst += [describe(row, "action", "best", "loss") for row in worst]
        if "value" in graded.column_names:
            theirs = graded["value"].cast(pa.float64())
            given = np.array(theirs.is_valid())
            gaps = np.nan_to_num(np.abs(np.array(theirs) - np.array(graded["best_value"])), nan=np.inf)
            for turn in np.unique(turns[given]).tolist():
                rows = np.flatnonzero(given & (turns == turn))
                entry = self.turns.setdefault(turn, {"turn": turn, "compared": 0, "wrong": 0, "largest_gap": -1})
                entry["compared"] += len(rows)
                entry["wrong"] += int((gaps[rows] > self.tolerance).sum())
                if gaps[row := int(rows[gaps[rows].argmax()])] > entry["largest_gap"]:
                    entry |= {"largest_gap": float(gaps[row]), "at": describe(row, "value", "best_value")}
        self.positions += len(loss)
        self.optimal += int((loss == 0).sum())
        self.loss += math.fsum(loss)

    def summary(self) -> dict[str, Any]:
        return {
            "positions": self.positions,
            "optimal": self.optimal / self.positions,
            "mean_loss": self.loss / self.positions,
            "worst": sorted(self.worst, key=lambda row: -row["loss"])[:WORST],
        } | ({"values": [self.turns[turn] for turn in sorted(self.turns, reverse=True)]} if self.turns else {})
