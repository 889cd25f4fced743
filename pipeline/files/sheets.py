"""CSV as people and spreadsheets save it: any delimiter, a title above the header, empty rows, extra columns."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError
from ..rules.names import box_name
from ..text import decode

DELIMITERS = ",;\t|"
HEADER_WITHIN = 100  # lines


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # of the columns that were asked for


def read_sheet(data: bytes, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
    lines = io.StringIO(decode(data), newline=None)
    start = list(islice(lines, HEADER_WITHIN))
    header_line, delimiter, header = _find_header(start, required)
    wanted = {name: header.index(name) for name in (*required, *optional) if name in header}
    for name in wanted:
        if header.count(name) > 1:
            raise InputError(f"line {header_line}: there are two columns named {name}.")
    rows = csv.reader(chain(start[header_line:], lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            line = header_line + rows.line_num
            if any(cell.strip() for cell in row[len(header) :]):
                raise InputError(f"line {line}: more cells than the header has; quote a cell that holds {delimiter!r}.")
            cells = {name: row[place].strip() if place < len(row) else "" for name, place in wanted.items()}
            repeats_header = box_name(cells[required[0]]) == required[0]
            if any(cells.values()) and not repeats_header:
                yield Row(line, cells)
    except csv.Error as error:
        raise InputError(f"line {header_line + rows.line_num}: {error}.") from None


def _find_header(lines: list[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:50_000]], delimiter=delimiter, skipinitialspace=True), [])
            header = [box_name(cell) for cell in cells]
            if set(required) <= set(header):
                return number, delimiter, header
    raise InputError(f"no header row with the columns {', '.join(required)} was found.")


def plain_number(cell: str) -> str:
    """Undo what a spreadsheet does to a number: the ' that keeps it text, a decimal comma, or a trailing .0."""
    return re.sub(r"[.,]0+$", "", cell.removeprefix("'"))
