import random
import re

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rollbook
from tests.plain import keep_action
from tests.support import FULL, SMALL, ask, keywords, plain, random_dice, rules_of, sample_states, state_of


def test_all_of_upper_is_the_plain_solvers_first_option(book):
    """`advise` is held to the same solver, on every state, in test_advise."""
    solver = plain("upper")
    names = np.array([f"score {name}" for name in solver.boxes] + [keep_action(keep) for keep in solver.keeps])
    stored = book.sql("select action from strategy where game = 'upper' order by state_id, rerolls, dice")["action"]
    stored = stored.dictionary_encode().combine_chunks()
    actions = np.array(stored.dictionary.to_pylist())[stored.indices.to_numpy()].reshape(-1, 3, 252)
    states = book.sql("from states where game = 'upper' and turn < 7 order by state_id").to_pylist()
    counts = np.array([[roll.count(face) for face in range(1, 7)] for roll in solver.rolls])
    columns = np.hstack([np.tile(np.arange(6), (252, 1)), 6 + solver.padded])
    for row, found in zip(states, actions, strict=True):
        state, boxes = state_of(row), np.full((252, 6), -np.inf)
        for b, name in enumerate(solver.boxes):
            if name in state.open:
                boxes[:, b] = np.array([solver.ending(state, 0, name, n * (b + 1), 0)[0] for n in range(6)])[
                    counts[:, b]
                ]
        for rerolls in range(3):
            worths = boxes
            if rerolls:
                worths = np.hstack([boxes, (solver.matrix @ solver.roll_worths(state, rerolls - 1))[solver.padded, 0]])
            first = (worths >= worths.max(axis=1, keepdims=True) - 1e-9).argmax(axis=1)
            assert (found[rerolls] == names[columns[np.arange(252), first]]).all()


@pytest.mark.parametrize("game", FULL + SMALL)
def test_the_view_and_best_actions_are_advises_first_option(book, game):
    rules, chance = rules_of(game), random.Random(game)
    rows = [
        {
            **row,
            "dice": random_dice(chance, rules.dice),
            "rerolls": chance.randint(0, rules.rerolls + bool(row["bonus_rolls"])),
        }
        for row in sample_states(book, game, 150)
    ]
    answered = book.best_actions(pa.Table.from_pylist(rows), game).to_pylist()
    assert [{**row, "action": None} for row in answered] == [{**row, "action": None} for row in rows]
    query = """
        select action from (select unnest($2, recursive := true), generate_subscripts($2, 1) as i) as p,
        advise($1, p.dice, p.rerolls, p.open_boxes, p.upper_total, p.yahtzee_scored, null, p.bonus_rolls)
        where rank = 1 order by i
    """
    assert [row["action"] for row in answered] == book.sql(query, [game, rows])["action"].to_pylist()
    for row in answered[:3]:
        query = """select action from strategy
            where game = ? and state_id = state_id(?, ?, ?, ?, ?) and rerolls = ? and dice = ?"""
        parameters = [game, game, *keywords(state_of(row)).values(), row["rerolls"], sorted(row["dice"])]
        assert book.sql(query, parameters).to_pylist() == [{"action": row["action"]}]


@pytest.mark.parametrize("alone", [False, True], ids=["among games", "alone"])
@pytest.mark.every_game
def test_a_query_for_one_state_handles_few_rows(data, tmp_path, alone):
    if alone:
        ask("build", "--game", "upper", "--data", tmp_path)
    query = "from strategy where game = 'upper' and state_id = 1500"
    with duckdb.connect((tmp_path if alone else data) / "rollbook.duckdb", read_only=True) as shell:
        [(_, plan)] = shell.execute(f"explain (analyze, format json) {query}").fetchall()
    handled = [int(rows) for rows in re.findall(r'"intermediate_rows": (\d+)', plan)]
    assert 756 in handled and max(handled) < 500_000  # the whole of `upper` has 2 million


def test_the_yahtzee_strategy_is_small(data):
    assert sum(path.stat().st_size for path in data.glob("tables/yahtzee/strategies-*")) < 30e6


GOOD = {
    "open_boxes": ["Aces", "fh"],
    "upper_total": 99,
    "yahtzee_scored": True,
    "dice": [6, 1, 6, 1, 6],
    "rerolls": 0,
}


@pytest.mark.parametrize("frame", [pa.Table.from_pylist, pd.DataFrame, pl.DataFrame])
def test_frames_of_every_kind(book, frame):
    assert book.best_actions(frame([GOOD, GOOD]))["action"].to_pylist() == ["score full_house"] * 2


def test_text_columns_and_no_rows(book):
    text = {**GOOD, "open_boxes": "aces, full house", "dice": "61616", "rerolls": "0"}
    assert book.best_actions(pa.Table.from_pylist([text]))["action"].to_pylist() == ["score full_house"]
    assert len(book.best_actions(pa.Table.from_pylist([GOOD]).slice(0, 0))) == 0


@pytest.mark.parametrize(
    "change",
    [
        {"dice": [1, 2, 3, 4, 7]},
        {"dice": [1, 2, 3, 4]},
        {"dice": [1, 2, 3, 4, -1]},
        {"open_boxes": ["ones", "chanse"]},
        {"open_boxes": ["ones", "aces"]},
        {"open_boxes": ["yahtzee"]},
        {"open_boxes": []},
        {"upper_total": 1},
        {"upper_total": -1},
        {"rerolls": 3},
        {"rerolls": -1},
    ],
    ids=str,
)
def test_an_impossible_row_is_named_with_the_reason_that_advise_gives(book, change):
    with pytest.raises(rollbook.InputError) as single:
        book.advise(**GOOD | change)
    with pytest.raises(rollbook.InputError) as batch:
        book.best_actions(pa.Table.from_pylist([GOOD, GOOD, GOOD | change, GOOD | {"rerolls": 9}]))
    assert str(batch.value) == f"row 2: {single.value}"


@pytest.mark.parametrize("column", ["upper_total", "yahtzee_scored", "dice", "rerolls"])
def test_a_null_or_a_missing_column_is_an_error(book, column):
    table = pa.Table.from_pylist([GOOD, GOOD | {column: None}])
    with pytest.raises(ValueError, match="row 1: "):
        book.best_actions(table)
    with pytest.raises(ValueError, match=column):
        book.best_actions(table.drop_columns(column))
