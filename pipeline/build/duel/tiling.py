"""Each half-turn's pairs, cut into tiles: a band of movers by a band of opponents."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...solver import duel
from ...solver.duel import ILLEGAL, Layer
from ...solver.kernel.arrays import Ints
from ...solver.model import Model
from ...store.parts.duel import band_edges


class Tile(NamedTuple):
    number: int  # from 1, in the order of solving
    movers: Layer
    opponents: Layer
    reached: Ints  # the places in their next layer that the movers can go to; none if they have finished
    successors: Layer  # those slots
    sources: list[int]  # the numbers of the tiles in which the opponents move, against the successors

    @property
    def key_ranges(self) -> tuple[int, int, int, int]:
        """The first mover and the last, and the same of the opponents."""
        return self.movers.keys[0], self.movers.keys[-1], self.opponents.keys[0], self.opponents.keys[-1]


class Tiling:
    """A half-turn is known by how many boxes the two have filled."""

    def __init__(self, model: Model) -> None:
        self._layers = duel.layers_of(model, [np.arange(turn.size) for turn in model.turns])
        self._edges = [band_edges(turn.size) for turn in model.turns]
        self.half_turns = list(reversed(range(2 * len(model.game.boxes) + 1)))  # in the order of solving

        counts = [self._bands(half_turn // 2) * self._bands((half_turn + 1) // 2) for half_turn in self.half_turns]
        self._first_number = dict(zip(self.half_turns, accumulate(counts, initial=1), strict=False))
        self.count = sum(counts)

    def every_tile(self) -> Iterator[Tile]:
        for half_turn in self.half_turns:
            yield from self.tiles(half_turn)

    def tiles(self, half_turn: int) -> Iterator[Tile]:
        movers_played, opponents_played = half_turn // 2, (half_turn + 1) // 2
        later = min(movers_played + 1, len(self._layers) - 1)  # finished movers reach no slot of any layer
        for mover_band in range(self._bands(movers_played)):
            movers = self._band(movers_played, mover_band)
            reached = np.unique(movers.moves[movers.moves != ILLEGAL])
            successors = self._layers[later].part(reached)
            reached_bands = np.unique(np.searchsorted(self._edges[later], reached, side="right") - 1).tolist()
            for opponent_band in range(self._bands(opponents_played)):
                yield Tile(
                    number=self._number(half_turn, mover_band, opponent_band),
                    movers=movers,
                    opponents=self._band(opponents_played, opponent_band),
                    reached=reached,
                    successors=successors,
                    sources=[self._number(half_turn + 1, opponent_band, band) for band in reached_bands],
                )

    def _number(self, half_turn: int, mover_band: int, opponent_band: int) -> int:
        return self._first_number[half_turn] + mover_band * self._bands((half_turn + 1) // 2) + opponent_band

    def _bands(self, played: int) -> int:
        return len(self._edges[played]) - 1

    def _band(self, played: int, band: int) -> Layer:
        return self._layers[played].part(slice(*self._edges[played][band : band + 2]))


def chances_in(tile: Tile) -> int:
    return int(duel.undecided(tile.movers, tile.opponents).counts.sum())
