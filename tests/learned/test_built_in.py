"""The built-in games with columns, as people write and ask about them."""

import json
import shutil

import pytest

import rollbook
from rollbook.rules.load import builtin_game
from tests.support import ROOT, ask, cli

THREE_YAHTZEES = "single.yahtzee=50,double.yahtzee=50,triple.yahtzee=50"


@pytest.fixture(autouse=True)
def in_their_folder(built_in_columns, environment, monkeypatch):
    monkeypatch.setenv("ROLLBOOK_DATA", str(built_in_columns))


def bonus_for_five_fours(box):
    with rollbook.open() as book:
        return book.scorecard("triple-yahtzee", THREE_YAHTZEES, "44444", 0, box).extra


def test_triple_yahtzee_pays_no_bonus_on_a_zero():
    assert (bonus_for_five_fours("triple.ones"), bonus_for_five_fours("triple.fours")) == (0, 300)
    card = f"{THREE_YAHTZEES},triple.ones=0,yahtzee_bonus=300"
    cli("value", "--game", "triple-yahtzee", "--card", card).fails(2, "yahtzee_bonus cannot be 300")


@pytest.mark.slow
def test_a_released_triple_yahtzee_keeps_its_rules_until_it_is_built_by_force(fresh):
    shutil.unpack_archive(ROOT / "tests/formats/4/triple-yahtzee.tar.xz", fresh.parent, filter="data")
    run = cli("build", "--game", "triple-yahtzee")
    assert "keeps its earlier rules" in run.err and bonus_for_five_fours("triple.ones") == 300
    ask("build", "--game", "triple-yahtzee", "--training-games", 48, "--force")
    assert bonus_for_five_fours("triple.ones") == 0


def test_points_are_written_before_they_are_multiplied():
    cli("value", "--game", "triple-yahtzee", "--card", "triple.fh=75").fails(2, "0 or 25", "before they are multiplied")


@pytest.mark.parametrize(
    ("typed", "box"),
    [
        ("nadole.ones", "down.ones"),
        ("Nagore jamb", "up.yamb"),
        ("slobodna triling", "free.trips"),
        ("boat free", "free.full_house"),
        ("Y in Up", "up.yamb"),
    ],
)
def test_the_names_that_people_use(typed, box):
    with rollbook.open() as book:
        assert book.scorecard("yamb", f"{typed}=0").card == {box: 0}
        in_sql = book.sql("select card_value('yamb', ?) - card_value('yamb', ?)", [f"{typed}=0", f"{box}=0"])
    assert in_sql[0][0].as_py() == pytest.approx(0, abs=1e-9)


def test_a_log_may_have_the_column_in_a_cell_of_its_own(saved):
    apart = ask("review", saved("dice,column,box\n66612,Slobodna,6\n11123,down,ones\n"), "--game", "yamb")
    assert apart == ask("review", saved("dice,box\n66612,free.sixes\n11123,down.ones\n"), "--game", "yamb")
    cli("review", saved("dice,column,box\n66612,up,free.sixes\n"), "--game", "yamb").fails(2, "not in the column up")


def test_final_dice_have_used_every_reroll_of_a_longer_last_turn(saved):
    card = {box.name: 0 for box in builtin_game("yamb-six").boxes if box.name != "free.yamb"}
    card |= {box: 10 for box in card if box.endswith((".max", ".min"))}
    log = json.dumps([{"card": card, "dice": "666612", "action": "free.yamb"}])
    (game,) = ask("review", saved(log), "--game", "yamb-six", "--last-roll")["games"]
    assert game["finished"] and game["errors"] == 0


def test_an_explanation_says_what_is_written():
    shown = cli("advise", 66655, "--roll", 3, "--game", "yamb", "--explain").out
    assert "score free.max: 28 is written" in shown


def test_a_scorecard_has_each_columns_upper_total():
    with rollbook.open() as book:
        assert book.scorecard("yamb", "down.ones=3,free.sixes=18").upper_total == [3, 18, 0, 0]
