from itertools import product

import numpy as np
import pytest

from rollbook import Batch, Habit
from rollbook.game.actions import every_action
from rollbook.game.notation import spell_action
from rollbook.game.state import State
from rollbook.players.many_games import ManyGames, shared_dice
from rollbook.players.winner import Winner
from tests.plain import forward_pass
from tests.players.plain_players import PlainGreedy, erratic
from tests.support import ask, cli, plain, rules_of

GAME = "served-joker"


def test_it_is_exact_where_neither_looks_at_the_other(book):
    players = plain(GAME), PlainGreedy(rules_of(GAME))
    mine, theirs = (forward_pass(player, player.start)[1] for player in players)
    shares = [sum(mine[a] * theirs[b] for a in mine for b in theirs if np.sign(a - b) == sign) for sign in (1, 0, -1)]
    found = book.versus("mean", "greedy", GAME, best_of=3)
    assert (found.method, [found.wins, found.ties, found.losses]) == ("exact", pytest.approx(shares, abs=1e-12))

    chances = {True: shares[0] / (1 - shares[1]), False: shares[2] / (1 - shares[1])}
    matches = (games for games in product(chances, repeat=3) if sum(games) >= 2)
    assert found.match == pytest.approx(sum(np.prod([chances[won] for won in games]) for games in matches))


@pytest.mark.parametrize(
    ("a", "same"), [(Batch(erratic),) * 2, (Habit("points = 0"),) * 2, (lambda game: game.best_action, "mean")]
)
def test_a_sample_agrees(book, a, same):
    sampled, exact = book.versus(a, "greedy", GAME, games=3_001, seed=1), book.versus(same, "greedy", GAME)
    assert (sampled.method, sampled.games, sampled.seed) == ("sampled", 3_001, 1)
    assert abs(sampled.wins - exact.wins) < 3.5 * sampled.standard_error
    assert sampled == book.versus(a, "greedy", GAME, games=3_001, seed=1)


def test_a_sample_that_one_side_sweeps_does_not_pass_for_exact(book):
    for a, b, wins in (("mean", "greedy", 1), ("greedy", "mean", 0)):
        found = book.versus(a, b, "yahtzee", games=2, seed=1)
        assert (found.wins, found.standard_error) == (wins, pytest.approx(0.306, abs=1e-3))


@pytest.mark.parametrize("game", ["upper", "served-bonus", "small-adversary"])
def test_the_kernels_estimate_chooses_as_that_of_the_sql_does(book, game):
    loaded = book._opened.loaded(game)
    winner = Winner("win", loaded)
    mine, theirs = (ManyGames(loaded, 3, shared_dice(side)) for side in "ab")
    query = "select action, loss from duel($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)"
    for played in range(len(loaded.game.boxes)):
        before = mine.points.copy()
        theirs.play_turn(played, winner.chooser(theirs, played, mine))
        for rows, positions, actions in mine.play_turn(played, winner.chooser(mine, played, theirs))[:2]:
            row, (card_id, total, roll, rerolls) = rows[0], (int(column[0]) for column in positions)
            me = State.of_card_id(loaded.game, card_id, total)
            them = State.of_card_id(loaded.game, int(theirs.card_id[row]), int(theirs.total[row]))
            lead = int(before[row]) - int(theirs.points[row])
            position = [game, loaded.model.lattice.rolls[roll], rerolls, lead]
            states = [
                field for state in (me, them) for field in (state.open_boxes, state.upper_total, state.yahtzee_scored)
            ]
            found = book.sql(query, [*position, *states, me.bonus_rolls, them.bonus_rolls]).to_pydict()
            assert (
                found["loss"][found["action"].index(spell_action(loaded.game, every_action(loaded.game)[actions[0]]))]
                < 1e-4
            )


def test_playing_to_win_beats_playing_for_the_mean(book):
    found = book.versus("win", "mean", GAME, games=200_000, seed=1)
    assert found.wins - found.losses > 4 * 2 * found.standard_error
    assert book.versus("win", lambda game: game.best_action, "upper", games=10).games == 10


@pytest.mark.usefixtures("data")
def test_the_command():
    found = ask("versus", "--never", "kept = []", "mean", "--game", GAME, "--best-of", 7)
    assert found["a"] == "never kept = []" and found["match"] < found["wins"] / (1 - found["ties"]) < 0.5
    shown = cli("versus", "win", "greedy", "--game", GAME, "--games", 100, "--seed", 4).out
    assert "a sample of 100, in both seatings; seed 4" in shown and "estimated" in shown
    cli("versus", "mean").fails(2, "two players")
    cli("versus", "mean", "gredy").fails(2, "Did you mean greedy?")
    cli("versus", "mean", "greedy", "--best-of", 4).fails(2, "odd")
    cli("versus", "win", "mean").fails(1, "--max-target")
