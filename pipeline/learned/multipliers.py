"""Which column a box of fixed points belongs in. web/static/engine/multipliers.js is the twin.

Among free columns that differ only in their multipliers, the box's points are best in the highest, and a 0 in the
lowest. Early in a game the difference is smaller than the network's error, so the network alone may get it wrong.
"""

from collections import defaultdict

import numpy as np

from ..rules.card_bits import box_bit
from ..solver.kernel.arrays import Floats, Ints
from .layout import FILLED, SPOILT
from .model import ColumnModel


class Multipliers:
    def __init__(self, model: ColumnModel) -> None:
        game = model.game
        self._model = model
        self._fixed_rows = [
            row
            for row, points in enumerate(model.rules.row_points)
            if len(points) == 2 and not game.rows[row].face and row not in game.spread
        ]

        # Columns with equal multipliers must stay worth the same, so a group that has such is left alone.
        groups = defaultdict(list)
        for place, column in sorted(enumerate(game.columns), key=lambda pair: pair[1].times):
            if column.order is None:
                groups[column.only].append(place)
        times = model.layout.times
        self._groups = [group for group in groups.values() if 1 < len(group) == len(set(times[group]))]

    def put_in_order(self, tallies: Ints, worth: Floats) -> None:
        """Deal the worths of each such box out again among its open columns. The best of them stays as it is."""
        if not self._groups or self._may_earn_an_extra_bonus(tallies):
            return
        filled = tallies[:, FILLED].tolist()
        for group in self._groups:
            for row in self._fixed_rows:
                lowest_first = [column for column in group if not filled[column] & box_bit(row)]
                zero = self._model.layout.first_entry[row]
                scored = zero + 1
                worth[lowest_first, scored] = np.sort(worth[lowest_first, scored])
                worth[lowest_first, zero] = np.sort(worth[lowest_first, zero])[::-1]

    def _may_earn_an_extra_bonus(self, tallies: Ints) -> bool:
        """That is multiplied too, so it can pay to keep a high box open. Before the first Yahtzee it is too far off."""
        game = self._model.game
        if not game.extra_bonus or game.yahtzee_box is None or tallies[:, SPOILT].any():
            return False
        return bool((tallies[:, FILLED] & box_bit(game.yahtzee_box)).any())
