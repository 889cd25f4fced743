"""Many games at once, as arrays."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.card import Card
from ..game.encoding import KEEP_ALL
from ..in_memory.loaded import LoadedGame
from ..rules.card_bits import ONE_TURN
from ..solver.kernel.arrays import Codes, Ints, Positions
from ..solver.kernel.observe import ILLEGAL, KEEPS_DICE
from .observations import Masks, Observer

Dice = Callable[[Ints, int], Ints]  # throws so many dice in each of some games: [die, game], with faces from 0
Chooser = Callable[[Ints], Ints]  # from some rows to the action that is taken in each


class Decisions(NamedTuple):
    rows: Ints
    positions: Positions
    actions: Ints


def _digest(seed: object) -> bytes:
    return hashlib.sha256(str(seed).encode()).digest()


def seeded(seed: object) -> np.random.Generator:
    return np.random.default_rng(list(_digest(seed)))


def shared_dice(seed: object) -> Dice:
    """Return dice that all the games draw from in turn."""
    random = seeded(seed)
    return lambda rows, count: random.integers(6, size=(count, len(rows)))


class OwnDice:
    """A stream of dice for each game, which depends on that game's seed alone. The generator is SplitMix64."""

    def __init__(self, count: int) -> None:
        self._states = np.random.default_rng().integers(2**64, size=count, dtype=np.uint64)

    def seed(self, row: int, seed: int) -> None:
        self._states[row] = int.from_bytes(_digest(seed)[:8], "little")

    def __call__(self, rows: Ints, count: int) -> Ints:
        self._states[rows] += np.uint64(0x9E3779B97F4A7C15)
        draws = self._states[rows]
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            draws = (draws ^ (draws >> np.uint64(shift))) * np.uint64(factor)
        return np.array(np.unravel_index((draws % np.uint64(6**count)).astype(np.int64), (6,) * count))


class ManyGames:
    """Each array has a row for each game. A game that is over has no dice, and its `roll` means nothing."""

    def __init__(self, loaded: LoadedGame, count: int, dice: Dice, first_card: Card | None = None) -> None:
        self.loaded, self.model, self._dice = loaded, loaded.model, dice
        self.observer = Observer(loaded.model)
        self.card_id, self.total, self.scored, self.points, self.roll, self.rerolls = np.zeros((6, count), np.int64)

        game, outcomes = loaded.game, loaded.model.scoring.outcomes
        self._steps = np.array([outcome.step for outcome in outcomes])
        self._scores_yahtzee = np.array([each.box == game.yahtzee_box and each.points > 0 for each in outcomes])
        self._bonus_by_total = np.array([game.upper_bonus(total) for total in range(game.cap + 1)])
        self.first_card = first_card or Card(game)
        self.start(np.arange(count), self.first_card)

    @property
    def played(self) -> Ints:
        return self.card_id // ONE_TURN

    @property
    def over(self) -> NDArray[np.bool_]:
        return np.asarray(self.played == len(self.model.game.boxes))

    @property
    def scores(self) -> Ints:
        """The points so far. The upper bonus comes at the end of the game."""
        return self.points + np.where(self.over, self._bonus_by_total[self.total], 0)

    def positions(self, rows: Ints) -> Positions:
        return Positions(self.card_id[rows], self.total[rows], self.roll[rows], self.rerolls[rows])

    def start(self, rows: Ints, card: Card) -> None:
        state = card.state
        self.card_id[rows], self.total[rows] = state.card_id, card.game.capped(state.upper_total)
        self.scored[rows], self.points[rows], self.rerolls[rows] = state.yahtzee_scored, card.points, state.rerolls
        self._throw(rows, np.full(len(rows), self.model.lattice.keep_none))

    def observe(self, rows: Ints) -> tuple[Ints, Masks]:
        observations, masks = self.observer.observe(self.positions(rows), self.scored[rows])
        over = self.over[rows]
        observations[over, self.observer.faces], masks[over] = 0, 0
        return observations, masks

    def step(self, rows: Ints, actions: Ints) -> NDArray[np.bool_]:
        """Take an action in each of some games, and say which were legal. An illegal one changes nothing."""
        outcomes = self.observer.outcomes(self.positions(rows), actions)
        is_legal: NDArray[np.bool_] = (outcomes != ILLEGAL) & ~self.over[rows]
        keeps, scores = is_legal & (outcomes == KEEPS_DICE), is_legal & (outcomes != KEEPS_DICE)
        self.rerolls[rows[keeps]] -= 1
        self._score(rows[scores], outcomes[scores])
        self._throw(rows[is_legal], self.model.keeps_of(actions[is_legal]))
        return is_legal

    def play_turn(self, played: int, choose: Chooser) -> list[Decisions]:
        """Play the turn that every game is about to start."""
        decisions = []
        while len(rows := np.flatnonzero(self.played == played)):
            actions = choose(rows)
            decisions.append(Decisions(rows, self.positions(rows), actions))
            self.rerolls[rows[actions == KEEP_ALL]] -= 1
            was_legal = self.step(rows[actions != KEEP_ALL], actions[actions != KEEP_ALL])
            assert was_legal.all(), "a player checks its own actions"
        return decisions

    def following(self, by_game: Codes) -> Chooser:
        """Return the chooser that plays a turn by a row of stored codes for each game."""
        model = self.model

        def choose(rows: Ints) -> Ints:
            rolls = self.roll[rows]
            codes = by_game[rows, self.rerolls[rows] * len(model.lattice.rolls) + rolls].astype(np.int64)
            return model.actions_of(rolls, codes)

        return choose

    def best_keeps(self, rows: Ints) -> Ints:
        """Return what a perfect adversary does."""
        return self.loaded.judge(self.positions(rows)).best

    def _score(self, rows: Ints, outcomes: Ints) -> None:
        model = self.model
        self.card_id[rows] += self._steps[outcomes]
        self.total[rows] = np.minimum(self.total[rows] + np.maximum(model.outcomes.upper[outcomes], 0), model.game.cap)
        self.scored[rows] |= self._scores_yahtzee[outcomes]
        self.points[rows] += model.outcomes.gain[outcomes]
        self.rerolls[rows] = model.rerolls_on(self.card_id[rows]) + self.rerolls[rows] * model.game.save_rerolls

    def _throw(self, rows: Ints, held: Ints) -> None:
        """Throw one die after another, until each keep is a whole roll."""
        lattice = self.model.lattice
        for faces in self._dice(rows, lattice.dice):
            held = np.where(held < len(lattice.rolls), held, lattice.larger[held, faces])
        self.roll[rows] = held
