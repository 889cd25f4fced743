"""The kernel's one rule for ties: of the options within TIE of the best, the first in tie order is taken.

tests/known/ties.toml holds this to queries/ties.sql and the page's ties.js.
"""

import math
from typing import Any

from ...game.encoding import TIE
from .arrays import Floats, Ints
from .jit import piece
from .simd import add, splat


@piece
def first_best(worths: Floats, first: int, last: int, side: float) -> int:
    """Return the place of the option that is taken among some. `side` is -1 where less is better, and else 1."""
    best = -math.inf
    for place in range(first, last):
        best = max(best, side * worths[place])
    chosen = first
    while side * worths[chosen] < best - TIE:
        chosen += 1
    return chosen


@piece
def least_that_ties(best: Any) -> Any:
    """Return the bound of `first_best` for a vector of best worths."""
    return add(best, splat(-TIE))


@piece
def rank(offered: Ints, worths: Floats, count: int, side: float) -> None:
    """Reorder options from tie order to best first. Each rank goes to the option that is taken among the rest."""
    for place in range(count):
        chosen = first_best(worths, place, count, side)
        option, worth = offered[chosen], worths[chosen]
        for passed in range(chosen, place, -1):  # those that it passes keep their order
            offered[passed], worths[passed] = offered[passed - 1], worths[passed - 1]
        offered[place], worths[place] = option, worth
