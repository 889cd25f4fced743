"""The one way in for logs and files of positions, as people and spreadsheets save them.

A sheet may have a title above its header, empty rows, a repeated header, and columns that are not asked for.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import IO, NamedTuple

from ..errors import InputError, one_line
from ..rules.names import squeezed
from .grids import HEADER_WITHIN, NO_SUCH_KEY, Grid, Line, read_grids
from .headings import Headings, find_columns, places_of
from .json_rows import SHAPES
from .mending import NO_VALUE
from .workbooks import ERROR_MARK

MOST_WARNINGS = 10

# As Excel and LibreOffice write them in any language: #N/A, #NV, #REF!, #DIV/0!, #NAME?, Err:502, or a row of #.
_SPREADSHEET_ERROR = re.compile(r"#(?:[^\W\da-z]+/[^\Wa-z]+!?|[¡¿]?[^\W\da-z]+[!?]|NV|##+)|Err:\d{3}")
_KEEP_OF_ONE_DIE = re.compile(r"(?:keep|hold|k|re-?roll|r)?[\s:\[(]*[1-6]", re.IGNORECASE)
_FREE_TEXT = ("player", "player_name", "name", "date")  # columns in which a stray die would go unnoticed
_MAY_LACK_A_VALUE = re.compile("[#\0]|Err:")  # all that `_check_cells` looks for has one of these in it
_DIGITS = re.compile(r"'?([+-]?[0-9]+)(?:[.,]0+)?")
_FACES = re.compile(r"[1-6]( ?[1-6])*")


class NoHeaderError(InputError):
    """A file that has none of the columns. It is some other kind of file."""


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


class Sheet:
    """A file's rows under its header. `columns` are those of `required` and `optional` that it has."""

    def __init__(
        self,
        file: IO[bytes],
        required: Sequence[str],
        optional: Sequence[str],
        most_bytes: int,
        warnings: Warnings,
        other_headings: Headings | None = None,
    ) -> None:
        self._warnings, self._required, self._other_headings = warnings, required, other_headings
        self._grid, self._header = self._find_header(list(read_grids(file, most_bytes, warnings.add)))
        try:
            self._places = find_columns(self._header.cells, [*required, *optional], other_headings)
        except InputError as error:
            raise InputError(f"line {self._header.number}: {error}") from None
        self.columns = list(self._places)

    def heading(self, column: str) -> str:
        """Return what the file calls a column, `squeezed`."""
        return squeezed(self._header.cells[self._places[column][0]])

    @property
    def passed_over(self) -> list[str]:
        """The headings of the columns that were not asked for."""
        read = {place for places in self._places.values() for place in places}
        return [cell.strip() for place, cell in enumerate(self._header.cells) if cell.strip() and place not in read]

    def __iter__(self) -> Iterator[Row]:
        header, places, delimiter = self._header, self._places, self._grid.delimiter
        width = len(header.cells)
        titles = {column: squeezed(" ".join(header.cells[i] for i in own)) for column, own in places.items()}
        first_column = next(iter(titles))
        split_keeps = _SplitKeeps(places) if delimiter == "," and "action" in places else None
        for number, row in self._grid.after(header, {place for own in places.values() for place in own}):
            if delimiter and len(row) > width and any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"line {number}: more cells than the header has; quote a cell that holds {delimiter!r}."
                )
            cells = {column: _joined(row, own) for column, own in places.items()}
            if _MAY_LACK_A_VALUE.search("".join(cells.values())):
                self._check_cells(number, cells)
            repeats_header = squeezed(cells[first_column]) == titles[first_column] and all(
                squeezed(cells[column]) == title for column, title in titles.items()
            )
            if any(cells.values()) and not repeats_header:
                if split_keeps:
                    split_keeps.note(number, cells["action"], row)
                yield Row(number, cells)
        for doubt in split_keeps.doubts if split_keeps else ():
            self._warnings.add(doubt)

    def _check_cells(self, number: int, cells: dict[str, str]) -> None:
        """Refuse a cell that has no value, since it would pass for a name or for a blank."""
        for column, cell in cells.items():
            if NO_SUCH_KEY in cell:
                if column in self._required:
                    raise InputError(f"line {number}: an object lacks the key {column}.")
                cells[column] = ""
            elif NO_VALUE in cell:
                raise InputError(
                    f"line {number}: {column} is a formula that was saved without its value. "
                    "Open the workbook in a spreadsheet, and save it again."
                )
            elif ERROR_MARK in cell or _SPREADSHEET_ERROR.fullmatch(cell):
                error = cell.rpartition(ERROR_MARK)[2]
                raise InputError(f"line {number}: {column} holds the spreadsheet error {error}.")

    def _find_header(self, grids: list[Grid]) -> tuple[Grid, Line]:
        """Return the first line that has every required column. A worksheet that is not hidden comes first."""
        headers = [
            (grid, header)
            for grid in sorted(grids, key=lambda grid: grid.hidden)
            if (header := next((line for line in grid.start if not self._missing_from(line)), None))
        ]
        if not headers:
            raise self._no_header(grids)
        (grid, header), *others = headers
        if grid.hidden:
            self._warnings.add(f"the hidden worksheet {grid.worksheet!r} is read, since no other has the columns.")
        if grid.worksheet and (unread := [repr(other.worksheet) for other, _ in others if other.hidden == grid.hidden]):
            self._warnings.add(f"only the worksheet {grid.worksheet!r} is read, and not {', '.join(unread)}.")
        return grid, header

    def _missing_from(self, line: Line) -> list[str]:
        return [column for column in self._required if not places_of(line.cells, column, self._other_headings)]

    def _no_header(self, grids: list[Grid]) -> InputError:
        """Say what the line that is nearest to a header lacks."""
        lines = (line for grid in grids for line in grid.start)
        nearest = min(lines, key=lambda line: len(self._missing_from(line)), default=None)
        missing = self._missing_from(nearest) if nearest else list(self._required)
        if grids and grids[0].is_json and len(missing) == len(self._required):
            return NoHeaderError(f"no object has the {_columns(missing)}. {SHAPES}")
        if nearest and len(missing) < len(self._required):
            has = ", ".join(cell.strip() for cell in nearest.cells if cell.strip())
            return InputError(
                f"line {nearest.number}: the column {' and '.join(missing)} is missing; the header has {has}."
            )
        is_long = any(grid.has_more_lines for grid in grids)
        limit = f" A header must be within the limit of the first {HEADER_WITHIN} lines." if is_long else ""
        if any(grid.worksheet for grid in grids):
            return NoHeaderError(f"no worksheet has the {_columns(missing)}.{limit}")
        return NoHeaderError(f"no header row with the {_columns(missing)} was found.{limit}")


class _SplitKeeps:
    """Watches CSV for `keep 6,6` without quotes, which loses its second die to the next column."""

    def __init__(self, places: dict[str, list[int]]) -> None:
        self._next = places["action"][0] + 1
        self._digits_belong_there = any(self._next in own for column, own in places.items() if column not in _FREE_TEXT)
        self.doubts: list[str] = []

    def note(self, number: int, action: str, row: list[str]) -> None:
        if self._digits_belong_there:
            return
        following = _joined(row, [self._next])
        if not _KEEP_OF_ONE_DIE.fullmatch(action):
            if following.isdecimal():  # in a row that cannot have been split, so this is a column of numbers
                self._digits_belong_there, self.doubts = True, []
        elif _FACES.fullmatch(following):
            self.doubts.append(
                f"line {number}: the action is read as {action!r}, and the {following} after it as the next column. "
                "If that is one of its dice, write them without commas."
            )


def _columns(names: list[str]) -> str:
    return f"columns {', '.join(names)}" if len(names) > 1 else f"column {names[0]}"


def _joined(row: list[str], places: list[int]) -> str:
    if len(places) == 1:
        return row[places[0]].strip() if places[0] < len(row) else ""
    return " ".join(plain_number(row[place].strip()) for place in places if place < len(row)).strip()


@lru_cache(10_000)
def plain_number(cell: str) -> str:
    """Undo what a spreadsheet does to digits: the ' that keeps them text, or a trailing .0. Other text stays."""
    match = _DIGITS.fullmatch(cell)
    return match[1] if match else cell.removeprefix("'")
