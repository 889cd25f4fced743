"""The stored game for two."""

import random
import shutil

import duckdb
import numpy as np
import pytest

import rollbook
from rollbook.store.folder import Folder
from rollbook.store.parts import duel as part
from tests.plain import rank
from tests.support import (
    SMALL_FILES,
    against,
    ask,
    cli,
    keywords,
    killed,
    plain,
    plain_duel,
    random_dice,
    rules_of,
    rules_options,
    state_of,
    steps_of,
)

GAMES = ["served-joker", "one-die", "few-bonuses"]  # the first has an upper bonus, jokers and first-roll bonuses
EVERY_PAIR = """
    with keyed as (
        select internal.duel_key(card_id, slot) as key, {open_boxes: open_boxes, upper_total: upper_total,
            yahtzee_scored: yahtzee_scored, bonus_rolls: bonus_rolls} as state
        from states join internal.cards on of_game = game and states.turn = cards.turn
        join internal.totals using (of_game, upper_set, upper_total)
        where game = $1 and state_id = first_state + rank
    )
    select mover.state as mover, opponent.state as opponent, certain, chances from internal.duels
    join keyed as mover on mover.key = mover_key join keyed as opponent on opponent.key = waiter_key where of_game = $1
"""


@pytest.fixture(scope="module")
def duels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("duels")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(part, "BAND", 7)  # so that a half-turn has many tiles
        rollbook.build_tables(None, folder, rules=[SMALL_FILES[game] for game in GAMES], duel=True, values_only=True)
    with rollbook.open(folder) as book:
        yield book


def in_step(solver):
    states = solver.states()
    return {(mine, theirs) for mine in states for theirs in states if len(mine.open) - len(theirs.open) in (0, 1)}


@pytest.mark.parametrize("game", GAMES)
def test_every_pair_and_lead_matches_the_plain_solver(duels, game):
    solver, rows = plain_duel(game), duels.sql(EVERY_PAIR, [game]).to_pylist()
    assert {(state_of(row["mover"]), state_of(row["opponent"])) for row in rows} == in_step(solver)
    for row in rows:
        opponents = np.array([1, *row["chances"], 0])[
            np.clip(solver.leads - row["certain"], 0, len(row["chances"]) + 1)
        ]
        movers = solver.value(state_of(row["mover"])._replace(other=state_of(row["opponent"])))
        assert abs(1 - opponents - movers).max() < 1e-6


@pytest.mark.parametrize("game", GAMES)
def test_advice_ranks_by_the_chance_of_winning_and_then_by_the_mean(duels, game):
    solver, chance = plain_duel(game), random.Random(1)
    for mine, theirs in chance.sample(sorted(pair for pair in in_step(solver) if pair[0].open), 8):
        lead, dice = chance.randint(-25, 25), random_dice(chance, solver.game.dice)
        rerolls, place = chance.randint(0, solver.rerolls(mine)), lead - solver.leads[0]
        named = keywords(mine) | {"against": against(theirs, lead)}
        found = duels.valuation(game, **named)
        assert (found.value, found.method) == (pytest.approx(solver.value(mine._replace(other=theirs))[place]), "exact")
        values = {option.action: option.value for option in duels.advise(dice, rerolls, game, **named)}
        expected = solver.options(mine._replace(other=theirs), dice, rerolls)
        assert values == pytest.approx({action: worth[place] for action, worth in expected}, abs=1e-6)
        by_mean = [(action, values[action]) for action, _ in plain(game).advise(mine, dice, rerolls)]
        assert list(values) == [action for action, _ in rank(by_mean, 1e-6)]


def test_a_lookup_opens_only_the_tiles_that_hold_its_pairs(duels, fresh):
    shutil.copytree(duels.data_dir, fresh)
    ask("build", "--game", "served-joker", "--values-only")  # gives the catalog the copy's path
    *others, _, _ = Folder().manifest("served-joker").files_of("duels")  # the last two are the first half-turns
    for tile in others:
        Folder().path("served-joker", tile).write_bytes(b"no Parquet")
    opening = "from duel('served-joker', repeat('1', $1), 1, 0)"
    dice = [rules_of("served-joker").dice]
    with duckdb.connect(fresh / "rollbook.duckdb", read_only=True) as client:
        assert client.execute(opening, dice).fetchall()[0][1] == duels.sql(opening, dice)["action"][0].as_py()


def test_verify_passes_and_a_lost_tile_is_all_that_is_solved_again(fresh):
    ask("build", *rules_options(["one-die"]), "--duel")
    before = Folder().manifest("one-die")
    assert ask("verify")["games"][0]["ok"]
    Folder().path("one-die", before.files_of("duels")[3]).unlink()
    assert cli("verify").status == 1
    cli("value", "--game", "one-die", "--against", "none").fails(1, "duels-04", "rollbook build --game one-die")
    assert "1 of 9 tiles are left" in cli("build", "--game", "one-die").err
    assert Folder().manifest("one-die") == before


@pytest.mark.slow
def test_a_killed_build_resumes_and_gives_the_same_bytes(fresh):
    options = [*map(str, rules_options(["one-die"])), "--duel"]
    tiles = [number for number, step in enumerate(steps_of(*options), 1) if step == "replace duels"]
    whole = Folder().manifest("one-die")
    shutil.rmtree(fresh)
    killed("SIGKILL", tiles[5], *options)
    assert "Resuming one-die" in cli("build", *options, "--threads", 1).err
    assert Folder().manifest("one-die") == whole


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("yahtzee", ["too large", "chances for two", "TB"]),
        ("yahtzee-adversary", ["--duel", "adversary"]),
        ("maxi-yatzy", ["--duel", "saved rolls"]),
    ],
)
def test_what_cannot_be_built_is_refused_at_once(fresh, game, words):
    cli("build", "--game", game, "--duel").fails(2, *words)
    assert not fresh.exists()


def test_a_point_of_lead_turn_by_turn(duels):
    rows = duels.sql(name="lead_worth", game="one-die").to_pylist()
    level, ahead, behind = (duels.value("one-die", against=rollbook.Opponent(None, lead=lead)) for lead in (0, 1, -1))
    assert [row["turn"] for row in rows] == [1, 2, 3, 4]
    assert (rows[0]["level"], rows[0]["point_worth"]) == pytest.approx((level, (ahead - behind) / 2))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("duel_value('one-die', 0.5)", "whole number"),
        ("duel_value('one-die', null)", "whole number"),
        ("duel_value('one-die', 0, their_open_boxes := 'twos')", "as many boxes"),
        ("duel_value('one-die', 0, their_open_boxes := 'tows')", "Did you mean twos?"),
        ("duel_value('one-die', 0, their_open_boxes := [])", "--max-target"),
        ("duel_value('nope', 0)", "nope is not built"),
        ("* from duel('one-die', '12', 1, 0)", "got 2"),
        ("* from duel('nope', '1', 1, 0)", "nope is not built"),
    ],
)
def test_the_macros_refuse_bad_input(duels, call, words):
    cli("sql", f"select {call}", "--data", duels.data_dir).fails(2, words)
