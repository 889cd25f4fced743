"""The last turns, solved exactly: count every card that can still come about, and work back from the full one.

The columns change independently, so those cards are every combination of the forms that each column can still take.
"""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..solver.kernel.arrays import Floats, Ints
from .kernel.endgame import Futures, solve_cards
from .kernel.sheet import follow
from .kernel.turn import Turns
from .layout import FACTS, FILLED, NONE, Layout
from .model import ColumnModel

MOST_OPEN = 4  # boxes. With five, a card that has spreads open would take a second.
MOST_CARDS = 100_000  # only a house rule whose boxes have hundreds of possible scores has more
MOST_STEPS = 2_000_000  # from a form of one column by a score; each takes about 100 bytes


class _ColumnFutures(NamedTuple):
    """One column's part of `Futures`. Its first form is the one that it has now."""

    facts: Ints
    open_boxes: Ints  # [form]
    scores: Ints
    leads_to: Ints
    gain: Ints


class Endgame:
    def __init__(self, model: ColumnModel, columns: list[_ColumnFutures]) -> None:
        self._model = model
        self._columns = columns

    def solve(self, turns: Turns) -> tuple[float, Floats]:
        """Return the value of its card, and what each of that card's scores is worth."""
        model, futures = self._model, _joined(self._columns)
        open_boxes = reduce(np.add.outer, [column.open_boxes for column in reversed(self._columns)]).ravel()
        values = np.zeros(len(open_boxes))
        for count in range(1, open_boxes[0] + 1):
            numbers = np.flatnonzero(open_boxes == count)
            solve_cards(model.layout, model.ways, turns, model.game.rerolls_with(count), futures, numbers, values)
        return float(values[0]), turns.worth[0].copy()


def endgame_from(model: ColumnModel, card: Ints) -> Endgame | None:
    """Return the endgame that starts with a card, unless it is too much work. That is the same on every machine."""
    if sum(len(_open_rows(model.layout, facts)) for facts in card) > MOST_OPEN:
        return None
    columns = []
    for column, facts in enumerate(card):
        if (futures := _futures_of(model.layout, column, facts)) is None:
            return None
        columns.append(futures)
    if math.prod(len(column.facts) for column in columns) > MOST_CARDS:
        return None
    return Endgame(model, columns)


def _open_rows(layout: Layout, facts: Ints) -> list[int]:
    return [row for row in range(len(layout.most)) if not facts[FILLED] & (2 << row)]


def _futures_of(layout: Layout, column: int, facts: Ints) -> _ColumnFutures | None:
    """List a column's forms, a box at a time. Give up before a step that would be too large."""
    open_rows = _open_rows(layout, facts)
    row_of_score = np.repeat(np.arange(len(layout.most)), np.diff(layout.first_score))
    scores = np.flatnonzero(np.isin(row_of_score, open_rows))

    stages = [facts[None].copy()]  # the forms after each further box
    leads_to, gains = [], []
    for _ in range(len(open_rows) + 1):
        listed = sum(map(len, stages))
        if listed * len(scores) > MOST_STEPS:
            return None
        later = np.zeros((len(stages[-1]), len(scores), FACTS), np.int64)
        gains.append(np.zeros(later.shape[:2], np.int64))
        follow(layout, stages[-1], column, scores, row_of_score[scores], later, gains[-1])

        is_allowed = later[:, :, FILLED] != 0
        distinct, places = np.unique(later[is_allowed], axis=0, return_inverse=True)
        leads_to.append(np.full(is_allowed.shape, NONE))
        leads_to[-1][is_allowed] = listed + places.ravel()
        stages.append(distinct)

    open_boxes = np.repeat(len(open_rows) - np.arange(len(stages)), list(map(len, stages)))
    return _ColumnFutures(np.concatenate(stages), open_boxes, scores, np.concatenate(leads_to), np.concatenate(gains))


def _joined(columns: list[_ColumnFutures]) -> Futures:
    counts = [len(column.facts) for column in columns]
    first_form = np.cumsum([0, *counts])
    width = max(len(column.scores) for column in columns)
    futures = Futures(
        first_form=first_form,
        stride=np.cumprod([1, *counts[:-1]]),
        facts=np.concatenate([column.facts for column in columns]),
        scores=np.zeros((len(columns), width), np.int64),
        leads_to=np.full((first_form[-1], width), NONE),
        gain=np.zeros((first_form[-1], width), np.int64),
    )
    for place, column in enumerate(columns):
        own_forms, own_scores = slice(*first_form[place : place + 2]), slice(len(column.scores))
        futures.scores[place, own_scores] = column.scores
        futures.leads_to[own_forms, own_scores] = column.leads_to
        futures.gain[own_forms, own_scores] = column.gain
    return futures
