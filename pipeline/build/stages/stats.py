"""Stage `stats`: one pass forward under perfect play, for the score distribution and how often each state comes up."""

from collections.abc import Iterator

import numpy as np

from ...game.state import State
from ...solver.forward import run_forward
from ...solver.kernel.arrays import Floats
from ...solver.model import Model
from ...store.parquet import Columns, PartWriter, by_column
from ..job import Job


def build(job: Job, writer: PartWriter) -> None:
    model = job.model
    with job.stage("stats", model.unfinished_state_count) as advance:
        future = run_forward(model, job.stored_values, model.place_of(State(model.game)), advance)
        distribution = {"score": np.flatnonzero(future.scores), "probability": future.scores[future.scores > 0]}
        writer.write("visits", _visit_groups(model, future.visits))
        writer.write("distribution", [distribution])
        writer.write("box_stats", [by_column("box_stats", future.boxes)])


def _visit_groups(model: Model, visits: list[Floats]) -> Iterator[Columns]:
    for played, chances in enumerate(visits):
        states = model.first_state[played][0] + np.arange(len(chances))
        yield {"state_id": states, "turn": np.full(len(chances), played + 1), "probability": chances.clip(0, 1)}
