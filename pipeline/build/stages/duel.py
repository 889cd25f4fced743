"""Stage `duel`: the game for two, from the last half-turn to the first, a tile at a time.

A tile reads only stored tiles of the next half-turn. So memory holds one tile and what it reads, and a build that
resumes gives the same bytes.
"""

from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...solver import duel
from ...solver.duel import ILLEGAL, Layer
from ...solver.kernel.arrays import Chances, Ints, Pairs, padded
from ...solver.workers import Advance, spans
from ...store.parquet import Columns, PartWriter, lists
from ...store.parts import DUEL
from ...store.parts.duel import BAND
from ..job import Job
from ..report import Countdown

CHANCES_PER_GROUP = 250_000  # a lookup decodes one row group of each tile that it reads


class Tile(NamedTuple):
    number: int  # from 1, in the order of solving
    half_turn: int  # how many boxes the two have filled
    movers: Layer
    waiters: Layer
    mover_band: int
    waiter_band: int

    @property
    def size(self) -> int:
        return int(duel.undecided(self.movers, self.waiters).counts.sum())


def build(job: Job, writer: PartWriter) -> None:
    _Tiling(job, writer).solve()


class _Tiling:
    def __init__(self, job: Job, writer: PartWriter) -> None:
        self._job, self._writer = job, writer
        self._layers = duel.layers_of(job.model, [np.arange(turn.size) for turn in job.model.turns])
        self._last_half_turn = 2 * len(job.model.game.boxes)
        self._tiles = {(tile.half_turn, tile.mover_band, tile.waiter_band): tile for tile in self._cut()}

    def solve(self) -> None:
        job, name = self._job, self._job.manifest.name
        self._writer.files += job.solved(DUEL)
        on_disk = {file.turn for file in self._writer.files}
        unsolved = [tile for tile in self._tiles.values() if tile.number not in on_disk]
        if on_disk:
            job.report.say(f"Resuming {name}: {len(unsolved)} of {len(self._tiles)} tiles are left to solve.")
        work = sum(tile.size for tile in unsolved)
        countdown = Countdown(work)
        with job.stage("duel", work) as advance:
            for tile in unsolved:
                waiters_chances = duel.for_the_other(self._movers_chances(tile, advance))
                self._writer.write("duels", _groups(tile, waiters_chances), tile.number)
                job.checkpoint(self._writer)
                if job.cost.long:
                    job.report.say(f"{name}: tile {tile.number} of {len(self._tiles)}; {countdown.after(tile.size)}.")

    def _cut(self) -> Iterator[Tile]:
        numbers = count(1)
        for half_turn in reversed(range(self._last_half_turn + 1)):
            movers, waiters = _bands(self._layers[half_turn // 2]), _bands(self._layers[(half_turn + 1) // 2])
            for row, column in product(range(len(movers)), range(len(waiters))):
                yield Tile(next(numbers), half_turn, movers[row], waiters[column], row, column)

    def _movers_chances(self, tile: Tile, advance: Advance) -> Chances:
        deficits = duel.undecided(tile.movers, tile.waiters)
        if tile.half_turn == self._last_half_turn:
            return duel.drawn(deficits)
        moves = tile.movers.moves
        reached = np.unique(moves[moves != ILLEGAL])
        pairs = Pairs(tile.movers.card_ids, np.searchsorted(reached, moves), len(tile.waiters.keys), len(reached))
        then = self._read_next(tile, reached)
        return duel.solve_pairs(self._job.model, pairs, deficits, then, self._job.workers, advance)

    def _read_next(self, tile: Tile, reached: Ints) -> Chances:
        """Read the pairs in which a tile's waiters move, and its movers wait in the slots that they have `reached`."""
        files = {file.turn: file for file in self._writer.files}
        wanted = self._layers[tile.half_turn // 2 + 1].keys[reached]
        pieces = []
        for band in np.unique(reached // BAND).tolist():
            source = self._tiles[tile.half_turn + 1, tile.waiter_band, band]
            with pq.ParquetFile(self._job.editor.folder.path(self._job.manifest.name, files[source.number])) as file:
                rows = file.read()
            pieces.append(rows.filter(np.isin(rows["waiter_key"], wanted)))
        rows = pa.concat_tables(pieces).sort_by([("mover_key", "ascending"), ("waiter_key", "ascending")])
        stored = rows["chances"].combine_chunks()
        chances = padded(len(stored.values))
        chances[:] = stored.values.to_numpy()
        return Chances(np.array(rows["certain"], np.int64), np.array(stored.offsets, np.int64), chances)


def _bands(layer: Layer) -> list[Layer]:
    return [layer.part(slice(first, first + BAND)) for first in range(0, len(layer.keys), BAND)]


def _groups(tile: Tile, chances: Chances) -> Iterator[Columns]:
    mover_keys = np.repeat(tile.movers.keys, len(tile.waiters.keys))
    waiter_keys = np.tile(tile.waiters.keys, len(tile.movers.keys))
    for first, last in spans(chances.start, CHANCES_PER_GROUP):
        yield {
            "mover_key": mover_keys[first:last],
            "waiter_key": waiter_keys[first:last],
            "certain": chances.certain[first:last],
            "chances": lists(chances.start[first : last + 1], chances.chances),
        }
