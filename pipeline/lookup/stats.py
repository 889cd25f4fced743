"""The final score's distribution, summed up, and the odds of a box."""

import math
from bisect import bisect_left
from itertools import accumulate
from typing import Any

from ..store.manifest import STATS, VALUES
from ..store.reader import Reader
from .arguments import Numbers, dice_text, encodable, whole

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)

_BOXES = """
    select box, mean, zero_chance, usual_turn, extra_mean from box_stats join main.boxes using (game, box)
    where game = :game order by position
"""
# All that is still to come on a finished card is its bonus.
_BONUS_CHANCE = """
    select coalesce(sum(probability), 0) as chance from visits join states using (game, state_id, turn)
    where game = :game and turn = :finished and value > 0
"""


def distribution(reader: Reader, game: str) -> dict[int, float]:
    """Return the chance of each final score that optimal play can have, ascending."""
    reader.require(game, VALUES, STATS)
    rows = reader.rows("select score, probability from score_distribution where game = :game order by score", game=game)
    return {row["score"]: row["probability"] for row in rows}


def summary(reader: Reader, game: str, chances: dict[int, float]) -> dict[str, Any]:
    """Sum up what `distribution` gave, and add the figures for each box."""
    scores, up_to = list(chances), list(accumulate(chances.values()))
    mean = math.fsum(score * chance for score, chance in chances.items())
    percentiles = {str(p): scores[bisect_left(up_to, p / 100 - 1e-12)] for p in PERCENTILES}
    boxes = reader.rows(_BOXES, game=game)
    return {
        "game": game,
        "mean": mean,
        "sd": math.sqrt(math.fsum((score - mean) ** 2 * chance for score, chance in chances.items())),
        "median": percentiles["50"],
        "min": scores[0],
        "max": scores[-1],
        "percentiles": percentiles,
        "upper_bonus_chance": reader.rows(_BONUS_CHANCE, game=game, finished=len(boxes) + 1)[0]["chance"],
        "extra_bonus_mean": math.fsum(box["extra_mean"] for box in boxes),
        "boxes": {box["box"]: box["mean"] for box in boxes},
        "zero_chances": {box["box"]: box["zero_chance"] for box in boxes},
        "usual_turns": {box["box"]: box["usual_turn"] for box in boxes},
    }


def odds(reader: Reader, game: str, box: str, dice: Numbers | None, rerolls: int | None) -> dict[str, Any]:
    reader.require(game, VALUES)
    (row,) = reader.rows(
        "from odds(:game, :box, :dice, :rerolls)",
        game=game,
        box=encodable(box),
        dice=None if dice is None else dice_text(dice),
        rerolls=None if rerolls is None else whole("rerolls", rerolls),
    )
    return {key: value for key, value in row.items() if value is not None}
