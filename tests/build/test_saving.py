"""Saved rerolls, on small cards: the values, their float32 storage, and builds that resume."""

import math
import random
from types import SimpleNamespace

import psutil
import pyarrow.parquet as pq
import pytest

import rollbook
from rollbook.build import estimate
from rollbook.game.rulebook import Rulebook
from rollbook.store import catalog
from rollbook.store.parts import VALUES
from tests.support import (
    KNOWN,
    SAVING,
    SMALL_FILES,
    ask,
    check_advice,
    cli,
    keywords,
    killed,
    listing,
    plain,
    random_dice,
    rules_of,
    rules_options,
    sample_states,
    state_of,
    steps_of,
)

SIX = rules_options(["saving-six"])
EVERY_VALUE = """
    select open_boxes, upper_total, yahtzee_scored, saved,
        state_value($1, open_boxes, upper_total, yahtzee_scored, saved) as value
    from (select *, unnest(range($2 * (turn - 1) + 1)) as saved from states where game = $1)
"""


def every_value(book, game):
    rows = book.sql(EVERY_VALUE, [game, rules_of(game).rerolls]).to_pylist()
    return {state_of(row)._replace(saved=row["saved"]): row["value"] for row in rows}


@pytest.mark.parametrize("game", SAVING)
def test_every_state_and_count_matches_the_plain_solver(book, game):
    stored, solver = every_value(book, game), plain(game)
    assert {state._replace(saved=0) for state in stored} == solver.states()
    assert stored == pytest.approx({state: solver.value(state)[0] for state in stored}, abs=1e-9)


@pytest.mark.parametrize("game", SAVING)
def test_advise_counts_the_saved_rolls_in(book, game):
    solver, chance = plain(game), random.Random(game)
    for row in sample_states(book, game, 40):
        dice, rerolls = random_dice(chance, solver.game.dice), chance.randint(0, solver.game.rerolls * row["turn"])
        options = book.advise(dice, rerolls, game, **keywords(state_of(row)))
        check_advice([vars(option) for option in options], solver, state_of(row), dice, rerolls)


@pytest.mark.usefixtures("data")
def test_chance_alone_by_hand():
    """A die with n rerolls is worth the mean of the greater of its face and its worth with n - 1."""
    worths = [3.5]
    for _ in range(10):
        worths.append(sum(max(face, worths[-1]) for face in range(1, 7)) / 6)
    values = [ask("value", "--game", "saving-six", "--open", "chance", "--saved", n)["value"] for n in range(9)]
    assert values == pytest.approx([6 * worth for worth in worths[2:]], abs=1e-9)
    assert values[0] == pytest.approx(KNOWN["maxi"]["chance_alone"], abs=1e-9)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("value --saved 1", "from 0 to 0, not 1"),
        ("value --open chance --saved 9", "from 0 to 8, not 9"),
        ("advise 123456 --open chance --rerolls 11", "from 0 to 10, not 11"),
        ("value --need 50", "saved rolls"),
        ("stats", "saved rolls"),
        ("odds tower 123456 --rerolls 3", "saved rolls"),
        ("build --stats", "saved rolls"),
        ("build --max-target 100", "saved rolls"),
        ("sql --name stop_early", "saved rolls"),
    ],
)
@pytest.mark.usefixtures("data")
def test_what_saved_rolls_do_not_allow_is_said(command, words):
    cli(*command.split(), "--game", "saving-six").fails(2, words)


@pytest.mark.usefixtures("data")
def test_other_games_save_nothing():
    cli("value", "--game", "upper", "--open", "ones", "--saved", 1).fails(2, "upper does not save rolls")


def test_float32_storage_stays_within_its_bound(fresh, monkeypatch):
    monkeypatch.setattr(estimate, "NARROW_ABOVE", 0)
    monkeypatch.setattr(catalog, "MOST_COPIED", 2500)  # the values stay in Parquet, as a large game's do
    ask("build", *SIX)
    assert "float>" in str(pq.read_schema(next(fresh.glob("tables/saving-six/cards-03-*"))))
    solver = plain("saving-six")
    with rollbook.open() as book:
        error = max(abs(value - solver.value(state)[0]) for state, value in every_value(book, "saving-six").items())
    assert 0 < error <= estimate.narrow_error(Rulebook(solver.game))
    assert cli("verify").status == 0


def test_maxi_yatzy_is_counted_and_its_error_bounded_without_solving_it():
    game = rules_of("maxi-yatzy")
    cost = estimate.estimate(Rulebook(game), [VALUES])
    assert (round(cost.states, -5), round(cost.disk, -8), cost.narrow) == (KNOWN["maxi"]["states"], 2.9e9, True)
    assert estimate.narrow_error(Rulebook(game)) < 1e-3


@pytest.mark.parametrize("lacking", ["memory", "disk"])
def test_a_machine_without_the_room_refuses(fresh, monkeypatch, lacking):
    room = {"memory": math.inf, "disk": math.inf, lacking: 1e9}
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=room["memory"]))
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=room["disk"]))
    cli("build", "--game", "maxi-yatzy").fails(2, "too large", f"GB of {lacking}", "1.0 GB is free")
    assert not fresh.exists()


def solved_turns(run):
    assert run.status == 0, run.err
    return [int(line.split()[2]) for line in run.err.splitlines() if "is solved" in line]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A finished build, and the step just after it has saved turns 5, 4 and 3."""
    folder = tmp_path_factory.mktemp("whole")
    steps = steps_of(*SIX, "--data", folder)
    return folder, [n for n, step in enumerate(steps, 1) if step == "replace .rollbook"][2] + 1


def test_a_long_build_gives_its_estimate_first_and_then_the_time_left(fresh):
    lines = cli("build", *SIX).err.splitlines()
    assert lines[0].startswith("Estimate for saving-six") and any(line.endswith("s left.") for line in lines)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT", "ENOSPC"])
def test_an_interrupted_build_resumes_from_the_last_finished_turn(whole, fresh, how):
    folder, step = whole
    assert killed(how, step, *SIX).returncode != 0
    cli("value", "--game", "saving-six").fails(1, "rollbook build --game saving-six")
    ask("build", "--rules", SMALL_FILES["one-die"])  # another build sweeps, and must leave the finished turns
    assert solved_turns(cli("build", "--game", "saving-six")) == [2, 1]
    assert listing(fresh / "tables/saving-six") == listing(folder / "tables/saving-six")


def test_a_damaged_turn_alone_is_solved_again(whole, fresh):
    folder, step = whole
    killed("SIGKILL", step, *SIX)
    for expected in ([4, 2, 1], [4]):  # in a checkpoint, and then in the finished tables
        next(fresh.glob("tables/saving-six/cards-04-*")).write_bytes(b"spoilt")
        assert solved_turns(cli("build", *SIX)) == expected
        assert listing(fresh / "tables/saving-six") == listing(folder / "tables/saving-six")


def test_changed_rules_do_not_resume(whole, fresh, tmp_path):
    killed("SIGKILL", whole[1], *SIX)
    (tmp_path / "changed.toml").write_text(SMALL_FILES["saving-six"].read_text("utf-8").replace("40", "41"))
    assert solved_turns(cli("build", "--rules", tmp_path / "changed.toml")) == [5, 4, 3, 2, 1]
    assert len(list(fresh.glob("tables/saving-six/cards-*"))) == 6
