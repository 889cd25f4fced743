"""Stage `strategy`: the best action for every state, count of rerolls left and roll."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from ..kernel.arrays import Floats, Scratch, padded
from ..kernel.options import decide_cards
from ..store.parquet import Columns, PartWriter
from .model import Model
from .report import Advance
from .workers import Workers, spans

BYTES_PER_GROUP = 3_000_000  # a query for one state decodes one row group


def load_kernel(model: Model) -> None:
    decide_cards(*model.widget(0), padded(0), model.menu, np.empty((0, 0), np.uint8), model.scratch(), 0, 0)


def write_strategy(
    writer: PartWriter, model: Model, values: Callable[[int], Floats], workers: Workers, advance: Advance
) -> None:
    """Write a row for each unfinished state. `values(played)` gives the values of one turn."""

    def groups() -> Iterator[Columns]:
        for played in range(len(model.game.boxes)):
            states = model.first_state[played]
            task = partial(_decide, model, played, values(played + 1))
            for (first, last), group in workers.map(task, spans(states, BYTES_PER_GROUP // _decisions(model))):
                yield group
                advance(int(states[last] - states[first]))

    writer.write("strategies", groups())


def _decisions(model: Model) -> int:
    return (model.game.rerolls + 1) * len(model.lattice.rolls)


def _decide(model: Model, played: int, later: Floats, scratch: Scratch, first: int, last: int) -> Columns:
    turn, states, width = model.turns[played], model.first_state[played], _decisions(model)
    by_slot = np.empty((turn.offset[last] - turn.offset[first], width), np.uint8)
    decide_cards(*model.widget(played), later, model.menu, by_slot, scratch, first, last)
    by_state = by_slot.take(model.state_slots(played, first, last) - turn.offset[first], axis=0)
    starts = np.arange(0, by_state.size + 1, width, dtype=np.int32)
    blobs = pa.Array.from_buffers(pa.binary(), len(by_state), [None, pa.py_buffer(starts), pa.py_buffer(by_state)])
    return {"state_id": np.arange(states[first], states[last]), "actions": blobs}
