"""How widely the points to come vary, on any card.

The turns' luck is independent, so that variance is the sum of the later turns' squared luck. It is fitted by ridge
regression on what the network has already: its inputs and its hidden layer. So it is a network too, with the same
hidden weights.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..solver.kernel.arrays import Floats, Ints, Rows
from ..solver.workers import Workers
from .games import TEAM, Team
from .kernel.network import Network
from .model import ColumnModel

MOST_GAMES = 5_120
LEAST_GAMES = 32
SHARE_OF_TRAINING = 1 / 25
WANDERERS = 2  # one game in so many starts from a card that is partly filled at random
MOST_CARDS = 60_000  # that are fitted. The last turns vary most between cards, so most of these are late.
CARDS_AT_ONCE = 4_000
RIDGE = 10.0  # as many cards as this that say that a weight is 0


class _Cards(NamedTuple):
    """Cards that games came to."""

    turn: Ints  # the open boxes, less one
    active: Rows  # [card, place]: the inputs that are on, and then zeros
    squared_luck: Floats  # of its turn and all later ones


def fit_variance(model: ColumnModel, network: Network, training_games: int, threads: int | None) -> dict[str, float]:
    """Return a weight for each input and each hidden unit, by name."""
    games = int(np.clip(training_games * SHARE_OF_TRAINING, LEAST_GAMES, MOST_GAMES))
    cards = _Cards(*map(np.concatenate, zip(*_play(model, network, games, threads), strict=True)))
    usual = np.bincount(cards.turn, cards.squared_luck) / np.bincount(cards.turn)

    # A chance depends on the variance's relative error, so each card counts by how small its turn's variance is.
    order = np.random.default_rng(0).random(len(cards.turn)) * np.sqrt(1 + cards.turn)
    chosen = np.argsort(order, kind="stable")[:MOST_CARDS]
    sizes = np.maximum(usual, 1) / max(np.median(usual), 1)
    names = _names(model, network)
    products = RIDGE * np.eye(len(names))
    sums = np.zeros(len(names))
    for part in np.array_split(chosen, 1 + len(chosen) // CARDS_AT_ONCE):
        turn = cards.turn[part]
        features = _features(network, cards.active[part]) / sizes[turn, None].astype(np.float32)
        products += features.T @ features
        sums += ((cards.squared_luck[part] - usual[turn]) / sizes[turn]).astype(np.float32) @ features

    weights = np.linalg.solve(products, sums)
    weights[model.inputs.turns[1:]] += usual
    return dict(zip(names[1:], weights[1:].tolist(), strict=True))


def variance_network(model: ColumnModel, network: Network, weights: Mapping[str, float]) -> Network:
    """Return the network that those weights make."""
    in_order = np.array([weights.get(name, 0) for name in _names(model, network)], np.float32)
    linear, by_unit = np.split(in_order, [len(model.input_names)])
    output = model.no_output(network.output)
    output[:] = by_unit.reshape(output.shape)
    return Network(network.hidden, linear, output)


def _names(model: ColumnModel, network: Network) -> list[str]:
    return [*model.input_names, *(f"unit {unit}" for unit in range(network.output.size))]


def _play(model: ColumnModel, network: Network, games: int, threads: int | None) -> Iterator[_Cards]:
    boxes = len(model.game.boxes)

    def play(team: Team, first: int, last: int) -> _Cards:
        begins_at = np.full(TEAM, boxes)
        begins_at[::WANDERERS] = np.random.default_rng(first).integers(1, boxes + 1, TEAM // WANDERERS)
        team.play(model.empty_tallies(), "variance", first, begins_at)
        record = team.games
        was_played = np.arange(boxes)[:, None] < begins_at
        is_listed = np.arange(model.most_active) < record.listed[..., None]
        squared_luck = np.cumsum(np.square(record.luck).sum(axis=2), axis=0)
        return _Cards(np.nonzero(was_played)[0], (record.active * is_listed)[was_played], squared_luck[was_played])

    with Workers(lambda: Team(model, network, shuffles=True), threads) as workers:
        spans = ((first, first + TEAM) for first in range(0, games, TEAM))
        yield from (cards for _, cards in workers.map(play, spans))


def _features(network: Network, active: Rows) -> Floats:
    """Return a row for each card: a 1 for each input that is on, and then the hidden layer."""
    is_on = np.zeros((len(active), len(network.linear)), np.float32)
    np.put_along_axis(is_on, active.astype(np.int64), 1, axis=1)
    is_on[:, 0] = 0
    layer = np.maximum(is_on @ network.hidden.reshape(len(network.linear), -1), 0)
    return np.hstack([is_on, layer])
