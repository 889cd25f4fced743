"""Excel's format before 2007, by xlrd."""

import io
from typing import Any

import xlrd

from .worksheet import Merge, Worksheet, has_password

_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")  # the name of the stream that holds one


def read_xls(data: bytes) -> list[Worksheet]:
    try:
        workbook = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or _ENCRYPTED_XLSX in data:
            raise has_password() from None
        raise
    worksheets = []
    for stored in workbook.sheets():
        worksheet = Worksheet(stored.name, hidden=stored.visibility != 0)
        for row in range(stored.nrows):
            cells = enumerate(stored.row(row), 1)
            worksheet.add(row + 1, {column: _value(cell, workbook.datemode) for column, cell in cells})
        worksheet.merges += [Merge(top + 1, left + 1, end, right) for top, end, left, right in stored.merged_cells]
        worksheets.append(worksheet)
    return worksheets


def _value(cell: Any, datemode: int) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, datemode)
    return cell.value
