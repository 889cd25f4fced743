"""Score a user's policy: by the points it gets, and far more precisely by the points it gives away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..kernel.positions import Verdicts
from ..play.progress import Decision, GameInProgress, Match, Rulebook
from ..store.reader import Reader
from .simulate import Mean
from .solver import Positions, Solver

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


def judge_decisions(solver: Solver, rules: Rulebook, decisions: Sequence[Decision]) -> Verdicts:
    rows = [
        (
            rules.card_id(moment.card),
            min(moment.card.upper_total, rules.game.threshold),
            rules.roll_ids[moment.dice],
            moment.rerolls,
            solver.actions[action],
        )
        for moment, action in decisions
    ]
    *position, played = np.array(rows, np.int64).reshape(-1, 5).T.copy()
    return solver.judge(Positions(*position), played)


def evaluate(reader: Reader, game: str, policy: Policy, count: int, seed: int) -> Evaluation:
    solver, rules = Solver.of(reader, game), reader.remembered(Rulebook, game)
    scores, losses = Mean(), Mean()
    for first in range(0, count, GAMES_AT_ONCE):
        numbers = range(first, min(first + GAMES_AT_ONCE, count))
        matches = [_play(solver, rules, policy, seed, number) for number in numbers]
        verdicts = judge_decisions(solver, rules, [decision for match in matches for decision in match.history])
        owner = np.repeat(range(len(matches)), [len(match.history) for match in matches])
        scores.add([match.score for match in matches])
        losses.add(np.bincount(owner, verdicts.value - verdicts.played))
    par = reader.manifest(game).value
    assert par is not None
    return Evaluation(count, par, scores.mean, scores.standard_error, par - losses.mean, losses.standard_error)


def _play(solver: Solver, rules: Rulebook, policy: Policy, seed: int, number: int) -> Match:
    """Play one game. An adversary, if there is one, plays its best."""
    match = Match(rules)
    game = GameInProgress(match, f"{seed}/{number}")
    while not game.over:
        if match.adversary_moves:
            best = judge_decisions(solver, rules, [Decision(match.now, ())]).best[0]
            game.step(solver.names[best])
            continue
        action = policy(game)
        try:
            game.step(action)
        except InputError as error:
            raise InputError(f"the policy chose {action!r} in game {number}, at {game.position}: {error}") from None
    return match
