"""Stages `needs` and `targets`: for every state and need, the best chance of at least that many more points."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...solver.kernel.arrays import Chances, Floats, Ints, Scratch, Turn, Widgets, padded
from ...solver.kernel.targets import aim_cards, bound_cards
from ...solver.scratch import new_scratch
from ...solver.solve import VALUES_PER_TASK, final_values
from ...solver.workers import Advance, Span, Workers, spans
from ...store.parquet import Columns, PartWriter, lists
from ..job import Job

CHANCES_PER_GROUP = 100_000  # a lookup decodes one row group for each open box


class OpenNeeds(NamedTuple):
    """The needs of one turn that luck decides, and that are therefore solved."""

    certain: Ints  # [slot]: the highest need that is met even with the worst luck
    start: Ints  # [slot]: how many needs the earlier slots have; and last, how many there are

    def unsolved(self) -> Chances:
        return Chances(self.certain, self.start, padded(self.start[-1], np.float32))


def build(job: Job, writer: PartWriter) -> None:
    """Solve from the last turn to the first. In float32, which is what is stored, a vector holds twice the needs."""
    model, turns = job.model, job.model.turns
    with job.stage("needs"):
        needs = _open_needs(job)
    in_float32 = Workers(partial(new_scratch, model.dice, model.outcomes, np.float32), job.workers.threads)
    with in_float32, job.stage("targets", sum(int(each.start[-1]) for each in needs)) as advance:
        then = needs[-1].unsolved()  # a finished card has only its bonus to come, for certain: there is none to solve
        writer.write("targets", (_group(turns[-1], then, span) for span in _spans(turns[-1], then)), len(turns))
        for played in reversed(range(len(turns) - 1)):
            now = needs[played].unsolved()
            writer.write("targets", _solve_groups(in_float32, model.widgets(played), then, now, advance), played + 1)
            then = now


def _open_needs(job: Job) -> list[OpenNeeds]:
    assert job.manifest.max_target
    needs = []
    for worst, best in zip(_bounds(job, lucky=False), _bounds(job, lucky=True), strict=True):
        counts = np.maximum(0, np.minimum(best, job.manifest.max_target) - worst).astype(np.int64)
        needs.append(OpenNeeds(worst.astype(np.int64), np.concatenate([[0], np.cumsum(counts)])))
    return needs


def _bounds(job: Job, lucky: bool) -> list[Floats]:
    """For each turn and slot, return the points still to come with the best luck, or with the worst."""
    model = job.model
    bounds = [final_values(model)]
    for played in reversed(range(len(model.game.boxes))):
        turn = model.turns[played]
        now = padded(turn.size)
        task = partial(bound_cards, model.widgets(played), bounds[0], lucky, now)
        job.workers.run(task, turn.offset, VALUES_PER_TASK)
        bounds.insert(0, now)
    return bounds


def _solve_groups(
    workers: Workers[Scratch], widgets: Widgets, then: Chances, now: Chances, advance: Advance
) -> Iterator[Columns]:
    """Solve a turn into `now`, and yield each row group as soon as its cards are done."""
    turn = widgets.turn
    for (first, last), _ in workers.map(partial(aim_cards, widgets, then, now), _spans(turn, now)):
        yield _group(turn, now, (first, last))
        advance(int(now.start[turn.offset[last]] - now.start[turn.offset[first]]))


def _spans(turn: Turn, now: Chances) -> list[Span]:
    """Cut a turn's cards into row groups. A card counts for one more than its chances, since it may have none."""
    chances_before = now.start[turn.offset]
    return spans(chances_before + np.arange(len(chances_before)), CHANCES_PER_GROUP)


def _group(turn: Turn, now: Chances, span: Span) -> Columns:
    first, last = span
    slot_edges = turn.offset[first : last + 1]
    # A card's `starts` count from its own first chance, and end with its number of chances.
    starts = [now.start[turn.offset[card] : turn.offset[card + 1] + 1] for card in range(first, last)]
    return {
        "card_id": turn.cards[first:last],
        "certain": lists(slot_edges, now.certain),
        "starts": lists(np.cumsum([0, *map(len, starts)]), np.concatenate([own - own[0] for own in starts])),
        "chances": lists(now.start[slot_edges], now.chances),
    }
