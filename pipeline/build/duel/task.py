"""Solving one tile: read the tiles that it leads to, solve its pairs, and write its file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...errors import TablesError
from ...solver import duel
from ...solver.kernel.arrays import Chances, Dice, Outcomes, Pairs
from ...solver.kernel.duel import duel_pairs
from ...solver.scratch import new_scratch
from ...solver.workers import spans
from ...store.editor import Editor
from ...store.folder import Folder
from ...store.manifest import File
from ...store.parquet import Columns, PartWriter, lists
from ...store.parts import DUEL
from .tiling import Tile

PRECISION = np.float32  # tiles are stored as float32 anyway, and a vector holds twice as many
CHANCES_PER_GROUP = 250_000  # a lookup decodes one row group of each tile that it reads


@dataclass(frozen=True)
class TileTask:
    """All that a thread or another machine must be told. It is small, however large the game."""

    folder: Folder
    game: str
    dice: Dice
    outcomes: Outcomes
    tile: Tile
    sources: list[File]
    permit: Path  # a file that is there for as long as the build that asks for the tile goes on

    def run(self) -> File:
        self._check_permit()
        writer = PartWriter(Editor(self.folder), self.game, DUEL)
        writer.write("duels", self._groups(), self.tile.number)
        return writer.files[0]

    def _groups(self) -> Iterator[Columns]:
        """Yield the tile's rows, a group at a time.

        They hold the opponent's chances. That player has just moved, so those are what an earlier tile needs.
        """
        movers, opponents = self.tile.movers, self.tile.opponents
        mover_keys = np.repeat(movers.keys, len(opponents.keys))
        opponent_keys = np.tile(opponents.keys, len(movers.keys))
        first = 0
        for movers_chances in self.solve():
            stored = duel.for_the_other(movers_chances)
            last = first + len(stored.certain)
            yield {
                "mover_key": mover_keys[first:last],
                "waiter_key": opponent_keys[first:last],
                "certain": stored.certain,
                "chances": lists(stored.start, stored.chances),
            }
            first = last

    def solve(self) -> Iterator[Chances]:
        """Yield the mover's chances, for a group of pairs at a time."""
        tile, dice, outcomes = self.tile, self.dice, self.outcomes
        needs = duel.undecided(tile.movers, tile.opponents)
        if not tile.sources:
            yield duel.drawn(needs, PRECISION)
            return
        moves = np.searchsorted(tile.reached, tile.movers.moves)
        pairs = Pairs(tile.movers.card_ids, moves, len(tile.opponents.keys), len(tile.reached))
        then, now = self._read_sources(), duel.unsolved(needs, PRECISION)
        scratch = new_scratch(dice, outcomes, PRECISION)
        for first, last in spans(now.start, CHANCES_PER_GROUP):
            self._check_permit()
            duel_pairs(dice, outcomes, pairs, then, now, scratch, first, last)
            yield now.part(first, last)

    def _read_sources(self) -> Chances:
        """Read the pairs in which the tile's opponents move, against the slots that its movers have reached."""
        next_movers, next_opponents = self.tile.opponents, self.tile.successors
        then = duel.unsolved(duel.undecided(next_movers, next_opponents), PRECISION)
        for group in self._source_groups():
            rows = group.filter(np.isin(group["waiter_key"], next_opponents.keys))
            mover = np.searchsorted(next_movers.keys, rows["mover_key"])
            pairs = mover * len(next_opponents.keys) + np.searchsorted(next_opponents.keys, rows["waiter_key"])
            then.certain[pairs] = rows["certain"]

            stored = rows["chances"].combine_chunks()
            starts = stored.offsets.to_numpy()
            shifts = np.repeat(then.start[pairs] - starts[:-1], np.diff(starts))
            then.chances[np.arange(starts[0], starts[-1]) + shifts] = stored.flatten()
        return then

    def _source_groups(self) -> Iterator[pa.Table]:
        for source in self.sources:
            with pq.ParquetFile(self.folder.path(self.game, source)) as file:
                for group in range(file.num_row_groups):
                    self._check_permit()
                    yield file.read_row_group(group, use_threads=False)

    def _check_permit(self) -> None:
        """This is how a task stops once its build has, on a thread or on a cluster."""
        if not self.permit.exists():
            raise TablesError(f"a worker cannot see the build that is running in {self.folder.root}.")


def load_kernel(dice: Dice, outcomes: Outcomes) -> None:
    """Compile the kernel, or read it from the cache, by running it on no pairs."""
    nothing = np.zeros(0, np.int64)
    pairs = Pairs(nothing, nothing.reshape(0, 0), opponents=1, successors=1)
    chances = duel.unsolved(duel.Needs(nothing, nothing), PRECISION)
    scratch = new_scratch(dice, outcomes, PRECISION)
    duel_pairs(dice, outcomes, pairs, chances, chances, scratch, 0, 0)
