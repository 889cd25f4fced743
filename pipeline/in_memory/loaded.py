"""A built game's stored values, ready for the kernel."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.actions import Action, every_action, number_of_action
from ..game.encoding import NO_ACTION
from ..game.match import Decision
from ..game.notation import spell_action
from ..lookup.built_game import GameTables
from ..rules.card_bits import ONE_TURN
from ..solver.kernel.arrays import LANES, Floats, Ints, Positions, Scratch, padded
from ..solver.kernel.positions import Judging, Queue, Verdicts, judge_positions
from ..solver.model import enumerate_model
from ..solver.workers import Workers
from ..store.parquet import read_values

MOST_HELD = 50_000_000  # values; a larger game's are read again, a turn at a time
POSITIONS_PER_TASK = 20_000


class LoadedGame:
    def __init__(self, tables: GameTables) -> None:
        self.tables, self.game = tables, tables.game
        self.model = enumerate_model(tables.rules)
        self.held_in_memory = sum(turn.size for turn in self.model.turns) <= MOST_HELD
        self._held: dict[int, Floats] = {}

    @cached_property
    def action_numbers(self) -> dict[Action, int]:
        return {action: number for number, action in enumerate(every_action(self.game))}

    @cached_property
    def action_names(self) -> list[str]:
        """The actions as text, by number."""
        return [spell_action(self.game, action) for action in self.action_numbers]

    def values(self, played: int) -> Floats:
        if (held := self._held.get(played)) is not None:
            return held
        if not self.held_in_memory:
            self._held.clear()  # a very large game keeps only the turn that was read last
        self.tables.require()
        values = padded(self.model.turns[played].size)
        read_values(self.tables.reader.folder, self.tables.manifest, played + 1, values)
        self._held[played] = values
        return values

    def queue(self, played: int, rows: Ints, card: Ints, slot: Ints, rerolls: Ints) -> Queue:
        """Sort some positions of one turn, so that those which share a vector of slots stand together.

        `card` and `slot` are as `Model.places_of` gives them.
        """
        turn = self.model.turns[played]
        order = _sorting_order(turn.offset[card] + slot)
        card, slot, rerolls = card[order], slot[order], rerolls[order]

        vector = turn.offset[card] + slot - slot % LANES
        first_of_vector = np.flatnonzero(np.diff(vector, prepend=-1))
        sharing = np.diff(first_of_vector, append=len(rows))
        most_rerolls = np.repeat(np.maximum.reduceat(rerolls, first_of_vector), sharing)
        return Queue(self.values(played + 1), self.model.menu, rows[order], card, slot, rerolls, most_rerolls)

    def run(
        self, kernel: Callable[..., None], played: int, queue: Queue, workers: Workers[Scratch], *arguments: object
    ) -> None:
        """Run a kernel that takes a turn's widgets, a queue, and then `arguments`."""
        task = partial(kernel, self.model.widgets(played), queue, *arguments)
        workers.run(task, np.arange(len(queue.row) + 1), POSITIONS_PER_TASK)

    def judge(self, positions: Positions, actions: Ints | None = None, matrix: NDArray[Any] | None = None) -> Verdicts:
        """Return each position's best action and value, and the worth of the action played. Fill `matrix`, if any."""
        count, turns = len(positions.card_id), positions.card_id // ONE_TURN
        judging = Judging(
            roll=np.array(positions.roll),  # a copy; for a read-only array, numba would compile the kernel again
            played=np.full(count, NO_ACTION) if actions is None else np.array(actions),
            verdicts=Verdicts(np.empty(count, np.int64), np.empty(count), np.empty(count)),
            matrix=np.empty((0, 0)) if matrix is None else matrix,
        )
        with Workers(self.model.scratch) as workers:
            for played in np.flatnonzero(np.bincount(turns)).tolist():
                rows = np.flatnonzero(turns == played)
                card_ids, totals, _, rerolls = (column[rows] for column in positions)
                card, slot = self.model.places_of(played, card_ids, totals)
                self.run(judge_positions, played, self.queue(played, rows, card, slot, rerolls), workers, judging)
        return judging.verdicts

    def judge_decisions(self, decisions: Sequence[Decision]) -> Verdicts:
        roll_ids, action_numbers = self.tables.rules.roll_ids, self.action_numbers

        def as_numbers(decision: Decision) -> tuple[int, ...]:
            moment, action = decision
            state = moment.card.state
            total = self.game.capped(state.upper_total)
            number = number_of_action(action_numbers, action, moment.dice)
            return state.card_id, total, roll_ids[moment.dice], moment.rerolls, number

        *position, actions = np.fromiter(map(as_numbers, decisions), (np.int64, 5), len(decisions)).T.copy()
        return self.judge(Positions(*position), actions)


def _sorting_order(keys: Ints) -> Ints:
    """Do what np.argsort does, in a quarter of its time: pack each key with its place, sort, and unpack the places."""
    count = len(keys)
    packed = keys * count + np.arange(count)
    return np.sort(packed) % count
