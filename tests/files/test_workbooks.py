"""A workbook reads as the same rows would in CSV, in each of its formats.

The files in workbooks/ are `tricky()` as LibreOffice saves it. It cannot save xlsb, so `xlsb` writes those records.
"""

import io
import struct
import zipfile
from pathlib import Path

import openpyxl
import pytest

from rollbook.files.workbooks import read_workbook
from tests.files.test_logs import CLEAN, ROWS, workbook
from tests.support import ROOT, ask, cli

pytestmark = pytest.mark.usefixtures("data")

POSITIONS = ["open_boxes", "upper_total", "yahtzee_scored", "dice", "rerolls", "action"]


def changed(content, change):
    book = openpyxl.load_workbook(io.BytesIO(content))
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def tricky():
    """A hidden worksheet first; then a merged cell, a row with an error, and a far cell."""

    def change(book):
        book["old"].sheet_state = "hidden"
        book.active = 1
        book["new"].merge_cells("A2:A3")
        book["new"]["Z60000"] = "stray"

    rows = [
        ["sixes", 45, False, 11666, 0, "sixes"],
        [None, 45, False, 12666, 1, "keep 6"],
        ["=NA()", 0, False, 11666, 0, "fh"],
    ]
    return changed(workbook(old=[POSITIONS, rows[0]], new=[POSITIONS, *rows]), change)


@pytest.mark.parametrize("form", ["xlsx", "xls", "ods"])
def test_each_format_tells_errors_merges_and_hidden_worksheets(form):
    path = Path(__file__).parent / f"workbooks/tricky.{form}"
    cli("grade", path).fails(2, "line 4", "open_boxes", "#N/A")
    with path.open("rb") as file:
        old, new = read_workbook(file, 1 << 20)
    rows = dict(new.rows_below(header=1, width=6))
    assert (old.hidden, new.hidden, list(rows)) == (True, False, [2, 3, 4, 60_000])
    assert list(map(rows[3].get, range(1, 7))) == ["sixes", 45, False, 12666, 1, "keep 6"]


def test_a_formula_without_a_value_is_refused(saved):
    cli("grade", saved(tricky())).fails(2, "line 4", "saved without its value")


def test_a_merged_cell_fills_its_range(saved):
    def empty_the_row_with_an_error(book):
        for column in "ABCDEF":
            book["new"][f"{column}4"] = None

    merged = changed(tricky(), empty_the_row_with_an_error)
    clean = f"{','.join(POSITIONS)}\nsixes,45,false,11666,0,sixes\nsixes,45,false,12666,1,keep 6\n"
    assert ask("grade", saved(merged)) == ask("grade", saved(clean))


def test_a_heading_that_is_merged_to_look_wide_stays_a_heading(saved):
    rows = [["player", "dice", "action"], ["Ann"], [None, 11666, "sixes"]]
    content = changed(workbook(log=rows), lambda book: book["log"].merge_cells("A2:C2"))
    assert [game["id"] for game in ask("review", saved(content))["games"]] == ["Ann"]


def test_the_farthest_cell_is_one_cell(saved):
    content = changed(workbook(log=ROWS), lambda book: book["log"].cell(1_048_576, 16_384, "stray"))
    assert ask("review", saved(content)) == ask("review", saved(CLEAN))
    (worksheet,) = read_workbook(io.BytesIO(content), 1 << 20)
    assert sum(map(len, worksheet.rows.values())) == 7


def rewritten(content, *changes):
    """A workbook with some bytes replaced in its parts."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        parts = {name: archive.read(name) for name in archive.namelist()}
        for old, new in changes:
            assert any(old in part for part in parts.values()), old
            parts = {name: part.replace(old, new) for name, part in parts.items()}
        for name, part in parts.items():
            copy.writestr(name, part, zipfile.ZIP_DEFLATED)
    return file.getvalue()


STRICT = [
    (b"http://schemas.openxmlformats.org/spreadsheetml/2006/main", b"http://purl.oclc.org/ooxml/spreadsheetml/main"),
    (b"http://schemas.openxmlformats.org/officeDocument/2006/rel", b"http://purl.oclc.org/ooxml/officeDocument/rel"),
]
UNUSUAL = {
    "strict": STRICT,
    "an empty fill": [(b"<fill><patternFill /></fill>", b"<fill/>")],
    "an odd font": [(b'<family val="2" />', b'<family val="34"/>')],
    "an escaped return": [(b"Full House<", b"Full House_x000D_<")],
    "cells without places": [(b' r="A4"', b""), (b' r="B4"', b"")],
}


@pytest.mark.parametrize("form", UNUSUAL)
def test_an_unusual_xlsx_reads_as_a_clean_one(saved, form):
    assert ask("review", saved(rewritten(workbook(log=ROWS), *UNUSUAL[form]))) == ask("review", saved(CLEAN))


def test_a_table_may_start_in_any_column(saved):
    assert ask("review", saved(workbook(log=[[None, None, *row] for row in ROWS]))) == ask("review", saved(CLEAN))


def test_the_farthest_cell_of_an_ods_is_one_cell(saved):
    far = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row><table:table-row>'
        b'<table:table-cell table:number-columns-repeated="16383"/>'
        b'<table:table-cell office:value-type="string"><text:p>stray</text:p></table:table-cell></table:table-row>'
    )
    content = rewritten(
        (ROOT / "tests/formats/logs/log.ods").read_bytes(), (b"</table:table>", far + b"</table:table>")
    )
    assert ask("review", saved(content)) == ask("review", ROOT / "tests/formats/logs/log.csv")


def test_stray_cells_that_cannot_be_left_out_are_refused(saved):
    def stray(book):
        for row in (1_000_000, 1_000_001):
            book["log"].cell(row, 16_384, "stray")

    cli("review", saved(changed(workbook(log=ROWS), stray))).fails(2, "row 1,000,001 and column 16,384")


def xlsb(rows, merge=None):
    """A workbook of text cells, by their rows and columns from 0. None is the error #N/A."""

    def record(kind, fields=b""):
        return bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128]) + bytes([len(fields)]) + fields

    def text(string):
        return struct.pack("<I", len(string)) + string.encode("utf-16-le")

    sheet = record(129) + record(148, struct.pack("<4I", 0, 1, 0, 1)) + record(145)
    for row, cells in rows.items():
        sheet += record(0, struct.pack("<I13x", row))
        for column, cell in cells.items():
            place = struct.pack("<2I", column, 0)
            sheet += record(3, place + bytes([42])) if cell is None else record(6, place + text(cell))
    sheet += record(146) + (record(176, struct.pack("<4I", *merge)) if merge else b"") + record(130)
    listing = record(143) + record(156, struct.pack("<2I", 0, 1) + text("rId1") + text("log")) + record(144)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def links(to, target):
        return f'<Relationships><Relationship Id="rId1" Type="{kind}/{to}" Target="{target}"/></Relationships>'

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("_rels/.rels", links("officeDocument", "xl/workbook.bin"))
        archive.writestr("xl/workbook.bin", record(131) + listing + record(157) + record(132))
        archive.writestr("xl/_rels/workbook.bin.rels", links("worksheet", "worksheets/sheet1.bin"))
        archive.writestr("xl/worksheets/sheet1.bin", sheet)
    return file.getvalue()


def test_an_xlsb_tells_errors_merges_and_stray_cells(saved):
    rows = {0: {0: "dice", 1: "action"}, 1: {0: "11666", 1: "666"}, 2: {0: "22666", 1: "fh"}}
    assert ask("review", saved(xlsb(rows | {1_048_575: {16_383: "stray"}}))) == ask("review", saved(CLEAN))
    cli("review", saved(xlsb(rows | {3: {0: None, 1: "ones"}}))).fails(2, "line 4", "dice", "#N/A")
    merged = xlsb({0: rows[0], 1: {0: "11666", 1: "keep all"}, 2: {1: "fh"}}, merge=(1, 2, 0, 0))
    assert ask("review", saved(merged)) == ask("review", saved("dice,action\n11666,keep all\n11666,fh\n"))


def test_an_error_of_any_kind_is_no_name(saved):
    content = workbook(log=[["player", "dice", "action"], ["#N/A", 11666, "fh"]])
    cli("review", saved(rewritten(content, (b"#N/A", b"#GETTING_DATA")))).fails(
        2, "line 2", "holds the spreadsheet error"
    )
