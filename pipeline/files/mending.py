"""What python-calamine would get wrong in a workbook. Nothing here reads a cell's value.

- It reads a formula that was saved without its value as a blank, and an older ods's error as a 0. Both become text.
- It holds the whole rectangle around a worksheet's cells, so one stray cell can take gigabytes. That one is taken out.
- It knows no merged cells in ods.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from typing import NamedTuple

from ..errors import InputError

NO_VALUE = "#UNCALCULATED!"  # stands for a formula that was saved without its value
MOST_CELLS = 40_000_000  # in the rectangle around a worksheet's cells; each takes 32 bytes
MOST_UNPACKED_SHARE = 100  # a workbook's parts may be so many times the size of its file,
ALWAYS_UNPACKED = 16 << 20  # or so many bytes,
UNPACKED_SHARE_OF_LIMIT = 8  # but never more than so many times the limit on a file


class Merge(NamedTuple):
    """Rows and columns count from 1."""

    top: int
    left: int
    bottom: int
    right: int


class _Stored(NamedTuple):
    """Where a cell that holds something is, in its worksheet and in that worksheet's bytes."""

    row: int
    column: int
    span: tuple[int, int]
    as_text: bytes | None = None  # what must stand in its place, if it would be read as a blank
    emptied: bytes = b""  # what stands in its place if it is taken out


def mend_archive(data: bytes, most_bytes: int) -> tuple[bytes, dict[int, list[Merge]]]:
    """Return a workbook that calamine reads rightly, and for an ods the merged cells of each worksheet."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    limit = min(UNPACKED_SHARE_OF_LIMIT * most_bytes, max(ALWAYS_UNPACKED, MOST_UNPACKED_SHARE * len(data)))
    if sum(entry.file_size for entry in archive.infolist()) > limit:
        raise InputError(f"the workbook unpacks to over the limit of {limit >> 20:,} MB; save it as CSV.")

    ods_merges: dict[int, list[Merge]] = {}

    def mend_ods_table(table: re.Match[bytes]) -> bytes:
        merges = ods_merges[len(ods_merges)] = []
        return _mended(table[0], _ods_cells(table[0], merges))

    with zipfile.ZipFile(mended := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name == "content.xml":
                part = _ODS_TABLE.sub(mend_ods_table, part)
            elif name.endswith(".bin") and "worksheets/" in name:
                part = _mended(part, _xlsb_cells(part))
            elif b"sheetData>" in part:
                part = _mended(part, _xlsx_cells(part))
            copy.writestr(name, part)
    return mended.getvalue(), ods_merges


def _mended(worksheet: bytes, stored: Iterable[_Stored]) -> bytes:
    cells = list(stored)
    width, pieces, copied_to = _width_to_read(cells), [], 0
    for cell in cells:
        replacement = cell.emptied if cell.column > width else cell.as_text
        if replacement is not None:
            pieces += [worksheet[copied_to : cell.span[0]], replacement]
            copied_to = cell.span[1]
    return b"".join([*pieces, worksheet[copied_to:]])


def _width_to_read(cells: list[_Stored]) -> int:
    """Return the last column to keep. One with a single cell cannot have both a heading and a value."""
    counts = Counter(cell.column for cell in cells)
    for width in (max(counts, default=0), max((column for column in counts if counts[column] > 1), default=0)):
        height = max((cell.row for cell in cells if cell.column <= width), default=0)
        if height * width <= MOST_CELLS:
            return width
    raise InputError(
        f"a worksheet reaches row {height:,} and column {width:,}, which is over the limit of {MOST_CELLS:,} cells. "
        "Delete any stray cells, or save it as CSV."
    )


_XLSX_ROW_OR_CELL = re.compile(
    rb"<(?P<prefix>\w+:|)(?:row\b(?P<row>[^>]*)>|c\b(?P<cell>[^>]*?)(?:/>|>(?P<inside>.*?)</(?P=prefix)c>))", re.DOTALL
)
_XLSX_PLACE = re.compile(rb"""\br=["']([A-Z]*)([0-9]+)""")
_XLSX_KIND = re.compile(rb"""\bt=["'](\w+)["']""")
_XLSX_FORMULA = re.compile(rb"<(?:\w+:)?f\b")
_XLSX_VALUE = re.compile(rb"<(?:\w+:)?v>[^<]")


def _xlsx_cells(worksheet: bytes) -> Iterator[_Stored]:
    row = column = 0
    for found in _XLSX_ROW_OR_CELL.finditer(worksheet):
        place = _XLSX_PLACE.search(found["row"] or found["cell"] or b"")  # without one, it is the next
        if found["row"] is not None:
            row, column = int(place[2]) if place else row + 1, 0
            continue
        row, column = (int(place[2]), _column_number(place[1])) if place else (row, column + 1)
        if found["inside"]:
            yield _Stored(row, column, found.span(), _xlsx_as_text(found))


@cache
def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _xlsx_as_text(cell: re.Match[bytes]) -> bytes | None:
    if _XLSX_VALUE.search(cell["inside"]) or not _XLSX_FORMULA.search(cell["inside"]):
        return None
    kind = _XLSX_KIND.search(cell["cell"])
    if kind and kind[1] == b"str":  # its value is empty text
        return None
    return b'<c%b t="str"><v>%b</v></c>' % (_XLSX_KIND.sub(b"", cell["cell"]), NO_VALUE.encode())


_ODS_TABLE = re.compile(rb"<table:table\s.*?</table:table>", re.DOTALL)
_ODS_ROW_OR_CELL = re.compile(
    rb"<table:table-row\b(?P<row>[^>]*)>"
    rb"|<table:(?P<tag>(?:covered-)?table-cell)(?P<cell>[^>]*?)(?:/>|>(?P<inside>.*?)</table:(?P=tag)>)",
    re.DOTALL,
)
_ODS_COUNT = re.compile(rb'table:number-([a-z-]+)="([0-9]+)"')
_ODS_ERROR = re.compile(rb"<text:p>((?:#|Err:)[^<]*)</text:p>")


def _ods_cells(table: bytes, merges: list[Merge]) -> Iterator[_Stored]:
    """One element may stand for many rows or columns. Its place is then the last of them."""
    top = bottom = right = 0
    for found in _ODS_ROW_OR_CELL.finditer(table):
        counts = {name: int(count) for name, count in _ODS_COUNT.findall(found["row"] or found["cell"] or b"")}
        if found["row"] is not None:
            top, bottom, right = bottom + 1, bottom + counts.get(b"rows-repeated", 1), 0
            continue
        repeats = counts.get(b"columns-repeated", 1)
        left, right = right + 1, right + repeats
        if not (found["inside"] or b"value-type" in found["cell"] or b"formula=" in found["cell"]):
            continue
        height, width = counts.get(b"rows-spanned", 1), counts.get(b"columns-spanned", 1)
        if height * width > 1:
            merges.append(Merge(top, left, top + height - 1, left + width - 1))
        start = b'<table:table-cell table:number-columns-repeated="%d"' % repeats
        error = _ods_error(found["cell"], found["inside"] or b"")
        as_text = error and start + b' office:value-type="string" office:string-value="%b"></table:table-cell>' % error
        yield _Stored(bottom, right, found.span(), as_text, emptied=start + b"/>")


def _ods_error(attributes: bytes, inside: bytes) -> bytes | None:
    if b"formula=" not in attributes:
        return None
    if shown := _ODS_ERROR.search(inside):
        return shown[1]
    return None if inside or b"value-type" in attributes else NO_VALUE.encode()


# The kinds of record in a worksheet of xlsb. That of a row starts with its number, and that of a cell with its column.
_XLSB_ROW = 0
_XLSB_FILLED_CELLS = range(2, 12)
_XLSB_RECORD = re.compile(rb"(?P<kind>[\x80-\xff]?[\x00-\x7f])(?P<size>[\x80-\xff]{0,3}[\x00-\x7f])")


def _xlsb_cells(worksheet: bytes) -> Iterator[_Stored]:
    row = end = 0
    while record := _XLSB_RECORD.match(worksheet, end):
        kind = _seven_bits_a_byte(record["kind"])
        end = record.end() + _seven_bits_a_byte(record["size"])
        number = int.from_bytes(worksheet[record.end() : record.end() + 4], "little") + 1
        if kind == _XLSB_ROW:
            row = number
        elif kind in _XLSB_FILLED_CELLS:
            yield _Stored(row, number, (record.start(), end))


def _seven_bits_a_byte(number: bytes) -> int:
    return sum((byte & 0x7F) << (7 * place) for place, byte in enumerate(number))
