"""The last turns, solved exactly: list every card that can still come about, and work back from the full one."""

import numpy as np

from ..solver.kernel.arrays import Floats, Ints
from .kernel.sheet import follow
from .kernel.turn import Turns, solve_turns
from .model import ColumnModel

MOST_OPEN = 4  # boxes. With five, a card that has spreads open would take a second.


def solve(model: ColumnModel, turns: Turns, cards: Ints, open_boxes: int) -> tuple[Floats, Floats]:
    """Return the values of some cards that have so many boxes open, and what each of their scores is worth."""
    layout = model.layout
    most_next = len(cards) * open_boxes * int(np.diff(layout.first_score).max())
    later = np.empty((most_next, *cards.shape[1:]), np.int64)
    leads_to = np.zeros((len(cards), *turns.worth.shape[1:]), np.int64)
    worth = np.zeros(leads_to.shape)
    later = later[: follow(layout, cards, later, leads_to, worth)]

    if open_boxes > 1:
        _, firsts, places = np.unique(_fingerprints(later), return_index=True, return_inverse=True)
        later_values, _ = solve(model, turns, later[firsts], open_boxes - 1)
        worth += later_values[places][leads_to]

    values = np.empty(len(cards))
    solve_turns(layout, model.ways, turns, model.game.rerolls_with(open_boxes), cards, worth, values)
    return values, worth


def _fingerprints(cards: Ints) -> Ints:
    """Return 64 random-looking bits for each card. Sorting those is far quicker than sorting the cards."""
    flat = cards.reshape(len(cards), -1)
    fingerprints: Ints = flat @ np.random.default_rng(0).integers(2**63, size=flat.shape[1])
    return fingerprints
