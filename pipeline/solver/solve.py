"""The expected points still to come from each state, one turn at a time from the last."""

from functools import partial

import numpy as np

from ..interrupts import interruptible
from .kernel.arrays import Floats, Scratch, padded
from .kernel.widget import solve_cards
from .model import Model
from .workers import Advance, Workers

VALUES_PER_TASK = 200_000  # about a tenth of a second, so that progress shows and Ctrl-C is heard


def final_values(model: Model) -> Floats:
    """Return the values of the finished cards: the upper bonus where it is earned."""
    finished = model.turns[-1]
    bonuses = [model.game.upper_bonus(total) for total in model.upper_sets[-1].solved]
    values = padded(finished.size)
    values[:] = np.tile(bonuses, len(finished.cards) * finished.levels)
    return values


def load_kernel(model: Model) -> None:
    """Compile the kernel, or read it from the cache, by solving no cards."""
    interruptible(partial(solve_cards, model.widgets(0), padded(0), padded(0), model.scratch(), 0, 0))


def solve_turn(
    model: Model, played: int, later: Floats, workers: Workers[Scratch], advance: Advance | None = None
) -> Floats:
    """Return the values of the turn after so many were played, given those of the next."""
    turn = model.turns[played]
    values = padded(turn.size)
    task = partial(solve_cards, model.widgets(played), later, values)
    workers.run(task, turn.value_starts, VALUES_PER_TASK, advance)
    return values


def solve_in_memory(model: Model, threads: int | None = None) -> list[Floats]:
    """Return the values of every turn, from the first, and then those of the finished cards."""
    load_kernel(model)
    values = [final_values(model)]
    with Workers(model.scratch, threads) as workers:
        for played in reversed(range(len(model.game.boxes))):
            values.insert(0, solve_turn(model, played, values[0], workers))
    return values
