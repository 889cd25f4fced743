"""A player's score from seeded games: by the points that they get, and far more precisely by those they give away."""

import math
from collections import Counter

import numpy as np

from ..build.report import Report
from ..bulk.decisions import table_without_columns
from ..bulk.mean import Mean
from ..bulk.simulate import GAMES_PER_TABLE, Simulation
from ..files.recording import Record
from ..game.encoding import KEEP_ALL, TIE
from ..lookup.worth import points_to_come
from ..solver.forward import no_costs_by_choice
from ..solver.kernel.arrays import Ints, Positions
from ..solver.kernel.audit import KEEPING, SCORING
from ..valuers.valuer import SeededGames
from .evaluations import Evaluation
from .kinds import loss_by_kind, shape_groups
from .many_games import Decisions, ManyGames, shared_dice
from .player import Player


def evaluate_by_sample(player: Player, count: int, seed: int, report: Report) -> Evaluation:
    loaded, dice = player.loaded, shared_dice(seed)
    turns, par = len(loaded.game.boxes), loaded.tables.manifest.par
    scores, losses, costs = Mean(), Mean(), np.zeros((turns, 2))
    finals: Counter[int] = Counter()
    groups, bonuses = shape_groups(loaded), 0
    by_choice = no_costs_by_choice(loaded.model, groups)

    with report.stage(loaded.game.name, "games", count * turns) as advance:
        for first in range(0, count, player.games_at_once):
            games = ManyGames(loaded, min(player.games_at_once, count - first), dice)
            by_game = np.zeros(len(games.roll))
            for played in range(turns):
                turn = _joined(games.play_turn(played, player.chooser(games, played, None)))
                verdicts = loaded.judge(turn.positions, turn.actions)
                lost, fills_a_box = verdicts.value - verdicts.played, (turn.actions >= 0) & (turn.actions < turns)
                by_game += np.bincount(turn.rows, lost, len(by_game))
                costs[played] += np.bincount(np.where(fills_a_box, SCORING, KEEPING), lost, 2) / count
                is_the_players_move = fills_a_box | (not loaded.game.adversary)
                is_a_slip = is_the_players_move & (lost > TIE)
                choices = _choices(games, groups, turn, verdicts.best)
                np.add.at(by_choice, tuple(index[is_a_slip] for index in choices), lost[is_a_slip] / count)
                advance(len(by_game))
            scores.add(games.scores)
            earned_a_bonus = games.scores > games.points  # the points leave the upper bonus out
            bonuses += int(earned_a_bonus.sum())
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
        upper_bonus_chance=bonuses / count,
        loss_by_kind=loss_by_kind(loaded, loaded.model, by_choice),
    )


def simulate(player: Player, seeded: SeededGames, record: Record | None, report: Report) -> Simulation:
    loaded = player.loaded
    start = seeded.start
    dice = shared_dice(seeded.seed)
    at_once = min(player.games_at_once, GAMES_PER_TABLE)
    scores = Mean()
    with report.stage(loaded.game.name, "games", seeded.count) as advance:
        for first in range(0, seeded.count, at_once):
            games = ManyGames(loaded, min(at_once, seeded.count - first), dice, start)
            decisions = []
            for played in range(len(start.filled), len(loaded.game.boxes)):
                decisions += games.play_turn(played, player.chooser(games, played, None))
            scores.add(games.scores)
            if record:
                rows, positions, actions = _by_game(_joined(decisions))
                record(table_without_columns(loaded, start, first + rows, positions, actions, games.scores[rows]))
            advance(len(games.roll))
    par = start.points + points_to_come(loaded.tables, start.state, saved=0)
    return Simulation(
        loaded.game.name, seeded.count, scores.mean, scores.standard_error, seeded.seed, par, player=player.name
    )


def _by_game(decisions: Decisions) -> Decisions:
    order = np.argsort(decisions.rows, kind="stable")
    positions = Positions(*(column[order] for column in decisions.positions))
    return Decisions(decisions.rows[order], positions, decisions.actions[order])


def _joined(turn: list[Decisions]) -> Decisions:
    rows, actions = np.concatenate([each.rows for each in turn]), np.concatenate([each.actions for each in turn])
    positions = Positions(*map(np.concatenate, zip(*(each.positions for each in turn), strict=True)))
    return Decisions(rows, positions, actions)


def _choices(games: ManyGames, groups: list[int], turn: Decisions, best: Ints) -> tuple[Ints, Ints, Ints]:
    """Return each decision's place in `Audit.by_choice`."""
    model, (_, positions, actions) = games.model, turn
    boxes, outcomes = len(model.game.boxes), games.observer.outcomes(positions, actions)
    open_groups = np.sum([(positions.card_id & group != group) << bit for bit, group in enumerate(groups)], axis=0)
    keeps = np.where(actions == KEEP_ALL, positions.roll, model.keeps_of(actions))
    played = np.where(outcomes >= 0, outcomes, len(model.scoring.outcomes) + keeps)
    return open_groups, played, np.where(best < boxes, best, boxes + model.keeps_of(best))
