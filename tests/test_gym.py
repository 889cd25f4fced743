import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rollbook import InputError
from rollbook.gym import YahtzeeEnv

pytestmark = pytest.mark.usefixtures("data")


@pytest.mark.parametrize("game", ["yahtzee", "small-adversary", "saving-joker", "few-bonuses"])
def test_masked_play_stays_in_its_spaces_and_the_rewards_sum_to_the_score(game):
    with YahtzeeEnv(game) as env:
        check_env(env, skip_render_check=True)
        env.action_space.seed(1)
        (_, info), rewards, over = env.reset(seed=1), [], False
        while not over:
            assert {env.actions[i] for i in np.flatnonzero(info["action_mask"])} == set(env.game.legal_actions)
            observation, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
            assert observation in env.observation_space
            rewards.append(reward)
        assert sum(rewards) == env.game.score > 0


def test_an_action_is_a_column_of_option_values_and_an_illegal_one_changes_nothing(book):
    with gymnasium.make("rollbook/Yahtzee-v0") as env:
        before, info = env.reset(seed=1)
        (values,) = book.option_values([dict(env.unwrapped.game.position)])
        np.testing.assert_array_equal(info["action_mask"], ~np.isnan(values))
        after, reward, *_ = env.step(int(np.argmin(info["action_mask"])))
        assert (after.tolist(), reward) == (before.tolist(), 0)


@pytest.mark.parametrize("action", [-1, 1000])
def test_a_number_that_is_no_action_is_refused(action):
    with YahtzeeEnv("yahtzee") as env, pytest.raises(InputError, match=f"from 0 to 222, not {action}"):
        env.step(action)


def test_illegal_actions_are_told_and_end_in_truncation():
    with gymnasium.make("rollbook/Yahtzee-v0", render_mode=None) as env:
        _, info = env.reset(seed=1)
        assert not info["illegal"]
        steps = [env.step(int(np.argmin(info["action_mask"]))) for _ in range(100)]
        assert [(truncated, info["illegal"]) for *_, truncated, info in steps] == [(False, True)] * 99 + [(True, True)]
