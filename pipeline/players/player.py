"""What every kind of player can do, and what more a strategy can."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from ..game.rulebook import Rulebook
from ..in_memory.loaded import LoadedGame
from ..rules.game import Game
from ..solver.kernel.arrays import Codes, Floats
from ..solver.model import Model, enumerate_model
from ..solver.solve import solve_in_memory
from ..solver.workers import spans
from .many_games import Chooser, ManyGames

SLOTS_AT_ONCE = 20_000


class Player(ABC):
    """One way of choosing plays, ready for one game."""

    games_at_once = 100_000

    def __init__(self, name: str, loaded: LoadedGame) -> None:
        self.name, self.loaded = name, loaded
        self.warnings: list[str] = []

    @abstractmethod
    def chooser(self, games: ManyGames, played: int, opponents: ManyGames | None) -> Chooser:
        """Return how the player plays the turn that some games are about to start."""


class Solved(NamedTuple):
    """A game's states, with the values of perfect play."""

    model: Model
    values: Callable[[int], Floats]  # of the turn after so many were played


class Strategy(Player):
    """A player who looks only at their own position, and so can be scored exactly."""

    @property
    def solved(self) -> Solved:
        """The states that the player tells apart."""
        return Solved(self.loaded.model, self.loaded.values)

    @abstractmethod
    def actions(self, played: int, first: int, last: int, visits: Floats) -> Codes:
        """Return a row for each slot of some cards of `solved`. `visits` is 0 for states that need no answer."""

    def chooser(self, games: ManyGames, played: int, opponents: ManyGames | None) -> Chooser:
        model = self.solved.model
        offset, first_state = model.turns[played].offset, model.first_state[played]
        card_ids = games.card_id | games.scored if model.game.remembers_yahtzee else games.card_id
        card, slot = model.places_of(played, card_ids, games.total)
        by_game = model.no_codes(len(card))
        for first, last in spans(offset, SLOTS_AT_ONCE):
            if len(rows := np.flatnonzero((first <= card) & (card < last))):
                by_slot = self.actions(played, first, last, np.ones(first_state[last] - first_state[first]))
                by_game[rows] = by_slot[offset[card[rows]] - offset[first] + slot[rows]]
        return games.following(by_game)


@dataclass(frozen=True)
class _Watchful(Game):
    """A game whose cards remember a scored Yahtzee, though its rules may not care."""

    @property
    def remembers_yahtzee(self) -> bool:
        return self.yahtzee_box is not None


def as_players_see_it(game: Game, slot_for_every_state: bool) -> Solved:
    """Solve a game again, for a player who may act on a scored Yahtzee or an upper total that no longer matters."""
    watchful = _Watchful(**{field.name: getattr(game, field.name) for field in fields(game)})
    model = enumerate_model(Rulebook(watchful), slot_for_every_state)
    return Solved(model, solve_in_memory(model).__getitem__)
