"""Which column a box of fixed points belongs in. web/static/engine/multipliers.js is the twin.

Among free columns that differ only in their multipliers, the box's points are best in the highest, and a 0 in the
lowest. Early in a game the difference is smaller than the network's error, so the network alone may get it wrong.
"""

from collections import defaultdict

import numpy as np

from ..rules.card_bits import box_bit
from ..rules.game import Game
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
        self._groups = _groups_of(game)

    def put_in_order(self, tallies: Ints, worth: Floats) -> None:
        """Swap each fixed box's worths among its open columns, so that they follow the multipliers.

        No figure is made up, so the best option is worth what it was. Only its column may change.
        """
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
        """Say whether an extra Yahtzee bonus is near enough to matter, which it is once a Yahtzee has been scored.

        That bonus is multiplied by its column too, so it can then pay to keep a box of a high column open.
        """
        game = self._model.game
        if not game.extra_bonus or game.yahtzee_box is None or tallies[:, SPOILT].any():
            return False
        return bool((tallies[:, FILLED] & box_bit(game.yahtzee_box)).any())


def _groups_of(game: Game) -> list[list[int]]:
    """Return the groups of free columns that differ only in their multipliers, each with the lowest first."""
    free = [place for place, column in enumerate(game.columns) if column.order is None]
    free.sort(key=lambda place: game.columns[place].times)
    by_rule = defaultdict(list)
    for place in free:
        by_rule[game.columns[place].only].append(place)

    groups = []
    for group in by_rule.values():
        multipliers = {game.columns[place].times for place in group}
        all_differ = len(multipliers) == len(group)  # else a swap would part two columns that must be worth the same
        if len(group) > 1 and all_differ:
            groups.append(group)
    return groups
