"""Bots in games with columns."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import rollbook
import rollbook.gym
from tests.support import COLUMN_FILES, cli

pytestmark = [pytest.mark.learned, pytest.mark.usefixtures("data")]


@pytest.mark.parametrize("game", COLUMN_FILES)
def test_positions_and_observations_have_the_values_of_advise(book, game):
    env = gymnasium.make("rollbook/Yahtzee-v0", game=game).unwrapped
    env.action_space.seed(0)
    observation, info = env.reset(seed=1)
    actions, total = book.actions(game), 0
    while not env.game.over:
        position = dict(env.game.position)
        advised = {option.action: option.value for option in book.advise(game=game, **position)}
        for given in ([position], observation):
            (row,) = book.option_values(given, game)
            assert {actions[place]: row[place] for place in np.flatnonzero(info["action_mask"])} == pytest.approx(
                advised
            )
            assert np.count_nonzero(~np.isnan(row)) == len(advised)
            assert book.best_actions(given, game)["action"].to_pylist() == [env.game.best_action]
        assert observation in env.observation_space
        observation, reward, *_, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    assert total == book.valuation(game, card=env.game.card).final
    assert np.isnan(book.option_values(observation, game)).all()
    env.close()


def test_gymnasiums_checker_passes_and_many_games_step_together():
    check_env(gymnasium.make("rollbook/Yahtzee-v0", game="small-yamb").unwrapped)
    envs = gymnasium.make_vec("rollbook/Yahtzee-v0", num_envs=3, game="small-yamb")
    _, info = envs.reset(seed=1)
    _, _, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
    assert not info["illegal"].any()
    envs.close()


def test_a_bad_row_is_named(book):
    good = dict(book.new_game("small-yamb", 1).position)
    with pytest.raises(rollbook.InputError, match=r"row 1: .*cannot"):
        book.option_values([good, good | {"card": "down.max=3"}], "small-yamb")
    with pytest.raises(rollbook.InputError, match="the column card is missing"):
        book.option_values([{"dice": "123", "rerolls": 1}], "small-yamb")
    with pytest.raises(rollbook.InputError, match=r"row 0: .*in order"):
        book.grade([good | {"action": "score down.ones"}], "small-yamb")


def test_every_kind_of_player_is_scored_against_a_yardstick_that_is_called_learned(book):
    game = "small-yamb"
    batch = rollbook.Batch(lambda observations, masks: np.nanargmax(book.option_values(observations, game), axis=1))
    mean, *twins, greedy = book.evaluate(["mean", batch, lambda now: now.best_action, "greedy"], 40, game=game)
    assert (mean.method, mean.yardstick, mean.keeping_loss + mean.scoring_loss) == ("sampled", "learned", 0)
    assert [twin.mean for twin in twins] == [mean.mean] * 2
    assert mean.estimate == pytest.approx(mean.par, abs=0.5)
    assert greedy.estimate == pytest.approx(mean.par - sum(greedy.loss_by_turn), abs=1)
    assert sum(greedy.loss_by_kind.values()) == pytest.approx(sum(greedy.loss_by_turn))
    assert sum(greedy.loss_by_turn) > 1
    words = cli("evaluate", "--game", game, "--games", 5).out
    assert "Learned play expects" in words
    assert "erfect play" not in words


def test_playing_to_win_beats_a_player_who_takes_the_first_action(book):
    found = book.versus("win", lambda now: now.legal_actions[0], "small-yams", games=20, seed=1)
    assert (found.method, found.yardstick, found.games) == ("sampled", "learned", 20)
    assert found.wins > 0.7
    with pytest.raises(rollbook.InputError, match=r"chose 'score down\.ones' at .*in order"):
        book.evaluate(lambda now: "score down.ones", game="small-yamb")


def test_a_policy_that_returns_nothing_is_not_taken_to_keep_nothing(book):
    with pytest.raises(rollbook.InputError, match="not None"):
        book.evaluate(lambda now: None, game="small-yamb")
