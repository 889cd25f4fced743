"""A file of positions, read a batch at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

import pyarrow as pa

from ..errors import InputError
from .cells import read_number, read_truth, read_whole, shows_decimal_comma
from .grids import PARQUET_START, parquet_batches, starts_with
from .sheets import Row, Sheet, Warnings, plain_number

STATE_COLUMNS = ("open_boxes", "upper_total", "yahtzee_scored", "bonus_rolls")
COLUMNS = (*STATE_COLUMNS, "dice", "rerolls")
AIMS = ("need", "target")  # a column of these would change the best play
MOST_BYTES = 1 << 30  # of CSV, a workbook or a pipe, which are held in memory; a Parquet file may be of any size
ROWS_AT_ONCE = 50_000


class Batch(NamedTuple):
    table: pa.Table
    lines: list[int]  # each row's line in the file; empty for Parquet

    def line(self, row: int) -> int | None:
        return self.lines[row] if self.lines else None

    def place(self, row: int, rows_before: int = 0) -> str:
        """Name a row as its file's reader would find it."""
        return f"the row on line {self.lines[row]}" if self.lines else f"row {rows_before + row}"


def read_positions(file: IO[bytes], warnings: Warnings) -> Iterator[Batch]:
    if starts_with(file, PARQUET_START):
        _, batches = parquet_batches(file, 5 * ROWS_AT_ONCE)
        yield from (Batch(pa.table(batch), []) for batch in batches)
        return
    sheet = Sheet(file, ("open_boxes",), (*COLUMNS, "action", "value", "id", "game", *AIMS), MOST_BYTES, warnings)
    columns = [column for column in (*COLUMNS, "action", "value", "id", "game", *AIMS) if column in sheet.columns]
    rows = (row for row in sheet if any(cell for column, cell in row.cells.items() if column not in ("id", "game")))
    while chunk := list(islice(rows, ROWS_AT_ONCE)):
        yield Batch(pa.table({column: _column(column, chunk) for column in columns}), [row.line for row in chunk])


def _column(name: str, rows: list[Row]) -> pa.Array:
    """Read one column, each distinct cell once."""
    cells = [row.cells[name] for row in rows]
    distinct = dict.fromkeys(cells)
    kind, read = _reader(name, list(distinct))
    values = {}
    for cell in distinct:
        try:
            values[cell] = read(cell)
        except InputError as error:
            raise InputError(f"the row on line {rows[cells.index(cell)].line}: {error}") from None
    return pa.array([values[cell] for cell in cells], kind)


def _reader(name: str, cells: list[str]) -> tuple[pa.DataType, Callable[[str], object]]:
    match name:
        case "upper_total" | "rerolls":
            return pa.int64(), partial(read_whole, name)
        case "bonus_rolls":
            return pa.int64(), lambda cell: read_whole(name, cell) if cell else None
        case "yahtzee_scored":
            return pa.bool_(), partial(read_truth, name)
        case "value":
            return pa.float64(), partial(read_number, name, has_decimal_commas=any(map(shows_decimal_comma, cells)))
        case "dice" | "action":
            return pa.string(), plain_number
        case "id":
            return pa.string(), str
        case _:
            return pa.string(), lambda cell: cell or None
