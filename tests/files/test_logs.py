"""Logs as people bring them: each is read rightly, or refused or warned of by its line."""

import io
import json
import os
import threading

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import rollbook
from rollbook import machine
from tests.support import ask, cli, posix_only, process

pytestmark = pytest.mark.usefixtures("data")

CLEAN = "dice,action\n1 1 6 6 6,keep 6 6 6\n2 2 6 6 6,score full_house\n"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


ROWS = [["Friday"], [], ["Dice", "Action"], [11666, 666], [22666.0, "Full House"]]
SAME_AS_CLEAN = {
    "as typed": "dice,action\n1-1-6-6-6,hold 6 6 6\n⚁⚁⚅⚅⚅,FullHouse\n",
    "rerolls named": "dice,action\n11666,reroll 1 1\n22666,s fh\n",
    "dice in columns": "Die 1,Die 2,Die 3,Die 4,Die 5,action\n1,1,6,6,6.0,666\n2,2,6,6,6,fh\n",
    "a note of two lines": 'dice,action,note\n11666,666,"lucky\nme"\n22666,fh,"a 5"" nail" \n',
    "a quote in the title": '"Friday\ndice,action\n11666,666\n22666,fh',
    "columns that agree": "turn,roll,rerolls,dice,action,game\n1,1,2,11666,666,Yahtzee\n1,2,1,22666,fh,\n",
    "rows numbered in advance": "turn,dice,action,throw\n1,11666,keep 6 6 6,1\n1,22666,fh,2\n2,,,\n",
    "many spaces": f"dice,action\n11666,keep 6{' ' * 60_000}6 6\n22666,fh\n",
    "a workbook": workbook(notes=[["none"]], games=ROWS),
    "a heading for the boxes": "dice,category\n11666,keep 666\n22666,fh\n",
    "points that agree": "dice,action,score,points\n11666,666,,0\n22666,fh,25,25.0\n",
    "a JSON list": '[\n {"dice": [1, 1, 6, 6, 6], "action": "666"},\n {"dice": 22666, "action": "fh", "x": {}}\n]\n',
    "JSON lines": '{"dice": "11666", "action": [6, 6, 6]}\r\n{"dice": "22666", "action": "fh", "turn": 1}\r\n',
    "keeps as masks": "dice,action\n6 1 6 1 6,10101\n22666,fh\n",
    "masks that lost their first zeros": "dice,action\n16616,1101\n22666,fh\n",
    "keeps in a column of their own": "dice,kept,category\n11666,6 6 6,\n22666,,fh\n",
    "masks in a column of their own": 'dice,held,box\n11666,"[0, 0, 1, 1, 1]",\n22666,,fh\n',
    "parquet with columns that Python has no type for": parquet(
        dice=["11666", "22666"],
        action=["666", "fh"],
        date=pa.array([1, 2], pa.timestamp("ns", "Nowhere/Land")),
        note=pa.array([1, 2], pa.duration("ns")),
        x=pa.array([[1], [2**62]], pa.list_(pa.timestamp("ms"))),
    ),
    "parquet": parquet(dice=[[1, 1, 6, 6, 6], [2, 2, 6, 6, 6]], action=["keep 6 6 6", "score full_house"]),
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_it_reads_as_a_clean_one(saved, form):
    reviewed = ask("review", saved(SAME_AS_CLEAN[form]))
    assert set(reviewed.pop("passed_over", [])) <= {"note", "throw", "x"}
    assert reviewed == ask("review", saved(CLEAN))


REFUSED = {
    "an open quote": ('dice,action,note\n11666,sixes,"lucky\n12345,ls,\n', ["line 2", "quote"]),
    "an open quote at the end": ('dice,action,note\n11666,sixes,\n12345,ls,"lucky', ["line 3", "quote"]),
    "two open quotes": ('dice,action,note\n11666,sixes,"a\n12345,ls,"b\n', ["line 2", "quote"]),
    "an open quote in a long log": ('dice,action\n11666,"sixes\n' + "12345,ls\n" * 20_000, ["line 2", "quote"]),
    "a long line": ("dice,action\n" + "," * 2_000_000, ["line 2", "limit of 1,000,000 characters"]),
    "a long cell": ("dice,action\n11666," + "x" * 200_000, ["line 2", "limit of 131,072 characters"]),
    "an escape": ("dice,action\n11666,keep \x1b]0;title\x07\n", ["line 2", "not \\x1b."]),
    "another game's box": ("dice,action\n11666,villa\n", ["line 2", "no box 'villa'"]),
    "damaged text": (SAME_AS_CLEAN["parquet"].replace(b"keep", b"\x80eep"), ["not a Parquet file that can be read"]),
    "a missing column": ("Friday\ndice,move\n11666,sixes\n", ["line 2", "the column action is missing"]),
    "several games": ("dice,action,game\n11666,sixes,upper\n12345,ones,yahtzee\n", ["several games (upper, yahtzee)"]),
    "a workbook without the columns": (workbook(one=[["a", "b"]]), ["no worksheet has the columns dice, action"]),
    "a workbook's bad row": (workbook(one=[*ROWS, [12347, "ones"]]), ["line 6", "not 7"]),
    "an error in a name": ("player,dice,action\nAnn,11666,fh\n#NV,12345,ls\n", ["line 3", "player", "error #NV"]),
    "a header too far down": ("x\n" * 100 + CLEAN, ["limit of the first 100 lines"]),
    "two headings for the action": ("dice,box,category\n11666,fh,fh\n", ["either box or category"]),
    "broken JSON": ('[{"dice": 11666, "action": "fh"},\n{"dice": }]', ["line 2", "not valid JSON"]),
    "JSON cut short": ('[{"dice": 11666, "action": "fh"}', ["not closed"]),
    "a key twice": ('{"dice": 11666, "action": "fh", "action": "sixes"}', ["line 1", "'action' is there twice"]),
    "a missing key": ('{"dice": 11666, "action": "fh"}\n{"dice": 12345}', ["line 2", "lacks the key action"]),
    "JSON by columns": ('{"dice": {"0": "11666"}, "action": {"0": "fh"}}', ["not one row", "a list of objects"]),
    "JSON of lists": ('{"dice": ["11666"], "action": ["fh"]}', ["not one row", "a list of objects"]),
    "JSON with its rows inside": ('{"version": 1, "games": [{"dice": 11666}]}', ["a list of objects"]),
    "JSON with no rows": ("[]", ["a list of objects"]),
    "an unknown column of players": ("chair,dice,action\n1,11666,fh\n2,22666,fh\n", ["filled. Passed over: chair"]),
    "half a workbook": (workbook(one=ROWS)[:900], ["not a workbook that can be read"]),
    "half a parquet file": (SAME_AS_CLEAN["parquet"][:200], ["not a Parquet file that can be read"]),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_it_is_refused_with_its_cause(saved, fault):
    content, words = REFUSED[fault]
    cli("review", saved(content)).fails(2, "log.csv", *words)


DOUBTFUL = {
    "half a keep": ("dice,action,note\n11666,keep 6,6\n", "line 2: the action is read as 'keep 6'"),
    "half a keep for a player": ("dice,action,player\n11666,keep 6, 6 6\n", "and the 6 6 after it"),
    "a roll in words": ("dice,action,roll\n11666,fh,third\n", "roll is third, but the rows above make it 1"),
    "another spelling of no game": ("dice,action,game\n11666,666,Yatzee\n", "Yatzee, which is no game here"),
    "more rerolls": ("rerolls,dice,action\n2,11666,666\n2,22666,fh\n", "line 3: rerolls is 2"),
    "a missing turn": ("turn,dice,action\n1,11666,fh\n3,12345,ls\n", "line 3: turn is 3"),
    "another card": ("open_boxes,dice,action\nsixes,11666,sixes\n", "line 2: open_boxes"),
    "a target": ("dice,action,target\n11666,666,300\n", "line 2: target is not used"),
    "an unknown game": ("dice,action,game\n11666,666,grandma\n", "grandma, which is no game here"),
    "a row in a cell": ('dice,action,note\n11666,sixes,"a\n12345,ls,b"\n', "line 2: a quoted cell runs on to line 3"),
    "other rules": ("dice,action,score\n12444,3k,12\n", "line 2: score is 12, but score three_of_a_kind gives 15"),
    "half a keep before the points": ("dice,action,points\n11666,keep 6,6\n", "points is 6, but keep 6 gives 0"),
    "no keeps": (
        "dice,action\n11246,ones\n23555,fives\n34566,ss\n",
        "has no keeps, so it holds each turn's final dice",
    ),
    "rounds for ids": ("id,dice,action\n1,24446,fours\n2,22555,fh\n", "none of the 2 games has a second turn"),
    "a face among marked keeps": ("dice,action\n15553,[555]\n55551,5\n", "line 3: 5 alone is read as score fives"),
    "a row with no action": ("dice,action\n12556,\n25555,fives\n", "line 2: a row with no action is taken for"),
    "keeps from the roll before": ("dice,held,box\n12556,,\n25555,55,fives\n", "line 3: dice are held beside a box"),
    "a row after the last": (
        "dice,action,game\n" + "".join(f"12345,keep 1,upper\n11111,{face}s,\n" for face in "1234561"),
        "line 14: the game before is over, so this row begins another, which is left unfinished",
    ),
    "a second worksheet": (workbook(friday=ROWS, monday=ROWS), "and not 'monday'"),
}


@pytest.mark.parametrize("doubt", DOUBTFUL)
def test_it_is_read_with_a_warning(book, saved, doubt):
    content, words = DOUBTFUL[doubt]
    run = cli("review", saved(content), "--format", "json")
    (warning,) = run.json()["warnings"]
    assert words in warning and run.err == f"Warning: {warning}\n"
    with pytest.warns(rollbook.InputWarning):
        book.review(saved(content))


def test_a_log_of_scored_rolls_alone_shows_no_blunder_that_was_not_made(saved):
    (game,) = ask("review", saved("turn,rerolls,dice,action\n1,0,11666,score full_house\n"))["games"]
    assert (game["errors"], game["decisions"][0]["rerolls"]) == (0, 0)
    assert game["final"] == pytest.approx(game["par"] + game["luck"])


@pytest.mark.parametrize(
    ("header", "cells", "ids"),
    [
        ("player", ["A", "B"], ["A", "B"]),
        ("game", ["7", "8"], ["7", "8"]),
        ("game,player", ["1,A", "1,B"], ["1 / A", "1 / B"]),
        ("id,player", ["1,A", "2,A"], ["1", "2"]),
        ("id_player", ["1", "2"], ["1", "2"]),
        ("Player ID", ["1", "2"], ["1", "2"]),
        ("name", ["A", "B"], ["A", "B"]),
        *((header, ["0", "1"], ["0", "1"]) for header in ("player_index", "current_player", "seat", "session")),
        ("game_id,player_id", ["1,1", "1,2"], ["1 / 1", "1 / 2"]),
    ],
)
def test_each_player_has_a_game(saved, header, cells, ids):
    log = f"{header},dice,action\n" + "".join(f"{each},11666,score sixes\n" for each in cells)
    assert [game["id"] for game in ask("review", saved(log))["games"]] == ids


def test_a_log_that_rollbook_wrote_names_its_game(book, tmp_path, monkeypatch):
    book.play("upper", seed=1, log=tmp_path / "game.csv").act("sixes")
    monkeypatch.setenv("ROLLBOOK_GAME", "yahtzee")
    assert ask("review", tmp_path / "game.csv")["game"] == "upper"
    cli("review", tmp_path / "game.csv", "--game", "yahtzee").fails(2, "says upper, but yahtzee was asked for")


def test_headings_name_the_rows_below_them(saved):
    log = "player,dice,action,game\nAnn,,\n,11666,sixes,Small Forced\nBob,,\n,11666,sixes\nTotal,,\n"
    reviewed = ask("review", saved(log))
    assert (reviewed["game"], [game["id"] for game in reviewed["games"]]) == ("small-forced", ["Ann", "Bob"])


def test_a_row_may_state_its_card(book, saved):
    (game,) = ask("review", saved('dice,action,card\n11666,sixes,\n12345,ls,"sixes=24,ones=3"\n'))["games"]
    assert game["final"] == pytest.approx(67 + book.value(card="sixes=24,ones=3,ls=40"))


def test_a_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~a.csv").write_text(CLEAN)
    assert ask("review", "~a.csv")["games"] and cli("sql", "select 1", "--output", "~b.csv").status == 0


def test_an_adversarys_moves_are_marked(saved):
    out = cli("review", saved("dice,action\n11666,keep 1 1\n11234,chance\n"), "--game", "small-adversary").out
    assert "adversary: keep 1 1" in out and "adversary: score" not in out


def test_standard_input(saved):
    expected = ask("review", saved(CLEAN))
    assert json.loads(process("review", "-", "--format", "json", input=CLEAN).out) == expected


@posix_only
def test_a_named_pipe(saved, tmp_path):
    expected = ask("review", saved(CLEAN))
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[SAME_AS_CLEAN["a workbook"]], daemon=True).start()
    assert ask("review", pipe) == expected


@posix_only
def test_a_log_does_not_replace_a_pipe_or_a_device(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    cli("play", "--log", pipe).fails(2, "not a regular file")
    assert pipe.is_fifo()


def test_last_roll_grades_the_boxes_alone(book, saved):
    log = saved("dice,action,score\n125,straight,0\n135,5,5\n555,triple,30\n")
    reviewed = ask("review", log, "--game", "served", "--last-roll")
    (game,) = reviewed["games"]
    assert "warnings" not in reviewed and [each["rerolls"] for each in game["decisions"]] == [0, 0, 0]
    assert game["final"] == pytest.approx(35 + book.value("served", card="straight=0,fives=5,triple=30"))


def test_a_face_is_a_box_only_where_no_keep_is_legal(book, saved):
    def action(roll):
        return ask("review", saved(f"roll,dice,action\n{roll},13335,3\n"))["games"][0]["decisions"][0]["action"]

    assert [action(1), action(3)] == ["keep 3", "score threes"]
    position = {"open_boxes": "threes", "upper_total": 0, "yahtzee_scored": False, "dice": "13335", "action": "3"}
    as_a_keep, as_a_box = book.grade([position | {"rerolls": left} for left in (1, 0)])["loss"].to_pylist()
    assert as_a_keep > as_a_box == 0


@pytest.mark.parametrize("nothing", ["keep -", "-", "hold \u2013"])
def test_a_dash_keeps_no_dice(saved, nothing):
    clean = ask("review", saved("dice,action\n11246,none\n"))
    assert ask("review", saved(f"dice,action\n11246,{nothing}\n")) == clean


@pytest.mark.parametrize("scores", [(18, 58), (18, 40), ("", "-")], ids=["a running total", "each box", "none"])
def test_a_column_of_points_may_be_a_running_total(saved, scores):
    assert "warnings" not in ask("review", saved("dice,action,score\n11666,sixes,{}\n12345,ls,{}\n".format(*scores)))


def test_a_log_too_large_for_memory_is_refused_as_it_is_read(saved, monkeypatch):
    monkeypatch.setattr(machine, "free_memory", lambda: 100e6)
    many = parquet(dice=["11666"] * 1_000_000, action=["keep all"] * 1_000_000)
    cli("review", saved(many)).fails(2, "50,000 rows or more", "200 MB")


def actions_in(reviewed):
    return [decision["action"] for decision in reviewed["games"][0]["decisions"]]


def test_a_face_under_a_heading_for_boxes_is_a_box(saved):
    log = saved("dice,category\n55551,5\n12345,LS\n22246,2\n22333,FH\n")
    assert "has no keeps" in ask("review", log)["warnings"][0]
    (game,) = ask("review", log)["games"]
    assert (round(game["final"], 2), game["errors"]) == (267.86, 0)
    assert actions_in(ask("review", saved("dice,category\n12456,5\n12555,555\n"))) == ["keep 5", "keep 5 5 5"]


def test_rolls_without_their_keeps_count_as_luck(saved):
    reviewed = ask("review", saved("roll,dice,category\n1,12556,\n2,35556,\n3,25555,Fives\n1,12345,Large Straight\n"))
    (game,) = reviewed["games"]
    assert "warnings" not in reviewed and (round(game["final"], 2), game["errors"]) == (272.05, 0)


def test_a_column_of_numbers_after_the_action_is_no_half_of_a_keep(saved):
    reviewed = ask("review", saved("dice,action,final\n12356,keep 6,266\n12666,sixes,266\n"))
    assert "warnings" not in reviewed and reviewed["passed_over"] == ["final"]
    assert "Columns passed over: final." in cli("review", saved("dice,action,final\n12666,sixes,266\n")).out


def two_games(later, earlier, names=("Ann", "Ann")):
    """A bad game with the later date, and then a good one."""
    boxes = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    games = zip(names, (later, earlier), (boxes[::-1], boxes), strict=True)
    rows = [
        f"{number},{name},{date},{str(face) * 5},{box}\n"
        for number, (name, date, order) in enumerate(games)
        for face, box in enumerate(order, 1)
    ]
    return "id,player,date,dice,action\n" + "".join(rows)


@pytest.mark.parametrize(
    "dates",
    [
        ("2025/04/03", "2025/03/04"),
        ("3 Apr 2025", "4 Mar 2025"),
        ("03.04.2025", "04.03.2025"),
        ("13/04/2025", "3/14/2025"),
        (1743638400000, 1741046400000),
        ("2025-03-04T10:00-05:00", "2025-03-04 12:00"),
        ("Wed 02.04.2025", "Tue 04.03.2025"),
        ("20:15 02.04.2025", "20:15 04.03.2025"),
        ("Wednesday 2. 4. 2025. 8:15 PM", "4 March 2025 20:15:01.5Z"),
        ("2025-03-04 12:30 UTC", "2025-03-04 13:00 GMT+01"),
    ],
)
def test_dates_order_the_trend(saved, dates):
    reviewed = ask("review", saved(two_games(*dates)), "--game", "upper", "--last-roll")
    assert "warnings" not in reviewed and reviewed["summary"]["trend"][0] == 0 < reviewed["summary"]["trend"][1]


@pytest.mark.parametrize(
    ("date", "words"),
    [
        *((date, "day or the month first") for date in ("04/03/2025", "Tue 04/03/2025", "25-12-20", "25.12.20")),
        *((date, "not a date") for date in ("Friday", "2025-03", "30.02.2025", "45720", "2025-03-04 10:00 CET")),
    ],
)
def test_a_date_is_never_guessed(saved, date, words):
    reviewed = ask("review", saved(two_games(date, "2020-01-01")), "--game", "upper", "--last-roll")
    assert words in reviewed["warnings"][0] and reviewed["summary"]["trend"][0] > 0


def test_a_name_in_another_case_is_the_same_player(saved):
    log = saved(two_games("2025-01-02", "2025-01-01", names=("Ann", "ann")))
    assert "players" not in ask("review", log, "--game", "upper", "--last-roll")["summary"]


def test_a_folders_notes_and_empty_files_are_not_logs(tmp_path):
    for name, text in {"game.txt": CLEAN, "all.txt": "yahtzee, game 1\n", "all.csv": ""}.items():
        (tmp_path / name).write_text(text)
    reviewed = ask("review", tmp_path)
    assert len(reviewed["games"]) == 1 and reviewed["warnings"][0].endswith("not logs: all.csv, all.txt.")
