"""Seeded games, played with a network's best play. Each game has dice of its own, so threads change nothing."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..solver.kernel.arrays import Floats, Ints, vectors
from ..solver.kernel.play import seeded_dice
from ..solver.workers import Workers
from .kernel.games import play_games
from .kernel.network import Network
from .model import ColumnModel

TEAM = vectors(1, np.float32).size  # games that are played side by side
TEAMS_PER_TASK = 8


class Results(NamedTuple):
    gained: Ints  # [game]: its points
    luck: Floats  # [game]: how many of those the dice gave. Over many games that comes to 0.
    errors: Floats  # [game, open boxes - 1]: each turn's worth less the network's value of its card


class Team:
    """A game in each lane, and the memory to play them in."""

    def __init__(self, model: ColumnModel, network: Network) -> None:
        self._board = model.board
        self._network = network
        self._turns = model.new_turns(np.float32)
        self.games = model.new_games(TEAM, network)

    def play(self, card: Ints, seed: object, first: int, begins_at: Ints | int) -> Results:
        """Play a seed's games from a number on. `begins_at` is as in `Games`."""
        games = self.games
        self._turns.cards[:] = card
        games.random[:] = seeded_dice(np.arange(first, first + TEAM), seed)
        games.begins_at[:] = begins_at
        for record in (games.gained, games.luck, games.error):
            record[:] = 0
        play_games(self._board, self._network, self._turns, games)
        return Results(games.gained.copy(), games.luck.copy(), games.error.T.copy())


def play_many(
    model: ColumnModel, network: Network, card: Ints, count: int, seed: object, threads: int | None
) -> Iterator[Results]:
    """Yield the results of so many games from a card, some at a time."""

    def play(team: Team, first: int, last: int) -> Results:
        played = [team.play(card, seed, start, len(model.game.boxes)) for start in range(first, last, TEAM)]
        return Results(*(np.concatenate(each)[: last - first] for each in zip(*played, strict=True)))

    at_once = TEAM * TEAMS_PER_TASK
    with Workers(lambda: Team(model, network), threads) as workers:
        spans = ((first, min(first + at_once, count)) for first in range(0, count, at_once))
        yield from (results for _, results in workers.map(play, spans))
