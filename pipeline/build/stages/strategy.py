"""Stage `strategy`: the best action for every state, count of rerolls left and roll."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...interrupts import interruptible
from ...solver.kernel.ahead import compiling_ahead
from ...solver.kernel.arrays import Floats, Ints, Scratch, padded
from ...solver.kernel.decide import decide_cards
from ...solver.model import Model
from ...solver.scratch import bare_scratch
from ...solver.workers import Advance, spans
from ...store.parquet import Columns, PartWriter
from ..job import Job

BYTES_PER_GROUP = 3_000_000  # a query for one state decodes one row group


def build(job: Job, writer: PartWriter) -> None:
    model = job.model
    with job.stage("compile"):
        interruptible(partial(decide_cards, *_for_no_cards(model, model.scratch())))
    with job.stage("strategy", model.unfinished_state_count) as advance:
        writer.write("strategies", _groups(job, advance))


def compiling_its_kernel(model: Model, threads: int) -> AbstractContextManager[None]:
    arguments = _for_no_cards(model, bare_scratch(model.dice, model.outcomes, np.float64))
    return compiling_ahead(decide_cards, partial(_warm_up, arguments), threads)


def _warm_up(arguments: tuple[Any, ...]) -> None:
    """The other process is sent this function, since a kernel that is pickled itself loses its cache on disk."""
    decide_cards(*arguments)


def _for_no_cards(model: Model, scratch: Scratch) -> tuple[Any, ...]:
    """Return arguments for which `decide_cards` has nothing to do."""
    return model.widgets(0), padded(0), model.menu, np.empty((0, 0), np.uint8), scratch, 0, 0


def _groups(job: Job, advance: Advance) -> Iterator[Columns]:
    """Yield a row for each unfinished state, a group at a time."""
    model = job.model
    states_per_group = BYTES_PER_GROUP // _decisions(model)
    for played in range(len(model.game.boxes)):
        task = partial(_decide, model, played, job.stored_values(played + 1))
        for _, group in job.workers.map(task, spans(model.first_state[played], states_per_group)):
            yield group
            advance(len(group["state_id"]))


def _decisions(model: Model) -> int:
    return (model.game.most_rerolls + 1) * len(model.lattice.rolls)


def _decide(model: Model, played: int, later: Floats, scratch: Scratch, first: int, last: int) -> Columns:
    turn, states = model.turns[played], model.first_state[played]
    by_slot = np.empty((turn.offset[last] - turn.offset[first], _decisions(model)), np.uint8)
    decide_cards(model.widgets(played), later, model.menu, by_slot, scratch, first, last)
    by_state = by_slot.take(model.state_slots(played, first, last) - turn.offset[first], axis=0)
    rerolls = np.repeat(model.rerolls_on(turn.cards[first:last]), np.diff(states[first : last + 1]))
    blobs = _rows_as_blobs(by_state, lengths=(rerolls + 1) * len(model.lattice.rolls))
    return {"state_id": np.arange(states[first], states[last]), "actions": blobs}


def _rows_as_blobs(rows: NDArray[np.uint8], lengths: Ints) -> pa.Array:
    """A state that has spent its bonus rolls has one level fewer, and so uses only the start of its row."""
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    used = rows if starts[-1] == rows.size else rows[np.arange(rows.shape[1]) < lengths[:, None]]
    return pa.Array.from_buffers(pa.binary(), len(rows), [None, pa.py_buffer(starts), pa.py_buffer(used)])
