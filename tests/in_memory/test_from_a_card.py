"""Chances, simulations and games that start in the middle."""

import random

import numpy as np
import pytest

from tests.plain import forward_pass
from tests.support import KNOWN, ask, cli, keywords, plain, sample_states, state_of

CARD = KNOWN["from_a_card"]["card"]


def test_the_known_card(book):
    stats = ask("stats", "--card", CARD)
    assert stats["mean"] == pytest.approx(KNOWN["from_a_card"]["mean"], abs=1e-9)
    assert round(stats["upper_bonus_chance"], 5) == KNOWN["from_a_card"]["upper_bonus_chance"]
    assert stats["mean"] == pytest.approx(sum(stats["boxes"].values()) + 35 * stats["upper_bonus_chance"])


@pytest.mark.parametrize(
    "game", ["one-die", "small-harsh", "small-adversary", "served-joker", "colours", "few-bonuses"]
)
def test_the_distribution_matches_a_plain_forward_pass(book, game):
    late = [row for row in sample_states(book, game, 20) if len(row["open_boxes"]) <= 2]
    for state in map(state_of, late[:2]):
        _, finals = forward_pass(plain(game), state)
        found = book.stats(game, **keywords(state)).distribution
        assert dict(found) == pytest.approx(dict(finals), rel=1e-9)
    assert late


def test_it_needs_no_stats_tables_and_draws_its_plot(fresh, tmp_path):
    ask("build", "--game", "upper", "--values-only")
    named = ["--game", "upper", "--card", "ones=3,sixes=24"]
    assert ask("stats", *named, "--plot", tmp_path / "a.png")["mean"] == pytest.approx(ask("value", *named)["final"])
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_what_it_cannot_do_is_said(book):
    cli("stats", "--card", "fh=24").fails(2, "cannot hold 24")
    cli("stats", "--game", "saving-joker", "--open", book.box_names("saving-joker")[0]).fails(2, "saved rolls")


def test_simulated_games_follow_the_exact_distribution(book):
    exact, played = ask("stats", "--card", CARD), ask("simulate", "--card", CARD, "--games", 50_000, "--seed", 1)
    assert abs(played["mean"] - exact["mean"]) < 3.5 * played["standard_error"]
    assert played["standard_error"] == pytest.approx(exact["sd"] / np.sqrt(50_000), rel=0.03)


def test_a_coached_game_is_reviewed_from_its_card(book, tmp_path):
    game, chance = book.play(seed=1, card=CARD, log=tmp_path / "log.csv"), random.Random(1)
    while options := game.options():
        game.act(chance.choice(options).action)
    (review,) = book.review(tmp_path / "log.csv").games
    assert review.par == pytest.approx(KNOWN["from_a_card"]["mean"])
    assert review.final == game.review().games[0].final and review.finished
    assert {decision.turn for decision in review.decisions} == {11, 12, 13}
