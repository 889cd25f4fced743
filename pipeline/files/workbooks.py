"""Workbooks: xlsx, xlsb, xls and ods. python-calamine reads the cells, once `mending.py` has been over the file."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from ..errors import InputError
from .mending import Merge, mend_archive

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

ZIP_START = b"PK\x03\x04"  # xlsx, xlsb and ods
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"  # xls, and an xlsx with a password
ERROR_MARK = "\0error "  # stands before the text of an error cell, which may be any text

Cells = dict[int, object]  # those of a row that hold something, by column


@dataclass
class Worksheet:
    """Rows and columns count from 1."""

    name: str
    hidden: bool
    rows: dict[int, Cells]
    merges: list[Merge]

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


def read_workbook(file: IO[bytes], most_bytes: int) -> list[Worksheet]:
    from python_calamine import PasswordError

    try:
        return _read(file.read(), most_bytes)
    except PasswordError:
        raise InputError("the workbook has a password; save it without one.") from None
    except (InputError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged file can raise almost anything, and a panic of Rust's is no Exception
        raise InputError(f"not a workbook that can be read: {str(error).rstrip('.') or 'it is damaged'}.") from None


def _read(data: bytes, most_bytes: int) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    is_xls = data.startswith(OLD_EXCEL_START)  # that format is too small for a stray cell to matter
    readable, ods_merges = (data, {}) if is_xls else mend_archive(data, most_bytes)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(readable))

    worksheets = []
    for number, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:  # a chart, say
            continue
        sheet, merges = _load(workbook, number)
        is_hidden = about.visible != SheetVisibleEnum.Visible
        worksheets.append(Worksheet(about.name, is_hidden, _filled_rows(sheet), ods_merges.get(number, merges)))
    return worksheets


def _load(workbook: "CalamineWorkbook", number: int) -> tuple["CalamineSheet", list[Merge]]:
    """Return a worksheet, with its merged cells unless it is an ods."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = workbook.get_sheet_by_index(number, load_merged_cells=True)
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_index(number, load_merged_cells=False), []
    ranges = sheet.merged_cell_ranges
    return sheet, [Merge(top + 1, left + 1, bottom + 1, right + 1) for (top, left), (bottom, right) in ranges]


def _filled_rows(sheet: "CalamineSheet") -> dict[int, Cells]:
    from python_calamine import CellError

    if not sheet.start:
        return {}
    _, columns_before = sheet.start  # the rows come from the very first, but without the empty columns on the left
    rows: dict[int, Cells] = {}
    every_row: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(every_row, 1):
        if values.count("") < len(values):
            rows[row] = {
                column: ERROR_MARK + value.value if isinstance(value, CellError) else value
                for column, value in enumerate(values, columns_before + 1)
                if value != ""
            }
    return rows
