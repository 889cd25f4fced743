"""The one way in for logs and files of positions, as people and spreadsheets save them.

A sheet may have a title above its header, empty rows, a repeated header, and columns that are not asked for.
"""

import re
from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from ..errors import InputError, one_line
from ..rules.names import squeezed
from .grids import Grid, Line, read_grids

MOST_WARNINGS = 10

_DIE_COLUMN = re.compile(r"(?:d|die|dice)([0-6])")
_KEEP_OF_ONE_DIE = re.compile(r"\D*[1-6]")
_FACES = re.compile(r"[1-6]( ?[1-6])*")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # for each column that was asked for and is there


class Warnings:
    """What is doubtful in a file that can still be read."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._count = 0

    def add(self, message: str) -> None:
        self._count += 1
        if self._count <= MOST_WARNINGS:
            self._first.append(one_line(message))

    def listed(self) -> list[str] | None:
        more = self._count - len(self._first)
        return [*self._first, f"and {more:,} more."] if more else self._first or None


def find_columns(header: Sequence[str], wanted: Sequence[str]) -> dict[str, list[int]]:
    """Return the places of the wanted columns that a header has, in any case and spacing.

    `dice` may be spread over a column for each die, named die1, die2 and so on. Any other has one place.
    """
    names = [squeezed(cell) for cell in header]
    places = {column: [i for i, name in enumerate(names) if name == squeezed(column)] for column in wanted}
    for column, found in places.items():
        if len(found) > 1:
            raise InputError(f"there are two columns named {column}.")
    if places.get("dice") == []:
        places["dice"] = [i for i, name in enumerate(names) if _DIE_COLUMN.fullmatch(name)]
    return {column: found for column, found in places.items() if found}


class Sheet:
    """A file's rows under its header. `columns` are those of `required` and `optional` that it has."""

    def __init__(
        self, file: IO[bytes], required: Sequence[str], optional: Sequence[str], most_bytes: int, warnings: Warnings
    ) -> None:
        self._warnings = warnings
        self._grid, self._header = self._find_header(list(read_grids(file, most_bytes, warnings.add)), required)
        try:
            self._places = find_columns(self._header.cells, [*required, *optional])
        except InputError as error:
            raise InputError(f"line {self._header.number}: {error}") from None
        self.columns = list(self._places)

    def __iter__(self) -> Iterator[Row]:
        header, places, delimiter = self._header, self._places, self._grid.delimiter
        width = len(header.cells)
        titles = {column: squeezed(" ".join(header.cells[i] for i in own)) for column, own in places.items()}
        for number, row in self._grid.after(header):
            if delimiter and any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"line {number}: more cells than the header has; quote a cell that holds {delimiter!r}."
                )
            cells = {column: _joined(row, own) for column, own in places.items()}
            repeats_header = all(squeezed(cells[column]) == title for column, title in titles.items())
            if any(cells.values()) and not repeats_header:
                if delimiter == "," and "action" in cells:
                    self._check_keep_is_whole(number, row)
                yield Row(number, cells)

    def _check_keep_is_whole(self, number: int, row: list[str]) -> None:
        """`keep 6,6` without quotes loses its second die to the next column."""
        (place,) = self._places["action"]
        action, following = _joined(row, [place]), _joined(row, [place + 1])
        digits_belong_there = any(place + 1 in own for column, own in self._places.items() if column != "player")
        if _KEEP_OF_ONE_DIE.fullmatch(action) and _FACES.fullmatch(following) and not digits_belong_there:
            self._warnings.add(
                f"line {number}: the action is read as {action!r}, and the {following} after it as the next column. "
                "If that is one of its dice, write them without commas."
            )

    def _find_header(self, grids: list[Grid], required: Sequence[str]) -> tuple[Grid, Line]:
        """Return the first line that has every required column, or else say what the nearest one lacks."""
        headers: list[tuple[Grid, Line]] = []
        nearest: tuple[list[str], Line | None] = (list(required), None)
        for grid in grids:
            for line in grid.start:
                names = {"dice" if _DIE_COLUMN.fullmatch(name) else name for name in map(squeezed, line.cells)}
                missing = [column for column in required if squeezed(column) not in names]
                if not missing:
                    headers.append((grid, line))
                    break
                if len(missing) < len(nearest[0]):
                    nearest = (missing, line)
        if not headers:
            raise _no_header(*nearest, is_workbook=any(grid.worksheet for grid in grids))
        first, *others = headers
        if first[0].worksheet and others:
            unread = ", ".join(repr(grid.worksheet) for grid, _ in others)
            self._warnings.add(f"only the worksheet {first[0].worksheet!r} is read, and not {unread}.")
        return first


def _no_header(missing: list[str], nearest: Line | None, is_workbook: bool) -> InputError:
    if nearest:
        has = ", ".join(cell.strip() for cell in nearest.cells if cell.strip())
        return InputError(
            f"line {nearest.number}: the column {' and '.join(missing)} is missing; the header has {has}."
        )
    if is_workbook:
        return InputError(f"no worksheet has the {_columns(missing)}.")
    return InputError(f"no header row with the {_columns(missing)} was found.")


def _columns(names: list[str]) -> str:
    return f"columns {', '.join(names)}" if len(names) > 1 else f"column {names[0]}"


def _joined(row: list[str], places: list[int]) -> str:
    if len(places) == 1:
        return row[places[0]].strip() if places[0] < len(row) else ""
    return " ".join(plain_number(row[place].strip()) for place in places if place < len(row)).strip()


def plain_number(cell: str) -> str:
    """Undo what a spreadsheet does to digits: the ' that keeps them text, or a trailing .0. Other text stays."""
    match = re.fullmatch(r"'?([+-]?[0-9]+)(?:[.,]0+)?", cell)
    return match[1] if match else cell.removeprefix("'")
