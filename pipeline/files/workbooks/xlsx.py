"""Excel's current format, by openpyxl.

Its public ways to read a worksheet either fill in every cell of a merged range, or tell neither merges nor a formula
without a value from a blank. Its parser tells both in one pass, so this uses that, and the version is pinned.
"""

from typing import IO, Any

import openpyxl
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from .worksheet import NO_VALUE, Merge, Worksheet


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        gives_empty_text = element.get("t") == "str"
        if cell["value"] is None and element.find(FORMULA_TAG) is not None and not gives_empty_text:
            cell["value"] = NO_VALUE
        return cell


def read_xlsx(file: IO[bytes]) -> list[Worksheet]:
    workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    return [_read_worksheet(workbook, stored) for stored in workbook.worksheets]


def _read_worksheet(workbook: Any, stored: Any) -> Worksheet:
    worksheet = Worksheet(stored.title, hidden=stored.sheet_state != "visible")
    with stored._get_source() as source:
        parser = _Parser(
            source, stored._shared_strings, data_only=True, epoch=workbook.epoch, date_formats=workbook._date_formats
        )
        for row, cells in parser.parse():
            worksheet.add(row, {cell["column"]: cell["value"] for cell in cells})
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        worksheet.merges.append(Merge(merged.min_row, merged.min_col, merged.max_row, merged.max_col))
    return worksheet
