"""Any built game as a Gymnasium environment. It needs the extra `gym`.

Importing this module registers `rollbook/Yahtzee-v0`, which takes `game=` and `data_dir=`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import Book, InputError

try:
    import gymnasium
except ImportError:
    raise ImportError("rollbook.gym needs Gymnasium. Run: pip install gymnasium") from None

__all__ = ["YahtzeeEnv"]

MOST_ILLEGAL = 100

Observation = NDArray[np.int64]
Info = dict[str, Any]


class YahtzeeEnv(gymnasium.Env[Observation, np.int64]):
    """One game for each episode. The rewards sum to its final score.

    An action is a place in `actions`, which is also its column in `Book.option_values`. It is not a play, which is
    what `GameInProgress.step` takes a number for. An illegal action changes nothing, and earns 0, and its
    `info["illegal"]` is true. After MOST_ILLEGAL of them in a row, the episode is truncated.

    An observation has a 1 for each open box; then the upper total, whether the Yahtzee is scored, and the rerolls
    left; and then how many dice show each face. In a game with bonus rolls, it ends with those that were left as
    the turn began. An adversary, if the game has one, plays its best.
    """

    def __init__(self, game: str | None = None, data_dir: str | None = None, render_mode: None = None) -> None:
        if render_mode is not None:
            raise InputError(f"the environment draws nothing, so render_mode must be None, not {render_mode!r}.")
        self._illegal_in_a_row = 0
        self._book = Book(data_dir)
        self._rules = rules = self._book.rules(game)
        self._upper_cap = max((bonus.threshold for bonus in rules.upper_bonuses), default=0)
        self.game = self._book.new_game(rules.game)
        self.actions = self._book.actions(rules.game)
        self._numbers = {action: number for number, action in enumerate(self.actions)}

        most_rerolls = rules.rerolls * (len(rules.boxes) + 1 if rules.save_rerolls else 1)
        sizes = [2] * len(rules.boxes) + [self._upper_cap + 1, 2, most_rerolls + 1] + [rules.dice + 1] * 6
        if rules.bonus_rolls:
            sizes[-7] += 1
            sizes.append(rules.bonus_rolls + 1)
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = gymnasium.spaces.MultiDiscrete(sizes)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Start a game. `options={"card": ...}` starts it from that card."""
        super().reset(seed=seed)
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
        now = self.game.position
        boxes = [box.name in now.open_boxes for box in self._rules.boxes]
        state = [min(now.upper_total, self._upper_cap), now.yahtzee_scored, now.rerolls]
        faces = [now.dice.count(face) for face in range(1, 7)]
        info = {"action_mask": self.action_masks(), "illegal": self._illegal_in_a_row > 0}
        bonus_rolls = [] if now.bonus_rolls is None else [now.bonus_rolls]
        return np.array([*boxes, *state, *faces, *bonus_rolls], np.int64), info


gymnasium.register("rollbook/Yahtzee-v0", entry_point="rollbook.gym:YahtzeeEnv")
