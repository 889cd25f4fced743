"""A workbook reads as the same rows would in CSV, in each of its formats.

The files in workbooks/ are `tricky()` as LibreOffice saves it.
"""

import io
from pathlib import Path

import openpyxl
import pytest

from rollbook.files.workbooks import read_workbook
from tests.files.test_logs import CLEAN, ROWS, workbook
from tests.support import ask, cli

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
    merged = changed(tricky(), lambda book: book["new"].delete_rows(4))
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
    assert sum(map(len, worksheet.rows.values())) == 8
