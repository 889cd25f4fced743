"""CSV as people and spreadsheets save it: any delimiter, a title above the header, empty rows, extra columns."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO

from ..errors import InputError
from ..rules.names import box_name
from .text import encoding_of

DELIMITERS = ",;\t|"
HEADER_WITHIN = 100  # lines


def read_sheet(
    file: IO[bytes], required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number, and its cells in the columns asked for. `file` must be seekable."""
    encoding = encoding_of(file.read(2))
    file.seek(0)
    # Bytes that are not UTF-8 are kept, and judged only in the cells that are read.
    lines = io.TextIOWrapper(
        file, encoding, errors="replace" if encoding == "utf-16" else "surrogateescape", newline=None
    )
    start = list(islice(lines, HEADER_WITHIN))
    skipped, delimiter, header = _find_header(start, required)
    wanted = {name: header.index(name) for name in (*required, *optional) if name in header}
    for name in wanted:
        if header.count(name) > 1:
            raise InputError(f"line {skipped}: there are two columns named {name}.")
    rows = csv.reader(chain(start[skipped:], lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            line = skipped + rows.line_num
            if any(cell.strip() for cell in row[len(header) :]):
                raise InputError(f"line {line}: more cells than the header has; quote a cell that holds {delimiter!r}.")
            cells = {name: _clean(row[place]) if place < len(row) else "" for name, place in wanted.items()}
            if any(cells.values()) and box_name(cells[required[0]]) != required[0]:  # neither empty nor a header
                yield line, cells
    except csv.Error as error:
        raise InputError(f"line {skipped + rows.line_num}: {error}.") from None


def _find_header(lines: list[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:50_000]], delimiter=delimiter, skipinitialspace=True), [])
            if set(required) <= set(header := [box_name(cell) for cell in cells]):
                return number, delimiter, header
    raise InputError(f"no header row with the columns {', '.join(required)} was found.")


def _clean(cell: str) -> str:
    if not cell.isascii() and re.search("[\udc80-\udcff]", cell):  # Excel's plain CSV
        cell = cell.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return cell.strip()


def plain_number(cell: str) -> str:
    """Undo what a spreadsheet does to a number: the ' that keeps it text, a decimal comma, or a trailing .0."""
    return re.sub(r"[.,]0+$", "", cell.removeprefix("'"))
