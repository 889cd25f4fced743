"""How good a network has become: what it scores, and how small a loss it can tell from none."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..game.card import Card
from ..game.moment import Moment
from ..game.rulebook import Rulebook
from ..rules.scoring import FACES
from .adviser import Adviser
from .games import Results, play_many

MEASURED_GAMES = 2048
LEAST_GAMES = 256  # a quick try is not measured for much longer than it has learned
SLOPPY_CARDS = 300
SURENESS = 0.95  # the share of choices between two boxes in which the error is within the margin


class Score(NamedTuple):
    mean: float  # of the points gained in a game, with the luck taken out
    standard_error: float


def calibrate(adviser: Adviser, training_games: int, threads: int | None) -> Score:
    """Measure what a network scores, and shift its values so that on average they are what it goes on to score.

    The shift is the same for all cards with as many boxes open, so it changes no play.
    """
    model = adviser.model
    empty = model.empty_tallies()
    games = min(max(training_games, LEAST_GAMES), MEASURED_GAMES)
    played = play_many(model, adviser.network, empty, games, "measuring", threads)
    results = Results(*map(np.concatenate, zip(*played, strict=True)))
    scores = results.without_luck

    shifts = np.cumsum(results.errors.mean(axis=0))
    shifts[-1] = scores.mean() - adviser.appraise(empty).value
    adviser.network.linear[model.inputs.turns[1:]] += shifts
    return Score(float(scores.mean()), float(scores.std(ddof=1) / np.sqrt(len(scores))))


def margin_of(adviser: Adviser) -> float:
    """Return the loss below which the network cannot tell two plays apart.

    Looking a turn ahead shows some of its error, and what is left is about as large. So this takes the two best boxes
    for a roll, on cards of poor play, and sees by how much looking ahead moves the gap between them.
    """
    model = adviser.model
    chance = random.Random(0)
    moves = [0.0]
    for now in sloppy_moments(model.rules, chance, SLOPPY_CARDS):
        appraised = adviser.appraise(model.tallies_of(now.card.filled))
        assert appraised.foresight is not None
        outcomes = now.outcomes(model.rules).values()
        best_two = sorted(outcomes, key=adviser.turn_over(appraised, now.card).worth_of)[-2:]
        if len(best_two) == 2:
            second, best = (appraised.foresight[model.game.place_of(outcome.box)] for outcome in best_two)
            moves.append(abs(best - second))
    return float(np.quantile(moves, SURENESS))


def sloppy_moments(rules: Rulebook, chance: random.Random, count: int) -> Iterator[Moment]:
    """Yield the first rolls of games in which each is scored in any box at all."""
    game = rules.game
    card = Card(game)
    for _ in range(count):
        now = Moment.starting_on(card).thrown(chance.choices(FACES, k=game.dice))
        yield now
        box = chance.choice(card.fillable())
        card = card.after(now._replace(announced=box).outcomes(rules)[box])
        if card.open_count == 0:
            card = Card(game)
