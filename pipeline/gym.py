"""Any built game as a Gymnasium environment. It needs the extra `gym`.

Importing this module registers `rollbook/Yahtzee-v0`, which takes `game=` and `data_dir=`. `gymnasium.make_vec` gives
it as `YahtzeeVectorEnv`, or as Gymnasium's `SyncVectorEnv` where the arguments are for single environments.
"""

import copy
import warnings
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import Book, GameRules, InputError, InputWarning
from .book.opened import OpenTables
from .game.arguments import game_name, whole_between
from .game.card import Card
from .game.card_text import starting_card
from .game.scorekeeping import game_rules
from .lookup.listing import known_rules
from .players.column_observations import observe
from .store.folder import Folder

try:
    import gymnasium
    from gymnasium.vector.utils import batch_space
except ImportError:
    raise ImportError("rollbook.gym needs Gymnasium. Run: pip install gymnasium") from None

__all__ = ["YahtzeeEnv", "YahtzeeVectorEnv"]

NAME = "rollbook/Yahtzee-v0"
MOST_ILLEGAL = 100
MOST_ENVIRONMENTS = 10**6

Observation = NDArray[np.int64]
Info = dict[str, Any]


def _observation_space(rules: GameRules) -> gymnasium.spaces.MultiDiscrete:
    if rules.columns:
        points = [max(possible) + 1 for column in rules.columns for possible in column.possible]
        rerolls = max(rules.rerolls, rules.last_turn_rerolls or 0)
        turn = [rerolls + 1, *[rules.dice + 1] * 6, len(points) + 1, 2]
        return gymnasium.spaces.MultiDiscrete([2] * len(points) + points + turn)
    most_rerolls = rules.rerolls * (len(rules.boxes) + 1 if rules.save_rerolls else 1) + bool(rules.bonus_rolls)
    state = [_upper_cap(rules) + 1, 2, most_rerolls + 1]
    bonus_rolls = [rules.bonus_rolls + 1] if rules.bonus_rolls else []
    return gymnasium.spaces.MultiDiscrete([2] * len(rules.boxes) + state + [rules.dice + 1] * 6 + bonus_rolls)


def _upper_cap(rules: GameRules) -> int:
    return max((bonus.threshold for bonus in rules.upper_bonuses), default=0)


def _check_draws_nothing(render_mode: object) -> None:
    if render_mode is not None:
        raise InputError(f"the environment draws nothing, so render_mode must be None, not {render_mode!r}.")


def _warn_of_unknown_options(options: Info, *known: str) -> None:
    for name in options.keys() - known:
        warnings.warn(
            f"the option {name!r} is not used; reset takes {' and '.join(known)}.", InputWarning, stacklevel=3
        )


class YahtzeeEnv(gymnasium.Env[Observation, np.int64]):
    """One game for each episode. The rewards sum to its final score.

    An action is a place in `actions`, which is also its column in `Book.option_values`. It is not a play, which is
    what `GameInProgress.step` takes a number for. An illegal action changes nothing, and earns 0, and its
    `info["illegal"]` is true. After MOST_ILLEGAL of them in a row, the episode is truncated.

    An observation has a 1 for each open box; then the upper total, whether the Yahtzee is scored, and the rerolls
    left; and then how many dice show each face. In a game with bonus rolls, it ends with those that were left as
    the turn began. An adversary, if the game has one, plays its best.

    In a game with columns, it has a 1 for each open box; the points in each box; the rerolls left; how many dice show
    each face; the place of the announced box, from 1, or else 0; and whether the last throw was of all the dice.
    """

    def __init__(self, game: str | None = None, data_dir: str | None = None, render_mode: None = None) -> None:
        _check_draws_nothing(render_mode)
        self._illegal_in_a_row = 0
        self._book = Book(data_dir)
        self._rules = rules = self._book.rules(game)
        self._boxes = self._book.box_names(rules.game)
        self._upper_cap = _upper_cap(rules)
        self.game = self._book.new_game(rules.game)
        self.actions = self._book.actions(rules.game)
        self._numbers = {action: number for number, action in enumerate(self.actions)}

        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = _observation_space(rules)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Start a game. `options={"card": ...}` starts it from that card."""
        super().reset(seed=seed)
        _warn_of_unknown_options(options or {}, "card")
        dice_seed, card = int(self.np_random.integers(2**60)), (options or {}).get("card")
        self.game = self._book.new_game(self._rules.game, dice_seed, card=card)
        self._illegal_in_a_row = 0
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        if not 0 <= action < len(self.actions):
            raise InputError(f"an action is a place in `actions`, from 0 to {len(self.actions) - 1}, not {action}.")
        is_legal = self.actions[action] in self.game.legal_actions
        reward = self.game.step(self.actions[action]) if is_legal else 0
        self._illegal_in_a_row = 0 if is_legal else self._illegal_in_a_row + 1
        observation, info = self._observe()
        return observation, float(reward), self.game.over, self._illegal_in_a_row >= MOST_ILLEGAL, info

    def action_masks(self) -> NDArray[np.int8]:
        """Return a 1 for each legal action. Every `info` has the same as `action_mask`."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self._numbers[action] for action in self.game.legal_actions]] = 1
        return mask

    def close(self) -> None:
        self._book.close()

    def _observe(self) -> tuple[Observation, Info]:
        while self._rules.adversary and self.game.position.rerolls and not self.game.over:
            self.game.step(self.game.best_action)
        info = {"action_mask": self.action_masks(), "illegal": self._illegal_in_a_row > 0}
        if self._rules.columns:
            return observe(self._boxes, self.game), info
        now = self.game.position
        boxes = [box in now.open_boxes for box in self._boxes]
        state = [min(now.upper_total, self._upper_cap), now.yahtzee_scored, now.rerolls]
        faces = [now.dice.count(face) for face in range(1, 7)]
        bonus_rolls = [] if now.bonus_rolls is None else [now.bonus_rolls]
        return np.array([*boxes, *state, *faces, *bonus_rolls], np.int64), info


class YahtzeeVectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many games of `YahtzeeEnv` at once, as arrays with a row for each.

    It answers as a `SyncVectorEnv` of them would, but a seed throws other dice. A game that has ended starts anew, on
    the empty card, in the next step, which ignores its action and gives it a reward of 0.
    """

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self, num_envs: int = 1, game: str | None = None, data_dir: str | None = None, render_mode: None = None
    ) -> None:
        _check_draws_nothing(render_mode)
        from .players.many_games import ManyGames, OwnDice  # numba, which a single environment need not load

        self._opened = OpenTables(Folder(data_dir))
        loaded = self._opened.loaded(game)
        self._rulebook, self._rules = loaded.tables.rules, game_rules(loaded.tables.rules)
        self._dice = OwnDice(whole_between("num_envs", num_envs, 1, MOST_ENVIRONMENTS))
        self._games = ManyGames(loaded, num_envs, self._dice)
        self._rows = np.arange(num_envs)
        self._illegal_in_a_row = np.zeros(num_envs, np.int64)
        self._has_ended = np.zeros(num_envs, bool)
        self._has_been_reset = np.zeros(num_envs, bool)

        self.num_envs, self.actions = num_envs, list(loaded.action_names)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.single_observation_space = _observation_space(self._rules)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def __deepcopy__(self, copies: dict[int, Any]) -> "YahtzeeVectorEnv":
        """The copy goes on with the same dice. It opens the tables for itself, so either may be closed first."""
        loaded = self._games.loaded
        twins_loaded = copy.deepcopy(self._opened, copies).loaded(loaded.game.name)
        copies[id(loaded)] = twins_loaded
        copies[id(loaded.model)] = twins_loaded.model
        copies[id(self._rulebook)] = self._rulebook
        twin = copy.copy(self)
        vars(twin).update(copy.deepcopy(vars(self), copies))
        return twin

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Start every game, or those where `options["reset_mask"]` is true. They start from `options["card"]`.

        `seed` has a seed or None for each game. One number stands for itself and the numbers after it.
        """
        given = options or {}
        _warn_of_unknown_options(given, "card", "reset_mask")
        is_reset, seeds = self._read_mask(given.get("reset_mask")), self._read_seeds(seed)
        card = starting_card(self._rulebook, given.get("card"))

        super().reset(seed=seed if type(seed) is int else None)
        for row in self._rows[is_reset].tolist():
            if (own_seed := seeds[row]) is not None:
                self._dice.seed(row, own_seed)
        self._restart(self._rows[is_reset], card)
        self._has_been_reset |= is_reset
        observations, info = self._observe()
        return observations, info | {"_action_mask": is_reset, "_illegal": is_reset.copy()}

    def _read_mask(self, given: Any) -> NDArray[np.bool_]:
        mask = np.ones(self.num_envs, bool) if given is None else np.array(given)
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise InputError(f"reset_mask must have True or False for each of the {self.num_envs} games: {given!r}.")
        return mask

    def _read_seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = range(int(seed), int(seed) + self.num_envs) if isinstance(seed, Integral) else np.ravel(seed).tolist()
        are_seeds = all(each is None or (isinstance(each, Integral) and int(each) >= 0) for each in seeds)
        if len(seeds) != self.num_envs or not are_seeds:
            raise InputError(f"seed must be a whole number from 0, or a list of {self.num_envs} with those or None.")
        return seeds

    def step(self, actions: NDArray[np.int64]) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if not self._has_been_reset.all():
            raise gymnasium.error.ResetNeeded("Cannot call env.step() before calling env.reset()")
        games = self._games
        playing, chosen = self._rows[~self._has_ended], games.observer.read_actions(actions, self.num_envs)
        if len(strays := playing[(chosen[playing] < 0) | (chosen[playing] >= len(self.actions))]):
            known = f"an action is a place in `actions`, from 0 to {len(self.actions) - 1}"
            raise InputError(f"{known}, not {chosen[strays[0]]} as in game {strays[0]}.")

        self._restart(self._rows[self._has_ended], Card(self._rulebook.game))
        before = games.scores
        was_legal = games.step(playing, chosen[playing])
        self._illegal_in_a_row[playing] = np.where(was_legal, 0, self._illegal_in_a_row[playing] + 1)
        terminated, truncated = games.over, self._illegal_in_a_row >= MOST_ILLEGAL
        self._has_ended = terminated | truncated
        observations, info = self._observe()
        return observations, (games.scores - before).astype(np.float64), terminated, truncated, info

    def action_masks(self) -> NDArray[np.int8]:
        """Return a 1 for each game's legal actions. Every `info` has the same as `action_mask`."""
        return self._games.observe(self._rows)[1]

    def call(self, name: str, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
        """Return for each game what a method or attribute of its own environment would give."""
        if name == "action_masks":
            return tuple(self.action_masks(*arguments, **keywords))
        shared = {
            "actions": self.actions,
            "action_space": self.single_action_space,
            "observation_space": self.single_observation_space,
            "metadata": YahtzeeEnv.metadata,
            "render_mode": None,
        }
        if name not in shared:
            raise _needs_single_environments(name)
        return (shared[name],) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        raise _needs_single_environments(f"setting {name}")

    @property
    def envs(self) -> Any:
        raise AttributeError(str(_needs_single_environments("envs")))

    def close_extras(self, **options: Any) -> None:
        self._opened.close()

    def _restart(self, rows: NDArray[np.int64], card: Card) -> None:
        self._games.start(rows, card)
        self._illegal_in_a_row[rows], self._has_ended[rows] = 0, False

    def _observe(self) -> tuple[Observation, Info]:
        games = self._games
        while self._rules.adversary and len(rows := self._rows[(games.rerolls > 0) & ~games.over]):
            games.step(rows, games.best_keeps(rows))
        observations, masks = games.observe(self._rows)
        info: Info = {"action_mask": masks, "illegal": self._illegal_in_a_row > 0}
        return observations, info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}  # every game has each key


def _needs_single_environments(what: str) -> InputError:
    return InputError(f'{what} needs an environment for each game. Give make_vec vectorization_mode="sync".')


def _make_vector_env(num_envs: int, **keywords: Any) -> Any:
    """A limit on steps and the like are for single environments, and so is a game with columns."""
    rules = known_rules(Folder(keywords.get("data_dir")), game_name(keywords.get("game")))
    if keywords.keys() <= {"game", "data_dir", "render_mode"} and not rules.columns:
        return YahtzeeVectorEnv(num_envs, **keywords)
    return gymnasium.make_vec(NAME, num_envs, "sync", **keywords)


gymnasium.register(NAME, "rollbook.gym:YahtzeeEnv", vector_entry_point="rollbook.gym:_make_vector_env")
