"""The last turns, solved exactly: count every card that can still come about, and work back from the full one.

The columns change independently, so those cards are every combination of the tallies that each column can still take.
"""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..solver.kernel.arrays import Floats, Ints
from .kernel.endgame import Futures, solve_cards
from .kernel.sheet import follow
from .kernel.turn import Turns
from .layout import FILLED, NONE, TALLY_FIELDS, Layout
from .model import ColumnModel

MOST_OPEN = 4  # boxes. With five, a card that has spreads open would take a second.
MOST_CARDS = 100_000  # only a house rule whose boxes have hundreds of possible entries has more
MOST_STEPS = 2_000_000  # from a tally of one column by an entry; each takes about 100 bytes


class _ColumnFutures(NamedTuple):
    """One column's part of `Futures`. Its first tally is the one that it has now."""

    tally: Ints
    open_boxes: Ints  # [tally]
    entries: Ints
    leads_to: Ints
    gain: Ints


class Endgame:
    def __init__(self, model: ColumnModel, columns: list[_ColumnFutures]) -> None:
        self._model = model
        self._columns = columns

    def solve(self, turns: Turns) -> tuple[float, Floats]:
        """Return the value of its card, and what each of that card's entries is worth."""
        model, futures = self._model, _joined(self._columns)
        open_boxes = reduce(np.add.outer, [column.open_boxes for column in reversed(self._columns)]).ravel()
        values = np.zeros(len(open_boxes))
        for count in range(1, open_boxes[0] + 1):
            numbers = np.flatnonzero(open_boxes == count)
            solve_cards(model.layout, model.outcomes, turns, model.game.rerolls_with(count), futures, numbers, values)
        return float(values[0]), turns.worth[0].copy()


def endgame_from(model: ColumnModel, card: Ints) -> Endgame | None:
    """Return the endgame that starts with a card, unless it is too much work. That is the same on every machine."""
    if sum(len(_open_rows(model.layout, tally)) for tally in card) > MOST_OPEN:
        return None
    columns = []
    for column, tally in enumerate(card):
        if (futures := _futures_of(model.layout, column, tally)) is None:
            return None
        columns.append(futures)
    if math.prod(len(column.tally) for column in columns) > MOST_CARDS:
        return None
    return Endgame(model, columns)


def _open_rows(layout: Layout, tally: Ints) -> list[int]:
    return [row for row in range(len(layout.most)) if not tally[FILLED] & (2 << row)]


def _futures_of(layout: Layout, column: int, tally: Ints) -> _ColumnFutures | None:
    """List a column's tallies, a box at a time. Give up before a step that would be too large."""
    open_rows = _open_rows(layout, tally)
    row_of_entry = np.repeat(np.arange(len(layout.most)), np.diff(layout.first_entry))
    entries = np.flatnonzero(np.isin(row_of_entry, open_rows))

    stages = [tally[None].copy()]  # the tallies after each further box
    leads_to, gains = [], []
    for _ in range(len(open_rows) + 1):
        listed = sum(map(len, stages))
        if listed * len(entries) > MOST_STEPS:
            return None
        later = np.zeros((len(stages[-1]), len(entries), TALLY_FIELDS), np.int64)
        gains.append(np.zeros(later.shape[:2], np.int64))
        follow(layout, stages[-1], column, entries, row_of_entry[entries], later, gains[-1])

        is_allowed = later[:, :, FILLED] != 0
        distinct, places = np.unique(later[is_allowed], axis=0, return_inverse=True)
        leads_to.append(np.full(is_allowed.shape, NONE))
        leads_to[-1][is_allowed] = listed + places.ravel()
        stages.append(distinct)

    open_boxes = np.repeat(len(open_rows) - np.arange(len(stages)), list(map(len, stages)))
    return _ColumnFutures(np.concatenate(stages), open_boxes, entries, np.concatenate(leads_to), np.concatenate(gains))


def _joined(columns: list[_ColumnFutures]) -> Futures:
    counts = [len(column.tally) for column in columns]
    first_tally = np.cumsum([0, *counts])
    width = max(len(column.entries) for column in columns)
    futures = Futures(
        first_tally=first_tally,
        stride=np.cumprod([1, *counts[:-1]]),
        tally=np.concatenate([column.tally for column in columns]),
        entries=np.zeros((len(columns), width), np.int64),
        leads_to=np.full((first_tally[-1], width), NONE),
        gain=np.zeros((first_tally[-1], width), np.int64),
    )
    for place, column in enumerate(columns):
        own_tallies, own_entries = slice(*first_tally[place : place + 2]), slice(len(column.entries))
        futures.entries[place, own_entries] = column.entries
        futures.leads_to[own_tallies, own_entries] = column.leads_to
        futures.gain[own_tallies, own_entries] = column.gain
    return futures
