"""Score a user's policy: by the points it gets, and far more precisely by the points it gives away."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..bulk.mean import Mean
from ..errors import InputError
from ..game.match import Match
from ..game.progress import Advises, GameInProgress
from ..memory.loaded import LoadedGame

GAMES_AT_ONCE = 2_000

Policy = Callable[[GameInProgress], str | int]


@dataclass(frozen=True)
class Evaluation:
    """Two estimates of a policy's expected final score. Both are unbiased."""

    games: int
    par: float  # the game's value
    mean: float  # of the final scores
    standard_error: float
    estimate: float  # par minus the mean loss per game, which leaves out the luck of the dice
    estimate_standard_error: float


def evaluate(
    loaded: LoadedGame, load_adviser: Callable[[], Advises], policy: Policy, count: int, seed: int
) -> Evaluation:
    scores, losses = Mean(), Mean()
    for first in range(0, count, GAMES_AT_ONCE):
        matches = [
            _play(loaded, load_adviser, policy, seed, number)
            for number in range(first, min(first + GAMES_AT_ONCE, count))
        ]
        verdicts = loaded.judge_decisions([decision for match in matches for decision in match.history])
        match_of_decision = np.repeat(range(len(matches)), [len(match.history) for match in matches])
        scores.add([match.score for match in matches])
        losses.add(np.bincount(match_of_decision, weights=verdicts.value - verdicts.played))
    par = loaded.tables.manifest.par
    return Evaluation(count, par, scores.mean, scores.standard_error, par - losses.mean, losses.standard_error)


def _play(loaded: LoadedGame, load_adviser: Callable[[], Advises], policy: Policy, seed: int, number: int) -> Match:
    """Play one game. An adversary, if there is one, plays its best."""
    match = Match(loaded.tables.rules)
    game = GameInProgress(match, f"{seed}/{number}", load_adviser)
    while not game.over:
        if match.now.adversary_moves:
            game.step(game.best_action)
            continue
        action = policy(game)
        try:
            game.step(action)
        except InputError as error:
            raise InputError(f"the policy chose {action!r} in game {number}, at {game.position}: {error}") from None
    return match
