import json
import random

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import rollbook
from rollbook.bulk import simulate
from rollbook.files import position_files
from tests.support import FULL, SMALL_FILES, WITH_STATS, ask, cli

pytestmark = pytest.mark.usefixtures("data")


def played(tmp_path, game, games, *options):
    path = tmp_path / "played.parquet"
    answer = ask("simulate", "--game", game, "--games", games, "--seed", 3, "--output", path, *options)
    return answer, pq.read_table(path)


@pytest.mark.parametrize("game", [*FULL, *SMALL_FILES])
def test_option_values_and_grades_are_those_of_advise(book, tmp_path, game):
    rows = played(tmp_path, game, 8, "--epsilon", 0.4)[1].to_pylist()
    for row in rows[::7]:  # jokers are rare in play
        rows.append(row | {"dice": [row["dice"][0]] * len(row["dice"]), "action": None})
    query = """
        select list(advice order by rank) as options from (select unnest($2, recursive := true),
            generate_subscripts($2, 1) as i) as p,
        advise($1, p.dice, p.rerolls, p.open_boxes, p.upper_total, p.yahtzee_scored, null, p.bonus_rolls)
        as advice group by i order by i
    """
    advice = book.sql(query, [game, [{"bonus_rolls": 0} | row for row in rows]])["options"].to_pylist()
    for values, options in zip(book.option_values(pa.Table.from_pylist(rows), game), advice, strict=True):
        legal = {action: value for action, value in zip(book.actions(game), values, strict=True) if not np.isnan(value)}
        assert legal == pytest.approx({option["action"]: option["value"] for option in options}, abs=1e-10)
    graded = book.grade(pa.Table.from_pylist([row for row in rows if row["action"]]), game).to_pylist()
    for row, options in zip(graded, advice, strict=False):
        loss = next(option["loss"] for option in options if option["action"] == row["action"])
        assert (row["best"], row["loss"]) == (options[0]["action"], pytest.approx(loss, abs=1e-9))


def test_batches_and_float32(book, tmp_path):
    table = played(tmp_path, "upper", 50)[1]
    whole = book.option_values(table, "upper")
    parts = list(book.option_values(table.to_reader(100), "upper", dtype=np.float32))
    assert len(parts) > 5 and parts[0].dtype == np.float32
    np.testing.assert_array_equal(np.vstack(parts), whole.astype(np.float32))
    assert book.option_values(table.slice(0, 0), "upper").shape == (0, 216)
    with pytest.raises(rollbook.InputError, match=f"row {len(table)}: the rerolls"):
        list(book.option_values([table, pa.Table.from_pylist([table.to_pylist()[0] | {"rerolls": 3}])], "upper"))


@pytest.mark.parametrize("game", [*FULL, *SMALL_FILES])
def test_the_simulated_mean_is_the_games_value(book, game):
    answer = ask("simulate", "--game", game, "--games", 20_000, "--seed", 1)
    assert abs(answer["mean"] - book.value(game)) < 3.5 * answer["standard_error"]
    if game in WITH_STATS:
        assert answer["standard_error"] == pytest.approx(ask("stats", "--game", game)["sd"] / 20_000**0.5, rel=0.06)


def test_a_seed_gives_the_same_games_however_the_work_is_cut(tmp_path, monkeypatch):
    answer, table = played(tmp_path, "yahtzee", 300, "--epsilon", 0.2, "--threads", 1)
    monkeypatch.setattr(simulate, "GAMES_AT_ONCE", 70)
    assert played(tmp_path, "yahtzee", 300, "--epsilon", 0.2, "--threads", 3) == (answer, table)
    assert ask("simulate", "--games", 300, "--seed", 4, "--epsilon", 0.2)["mean"] != answer["mean"]


@pytest.mark.every_game
def test_optimal_games_grade_as_optimal(tmp_path):
    answer, table = played(tmp_path, "kniffel", 200)
    assert np.mean(table.group_by("id").aggregate([("final", "max")])["final_max"]) == answer["mean"]
    summary = {"game": "kniffel", "positions": len(table), "optimal": 1, "mean_loss": 0, "worst": []}
    assert ask("grade", tmp_path / "played.parquet", "--game", "kniffel") == summary


CSV = """open_boxes,upper_total,yahtzee_scored,dice,rerolls,action,value
"ones,chance",50,false,1 1 6 6 6,0,score chance,22.1
chance,63,false,4 4 4 4 4,1,keep 4 4 4 4 4,55
chance,63,false,1 2 3 4 5,1,keep 4 5,54.5
"ones,twos",0,true,3 3 4 5 6,0,score twos,
"""


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig").replace(b"\n", b"\r\n"),
        lambda text: ("Mina lösningar\n\n" + text.upper() + ",,,\n").encode("cp1252"),
        lambda text: ("sep=;\n" + text.replace(",", ";").replace("ones;", "ones, ").replace(".", ",")).encode(),
        lambda text: text.replace(",", "\t").replace("ones\t", "ones ").replace("1 1 6 6 6", "11666").encode("utf-16"),
    ],
)
def test_csv_as_spreadsheets_save_it(tmp_path, saved):
    def figures(content):
        (tmp_path / "mine.csv").write_bytes(content)
        answer = ask("grade", tmp_path / "mine.csv")
        turns = [(turn["turn"], turn["compared"], turn["wrong"], turn["largest_gap"]) for turn in answer["values"]]
        return answer["positions"], answer["optimal"], answer["mean_loss"], turns

    clean = figures(CSV.encode())
    assert figures(saved(CSV)) == clean
    assert clean[:2] == (4, 0.5) and [turn[:3] for turn in clean[3]] == [(13, 2, 0), (12, 1, 1)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("1 2 3 4 5", "1 2 3 4 9", ["line 4", "not 9"]),
        ("1 2 3 4 5", "1,2,3,4,5", ["line 4", "quote a cell"]),
        (",50,", ",fifty,", ["line 2", "upper_total"]),
        ("rerolls", "rolls", ["the column rerolls is missing"]),
    ],
)
def test_a_bad_row_is_named(tmp_path, monkeypatch, old, new, words):
    monkeypatch.setattr(position_files, "ROWS_AT_ONCE", 2)
    (tmp_path / "mine.csv").write_text(CSV.replace(old, new))
    cli("grade", tmp_path / "mine.csv", "--format", "csv").fails(2, "mine.csv", *words)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("keep 4 5", "keep 6", 4, "keep 6 is not legal"),
        ("score chance", "score sixes", 2, "not legal"),
        ("score chance", "keep 6", 2, "not legal"),
        ("score chance", "score chanse", 2, "Did you mean chance?"),
        ("score twos", "", 5, "not an action"),
    ],
)
def test_an_illegal_action_is_listed_and_the_report_goes_on(saved, monkeypatch, old, new, line, words):
    monkeypatch.setattr(position_files, "ROWS_AT_ONCE", 2)
    run = cli("grade", saved(CSV.replace(old, new)), "--format", "json")
    report = json.loads(run.out)
    (listed,) = report["illegal_rows"]
    assert (run.status, report["positions"], report["illegal"], listed["line"]) == (2, 4, 1, line)
    assert words in listed["problem"] and words in run.err and f"line {line}" in run.err


def test_a_tied_action_is_optimal(book):
    position = {"open_boxes": ["ones"], "upper_total": 0, "yahtzee_scored": False, "dice": "11111", "rerolls": 2}
    rows = [position | {"action": action} for action in ("score ones", "keep 11111", "keep 1 1 1 1")]
    graded = book.grade(pa.Table.from_pylist(rows), "upper")
    assert graded["loss"].to_pylist() == [0, 0, pytest.approx(25 / 36)]


@pytest.mark.parametrize("game", ["upper", "small-adversary"])
def test_evaluate(book, game):
    chance = random.Random(2)
    careless = book.evaluate(lambda now: chance.choice(now.legal_actions), 400, 1, game)
    assert abs(careless.mean - careless.estimate) < 4 * (careless.standard_error + careless.estimate_standard_error)
    assert careless.estimate < careless.par - 5
    best = book.evaluate(lambda now: book.optimal_action_and_score(game=game, **now.position)[0], 2, 1, game)
    assert (best.estimate, best.estimate_standard_error) == pytest.approx((book.value(game), 0), abs=1e-9)
    with pytest.raises(rollbook.InputError, match="the policy chose 'keep 7' in game 0"):
        book.evaluate(lambda now: "keep 7", 1, 1, game)
