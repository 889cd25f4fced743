"""OpenDocument spreadsheets, streamed from their XML.

The format says "this row, a million times" in one element. Its libraries either expand that, or hold the whole
document as a tree, or read an error as a blank.
"""

import zipfile
from xml.etree.ElementTree import Element, iterparse

from .worksheet import NO_VALUE, Cells, Merge, Worksheet, has_password

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
MOST_COLUMNS = 16_384


def read_ods(archive: zipfile.ZipFile) -> list[Worksheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise has_password()
    worksheets: list[Worksheet] = []
    hiding_styles, row = set(), 1
    for event, element in iterparse(archive.open("content.xml"), events=("start", "end")):
        if (event, element.tag) == ("end", f"{_STYLE}style"):
            if any(properties.get(f"{_TABLE}display") == "false" for properties in element):
                hiding_styles.add(element.get(f"{_STYLE}name"))
        elif (event, element.tag) == ("start", f"{_TABLE}table"):
            hidden = element.get(f"{_TABLE}style-name") in hiding_styles
            worksheets.append(Worksheet(element.get(f"{_TABLE}name", ""), hidden))
            row = 1
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            row += _add_row(worksheets[-1], row, element)
            element.clear()
    return worksheets


def _add_row(worksheet: Worksheet, row: int, element: Element) -> int:
    """Return how many rows the element stands for."""
    cells: Cells = {}
    column = 1
    for cell in element:
        after = min(column + _count(cell, "columns-repeated"), MOST_COLUMNS + 1)
        if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)) != "":
            cells |= dict.fromkeys(range(column, after), value)
            height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if height * width > 1:
                worksheet.merges.append(Merge(row, column, row + height - 1, column + width - 1))
        column = after
    times = _count(element, "rows-repeated")
    worksheet.add(row, cells, times)
    return times


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _value(cell: Element) -> object:
    paragraphs = cell.findall(f"{_TEXT}p")
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage" | "currency" if not _shown(paragraphs).startswith(("#", "Err:")):
            return float(cell.attrib[f"{_OFFICE}value"])
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value") == "true"
        case None if f"{_TABLE}formula" in cell.attrib and not paragraphs:
            return NO_VALUE
    return _shown(paragraphs) or cell.get(f"{_OFFICE}string-value", "")


def _shown(paragraphs: list[Element]) -> str:
    for paragraph in paragraphs:
        for space in (each for each in paragraph.iter() if each.tag in (f"{_TEXT}s", f"{_TEXT}tab")):
            space.text = " "
    return "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)
