"""A file as rows of text cells, whether it is CSV, a workbook or Parquet. `sheets.py` finds the header in them."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from ..errors import InputError
from ..text import decode
from .sources import read_within, too_large

DELIMITERS = ",;\t|"
HEADER_WITHIN = 100  # lines
LONGEST_LINE = 1_000_000  # characters
LONGEST_CELL = 131_072  # characters; this is the csv module's own limit
UNPACKED_SHARE = 8  # a workbook's XML may be so many times the limit on a file

PARQUET_START = b"PAR1"
ZIP_START = b"PK\x03\x04"  # xlsx and ods
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"  # xls, and an xlsx with a password

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_TWO_DICE = re.compile(r"[1-6⚀-⚅]\W{0,2}[1-6⚀-⚅]")
_TOO_LONG = f"a cell is longer than the limit of {LONGEST_CELL:,} characters"


class Line(NamedTuple):
    number: int  # from 1; in CSV, where the row starts
    cells: list[str]


class Grid(NamedTuple):
    """One way to read a file: a worksheet, or the text with one delimiter."""

    start: list[Line]  # the lines that could be the header
    after: Callable[[Line], Iterator[Line]]  # the lines that follow one of them
    delimiter: str | None = None
    worksheet: str | None = None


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
        yield from _worksheets(file, most_bytes)
    else:
        text = decode(read_within(file, most_bytes))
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
    return Grid(start, lambda header: _csv_rows(text, delimiter, header, warn), delimiter=delimiter)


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


def _worksheets(file: IO[bytes], most_bytes: int) -> Iterator[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        if starts_with(file, ZIP_START):
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(file).infolist())
            if unpacked > UNPACKED_SHARE * most_bytes:
                raise InputError(f"the workbook unpacks to over the limit of {UNPACKED_SHARE * most_bytes >> 20:,} MB.")
            file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
        for name in workbook.sheet_names:
            yield _worksheet_grid(name, workbook.get_sheet_by_name(name).to_python(skip_empty_area=False))
    except PasswordError:
        raise InputError("the workbook has a password; save it without one.") from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        raise InputError(f"not a workbook that can be read: {error}.") from None


def _worksheet_grid(name: str, rows: Sequence[Sequence[Any]]) -> Grid:
    def lines(first: int) -> Iterator[Line]:
        return (_typed_line(number, row) for number, row in enumerate(islice(rows, first, None), first + 1))

    return Grid(list(islice(lines(0), HEADER_WITHIN)), lambda header: lines(header.number), worksheet=name)


def _parquet_grid(file: IO[bytes]) -> Grid:
    """The columns' names are line 1, as they would be in CSV."""
    names, batches = parquet_batches(file)

    def lines(header: Line) -> Iterator[Line]:
        rows = (row for batch in batches for row in zip(*(column.to_pylist() for column in batch.columns), strict=True))
        return (_typed_line(number, row) for number, row in enumerate(rows, header.number + 1))

    return Grid([Line(1, names)], lines)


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
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
