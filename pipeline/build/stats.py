"""Stage `stats`: one pass forward under optimal play, for the score distribution and how often each state comes up."""

from collections.abc import Callable, Iterator

import numpy as np

from ..kernel.arrays import Floats
from ..kernel.forward import Reach, carry_cards
from ..store.parquet import Columns, PartWriter, by_column
from .model import Model
from .report import Advance
from .workers import spans

STATES_PER_STEP = 20_000


def write_stats(writer: PartWriter, model: Model, values: Callable[[int], Floats], advance: Advance) -> None:
    """`values(played)` gives the values of one turn."""
    turns, scratch = len(model.game.boxes), model.scratch()
    tally = np.zeros((turns, len(model.scoring.outcomes)))  # the chance of each outcome in each turn
    reach = _unreached(model, 0, 0)
    reach.visits[0], reach.scores[0, 0], reach.top[0] = 1, 1, 0
    visits = [reach.visits]
    for played in range(turns):
        then = _unreached(model, played + 1, reach.top.max() + model.outcomes.gain.max())
        arguments = (*model.widget(played), values(played + 1), model.menu, model.ranks, reach, then, tally[played])
        for first, last in spans(reach.first_state, STATES_PER_STEP):  # one thread: many cards add to each next one
            carry_cards(*arguments, scratch, first, last)
            advance(int(reach.first_state[last] - reach.first_state[first]))
        reach = then
        visits.append(reach.visits)

    writer.write("visits", _visit_groups(model, visits))
    writer.write("distribution", [_distribution(model, reach, values(turns))])
    writer.write("box_stats", [by_column("box_stats", _box_rows(model, tally))])


def _unreached(model: Model, played: int, most_points: int) -> Reach:
    first_state, slots = model.first_state[played] - model.first_state[played][0], model.turns[played].size
    return Reach(first_state, np.zeros(first_state[-1]), np.zeros((slots, most_points + 1)), np.full(slots, -1))


def _visit_groups(model: Model, visits: list[Floats]) -> Iterator[Columns]:
    for played, chances in enumerate(visits):
        states = model.first_state[played][0] + np.arange(len(chances))
        yield {"state_id": states, "turn": np.full(len(chances), played + 1), "probability": chances}


def _distribution(model: Model, finished: Reach, bonuses: Floats) -> Columns:
    width = finished.scores.shape[1]
    chances = np.zeros(width + model.game.bonus)
    for scores, bonus in zip(finished.scores, bonuses.astype(int), strict=True):
        chances[bonus : bonus + width] += scores
    return {"score": np.flatnonzero(chances), "probability": chances[chances > 0]}


def _box_rows(model: Model, tally: Floats) -> Iterator[tuple[int, float, float, float, list[float]]]:
    points, extra = np.array([(outcome.points, outcome.extra) for outcome in model.scoring.outcomes]).T
    for box in range(len(model.game.boxes)):
        own = tally * (model.outcomes.box == box)
        chances = own.sum(axis=0)
        yield box, chances @ points, chances @ (points == 0), chances @ extra, own.sum(axis=1).tolist()
