"""The points that a player gives away in a game.

web/static/rating.js is the same, and tests/known/mistakes.toml holds the two together.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

RECENT = 20  # games


class Counted(NamedTuple):
    """What a game's unaided decisions lost, and what share of a whole game those are."""

    loss: float
    share: float


class Rating(NamedTuple):
    loss: float  # in a whole game
    standard_error: float | None  # one game has none


def rating_of(games: Sequence[Counted]) -> Rating:
    whole = sum(game.share for game in games)
    loss = sum(game.loss for game in games) / whole
    if len(games) == 1:
        return Rating(loss, None)
    squares = sum((game.loss - loss * game.share) ** 2 for game in games)
    return Rating(loss, math.sqrt(squares * len(games) / (len(games) - 1)) / whole)


def trend_of(games: Sequence[Counted]) -> list[float]:
    """Return the rating over the recent games, as it stood after each."""
    return [rating_of(games[max(0, played - RECENT) : played]).loss for played in range(1, len(games) + 1)]
