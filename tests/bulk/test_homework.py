"""A student's table of states, and a file of puzzles."""

import csv
import io

import pytest

from tests.support import ask, cli

COLUMNS = ["open_boxes", "upper_total", "value"]


@pytest.fixture
def states(book):
    query = "select array_to_string(open_boxes, ' ') as open_boxes, upper_total, value, turn from states"
    return book.sql(f"{query} where game = 'upper' order by state_id").to_pylist()


@pytest.fixture
def grade(saved):
    def run(rows):
        text = io.StringIO()
        writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
        return ask("grade", saved(text.getvalue()), "--game", "upper")

    return run


def test_a_right_table_passes_with_or_without_its_finished_cards(states, grade):
    for rows in (states, [row for row in states if row["open_boxes"]]):
        report = grade(rows)
        assert (report["states"], report["missing"], report["surplus"]) == (len(rows), 0, 0)
        assert report.get("latest_wrong_turn") is None
        assert sum(turn["compared"] for turn in report["values"]) == len(rows)


def test_missing_and_surplus_states_and_the_latest_wrong_turn(states, grade):
    lost = next(row for row in states if row["turn"] == 5)
    rows = [row | {"value": row["value"] + 0.01 * (row["turn"] <= 3)} for row in states if row is not lost]
    report = grade([{"open_boxes": "ones twos threes fours fives", "upper_total": 7, "value": 1}, *rows])
    assert (report["missing"], report["surplus"], report["latest_wrong_turn"]) == (1, 1, 3)
    (missing,), (surplus,) = report["missing_states"], report["surplus_rows"]
    assert (" ".join(missing["open_boxes"]), missing["upper_total"]) == (lost["open_boxes"], lost["upper_total"])
    assert surplus["line"] == 2 and "upper total of 7" in surplus["problem"]


def test_a_repeated_state_is_warned_of(states, grade):
    assert "1 of the rows repeat" in grade([*states, states[5]])["warnings"][0]


@pytest.mark.parametrize(("columns", "cells"), [("dcie,rerolls", "11666,2"), ("dcie,action", "11666,keep 666")])
def test_positions_whose_dice_are_not_found_are_not_taken_for_states(book, saved, columns, cells):
    file = saved(f"open_boxes,upper_total,yahtzee_scored,{columns},value\nsixes,40,false,{cells},2.5\n")
    cli("grade", file, "--game", "upper").fails(2, "the column dice is missing")


def test_a_misspelt_box_is_a_fault_of_the_file(book, saved):
    table = saved("open_boxes,upper_total,value\nones,60,1\nonez,60,1\n")
    cli("grade", table, "--game", "upper").fails(2, "line 3", "Did you mean ones?")


@pytest.mark.parametrize(
    "content",
    [
        'scores,dice\n"50,40,30,25",1 2 3 4 5\n"1,0,0,9",66161\n',
        "Puzzles\r\n\r\nDice;Scores\r\n12345;50 40 30 25\r\n6,6,1,6,1;[1, 0, 0, 9]\r\n".encode("utf-16"),
    ],
)
def test_a_file_of_puzzles_is_answered_as_each_is_alone(book, saved, content):
    alone = [book.adversary([50, 40, 30, 25], "12345"), book.adversary([1, 0, 0, 9], "66161")]
    answers = ask("adversary", "--file", saved(content))["puzzles"]
    assert [(each["reroll"], each["exact"]) for each in answers] == [(each.reroll, each.exact) for each in alone]


@pytest.mark.parametrize(
    ("row", "words"), [("1 2 3,12345", "expected 4 scores"), ("1 2 3 4,1234", "got 4"), ("1 2 3 -4,12345", "not -4")]
)
def test_a_bad_puzzle_is_named(book, saved, row, words):
    cli("adversary", "--file", saved(f"scores,dice\n1 2 3 4,12345\n{row}\n")).fails(2, "line 3", words)


def test_a_bonus_that_is_counted_as_paid_is_told(data, saved):
    run = cli("grade", saved("open_boxes,upper_total,yahtzee_scored,value\nchance,63,false,23.3333333333\n"))
    assert "a gap of 35" in run.err and "open chance; upper total 63" in run.out
