"""A built game's stored values, ready for the kernel."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ..build.model import enumerate_model
from ..build.workers import Workers
from ..kernel.arrays import LANES, Floats, Ints, padded
from ..kernel.positions import Queue, Verdicts, judge_positions
from ..lookup.actions import Action, action_text
from ..store.encoding import ONE_TURN
from ..store.manifest import VALUES
from ..store.parquet import read_values
from ..store.reader import Reader

MOST_HELD = 50_000_000  # values; a larger game's are read again, a turn at a time
POSITIONS_PER_TASK = 20_000


class Positions(NamedTuple):
    """Positions that are known to be possible, as numbers."""

    card: Ints
    total: Ints  # capped at the threshold
    roll: Ints
    rerolls: Ints


class Solver:
    def __init__(self, reader: Reader, game: str) -> None:
        self._reader, self.game = reader, reader.game(game)
        self.model = enumerate_model(self.game)
        self.held_in_memory = sum(turn.size for turn in self.model.turns) <= MOST_HELD
        self._values: dict[int, Floats] = {}

    @staticmethod
    def of(reader: Reader, game: str) -> "Solver":
        reader.require(game, VALUES)
        return reader.remembered(Solver, game)

    @cached_property
    def actions(self) -> dict[Action, int]:
        """Every box and keep, with the number that the kernel knows it by."""
        boxes = range(len(self.game.boxes))
        return {action: number for number, action in enumerate([*boxes, *self.model.lattice.keeps])}

    @cached_property
    def names(self) -> list[str]:
        """The actions as text, by that number."""
        return [action_text(self.game, action) for action in self.actions]

    def values(self, played: int) -> Floats:
        if played in self._values:
            return self._values[played]
        values = padded(self.model.turns[played].size)
        read_values(self._reader.folder, self._reader.require(self.game.name, VALUES), played + 1, values)
        if self.held_in_memory:
            self._values[played] = values
        return values

    def run_turn(
        self, kernel: Callable[..., None], arguments: tuple[Any, ...], workers: Workers,
        played: int, rows: Ints, cards: Ints, totals: Ints, rerolls: Ints,
    ) -> None:  # fmt: skip
        """Run a kernel that takes a queue, and then `arguments`, on some positions of one turn."""
        model, turn = self.model, self.model.turns[played]
        card = np.searchsorted(turn.cards, cards)
        slot = model.uppers.slot[turn.upper_set[card], totals]
        order = np.argsort(turn.offset[card] + slot)
        card, slot, rerolls = card[order], slot[order], rerolls[order]
        vectors = np.flatnonzero(np.diff(turn.offset[card] + slot - slot % LANES, prepend=-1))
        most = np.repeat(np.maximum.reduceat(rerolls, vectors), np.diff(vectors, append=len(rows)))
        queue = Queue(rows[order], card, slot, rerolls, most)
        task = partial(kernel, *model.widget(played), self.values(played + 1), model.menu, queue, *arguments)
        for _ in workers.map(task, workers.share(np.arange(len(rows) + 1), POSITIONS_PER_TASK)):
            pass

    def judge(self, positions: Positions, played: Ints | None = None, matrix: Any = None) -> Verdicts:
        """Return each position's best action and value, and the worth of the action played. Fill `matrix`, if any."""
        count = len(positions.card)
        verdicts = Verdicts(np.empty(count, np.int64), np.empty(count), np.empty(count))
        played = np.full(count, -1) if played is None else played
        arguments = (positions.roll, played, verdicts, np.empty((0, 0)) if matrix is None else matrix)
        turns = positions.card // ONE_TURN
        with Workers(self.model.scratch) as workers:
            for turn in np.flatnonzero(np.bincount(turns)).tolist():
                rows = np.flatnonzero(turns == turn)
                chosen = (positions.card[rows], positions.total[rows], positions.rerolls[rows])
                self.run_turn(judge_positions, arguments, workers, turn, rows, *chosen)
        return verdicts
