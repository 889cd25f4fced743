"""The last turns, solved exactly: count every card that can still come about, and work back from the full one.

The columns change independently, so those cards are every combination of the tallies that each column can still take.
"""

import math
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from ..rules.card_bits import box_bit
from ..solver.kernel.arrays import Floats, Ints
from .kernel.endgame import Futures, solve_cards
from .kernel.sheet import follow
from .kernel.turn import Turns
from .layout import FILLED, NONE, TALLY_FIELDS, Layout
from .model import ColumnModel

# Whether a card is solved goes by counts, so that it is the same on every machine, and on the page.
MOST_WORK = 1_200_000  # keeps, over all the walks of all the cards: what a slow phone does in half a second
ALWAYS_SOLVED = 4  # open boxes, however much work that is,
MOST_CARDS = 100_000  # unless a house rule whose boxes have hundreds of entries makes more cards than this
MOST_STEPS = 2_000_000  # from a tally of one column by an entry; each takes about 100 bytes


class _ColumnFutures(NamedTuple):
    """One column's part of `Futures`. Its first tally is the one that it has now."""

    tally: Ints
    open_boxes: Ints  # [tally]
    entries: Ints
    leads_to: Ints
    gain: Ints


class Endgame:
    """Every card that can follow from one, by number. That one is the first."""

    def __init__(self, model: ColumnModel, columns: list[_ColumnFutures]) -> None:
        self._model = model
        self.columns = columns
        self.futures = _joined(columns)
        self.open_boxes = reduce(np.add.outer, [column.open_boxes for column in reversed(columns)]).ravel()

    def numbers_with(self, open_boxes: int) -> Ints:
        return np.flatnonzero(self.open_boxes == open_boxes)

    def solve(self, turns: Turns) -> tuple[float, Floats]:
        """Return the value of its card, and what each of that card's entries is worth."""
        model = self._model
        values = np.zeros(len(self.open_boxes))
        for count in range(1, self.open_boxes[0] + 1):
            rerolls = model.game.rerolls_with(count)
            solve_cards(model.layout, model.outcomes, turns, rerolls, self.futures, self.numbers_with(count), values)
        return float(values[0]), turns.worth[0].copy()


def endgame_from(model: ColumnModel, tallies: Ints) -> Endgame | None:
    """Return the endgame that starts with a card, unless it is too much work."""
    open_rows = [_open_rows(model.layout, tally) for tally in tallies]
    most_cards = _most_cards(model, open_rows)
    if _fewest_cards(model, open_rows) > most_cards:
        return None

    # This limit is looser than the card's own, but is the same for most cards, so they find each other's cached lists.
    most_tallies = max(most_cards, MOST_WORK // len(model.lattice.keeps))
    columns = []
    for column, tally in enumerate(tallies):
        futures = _futures_of(model, column, tuple(tally.tolist()), most_tallies)
        if futures is None or len(futures.tally) > most_cards:
            return None
        columns.append(futures)
        most_cards //= len(futures.tally)
    return Endgame(model, columns)


def _open_rows(layout: Layout, tally: Ints) -> list[int]:
    filled = int(tally[FILLED])
    return [row for row in range(len(layout.best)) if not filled & box_bit(row)]


def _most_cards(model: ColumnModel, open_rows: list[list[int]]) -> int:
    if sum(map(len, open_rows)) <= ALWAYS_SOLVED:
        return MOST_CARDS
    return int(MOST_WORK // _work_of_a_turn(model, open_rows))


def work_of_a_turn(model: ColumnModel, tallies: Ints) -> float:
    """Return how many keeps are walked through, on average, for a card that follows from this one."""
    return _work_of_a_turn(model, [_open_rows(model.layout, tally) for tally in tallies])


def _work_of_a_turn(model: ColumnModel, open_rows: list[list[int]]) -> float:
    """A card takes one walk, and one more for each box that can be announced. On average half of those are open."""
    announced = sum(
        len(rows) for rows, column in zip(open_rows, model.game.columns, strict=True) if column.is_announced
    )
    return len(model.lattice.keeps) * (1 + announced / 2)


def _fewest_cards(model: ColumnModel, open_rows: list[list[int]]) -> int:
    """Count the cards as if points made no difference. That is quick, and is enough to turn most cards down."""
    still_open = {
        box for column, rows in enumerate(open_rows) for box in map(model.game.boxes_of(column).__getitem__, rows)
    }
    return math.prod(1 + len(still_open.intersection(run)) for run in model.game.runs)


@lru_cache(maxsize=32)  # a turn changes only one column
def _futures_of(model: ColumnModel, column: int, fields: tuple[int, ...], most_tallies: int) -> _ColumnFutures | None:
    """List a column's tallies, a box at a time. Give up once they are too many, or before a step that is too large."""
    layout = model.layout
    tally = np.array(fields, np.int64)
    open_rows = _open_rows(layout, tally)
    row_of_entry = model.row_of_entry
    entries = np.flatnonzero(np.isin(row_of_entry, open_rows))

    stages = [tally[None]]  # the tallies after each further box
    leads_to = []
    gains = []
    for _ in range(len(open_rows) + 1):
        listed = sum(map(len, stages))
        if listed > most_tallies or listed * len(entries) > MOST_STEPS:
            return None
        later = np.zeros((len(stages[-1]), len(entries), TALLY_FIELDS), np.int64)
        gains.append(np.zeros(later.shape[:2], np.int64))
        follow(layout, stages[-1], column, entries, row_of_entry[entries], later, gains[-1])

        is_allowed = later[:, :, FILLED] != 0
        distinct, places = _distinct(later[is_allowed])
        leads_to.append(np.full(is_allowed.shape, NONE))
        leads_to[-1][is_allowed] = listed + places
        stages.append(distinct)

    open_boxes = np.repeat(len(open_rows) - np.arange(len(stages)), list(map(len, stages)))
    return _ColumnFutures(np.concatenate(stages), open_boxes, entries, np.concatenate(leads_to), np.concatenate(gains))


def _distinct(tallies: Ints) -> tuple[Ints, Ints]:
    """Return the different tallies, and the place of each given one among those. `np.unique` is far slower on rows."""
    order = np.lexsort(tallies.T[::-1])
    in_order = tallies[order]
    is_new = np.ones(len(tallies), bool)
    is_new[1:] = (in_order[1:] != in_order[:-1]).any(axis=1)
    places = np.empty(len(tallies), np.int64)
    places[order] = np.cumsum(is_new) - 1
    return in_order[is_new], places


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
