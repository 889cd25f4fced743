"""A worksheet, whatever its format. Rows and columns count from 1."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import InputError

NO_VALUE = "#UNCALCULATED!"  # stands for a formula that was saved without its value
MOST_CELLS = 20_000_000  # that hold something, in one worksheet

Cells = dict[int, object]  # one row's, by column


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def has_password() -> InputError:
    return InputError("the workbook has a password; save it without one.")


@dataclass
class Worksheet:
    name: str
    hidden: bool
    rows: dict[int, Cells] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    _cell_count: int = 0

    def add(self, row: int, cells: Cells, times: int = 1) -> None:
        """Add a row, or the same row so many times. Empty cells are left out."""
        filled = {column: value for column, value in cells.items() if value not in (None, "")}
        self._cell_count += len(filled) * times
        if self._cell_count > MOST_CELLS:
            raise InputError(f"the worksheet {self.name!r} has more than the limit of {MOST_CELLS:,} cells.")
        if filled:
            self.rows.update(dict.fromkeys(range(row, row + times), filled))

    def rows_below(self, header: int, width: int) -> Iterator[tuple[int, Cells]]:
        """Yield the rows under a header. A merged cell fills its range, as far as the header is wide."""
        waiting = sorted((merge for merge in self.merges if merge.top > header and merge.left <= width), reverse=True)
        covering: list[Merge] = []
        for row in sorted(row for row in self.rows if row > header):
            while waiting and waiting[-1].top <= row:
                covering.append(waiting.pop())
            covering = [merge for merge in covering if merge.bottom >= row]
            cells = dict(self.rows[row])
            for merge in covering:
                is_a_heading = merge.top == merge.bottom and len(self.rows[row]) == 1  # merged only to look wide
                value = self.rows.get(merge.top, {}).get(merge.left)
                if value is not None and not is_a_heading:
                    cells |= dict.fromkeys(range(merge.left, min(merge.right, width) + 1), value)
            yield row, cells
