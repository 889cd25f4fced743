import copy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rollbook import InputError, InputWarning
from rollbook.gym import NAME, YahtzeeEnv, YahtzeeVectorEnv
from tests.support import posix_only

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


def vector_env(game, count):
    return gymnasium.make_vec("rollbook/Yahtzee-v0", num_envs=count, game=game)


@pytest.mark.parametrize("game", ["yahtzee", "small-adversary", "saving-joker", "few-bonuses"])
def test_each_game_of_the_vector_environment_is_a_game_in_progress(book, game):
    envs, single = vector_env(game, 20), YahtzeeEnv(game)
    assert type(envs) is YahtzeeVectorEnv and envs.single_observation_space == single.observation_space
    observations, info = envs.reset(seed=1)
    envs.action_space.seed(1)

    def dice(observation):
        counts = observation[len(book.box_names(game)) + 3 :][:6]
        return [face for face, count in enumerate(counts, 1) for _ in range(count)]

    single.game = book.new_game(game, dice=dice(observations[0]))
    ended = False
    while not ended:
        if game == "small-adversary":  # whose moves are not shown, so take up the game after them
            single.game._match.now = single.game._match.now._replace(rerolls=0)
        seen, single_info = single._observe()
        assert observations in envs.observation_space and observations[0].tolist() == seen.tolist()
        assert info["action_mask"][0].tolist() == single_info["action_mask"].tolist()
        actions = envs.action_space.sample(tuple(info["action_mask"]))
        observations, rewards, (ended, *_), _, info = envs.step(actions)
        assert rewards[0] == single.game.step(envs.actions[actions[0]], dice(observations[0]) or None)

    assert observations[0].tolist() == single._observe()[0].tolist()
    observations, rewards, terminated, *_ = envs.step(np.zeros(20, int))
    assert (rewards[0], terminated[0], observations[0][: len(book.box_names(game))].all()) == (0, False, True)


def test_gymnasiums_wrappers_take_it_and_its_best_play_scores_the_value(book):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector_env("upper", 1000), buffer_length=10**4)
    observations, _ = envs.reset(seed=1)
    np.testing.assert_array_equal(observations, vector_env("upper", 1000).reset(seed=1)[0])
    scores = np.full(1000, np.nan)
    while np.isnan(scores).any():
        values = book.option_values(observations, "upper")
        best = book.best_actions(observations, "upper")["action"].to_pylist()
        assert [action is None for action in best] == np.isnan(values).all(axis=1).tolist()
        observations, _, terminated, _, info = envs.step(
            [envs.unwrapped.actions.index(each or "keep none") for each in best]
        )
        if terminated.any():
            scores = np.where(terminated & np.isnan(scores), info["episode"]["r"], scores)
    assert abs(scores.mean() - book.value("upper")) < 3.5 * scores.std() / 1000**0.5
    assert gymnasium.wrappers.vector.DictInfoToList(vector_env("upper", 2)).reset(seed=[1, 2])[1][1]["illegal"] == 0


def test_the_vector_environment_names_what_is_wrong(book):
    envs = vector_env("yahtzee", 3)
    before, _ = envs.reset(seed=1, options={"card": "ones=3"})
    for actions, words in [([1, 2], "shape"), ([1, 500, 1], "not 500 as in game 1"), ([1.5, 1, 1], "integer")]:
        with pytest.raises(InputError, match=words):
            envs.step(actions)
    steps = [envs.step([0, 0, 0]) for _ in range(100)]
    assert steps[-1][0].tolist() == before.tolist() and all(steps[0][4]["illegal"])
    assert [truncated[0] for *_, truncated, _ in steps] == [False] * 99 + [True]

    before[1, 13] = 7
    for observations, words in [
        (before, "row 1: the filled upper boxes"),
        (before[:, 1:], "has 22 numbers"),
        (-before, "row 0"),
    ]:
        with pytest.raises(InputError, match=words):
            book.option_values(observations)


def native_and_sync(count=3):
    return vector_env("upper", count), gymnasium.make_vec("rollbook/Yahtzee-v0", count, "sync", game="upper")


def course(envs, *resets):
    """Reset, and then fill boxes past the game's end. Return all but the dice, and which games have the same dice."""
    seen, dice = [], []
    for arguments in copy.deepcopy(resets):  # SyncVectorEnv takes the mask out of the options
        observations, info = envs.reset(**arguments)
        seen.append([observations[:, :6].tolist(), info["_action_mask"].tolist()])
    for _ in range(9):
        dice.append(observations[:, 9:])
        observations, _, terminated, truncated, info = envs.step(observations[:, :6].argmax(axis=1))
        seen.append([each.tolist() for each in (observations[:, :6], terminated, truncated, info["illegal"])])
    return seen, [[np.array_equal(one, other) for one in np.hstack(dice)] for other in np.hstack(dice)]


FIRST_ONLY = np.array([True, False, False])
RESETS = {
    "one seed": [{"seed": 7}],
    "the same seeds": [{"seed": [7, 7, 7]}],
    "a game without a seed": [{"seed": [7, None, 7]}],
    "a card, once": [{"seed": 1, "options": {"card": "ones=3"}}],
    "a card for one game": [{"seed": 1}, {"options": {"card": "ones=3", "reset_mask": FIRST_ONLY}}],
    "a seed for one game": [{"seed": [5, 7, 7]}, {"seed": 7, "options": {"reset_mask": FIRST_ONLY}}],
}


@pytest.mark.parametrize("case", RESETS)
def test_it_resets_as_gymnasiums_own_does(case):
    native, sync = native_and_sync()
    assert course(native, *RESETS[case]) == course(sync, *RESETS[case])


def test_it_must_be_reset_first_and_can_be_copied():
    for envs in native_and_sync():
        with pytest.raises(gymnasium.error.ResetNeeded):
            envs.step([0, 0, 0])
        envs.reset(seed=1)
        twin = copy.deepcopy(envs)
        stepped = envs.step([0, 1, 2])[0].tolist()
        envs.close()
        assert twin.step([0, 1, 2])[0].tolist() == stepped


def test_one_seed_stands_for_those_after_it():
    for envs in native_and_sync():
        assert envs.reset(seed=7)[0].tolist() == envs.reset(seed=[7, 8, 9])[0].tolist()


@pytest.mark.parametrize(
    "arguments",
    [{"options": {"reset_mask": np.array([1, 0, 0])}}, {"options": {"reset_mask": FIRST_ONLY[:2]}}, {"seed": [1, 2]}],
)
def test_it_refuses_the_resets_that_gymnasiums_own_does(arguments):
    native, sync = native_and_sync()
    with pytest.raises(InputError, match=r"reset_mask|seed"):
        native.reset(**arguments)
    with pytest.raises((TypeError, ValueError)):
        sync.reset(**arguments)


def test_it_answers_calls_or_names_the_mode_that_does():
    native, sync = native_and_sync()
    masks = native.reset(seed=1)[1]["action_mask"]
    np.testing.assert_array_equal(native.call("action_masks"), masks)
    assert native.get_attr("actions") == sync.get_attr("actions")
    with pytest.raises(InputError, match='vectorization_mode="sync"'):
        native.get_attr("game")
    with pytest.warns(InputWarning, match="'cards' is not used"):
        native.reset(options={"cards": "ones=3"})


@pytest.mark.parametrize(
    "keywords",
    [
        {"max_episode_steps": 1},
        {"disable_env_checker": True},
    ],
    ids=str,
)
def test_arguments_for_single_environments_give_gymnasiums_own(keywords):
    envs = gymnasium.make_vec("rollbook/Yahtzee-v0", 2, game="upper", **keywords)
    results = []
    for each in (envs, gymnasium.make_vec(envs.spec), gymnasium.make_vec(NAME, 2, "sync", game="upper", **keywords)):
        each.reset(seed=1)
        observations, _, _, truncated, _ = each.step([0, 1])
        results.append((observations.tolist(), truncated.tolist(), each.metadata["autoreset_mode"]))
    assert results[0] == results[1] == results[2]


FORKING = """
import gc, os, rollbook
gc.disable()
for _ in range(3):
    rollbook.open().value("upper")
if os.fork() == 0:
    gc.collect()
    os._exit(0)
print(os.wait()[1])
"""


@posix_only
def test_a_forked_process_may_collect_the_books_that_its_parent_dropped():
    assert subprocess.run([sys.executable, "-c", FORKING], capture_output=True, text=True, timeout=60).stdout == "0\n"
