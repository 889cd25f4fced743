"""A file of positions, read a batch at a time."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from .sheets import Row, plain_number, read_sheet

COLUMNS = ("open_boxes", "upper_total", "yahtzee_scored", "dice", "rerolls")
ROWS_AT_ONCE = 250_000

_TRUTHS = dict.fromkeys(["true", "t", "yes", "y", "1", "wahr", "sant"], True)
_TRUTHS |= dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "falskt", ""], False)
_KINDS = {"upper_total": pa.int64(), "rerolls": pa.int64(), "yahtzee_scored": pa.bool_(), "value": pa.float64()}


class Batch(NamedTuple):
    table: pa.Table
    lines: list[int]  # each row's line in the file; empty for Parquet


def read_positions(path: Path) -> Iterator[Batch]:
    with path.open("rb") as file:
        is_parquet = file.read(4) == b"PAR1"
        file.seek(0)
        if is_parquet:
            for batch in pq.ParquetFile(file).iter_batches(ROWS_AT_ONCE):
                yield Batch(pa.table(batch), [])
            return
        rows = read_sheet(file.read(), (*COLUMNS, "action"), ("value", "id"))
        while chunk := list(islice(rows, ROWS_AT_ONCE)):
            columns = {name: [_typed(name, row) for row in chunk] for name in chunk[0].cells}
            schema = pa.schema({name: _KINDS.get(name, pa.string()) for name in columns})
            yield Batch(pa.table(columns, schema), [row.line for row in chunk])


def _typed(column: str, row: Row) -> object:
    cell = row.cells[column]
    try:
        return _read(column, cell)
    except (KeyError, ValueError):
        wanted = {"yahtzee_scored": "true or false", "value": "a number"}.get(column, "a whole number")
        raise InputError(f"the row on line {row.line}: {column} must be {wanted}, not {cell!r}.") from None


@lru_cache(100_000)
def _read(column: str, cell: str) -> object:
    if column == "value":
        return float(cell.removeprefix("'").replace(",", ".")) if cell else None
    if column == "yahtzee_scored":
        return _TRUTHS[plain_number(cell).lower()]
    if column in _KINDS:
        return int(plain_number(cell)[:18])
    if column == "id":
        return cell
    return plain_number(cell) if column == "dice" else cell or None
