"""A whole turn, its endings, and one state's strategy."""

import random

import pytest

from tests.support import SMALL_FILES, ask, cli, keywords, plain, random_dice, sample_states, state_of


@pytest.mark.parametrize("game", SMALL_FILES)
def test_a_widget_is_the_plain_solvers_first_option_for_every_roll(book, game):
    solver = plain(game)
    for state in map(state_of, sample_states(book, game, 2)):
        rows = book.widget(game, **keywords(state)).rows
        assert [(row.rerolls, tuple(row.dice)) for row in rows] == [
            (rerolls, roll) for rerolls in range(solver.rerolls(state) + 1) for roll in solver.rolls
        ]
        for row in rows[:: len(rows) // 60 + 1]:
            action, value = solver.advise(state, row.dice, row.rerolls)[0]
            assert (row.action, row.value) == (action, pytest.approx(value, abs=1e-9))


@pytest.mark.parametrize("game", SMALL_FILES)
def test_endings_are_the_plain_solvers(book, game):
    solver, chance = plain(game), random.Random(1)
    query = """
        select ending.*, open_boxes, upper_total, yahtzee_scored, bonus_rolls
        from endings($1, $2, $3, $4, $5, $6, $7) as ending join states on game = $1 and state_id = next_state_id
    """
    for state in map(state_of, sample_states(book, game, 5)):
        dice = random_dice(chance, solver.game.dice)
        rerolls = 0 if solver.game.adversary else chance.choice([0, solver.rerolls(state)])
        roll = tuple(sorted(dice))
        rows = book.sql(
            query, [game, dice, list(state.open), state.upper, state.scored, rerolls, state.bonus]
        ).to_pylist()
        assert {(row["box"], row["points"], row["extra"]): state_of(row) for row in rows} == {
            way: solver.after(state, *way[:2], min(solver.unused(state, rerolls), 0))
            for way in solver.ways(state, roll, rerolls)
        }
        values = {f"score {row['box']}": row["value"] for row in rows}
        assert values == pytest.approx({action: worth[0] for action, worth in solver.endings(state, roll, rerolls)})


@pytest.mark.parametrize("call", ["widget('nope')", "endings('nope', '12345')"])
def test_a_game_that_is_not_built_is_named(book, call):
    run = cli("sql", f"from {call}")
    assert run.status != 0 and "nope" in run.err and "not built" in run.err


def test_strategy_at_joins_a_table_of_states(book):
    query = """
        with mine(boxes, total) as (values (['fours', 'large_straight'], 51), (['chance'], 63))
        select total, rerolls, dice, action from mine, {} order by all
    """
    stored = book.sql(query.format("strategy_at('yahtzee', boxes, total)"))
    assert len(stored) == 2 * 3 * 252
    assert stored.to_pylist() == book.sql(query.format("widget('yahtzee', boxes, total)")).to_pylist()


def test_the_command(book):
    rows = ask("widget", "--open", "chance", "--upper", "63")["rows"]
    assert rows[0] == {"rerolls": 0, "dice": [1, 1, 1, 1, 1], "action": "score chance", "value": 40}
    assert cli("widget", "--format", "csv").out.count("\n") == 1 + 3 * 252
    cli("widget", "--open", "chanse").fails(2, "Did you mean chance?")
