"""`build --dry-run`, and the counts behind every estimate."""

import pytest

import rollbook
from rollbook.build.counts import count_game
from rollbook.game.rulebook import Rulebook
from rollbook.solver.model import enumerate_model
from rollbook.store.parts import duel as part
from tests.support import SMALL_FILES, ask, cli, rules_of, rules_options, snapshot


@pytest.mark.parametrize("name", [*SMALL_FILES, "upper", "generala", "yahtzee"])
def test_the_counts_are_those_of_the_listed_cards(name):
    rules = Rulebook(rules_of(name))
    counts, model = count_game(rules), enumerate_model(rules)
    assert counts.cards == [len(turn.cards) for turn in model.turns]
    assert counts.slots == [turn.offset[-1] for turn in model.turns]
    assert sum(counts.states) == model.state_count


def test_a_dry_run_foretells_a_duels_tiles_and_values(fresh, monkeypatch):
    monkeypatch.setattr(part, "BAND", 5)
    options = [*rules_options(["one-die"]), "--duel"]
    estimate = ask("build", *options, "--dry-run")["games"][0]["estimate"]
    assert not fresh.exists()

    ask("build", *options)
    with rollbook.open() as book:
        chances = book.sql("select sum(len(chances))::bigint from internal.duels")[0][0].as_py()
    assert estimate["tiles"] == len(list(fresh.glob("tables/one-die/duels-*")))
    assert estimate["values"] == pytest.approx(chances, rel=0.01)

    before = snapshot(fresh)
    assert "one-die is up to date." in cli("build", *options, "--dry-run").out
    assert "It would remove: duel." in cli("build", *rules_options(["one-die"]), "--force", "--dry-run").out
    assert snapshot(fresh) == before

    next(fresh.glob("tables/one-die/duels-*")).unlink()
    assert ask("build", *options, "--dry-run")["games"][0]["estimate"]["solved_tiles"] == estimate["tiles"] - 1


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_a_game_that_is_too_large_gets_its_plan_and_the_reason(fresh, form):
    run = cli("build", "--game", "yahtzee", "--duel", "--dry-run", "--format", form)
    assert run.status == 0 and "hours" in run.out and "too large for this machine" in run.out
    assert not fresh.exists()
