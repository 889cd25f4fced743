"""A player's score from seeded games: by the points that they get, and far more precisely by those they give away."""

import math
from collections import Counter

import numpy as np

from ..build.report import Report
from ..bulk.mean import Mean
from ..in_memory.loaded import LoadedGame
from ..solver.kernel.arrays import Floats, Ints, Positions
from ..solver.kernel.audit import KEEPING, SCORING
from .evaluations import Evaluation
from .many_games import Decisions, ManyGames, shared_dice
from .player import Player


def evaluate_by_sample(player: Player, count: int, seed: int, report: Report) -> Evaluation:
    loaded, dice = player.loaded, shared_dice(seed)
    turns, par = len(loaded.game.boxes), loaded.tables.manifest.par
    scores, losses, costs = Mean(), Mean(), np.zeros((turns, 2))
    finals: Counter[int] = Counter()

    with report.stage(loaded.game.name, "games", count * turns) as advance:
        for first in range(0, count, player.games_at_once):
            games = ManyGames(loaded, min(player.games_at_once, count - first), dice)
            by_game = np.zeros(len(games.roll))
            for played in range(turns):
                rows, kinds, lost = _judge(loaded, games.play_turn(played, player.chooser(games, played, None)))
                by_game += np.bincount(rows, lost, len(by_game))
                costs[played] += np.bincount(kinds, lost, 2) / count
                advance(len(by_game))
            scores.add(games.scores)
            losses.add(by_game)
            finals.update(games.scores.tolist())

    return Evaluation(
        games=count,
        par=par,
        mean=scores.mean,
        standard_error=scores.standard_error,
        estimate=par - losses.mean,
        estimate_standard_error=losses.standard_error,
        method="sampled",
        game=loaded.game.name,
        player=player.name,
        seed=seed,
        sd=scores.standard_error * math.sqrt(count),
        loss=par - scores.mean,
        loss_by_turn=costs.sum(axis=1).tolist(),
        keeping_loss=float(costs[:, KEEPING].sum()),
        scoring_loss=float(costs[:, SCORING].sum()),
        distribution=[(score, times / count) for score, times in sorted(finals.items())],
        warnings=player.warnings or None,
    )


def _judge(loaded: LoadedGame, turn: list[Decisions]) -> tuple[Ints, Ints, Floats]:
    """Return for each decision of a turn its game, whether it was KEEPING or SCORING, and its loss."""
    rows, actions = np.concatenate([each.rows for each in turn]), np.concatenate([each.actions for each in turn])
    positions = Positions(*map(np.concatenate, zip(*(each.positions for each in turn), strict=True)))
    verdicts, scores = loaded.judge(positions, actions), (actions >= 0) & (actions < len(loaded.game.boxes))
    return rows, np.where(scores, SCORING, KEEPING), verdicts.value - verdicts.played
