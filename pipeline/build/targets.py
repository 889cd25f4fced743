"""Stage `targets`: for every state and need, the best chance of scoring at least that many more points."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..kernel.arrays import Floats, Ints, padded
from ..kernel.targets import Chances, aim_cards, bound_cards
from ..store.parquet import Columns, PartWriter, lists
from .model import Model
from .report import Advance
from .solve import VALUES_PER_TASK, final_values
from .workers import Workers, spans

CHANCES_PER_GROUP = 100_000  # a lookup decodes one row group for each open box


def open_needs(model: Model, max_target: int, workers: Workers) -> list[tuple[Ints, Ints]]:
    """For each turn and slot, return the highest need that is certain, and where the slot's chances start."""
    found = []
    for worst, best in zip(_bounds(model, False, workers), _bounds(model, True, workers), strict=True):
        counts = np.maximum(0, np.minimum(best, max_target) - worst)
        found.append((worst.astype(np.int64), np.concatenate([[0], np.cumsum(counts.astype(np.int64))])))
    return found


def _bounds(model: Model, lucky: bool, workers: Workers) -> list[Floats]:
    bounds = [final_values(model)]
    for played in reversed(range(len(model.game.boxes))):
        turn = model.turns[played]
        task = partial(bound_cards, *model.widget(played), bounds[0], lucky, earlier := padded(turn.size))
        for _ in workers.map(task, workers.share(turn.offset, VALUES_PER_TASK)):
            pass
        bounds.insert(0, earlier)
    return bounds


def write_targets(
    writer: PartWriter, model: Model, needs: list[tuple[Ints, Ints]], workers: Workers, advance: Advance
) -> None:
    """Solve from the last turn to the first in float64, and store each turn as float32."""
    then = Chances(*needs[-1], padded(0))  # a finished card has only its bonus to come, for certain
    for played in reversed(range(len(model.turns))):
        now = Chances(*needs[played], padded(needs[played][1][-1]))
        writer.write("targets", _groups(model, played, then, now, workers, advance), played + 1)
        then = now


def _groups(
    model: Model, played: int, then: Chances, now: Chances, workers: Workers, advance: Advance
) -> Iterator[Columns]:
    turn = model.turns[played]
    starts = now.start[turn.offset]
    task = partial(aim_cards, *model.widget(min(played, len(model.turns) - 2)), then, now)
    runs = spans(starts + np.arange(len(starts)), CHANCES_PER_GROUP)
    finished = played == len(model.turns) - 1
    for first, last in runs if finished else (run for run, _ in workers.map(task, runs)):
        slots = turn.offset[first : last + 1]
        own_starts = [now.start[slots[i] : slots[i + 1] + 1] - starts[first + i] for i in range(last - first)]
        yield {
            "card_id": turn.cards[first:last],
            "certain": lists(slots, now.certain),
            "starts": lists(slots + np.arange(len(slots)) - slots[0], np.concatenate(own_starts)),
            "chances": lists(starts[first : last + 1], now.chances),
        }
        advance(int(starts[last] - starts[first]))
