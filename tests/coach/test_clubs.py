"""Logs of a club's evenings: which rows make a game, who played it, and the league."""

import csv

import pytest

from tests.support import ask, cli

pytestmark = pytest.mark.usefixtures("data")

UPPER = ["--game", "upper"]
GOOD = ["11123,ones", "22213,twos", "33312,threes", "44412,fours", "55512,fives", "66612,sixes"]  # 98 points
BAD = ["66612,ones", "55512,twos", "33312,threes", "44412,fours", "55512,fives", "66612,sixes"]  # 57 points


def log_of(header, *games):
    """Each game is the cells that start its rows, and its rows."""
    rows = [f"{cells},{row}".lstrip(",") if not header else f"{cells},{row}" for cells, own in games for row in own]
    return "\n".join([f"{header},dice,action".lstrip(","), *rows]) + "\n"


def players_in(reviewed):
    return {player: (own["games"], own.get("wins")) for player, own in reviewed["summary"]["players"].items()}


def test_a_log_without_keeps_holds_final_dice(saved):
    log = saved(log_of("", ("", GOOD)))
    assert ask("review", log, *UPPER)["games"][0]["errors"] == 0
    as_first_rolls = ask("review", log, *UPPER, "--no-last-roll")
    assert round(as_first_rolls["games"][0]["errors"], 2) == 20.59 and "warnings" not in as_first_rolls


def test_each_game_is_read_by_its_own_keeps(saved):
    with_a_keep = ["11234,keep 1 1", *GOOD]
    reviewed = ask("review", saved(log_of("player", ("Ann", with_a_keep), ("Ann", GOOD))), *UPPER)
    assert [game["errors"] > 0 for game in reviewed["games"]] == [True, False]
    assert "the game that starts on line 9 has no keeps" in reviewed["warnings"][0]


def test_first_rolls_that_were_scored_in_the_terminal_stay_first_rolls(book, tmp_path):
    game = book.play("upper", seed=1, log=tmp_path / "log.csv")
    for box in ("ones", "twos", "threes"):
        game.act(box)
    reviewed = book.review(tmp_path / "log.csv")
    assert reviewed[0].errors == game.review()[0].errors > 0 and not reviewed.warnings


def test_an_empty_date_repeats_the_one_above(saved):
    log = log_of(
        "date,id", ("2025-04-02,1", BAD[:1]), (",", BAD[1:]), (",2", BAD), ("2025-03-04,3", GOOD), (",4", GOOD)
    )
    trend = ask("review", saved(log), *UPPER)["summary"]["trend"]
    assert trend == pytest.approx([0, 0, 5.52, 8.28], abs=0.01)


@pytest.mark.parametrize("seat", ["seat", "team", "player_no", "player_id"])
def test_a_seat_names_nobody_beside_a_name(saved, seat):
    games = [("1,Ann,1", GOOD), ("1,Bo,2", BAD), ("2,Bo,1", BAD), ("2,Ann,2", GOOD)]
    assert players_in(ask("review", saved(log_of(f"id,player,{seat}", *games)), *UPPER)) == {
        "Ann": (2, 2),
        "Bo": (2, 0),
    }


def test_a_row_after_a_full_card_begins_the_next_game(saved):
    first, second = "2025-03-04", "2025-03-11"
    games = [(f"{first},Ann", GOOD), (f"{first},Bo", BAD), (f"{second},Cy", GOOD), (f"{second},Ann", BAD)]
    reviewed = ask("review", saved(log_of("date,player", *games)), *UPPER, "--last-roll")
    assert [game["id"] for game in reviewed["games"]] == ["Ann", "Bo", "Cy", "Ann #2"] and "warnings" not in reviewed
    assert players_in(reviewed) == {"Ann": (2, 1), "Bo": (1, 0), "Cy": (1, 1)}


def test_the_league_ranks_only_those_who_have_a_rating(saved):
    log = saved(log_of("player,aided", ("Bo,no", GOOD[:1]), ("Bo,yes", GOOD[1:]), ("Ann,no", BAD)))
    assert "Not ranked: Bo." in cli("review", log, *UPPER).out
    table = csv.DictReader(cli("review", log, *UPPER, "--format", "csv").out.splitlines())
    assert [(row["rank"], row["player"], row["wins"]) for row in table] == [("1", "Ann", "0"), ("", "Bo", "1")]
    assert cli("review", log, *UPPER, "--format", "csv", "--each-game").out.startswith("id,turn,dice,")


def test_each_file_may_be_a_player(tmp_path):
    for name in ("ann", "bo"):
        (tmp_path / f"{name}.csv").write_text(log_of("", ("", GOOD)))
    assert any("--by-file" in warning for warning in ask("review", tmp_path, *UPPER)["warnings"])
    assert players_in(ask("review", tmp_path, *UPPER, "--by-file")) == {"ann": (1, None), "bo": (1, None)}
