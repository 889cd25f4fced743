"""Workbooks: xlsx, xlsb, xls and ods. python-calamine reads the cells, once `mending.py` has been over the file."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from ..errors import InputError
from .mending import Merge, Place, mend_archive, xls_errors

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP_START = b"PK\x03\x04"  # xlsx, xlsb and ods
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"  # xls, and an xlsx with a password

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


def read_workbook(file: IO[bytes], most_bytes: int, warn: Callable[[str], None]) -> list[Worksheet]:
    """A cell that shows an error is read as that error's text, as it would be saved in CSV."""
    from python_calamine import PasswordError

    try:
        return _read(file.read(), most_bytes, warn)
    except PasswordError:
        raise InputError("the workbook has a password; save it without one.") from None
    except (InputError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged file can raise almost anything, and a panic of Rust's is no Exception
        raise InputError(f"not a workbook that can be read: {str(error).rstrip('.')}.") from None


def _read(data: bytes, most_bytes: int, warn: Callable[[str], None]) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    is_xls = data.startswith(OLD_EXCEL_START)
    readable, ods_merges = (data, {}) if is_xls else mend_archive(data, most_bytes, warn)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(readable))
    errors = xls_errors(data) if is_xls else {}

    worksheets = []
    for number, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:  # a chart, say
            continue
        sheet = workbook.get_sheet_by_index(number)
        ranges = sheet.merged_cell_ranges or []
        merges = [Merge(top + 1, left + 1, bottom + 1, right + 1) for (top, left), (bottom, right) in ranges]
        worksheets.append(
            Worksheet(
                name=about.name,
                hidden=about.visible != SheetVisibleEnum.Visible,
                rows=_filled_rows(sheet, errors.get(about.name, {})),
                merges=ods_merges.get(number, merges),
            )
        )
    return worksheets


def _filled_rows(sheet: "CalamineSheet", errors: dict[Place, str]) -> dict[int, Cells]:
    rows: dict[int, Cells] = {}
    if sheet.start:
        _, columns_before = sheet.start  # the rows come from the very first, but without the empty columns on the left
        for row, values in enumerate(sheet.iter_rows(), 1):
            if values.count("") < len(values):
                rows[row] = {column: value for column, value in enumerate(values, columns_before + 1) if value != ""}
    for (row, column), error in errors.items():
        rows.setdefault(row, {})[column] = error
    return rows
