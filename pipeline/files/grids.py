"""A file as rows of text cells, whether it is CSV, JSON, a workbook or Parquet. `sheets.py` finds its header."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import IO, Any, NamedTuple

from ..errors import InputError
from ..text import decode
from .json_rows import looks_like_json, read_records
from .paths import read_within, too_large
from .workbooks import OLD_EXCEL_START, ZIP_START, Cells, Worksheet, read_workbook

DELIMITERS = ",;\t|"
HEADER_WITHIN = 100  # lines
LONGEST_LINE = 1_000_000  # characters
LONGEST_CELL = 131_072  # characters; this is the csv module's own limit
MOST_KEYS = 1_000  # of all the objects of a JSON file together

PARQUET_START = b"PAR1"
NO_SUCH_KEY = "\0no such key"  # the cell of a JSON object that lacks a key which others have

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_TWO_DICE = re.compile(r"[1-6⚀-⚅]\W{0,2}[1-6⚀-⚅]")
_TOO_LONG = f"a cell is longer than the limit of {LONGEST_CELL:,} characters"


class Line(NamedTuple):
    number: int  # from 1; in CSV, where the row starts
    cells: list[str]


class Grid(NamedTuple):
    """One way to read a file: a worksheet, or the text with one delimiter."""

    start: list[Line]  # the lines that could be the header
    # The lines that follow one of them, given the places of the columns that are used. Other cells may be left blank.
    after: Callable[[Line, Collection[int]], Iterator[Line]]
    delimiter: str | None = None
    worksheet: str | None = None
    hidden: bool = False
    has_more_lines: bool = False  # than those of `start`
    is_json: bool = False


def starts_with(file: IO[bytes], *marks: bytes) -> bool:
    start = file.read(4)
    file.seek(0)
    return start in marks


def read_grids(file: IO[bytes], most_bytes: int, warn: Callable[[str], None]) -> Iterator[Grid]:
    if file.seek(0, io.SEEK_END) > most_bytes:
        raise too_large(most_bytes)
    file.seek(0)
    if starts_with(file, PARQUET_START):
        yield _parquet_grid(file)
    elif starts_with(file, ZIP_START, OLD_EXCEL_START):
        yield from map(_worksheet_grid, read_workbook(file, most_bytes))
    else:
        text = decode(read_within(file, most_bytes))
        if looks_like_json(text):
            yield _json_grid(text)
        else:
            yield from (_csv_grid(text, delimiter, warn) for delimiter in DELIMITERS)


def _text_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > LONGEST_LINE:
            raise InputError(f"line {number} is longer than the limit of {LONGEST_LINE:,} characters.")
        yield number, line[0]


def _csv_grid(text: str, delimiter: str, warn: Callable[[str], None]) -> Grid:
    # Each of the first lines is read alone, so that a quote in a title above the header does no harm.
    start = [
        Line(number, next(csv.reader([line[:LONGEST_CELL]], delimiter=delimiter, skipinitialspace=True), []))
        for number, line in islice(_text_lines(text), HEADER_WITHIN)
    ]

    def after(header: Line, used: Collection[int]) -> Iterator[Line]:
        return _csv_rows(text, delimiter, header, warn)

    return Grid(start, after, delimiter=delimiter, has_more_lines=len(start) == HEADER_WITHIN)


def _csv_rows(text: str, delimiter: str, header: Line, warn: Callable[[str], None]) -> Iterator[Line]:
    taken: list[str] = []  # the lines of the row that is being read

    def lines() -> Iterator[str]:
        rest = (line for _, line in islice(_text_lines(text), header.number, None))
        for line in chain(rest, ["\n"]):  # with one more, a quote left open on the last line runs on too
            taken.append(line)
            yield line

    number = header.number + 1
    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if len(taken) > 1:
                _check_long_row(number, taken, delimiter, warn)
            yield Line(number, cells)
            number += len(taken)
            taken.clear()
    except csv.Error:
        hint = "; is a quote left open?" if len(taken) > 1 else "."
        raise InputError(f"line {number}: {_TOO_LONG}{hint}") from None


def _check_long_row(number: int, lines: list[str], delimiter: str, warn: Callable[[str], None]) -> None:
    """A quoted cell may hold line breaks. But so does one whose quote is not closed, and that swallows rows."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError(f"line {number}: a quote is opened and not closed.") from None
    if any(delimiter in line and _TWO_DICE.search(line) for line in lines[1:]):
        last = number + len(lines) - 1
        warn(f"line {number}: a quoted cell runs on to line {last}, so what looks like a row in it is not read.")


def _worksheet_grid(worksheet: Worksheet) -> Grid:
    def line(number: int, cells: Cells, width: int) -> Line:
        return _typed_line(number, [cells.get(column) for column in range(1, width + 1)])

    def after(header: Line, used: Collection[int]) -> Iterator[Line]:
        width = len(header.cells)
        return (line(number, cells, width) for number, cells in worksheet.rows_below(header.number, width))

    first_rows = sorted(row for row in worksheet.rows if row <= HEADER_WITHIN)
    start = [line(row, worksheet.rows[row], max(worksheet.rows[row])) for row in first_rows]
    has_more_lines = len(worksheet.rows) > len(start)
    return Grid(start, after, worksheet=worksheet.name, hidden=worksheet.hidden, has_more_lines=has_more_lines)


def _json_grid(text: str) -> Grid:
    """The keys of all the objects are the header. The text is read twice, so that no more than one is held."""
    keys = list(dict.fromkeys(key for _, record in read_records(text) for key in record))
    if len(keys) > MOST_KEYS:
        raise InputError(f"the objects have more than the limit of {MOST_KEYS:,} different keys.")

    def lines(header: Line, used: Collection[int]) -> Iterator[Line]:
        for number, record in read_records(text):
            yield _typed_line(number, [record.get(key, NO_SUCH_KEY) for key in keys])

    return Grid([Line(1, keys)], lines, is_json=True)


def _parquet_grid(file: IO[bytes]) -> Grid:
    """The columns' names are line 1, as they would be in CSV."""
    names, batches = parquet_batches(file)

    def rows_of(batch: Any, used: Collection[int]) -> Iterator[tuple[object, ...]]:
        columns = [
            _parquet_cells(names[place], column) if place in used else repeat(None, len(batch))
            for place, column in enumerate(batch.columns)
        ]
        return zip(*columns, strict=True)

    def lines(header: Line, used: Collection[int]) -> Iterator[Line]:
        rows = (row for batch in batches for row in rows_of(batch, used))
        return (_typed_line(number, row) for number, row in enumerate(rows, header.number + 1))

    return Grid([Line(1, names)], lines)


def _parquet_cells(name: str, column: Any) -> list[object]:
    """Times are taken as text, since Python's own have no nanoseconds, and know fewer zones and years."""
    import pyarrow as pa

    try:
        if pa.types.is_timestamp(column.type):
            column = column.cast(pa.timestamp("us"), safe=False)  # the same moments, in UTC
        if pa.types.is_temporal(column.type):
            column = column.cast(pa.string())
        cells: list[object] = column.to_pylist()
    except (pa.ArrowException, ValueError, OverflowError, KeyError):
        raise InputError(
            f"the column {name} has the type {column.type}, which cannot be read; save it as text."
        ) from None
    return cells


def parquet_batches(file: IO[bytes], rows_at_once: int = 65_536) -> tuple[list[str], Iterator[Any]]:
    """Return a Parquet file's columns, and its rows as Arrow batches."""
    import pyarrow as pa  # 0.14 s
    import pyarrow.parquet as pq

    def unreadable(error: Exception) -> InputError:
        return InputError(f"not a Parquet file that can be read: {error}")

    def batches() -> Iterator[Any]:
        try:
            for batch in source.iter_batches(rows_at_once):
                batch.validate(full=True)  # damaged text would otherwise fail only where it is used
                yield batch
        except (pa.ArrowException, OSError) as error:
            raise unreadable(error) from None

    try:
        source = pq.ParquetFile(file)
        return source.schema_arrow.names, batches()
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise unreadable(error) from None


def _typed_line(number: int, row: Sequence[Any]) -> Line:
    cells = [_as_text(cell) for cell in row]
    if any(len(cell) > LONGEST_CELL for cell in cells):
        raise InputError(f"line {number}: {_TOO_LONG}.")
    return Line(number, cells)


def _as_text(cell: object) -> str:
    """Return a typed cell as it would be written in CSV. A workbook holds every number as a float."""
    if cell is None:
        return ""
    if isinstance(cell, list):
        return f"[{', '.join(map(_as_text, cell))}]"
    if isinstance(cell, dict):  # a card
        return ",".join(f"{box}={_as_text(points)}" for box, points in cell.items())
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
