"""Stage `stats`: one pass forward under optimal play, for the score distribution and how often each state comes up."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...interrupts import interruptible
from ...solver.kernel.arrays import Floats
from ...solver.kernel.forward import Flow, Reach, carry_cards
from ...solver.model import Model
from ...solver.workers import Advance, spans
from ...store.parquet import Columns, PartWriter, by_column
from ..job import Job

STATES_PER_STEP = 20_000


def build(job: Job, writer: PartWriter) -> None:
    model, turns = job.model, len(job.model.game.boxes)
    with job.stage("stats", model.unfinished_state_count) as advance:
        tally = np.zeros((turns, len(model.scoring.outcomes)))  # the chance of each outcome in each turn
        reach = _unreached(model, played=0, most_points=0)
        reach.visits[0], reach.scores[0, 0], reach.top[0] = 1, 1, 0  # every game starts there, with no points
        visits = [reach.visits]
        for played in range(turns):
            reach = _play_turn(job, played, reach, tally[played], advance)
            visits.append(reach.visits)

        writer.write("visits", _visit_groups(model, visits))
        writer.write("distribution", [_distribution(reach, bonuses=job.stored_values(turns))])
        writer.write("box_stats", [by_column("box_stats", _box_rows(model, tally))])


def _play_turn(job: Job, played: int, now: Reach, tally: Floats, advance: Advance) -> Reach:
    """Return how play arrives at the next turn. This runs on one thread, since many cards add to each next one."""
    model, scratch, later_values = job.model, job.model.scratch(), job.stored_values(played + 1)
    then = _unreached(model, played + 1, now.top.max() + model.outcomes.gain.max())
    flow = Flow(model.ranks, now, then, tally)
    for first, last in spans(now.first_state, STATES_PER_STEP):
        interruptible(partial(carry_cards, model.widgets(played), later_values, model.menu, flow, scratch, first, last))
        advance(int(now.first_state[last] - now.first_state[first]))
    return then


def _unreached(model: Model, played: int, most_points: int) -> Reach:
    first_state, slots = model.first_state[played] - model.first_state[played][0], model.turns[played].size
    return Reach(first_state, np.zeros(first_state[-1]), np.zeros((slots, most_points + 1)), np.full(slots, -1))


def _visit_groups(model: Model, visits: list[Floats]) -> Iterator[Columns]:
    for played, chances in enumerate(visits):
        states = model.first_state[played][0] + np.arange(len(chances))
        yield {"state_id": states, "turn": np.full(len(chances), played + 1), "probability": chances}


def _distribution(finished: Reach, bonuses: Floats) -> Columns:
    """Add each finished slot's upper bonus to its scores, and sum over the slots."""
    width = finished.scores.shape[1]
    chances = np.zeros(width + int(bonuses.max()))
    for scores, bonus in zip(finished.scores, bonuses.astype(int), strict=True):
        chances[bonus : bonus + width] += scores
    return {"score": np.flatnonzero(chances), "probability": chances[chances > 0]}


def _box_rows(model: Model, tally: Floats) -> Iterator[tuple[int, float, float, float, list[float]]]:
    points = np.array([outcome.points for outcome in model.scoring.outcomes])
    extra = np.array([outcome.extra for outcome in model.scoring.outcomes])
    for box in range(len(model.game.boxes)):
        in_this_box = np.where(model.outcomes.box == box, tally, 0)
        by_outcome, by_turn = in_this_box.sum(axis=0), in_this_box.sum(axis=1)
        yield box, by_outcome @ points, by_outcome @ (points == 0), by_outcome @ extra, by_turn.tolist()
