"""Statistics, odds and tables of games, with columns."""

import shutil
from fractions import Fraction
from itertools import pairwise

import pyarrow.parquet as pq
import pytest

import rollbook
from tests.support import COLUMN_FILES, ask, cli

pytestmark = [pytest.mark.learned, pytest.mark.usefixtures("data")]


def test_a_sample_says_so_and_its_boxes_add_up(book, tmp_path):
    found = book.stats("small-yams", card="left.pair=10", games=5000, seed=2, plot=tmp_path / "scores.svg")
    assert (found.method, found.games, found.boxes["left.pair"]) == ("sampled", 5000, 10)
    assert "left.pair" not in found.usual_turns
    bonuses = 2 * 4 * found.upper_bonus_chance + found.extra_bonus_mean
    assert sum(found.boxes.values()) + bonuses == pytest.approx(found.mean)
    played = book.simulate(5000, 2, "small-yams", card="left.pair=10")
    assert (found.mean, found.standard_error) == pytest.approx((played.mean, played.standard_error))
    assert "sampled games" in (tmp_path / "scores.svg").read_text("utf-8")
    assert "a sample of 50 games of learned play" in cli("stats", "--game", "small-yams", "--games", 50).out


def test_stored_statistics_are_the_default_sample_and_sql_can_tell(book, learned_games, tmp_path):
    shutil.copytree(learned_games / "tables/small-yamb", tmp_path / "own/tables/small-yamb")
    (built,) = rollbook.build_tables("small-yamb", tmp_path / "own", stats=True)
    assert "learn" not in [stage.stage for stage in built.stages]
    with rollbook.open(tmp_path / "own") as own:
        assert own.stats("small-yamb") == book.stats("small-yamb")
        for view in ("score_distribution", "box_stats"):
            assert own.sql(f"select distinct method, games from {view}").to_pylist() == [
                {"method": "sampled", "games": 10_000}
            ]
        assert own.sql("select has_stats from games")[0].to_pylist() == [True]
        assert all(check.ok for check in own.verify())

    rollbook.build_tables("small-yamb", tmp_path / "own", training_games=11_000)
    with rollbook.open(tmp_path / "own") as own:
        assert own.stats("small-yamb") == own.stats("small-yamb", seed=0)  # they have followed the new network


def test_the_odds_of_a_box_follow_the_rule_of_its_column(book):
    def odds(box, game="small-dry", **position):
        return Fraction(book.odds(box, game=game, **position).exact)

    a_run, no_five = Fraction(4 * 6, 6**3), Fraction(5, 6) ** 3
    assert odds("dry.run") == a_run
    assert odds("hand.run") == 1 - (1 - a_run) ** 3
    assert odds("fives") == odds("called.fives") == 1 - no_five**3
    assert (odds("dry.run", dice="123"), odds("dry.run", dice="123", roll=2)) == (1, 0)
    assert book.odds("hand.run", "124", game="small-dry").keep == []
    assert odds("in.twos", "small-middle") == (1 - Fraction(5, 6) ** 3) ** 2


@pytest.mark.parametrize("game", COLUMN_FILES)
@pytest.mark.parametrize("options", [(), ("--epsilon", 0.3), ("--player", "greedy")], ids=str)
def test_a_table_of_games_replays_to_the_same_scores(book, tmp_path, game, options):
    file = tmp_path / "games.parquet"
    played = ask("simulate", "--game", game, "--games", 10, "--seed", 1, "--output", file, *options)
    table = pq.read_table(file)
    rows = table.to_pylist()
    reviewed = book.review(file)
    assert not reviewed.warnings
    assert {int(each.id): each.final for each in reviewed} == {row["id"]: row["final"] for row in rows}
    assert sum(each.final for each in reviewed) / 10 == pytest.approx(played["mean"])
    assert played["mean"] - sum(row["luck"] for row in rows) / 10 == pytest.approx(played["estimate"])

    losses = [decision.loss for each in reviewed for decision in each.decisions]
    assert book.grade(table)["loss"].to_pylist() == pytest.approx(losses)
    if options:
        assert table["loss"].to_pylist() == pytest.approx(losses)
    for row, after in pairwise(rows):
        if row["box"] and row["id"] == after["id"]:
            assert f"{row['box']}={row['points']}" in after["card"].split(",")
