import json
import re
from collections import Counter
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from tests.support import KNOWN, ROOT, ask, cli

pytestmark = [pytest.mark.usefixtures("data"), pytest.mark.every_game]


def cook(name, game="yahtzee"):
    return ask("sql", "--name", name, "--game", game)


def test_every_query_is_listed_with_its_question_and_tested():
    listed = ask("sql", "--list")
    tested = set(re.findall(r'\bcook\("(\w+)"', Path(__file__).read_text("utf-8")))
    files = sorted(path.stem for path in ROOT.glob("queries/cookbook/*.sql"))
    assert "opening_keeps" in files
    assert [row["name"] for row in listed] == files == sorted(tested)
    assert all(row["question"].endswith("?") for row in listed)


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("queries/cookbook/*.sql")))
def test_the_list_says_what_every_column_means(book, name):
    (recipe,) = (recipe for recipe in book.cookbook() if recipe.name == name)
    if "games.parquet" in recipe.query:
        book.simulate(1, 0, "upper", output="games.parquet")
    described = book.sql(f"describe {(ROOT / 'queries/cookbook' / name).with_suffix('.sql').read_text('utf-8')}")
    assert list(recipe.columns) == described["column_name"].to_pylist()


def test_the_cheat_sheet_fits_a_page_and_never_loses_a_point(book):
    sheet = cook("cheat_sheet")
    assert len(sheet) <= 60
    quick = book.in_memory()

    def applies(line, dice):
        needed = Counter(map(int, re.findall(r"\d", line)))
        return needed <= Counter(dice) and (line.startswith("score") or needed.total() < len(dice))

    for column, rerolls in {"first_roll": 2, "second_roll": 1}.items():
        for dice in combinations_with_replacement(range(1, 7), 5):
            action = next(row[column] for row in sheet if applies(row[column], dice)).partition(" with ")[0]
            assert {option.action: option.loss for option in quick.advise(dice, rerolls)}[action] < 1e-9


def test_lead_worth():
    rows = cook("lead_worth", "upper")
    assert [row["turn"] for row in rows] == [1, 2, 3, 4, 5, 6]
    assert all(row["level"] == pytest.approx(0.5) and row["point_worth"] > 0 for row in rows)  # an estimate is even


@pytest.mark.parametrize("name", ["lead_worth", "win_or_mean"])
def test_the_targets_are_joined_by_card_and_not_by_game_alone(book, name):
    """That join would pair each row with every target of its game, which for Yahtzee takes over 20 GB."""
    (recipe,) = (recipe for recipe in book.cookbook() if recipe.name == name)
    (plan,) = json.loads(book.sql(f"explain (format json) {recipe.query}")[1][0].as_py())

    def joins_above_targets(step, join=None):
        if "starts" in step["extra_info"].get("Projections", ()) and step["name"] == "READ_PARQUET":
            yield str(join)
        for child in step["children"]:
            yield from joins_above_targets(child, step["extra_info"].get("Conditions", join))

    joins = list(joins_above_targets(plan))
    assert joins and all("card" in join for join in joins)


def test_win_or_mean():
    rows = cook("win_or_mean", "upper")
    assert rows[0]["to_win"] != rows[0]["for_mean"] and rows[0]["chance"] >= rows[0]["given_away"] > 0
    assert [round(row["given_away"], 6) for row in rows] == sorted(
        (round(r["given_away"], 6) for r in rows), reverse=True
    )


def test_opening_keeps():
    rows = cook("opening_keeps", "yahtzee-free-joker")
    worst = min(rows, key=lambda row: row["value"])
    assert (len(rows), worst["dice"], worst["action"]) == (252, [1, 1, 2, 3, 6], "keep 6")
    mean = sum(row["value"] * row["probability"] for row in rows)
    assert mean == pytest.approx(KNOWN["values"]["yahtzee-free-joker"], abs=1e-9)


def test_break_full_house():
    rows = {(tuple(row["dice"]), row["rerolls"]): row for row in cook("break_full_house", "yahtzee-free-joker")}
    sixes = rows[(1, 1, 6, 6, 6), 2]
    assert (len(rows), sixes["best"], sixes["cost"]) == (
        60,
        "keep 6 6 6",
        pytest.approx(265.12 - 253.91, abs=0.01),
    )


def test_box_to_give_up(book):
    rows = cook("box_to_give_up")
    assert (len(rows), rows[0]["box"]) == (13, "ones")
    assert rows[0]["cost"] == pytest.approx(book.value() - book.value(card="ones=0"))


def test_upper_point_worth():
    rows = cook("upper_point_worth", "upper")
    assert all(0 <= row["mean_worth"] <= row["most_worth"] for row in rows)
    assert (rows[-1]["turn"], rows[-1]["most_worth"], rows[-1]["mean_worth"]) == (
        7,
        35,
        pytest.approx(35 / 63),
    )


def test_closest_calls():
    rows = {tuple(row["dice"]): row for row in cook("closest_calls", "yahtzee-free-joker")}
    call = rows[1, 1, 3, 4, 6]
    assert (call["best"], call["runner_up"]) == ("keep 4", "keep 3 4")
    assert call["gap"] == pytest.approx(249.8811 - 249.8763, abs=1e-4)


def test_rule_differences(book):
    rows = [row for row in cook("rule_differences") if row["other_game"] == "yatzy"]
    assert 0 < len(rows) < 252
    for row in rows[::10]:
        best = [book.advise(row["dice"], game=game)[0].action for game in ("yahtzee", "yatzy")]
        assert best == [row["action"], row["other_action"]] != best[::-1]


def test_adversary_answers():
    rows = {tuple(row["dice"]): row["reroll"] for row in cook("adversary_answers")}
    assert (len(rows), rows[1, 1, 1, 1, 1], rows[1, 2, 3, 4, 5]) == (252, [0, 1, 2], [2, 3])


def test_last_box():
    values = {row["box"]: row["value"] for row in cook("last_box")}
    assert values["chance"] == pytest.approx(70 / 3)
    assert values["yahtzee"] == pytest.approx(50 * 347897 / 7558272)


def test_states_per_turn():
    assert [row["states"] for row in cook("states_per_turn", "upper")] == [1, 36, 396, 988, 926, 383, 64]


def test_yahtzee_worth():
    worths = [row["mean_worth"] for row in cook("yahtzee_worth")]
    assert worths == sorted(worths, reverse=True) and worths[0] > 0 == worths[-1]
    assert cook("yahtzee_worth", "yatzy") == []


def test_stop_early():
    rows = cook("stop_early")
    assert {"rerolls": 2, "dice": [1, 2, 3, 4, 5], "action": "score large_straight"} in rows
    assert not any(row["dice"] == [1, 1, 6, 6, 6] and row["rerolls"] == 2 for row in rows)


def test_single_throw():
    chances = {row["box"]: row["chance"] * 7776 for row in cook("single_throw")}
    assert [round(chances[box]) for box in ("yahtzee", "large_straight", "full_house")] == [6, 240, 300]


def test_common_decisions():
    rows = cook("common_decisions", "upper")
    chances = [row["probability"] for row in rows]
    assert len(rows) == 25 and chances == sorted(chances, reverse=True)
    opening = next(row for row in rows if (row["turn"], row["rerolls"]) == (1, 2))
    assert (len(set(opening["dice"])), opening["probability"]) == (5, pytest.approx(120 / 7776))


def test_common_close_calls(book):
    rows = cook("common_close_calls")
    assert [row["gap"] for row in rows] == sorted(row["gap"] for row in rows)
    call = rows[0]
    position = {key: call[key] for key in ("dice", "rerolls", "open_boxes", "upper_total", "yahtzee_scored")}
    best, second = book.advise(**position)[:2]
    assert (best.action, second.action, second.loss) == (call["action"], call["runner_up"], call["gap"])


def test_bonus_by_turn():
    chances = [row["chance"] for row in cook("bonus_by_turn", "yahtzee-free-joker")]
    assert chances[:3] == [0, 0, 0] and chances == sorted(chances)
    assert round(chances[-1], 6) == KNOWN["free_joker"]["upper_bonus_chance"]


def test_bonus_roll():
    """tests/rules/test_bonus_rolls.py has a game with some."""
    assert cook("bonus_roll") == []


def test_the_recipes_on_a_table_of_games_agree_with_the_exact_statistics(book):
    cli("sql", "--name", "struck_boxes").fails(2, "rollbook simulate")
    book.simulate(4000, 4, "upper", output="games.parquet")
    exact = {row["box"]: row for row in ask("sql", "from box_stats where game = 'upper'")}
    for row in cook("struck_boxes"):
        assert row["struck"] == pytest.approx(exact[row["box"]]["zero_chance"], abs=4 * row["standard_error"])
    for row in cook("when_filled"):
        mean_turn = sum(turn * chance for turn, chance in enumerate(exact[row["box"]]["turn_chances"], 1))
        assert row["mean_turn"] == pytest.approx(mean_turn, abs=4 * row["standard_error"])


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
