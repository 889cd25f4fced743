"""Stage `states`: the cards that each turn can start from, and where their values lie."""

import numpy as np
from numpy.typing import NDArray

from ..kernel.arrays import Turn
from ..rules.game import Game
from .outcomes import Scoring
from .uppers import UpperSet


def distinct_steps(scoring: Scoring) -> list[int]:
    """Return what an outcome can add to a card. A turn's `successors` has a column for each."""
    return sorted({outcome.step for outcome in scoring.outcomes})


def enumerate_turns(game: Game, scoring: Scoring, uppers: list[UpperSet]) -> list[Turn]:
    """Return every turn from the first, and then the finished cards."""
    conditions = {(o.step, o.needs, o.bars) for o in scoring.outcomes}
    # A condition that is stricter than another for the same step reaches no card of its own.
    loosest = [
        (step, needs, bars)
        for step, needs, bars in conditions
        if not any(s == step and (n, b) != (needs, bars) and (n & needs, b & bars) == (n, b) for s, n, b in conditions)
    ]
    steps = distinct_steps(scoring)
    widths = np.array([len(upper.solved) for upper in uppers])
    turns = []
    cards = np.zeros(1, np.int64)
    for played in range(len(game.boxes) + 1):
        later = _distinct(np.concatenate([cards[cards & (n | b) == n] + step for step, n, b in loosest]))
        successors = np.empty((len(cards), len(steps)), np.int32)
        for column, step in enumerate(steps):
            successors[:, column] = np.searchsorted(later, cards + step)
        upper_set = _upper_sets(cards, uppers)
        offset = np.concatenate([[0], np.cumsum(widths[upper_set])])
        levels = 1 + played * game.rerolls * game.save_rerolls
        turns.append(Turn(cards, upper_set, offset, successors, levels))
        cards = later
    return turns


def _distinct(cards: NDArray[np.int64]) -> NDArray[np.int64]:
    cards.sort()
    first: NDArray[np.int64] = cards[np.diff(cards, prepend=-1) > 0]
    return first


def _upper_sets(cards: NDArray[np.int64], uppers: list[UpperSet]) -> NDArray[np.int64]:
    bits = np.array([upper.bits for upper in uppers])  # ascending, and the last has every upper box
    return np.asarray(np.searchsorted(bits, cards & bits[-1]), np.int64)
