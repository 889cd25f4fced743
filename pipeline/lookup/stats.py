"""The final score's distribution, summed up."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from ..game.situation import Situation
from ..game.state import State
from ..results import Method, not_in_json
from ..store.parts import SAMPLE, STATS
from .built_game import GameTables

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
ROUNDING = 1e-12  # so that chances which sum to exactly a percentile reach it

_DISTRIBUTION = "select score, probability from score_distribution where game = :game order by score"
_BOXES = """
    select box, mean, zero_chance, usual_turn, extra_mean from box_stats join main.boxes using (game, box)
    where game = :game order by position
"""
# All that is still to come on a finished card is its bonus.
_BONUS_CHANCE = """
    select coalesce(sum(probability), 0) as chance from visits join states using (game, state_id, turn)
    where game = :game and turn = :finished and value > 0
"""


class BoxStats(NamedTuple):
    box: str
    mean: float
    zero_chance: float
    usual_turn: int | None  # None if it is filled already
    extra_mean: float


@dataclass(frozen=True, kw_only=True)
class Stats:
    """The final score of perfect play, or with columns of learned play, and how each box is filled."""

    game: str
    mean: float
    sd: float
    median: int
    min: int
    max: int
    percentiles: dict[str, int]  # by "1", "5", ... "99": the least score that so many games in 100 do not exceed
    upper_bonus_chance: float
    extra_bonus_mean: float
    boxes: dict[str, float]  # the mean points of each
    zero_chances: dict[str, float]
    usual_turns: dict[str, int]  # of the open boxes
    distribution: list[tuple[int, float]]  # every possible score with its probability, ascending
    method: Method | None = None  # "sampled" in a game with columns, whose play is learned; so are the next two
    games: int | None = None
    standard_error: float | None = None  # of the mean
    description: str = not_in_json()  # what the scores are of


def stored_stats(tables: GameTables) -> Stats:
    """Return the figures of a whole game."""
    tables.require(STATS)
    (bonus,) = tables.rows(_BONUS_CHANCE, finished=len(tables.game.boxes) + 1)
    return _stored(tables, bonus["chance"])


def stored_sample(tables: GameTables) -> Stats:
    """The same for a game with columns."""
    tables.require(SAMPLE)
    (sample,) = tables.rows("from internal.samples where of_game = :game")
    found = _stored(tables, sample["bonus_chance"])
    return replace(found, method="sampled", games=sample["games"], standard_error=sample["standard_error"])


def _stored(tables: GameTables, bonus_chance: float) -> Stats:
    distribution = [(row["score"], row["probability"]) for row in tables.rows(_DISTRIBUTION)]
    boxes = [BoxStats(**row) for row in tables.rows(_BOXES)]
    return summarise(Situation(State(tables.game)), distribution, boxes, bonus_chance)


def summarise(
    start: Situation, distribution: list[tuple[int, float]], boxes: list[BoxStats], bonus_chance: float
) -> Stats:
    scores = [score for score, _ in distribution]
    at_most = list(accumulate(chance for _, chance in distribution))
    percentiles = {str(share): scores[bisect_left(at_most, share / 100 - ROUNDING)] for share in PERCENTILES}
    mean = math.fsum(score * chance for score, chance in distribution)
    variance = math.fsum((score - mean) ** 2 * chance for score, chance in distribution)
    if start.state.filled:
        description = f"{start.describe()}; {'final score' if start.card else 'points to come'}"
    else:
        description = f"{start.state.game.name}, final score"
    return Stats(
        game=start.state.game.name,
        mean=mean,
        sd=math.sqrt(variance),
        median=percentiles["50"],
        min=scores[0],
        max=scores[-1],
        percentiles=percentiles,
        upper_bonus_chance=min(1.0, bonus_chance),
        extra_bonus_mean=math.fsum(box.extra_mean for box in boxes) + (start.card.extra if start.card else 0),
        boxes={box.box: box.mean for box in boxes},
        zero_chances={box.box: box.zero_chance for box in boxes},
        usual_turns={box.box: box.usual_turn for box in boxes if box.usual_turn},
        distribution=distribution,
        description=description,
    )
