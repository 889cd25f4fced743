"""How games of the network's play go, from a sample: their final scores, and how each box is filled."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from ..game.card import Card
from ..solver.kernel.arrays import Floats, Ints
from .games import play_many
from .kernel.games import BOX, EXTRA, POINTS
from .kernel.network import Network
from .model import ColumnModel


class SampledBox(NamedTuple):
    """A row of the table box_stats."""

    box_id: int
    mean: float
    zero_chance: float
    extra_mean: float
    turn_chances: list[float]  # all 0 for a box that was filled already


class Sample(NamedTuple):
    games: int
    distribution: list[tuple[int, float]]  # each final score with its share, ascending
    standard_error: float  # of their mean
    bonus_chance: float  # the share of the columns that earn an upper bonus
    boxes: list[SampledBox]


def sample_games(
    model: ColumnModel, network: Network, start: Card, games: int, seed: int, threads: int | None
) -> Sample:
    game = model.game
    boxes = len(game.boxes)
    finals: Counter[int] = Counter()
    points, zeros, extras = np.zeros((3, boxes))
    by_turn = np.zeros((boxes, boxes))
    bonuses = 0

    for results in play_many(model, network, model.tallies_of(start.filled), games, seed, threads):
        finals.update((start.points + start.upper_bonus + results.gained).tolist())
        written = results.written[:, : start.open_count]
        cards = _full_cards(start, written)
        points += cards.sum(axis=0)
        zeros += (cards == 0).sum(axis=0)
        np.add.at(extras, written[..., BOX], written[..., EXTRA])
        np.add.at(by_turn, (written[..., BOX], boxes - 1 - np.arange(start.open_count)), 1)
        upper_totals = cards.reshape(len(cards), len(game.columns), -1)[..., model.layout.upper_rows].sum(axis=2)
        bonuses += int(np.count_nonzero(model.layout.bonus[np.minimum(upper_totals, game.cap)]))

    distribution = [(score, times / games) for score, times in sorted(finals.items())]
    means = (each / games for each in (points, zeros, extras, by_turn))
    rows = zip(range(boxes), *(each.tolist() for each in means), strict=True)
    error = _standard_error(np.array(distribution), games)
    return Sample(games, distribution, error, bonuses / games / len(game.columns), [SampledBox(*row) for row in rows])


def _full_cards(start: Card, written: Ints) -> Ints:
    """Return [game, box]: the points that it holds at the end."""
    cards = np.zeros((len(written), len(start.game.boxes)), np.int64)
    cards[:, [*start.filled]] = [*start.filled.values()]
    np.put_along_axis(cards, written[..., BOX], written[..., POINTS], axis=1)
    return cards


def _standard_error(distribution: Floats, games: int) -> float:
    scores, shares = distribution.T
    variance = shares @ np.square(scores - shares @ scores)
    return math.sqrt(variance / (games - 1))
