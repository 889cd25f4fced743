from fractions import Fraction

import pytest

from rollbook.build import estimate
from rollbook.game.rulebook import Rulebook
from rollbook.store.parts import STATS, VALUES
from tests.plain import forward_pass
from tests.support import KNOWN, WITH_STATS, ask, cli, plain, rules_of, state_of

PUBLISHED = KNOWN["free_joker"]


@pytest.mark.parametrize(
    "game", ["one-die", "small-harsh", "six-dice", "served-joker", "colours", "served-bonus", "few-bonuses"]
)
def test_decisions_and_scores_match_a_plain_forward_pass(book, game):
    decisions, finals = forward_pass(plain(game), plain(game).start)
    rows = book.sql(
        "from decisions join states using (game, state_id, turn) where game = ? and probability > 0", [game]
    )
    stored = {(state_of(r), r["rerolls"], tuple(r["dice"]), r["action"]): r["probability"] for r in rows.to_pylist()}
    assert stored == pytest.approx(decisions, rel=1e-9)
    for row in rows.to_pylist():
        ways = plain(game).ways(state_of(row), tuple(row["dice"]), row["rerolls"])
        assert row["points"] == {box: points for box, points, _ in ways}.get(row["box"])
    rows = book.sql("from score_distribution where game = ?", [game]).to_pylist()
    assert {row["score"]: row["probability"] for row in rows} == pytest.approx(dict(finals), rel=1e-9)


@pytest.mark.parametrize("game", WITH_STATS)
def test_the_distribution_sums_to_1_and_has_the_games_value_as_its_mean(book, game):
    (total,) = book.sql("select sum(probability) from score_distribution where game = ?", [game])[0].to_pylist()
    stats = ask("stats", "--game", game)
    finished = "from visits join states using (game, state_id) where game = ? and open_boxes = []"
    ((bonus, chance),) = (
        row.values()
        for row in book.sql(
            f"select sum(probability * value), sum(probability * sign(value)) {finished}", [game]
        ).to_pylist()
    )
    assert stats["upper_bonus_chance"] == pytest.approx(chance, abs=1e-9)
    assert total == pytest.approx(1, abs=1e-9)
    assert stats["mean"] == pytest.approx(book.value(game), abs=1e-9)
    assert stats["mean"] == pytest.approx(sum(stats["boxes"].values()) + bonus + stats["extra_bonus_mean"], abs=1e-9)


@pytest.mark.every_game
def test_published_figures(book):
    stats = ask("stats", "--game", "yahtzee-free-joker")
    assert (round(stats["sd"], 6), round(stats["upper_bonus_chance"], 6)) == (
        PUBLISHED["sd"],
        PUBLISHED["upper_bonus_chance"],
    )
    assert [stats[key] for key in ("median", "min", "max")] == [PUBLISHED[key] for key in ("median", "least", "most")]
    assert [round(mean, 2) for mean in stats["boxes"].values()] == PUBLISHED["box_means"]
    assert round(1 - stats["zero_chances"]["yahtzee"], 4) == PUBLISHED["yahtzee_chance"]
    assert round(35 * stats["upper_bonus_chance"], 2) == PUBLISHED["upper_bonus_mean"]
    assert round(stats["extra_bonus_mean"], 2) == PUBLISHED["extra_bonus_mean"]
    query = "select 100 * sum(probability) from score_distribution where game = 'yahtzee-free-joker' and score >= ?"
    for target, published in PUBLISHED["at_least_for_mean"].items():
        assert round(book.sql(query, [int(target)])[0][0].as_py(), 2) == published


@pytest.mark.usefixtures("data")
def test_the_histogram_and_the_plots(tmp_path):
    shown = cli("stats", "--game", "upper").out
    assert sum(float(line[12:19]) for line in shown.splitlines() if line[19:20] == "%") == pytest.approx(100, abs=0.1)
    for name, start in {"scores.png": b"\x89PNG", "scores.svg": b"<?xml"}.items():
        assert cli("stats", "--game", "upper", "--plot", tmp_path / name).status == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    cli("stats", "--plot", tmp_path / "scores.doc").fails(2, ".png or .svg")


def test_long_stats_give_an_estimate_and_no_countdown_of_the_quick_solve(fresh, monkeypatch):
    solving, stats = (estimate.estimate(Rulebook(rules_of("upper")), [part]).cpu_seconds for part in (VALUES, STATS))
    monkeypatch.setattr(estimate, "LONG_BUILD", solving + stats / 2)
    (line,) = cli("build", "--game", "upper", "--values-only", "--stats").err.splitlines()
    assert line.startswith("Estimate for upper")


def test_missing_stats_offer_the_command(fresh):
    cli("stats", "--game", "upper").fails(1, "rollbook build --game upper --stats")
    ask("build", "--game", "upper")
    cli("stats", "--game", "upper").fails(1, "rollbook build --game upper --stats")
    cli("sql", "--name", "common_decisions", "--game", "upper").fails(1, "--stats")


@pytest.mark.parametrize("box", KNOWN["odds"])
@pytest.mark.usefixtures("data")
def test_known_odds(box):
    exact = KNOWN["odds"][box]
    assert ask("odds", box) == {"box": box, "exact": exact, "chance": pytest.approx(float(Fraction(exact)), rel=1e-15)}


@pytest.mark.parametrize(
    ("arguments", "exact", "keep"),
    [
        ("ls 1 2 3 4 6 --rerolls 1", "1/6", [1, 2, 3, 4]),
        ("ls 2 3 4 5 5 --rerolls 2", "5/9", [2, 3, 4, 5]),
        ("fh 22333", "1", [2, 2, 3, 3, 3]),
        ("fh 22334 --roll 3", "0", [2, 2, 3, 3, 4]),
        ("yahtzee --rerolls 0", "1/1296", None),
        ("sixes --game small-ordered", str(1 - Fraction(5, 6) ** 30), None),
        pytest.param("ss 12345 --game yahtzee-adversary", "1/18", [1, 2, 5], marks=pytest.mark.every_game),
        ("pair --game one-die", "0", None),
        ("pair --game served", "5/12", None),
        ("pair 225 --game served", "1", [2, 2, 5]),
        ("pair 225 --roll 2 --game served", "0", [2, 2, 5]),
        ("Escalera 156 --roll 3 --game served", "1", [1, 5, 6]),
    ],
)
@pytest.mark.usefixtures("data")
def test_odds_by_hand(arguments, exact, keep):
    answer = ask("odds", *arguments.split())
    assert (answer["exact"], answer.get("keep")) == (exact, keep)


@pytest.mark.parametrize(
    ("arguments", "words"), [("yatzee", "Did you mean yahtzee?"), ("fh 1234", "got 4"), ("fh --rerolls 3", "0 to 2")]
)
@pytest.mark.usefixtures("data")
def test_bad_odds(arguments, words):
    cli("odds", *arguments.split()).fails(2, words)
