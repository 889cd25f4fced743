"""Seeded games, played with a network's best play. Each game has dice of its own, so threads change nothing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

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
    """Some games, as `Games` records them, but with the game first. Turns are counted by their open boxes, less one."""

    gained: Ints  # [game]: its points
    errors: Floats  # [game, turn]
    luck: Floats  # [game, turn, throw]: over many games it comes to 0
    rolls: Ints
    keeps: Ints
    written: Ints

    @property
    def without_luck(self) -> Floats:
        """Each game's points, less those that the dice gave."""
        points: Floats = self.gained - self.luck.sum(axis=(1, 2))
        return points


class Team:
    """A game in each lane, and the memory to play them in."""

    def __init__(self, model: ColumnModel, network: Network, shuffles: bool = False) -> None:
        """With `shuffles`, columns that have the same rules change places between turns, as learning needs."""
        none_alike = model.board.readings._replace(alike=np.arange(len(model.game.columns)))
        self._board = model.board if shuffles else model.board._replace(readings=none_alike)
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
        by_turn: list[Any] = [games.error, games.luck, games.rolls, games.keeps, games.written]
        return Results(games.gained.copy(), *(each.swapaxes(0, 1).copy() for each in by_turn))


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
