"""Workbooks, read as the cells that hold something. So a stray cell far from the others costs nothing.

A cell that shows an error is read as that error's text, as it would be saved in CSV.
"""

import io
import warnings
import zipfile
from typing import IO

from ...errors import InputError
from .worksheet import Worksheet

ZIP_START = b"PK\x03\x04"  # xlsx and ods
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"  # xls, and an xlsx with a password

MOST_UNPACKED_SHARE = 100  # a workbook's XML may be so many times the size of its file,
ALWAYS_UNPACKED = 16 << 20  # or so many bytes,
UNPACKED_SHARE_OF_LIMIT = 8  # but never more than so many times the limit on a file


def read_workbook(file: IO[bytes], most_bytes: int) -> list[Worksheet]:
    data = file.read()
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of styles that openpyxl passes over
            return _read(data, most_bytes)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # on a damaged file, these libraries raise almost anything
        raise InputError(f"not a workbook that can be read: {str(error).rstrip('.')}.") from None


def _read(data: bytes, most_bytes: int) -> list[Worksheet]:
    """Each reader is imported only for its own format."""
    if data.startswith(OLD_EXCEL_START):
        from .xls import read_xls

        return read_xls(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    limit = min(UNPACKED_SHARE_OF_LIMIT * most_bytes, max(ALWAYS_UNPACKED, MOST_UNPACKED_SHARE * len(data)))
    if sum(entry.file_size for entry in archive.infolist()) > limit:
        raise InputError(f"the workbook unpacks to over the limit of {limit >> 20:,} MB; save it as CSV.")
    if "content.xml" in archive.namelist():
        from .ods import read_ods

        return read_ods(archive)
    from .xlsx import read_xlsx

    return read_xlsx(io.BytesIO(data))
