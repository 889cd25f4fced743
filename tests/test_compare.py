import pytest

import rollbook
from tests.support import KNOWN, SMALL_FILES, ask, cli, rules_options


@pytest.mark.parametrize("game", ["colours", "few-bonuses", "small-harsh"])
def test_a_row_has_the_stored_stats(book, game):
    (row,), stats = rollbook.compare(rules=SMALL_FILES[game]), book.stats(game)
    assert (row.game, row.setting, row.zero_chances) == (game, None, pytest.approx(stats.zero_chances))
    assert (row.mean, row.sd, row.upper_bonus_chance) == pytest.approx((stats.mean, stats.sd, stats.upper_bonus_chance))
    assert rollbook.compare(game)[0] == row


def test_it_needs_no_tables_and_stores_none(fresh, tmp_path):
    varied = ["--set", "upper_bonus.threshold=62..63", "--set", "upper_bonus.points=0,35"]
    rows = ask("compare", "--game", "upper", *varied, "--plot", tmp_path / "chart.svg")["rows"]
    assert rows[1]["setting"] == "upper_bonus.threshold=62, upper_bonus.points=35"
    without, easier, _, usual = (row["mean"] for row in rows)
    assert [without, usual] == pytest.approx([KNOWN["house"]["upper_without_bonus"], KNOWN["values"]["upper"]])
    assert easier > usual and not fresh.exists() and (tmp_path / "chart.svg").read_bytes().startswith(b"<?xml")


def test_values_may_be_words_or_come_from_python():
    file = SMALL_FILES["served-joker"]
    typed = rollbook.compare(rules=file, set=["extra_yahtzee.joker=free, none", "forced_order=false"])
    assert typed == rollbook.compare(rules=file, set={"extra_yahtzee.joker": ["free", "none"], "forced_order": False})
    assert typed[0].mean > typed[1].mean


def test_games_with_other_boxes_share_a_table(tmp_path):
    games = rules_options(["one-die", "served"])
    header, *rows = cli("compare", *games, "--format", "csv").out.splitlines()
    assert {row.count(",") for row in rows} == {header.count(",")} and "zero_triple" in header
    assert "one-die" in cli("compare", *games, "--plot", tmp_path / "chart.png").out


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("upper_bonus.treshold=60", "Did you mean threshold?"),
        ("rerolls=4..9", "with rerolls=6: rerolls must be"),
        ("rerolls=3..1", "no values"),
        ("rerolls", "not a key with its values"),
        ("rerolls=1 2", "neither a range"),
        ("name=x", "no rule of play"),
        ("upper_bonus.points=0..9999", "the limit is 1,000"),
        ("save_rerolls=true", "saved rolls"),
    ],
)
def test_a_bad_setting_is_named(setting, words):
    cli("compare", "--game", "upper", "--set", setting).fails(2, words)


def test_a_key_that_changes_nothing_is_told():
    found = ask("compare", "--game", "upper", "--set", "extra_yahtzee.bonus=0", "--set", "rerolls=0,1")
    assert "warnings" not in found
    found = ask("compare", "--game", "upper", "--set", "upper_bonus.points=0", "--set", "upper_bonus.threshold=50,60")
    assert found["warnings"] == [
        "upper_bonus.threshold changes nothing in upper: every value of it gives the same scores."
    ]
