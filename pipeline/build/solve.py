"""Stage `solve`: the expected points still to come from each state, one turn at a time from the last."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..kernel.arrays import Floats, padded
from ..kernel.widget import solve_cards
from .model import Model
from .workers import Workers

VALUES_PER_TASK = 200_000  # about a tenth of a second, so that progress shows and Ctrl-C is heard


def final_values(model: Model) -> Floats:
    """Return the values of the finished cards: the upper bonus where it is earned."""
    game, finished = model.game, model.turns[-1]
    bonus = np.where(np.array(model.upper_sets[-1].solved) >= game.threshold, game.bonus, 0)
    values = padded(finished.size)
    values[:] = np.tile(bonus, len(finished.cards) * finished.levels)
    return values


def load_kernel(model: Model) -> None:
    """Compile the kernel, or read it from the cache, by solving no cards."""
    solve_cards(*model.widget(0), padded(0), padded(0), model.scratch(), 0, 0)


def solve_turn(model: Model, played: int, later: Floats, workers: Workers, advance: Callable[[int], None]) -> Floats:
    """Return the values of the turn after so many were played, given those of the next."""
    turn = model.turns[played]
    values, starts = padded(turn.size), turn.offset * turn.levels
    task = partial(solve_cards, *model.widget(played), later, values)
    for (first, last), _ in workers.map(task, workers.share(starts, VALUES_PER_TASK)):
        advance(int(starts[last] - starts[first]))
    return values
