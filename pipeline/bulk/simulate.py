"""Play seeded games, a batch at a time and turn by turn. Each game has dice of its own, so threads change nothing."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..files.recording import Record
from ..game.card import Card
from ..lookup.columns import card_columns
from ..lookup.worth import points_to_come
from ..memory.loaded import LoadedGame
from ..results import not_in_json
from ..rules.game import Game
from ..solver.kernel.arrays import Ints
from ..solver.kernel.games import STRIDE, Games, play_turns
from ..solver.workers import Workers
from .mean import Mean

GAMES_AT_ONCE = 1 << 18  # the games of a batch that reach the same states share the work of them
RECORDED_AT_ONCE = 1 << 16  # fewer where every decision is held
GAMES_PER_TABLE = 1 << 14
DRAWS_PER_GAME = 1 << 16  # games start so far apart in one sequence of draws, which is far more than any uses


@dataclass(frozen=True)
class Simulation:
    """The final scores of seeded games."""

    game: str
    games: int
    mean: float
    standard_error: float
    seed: int
    par: float = not_in_json()  # what optimal play expects


class _Played(NamedTuple):
    """A batch of finished games."""

    ids: Ints
    games: Games
    card_ids: Ints  # [played, game]: at the start of each turn
    totals: Ints  # [played, game]
    finals: Ints


def simulate(
    loaded: LoadedGame, start: Card, count: int, seed: int, epsilon: float, threads: int | None, record: Record | None
) -> Simulation:
    """`record` is given the decisions, as tables in the form that `grade` reads."""
    scores = Mean()
    at_once = RECORDED_AT_ONCE if record and loaded.held_in_memory else GAMES_AT_ONCE  # else each reads the values anew
    with Workers(loaded.model.scratch, threads) as workers:
        for first in range(0, count, at_once):
            ids = np.arange(first, min(first + at_once, count))
            batch = _play(loaded, start, ids, _new_games(loaded.game, ids, seed, epsilon, bool(record)), workers)
            scores.add(batch.finals)
            if record:
                for row in range(0, len(ids), GAMES_PER_TABLE):
                    record(_decisions(loaded, batch, row, row + GAMES_PER_TABLE))
    par = start.points + points_to_come(loaded.tables, start.state, saved=0)
    return Simulation(loaded.game.name, count, scores.mean, scores.standard_error, seed, par)


def _new_games(game: Game, ids: Ints, seed: int, epsilon: float, are_recorded: bool) -> Games:
    most_decisions = len(game.boxes) * (game.most_rerolls + 1) if are_recorded else 0
    start = np.frombuffer(hashlib.sha256(str(seed).encode()).digest()[:8], "<u8")
    return Games(
        epsilon=epsilon,
        random=start + ids.astype(np.uint64) * np.uint64(DRAWS_PER_GAME) * STRIDE,
        saved=np.zeros(len(ids), np.int64),
        outcome=np.zeros(len(ids), np.int64),
        decided=np.zeros(len(ids), np.int64),
        decisions=np.zeros((len(ids), most_decisions, 4), np.int16),
    )


def _play(loaded: LoadedGame, start: Card, ids: Ints, games: Games, workers: Workers) -> _Played:
    game, outcomes, rows = loaded.game, loaded.model.scoring.outcomes, np.arange(len(ids))
    step, upper, gain = np.array([(outcome.step, outcome.upper, outcome.gain) for outcome in outcomes]).T
    card_ids = np.zeros((len(game.boxes) + 1, len(ids)), np.int64)
    totals = np.zeros_like(card_ids)
    points = np.full(len(ids), start.points)
    card_ids[len(start.filled)], totals[len(start.filled)] = start.state.card_id, game.capped(start.state.upper_total)
    for played in range(len(start.filled), len(game.boxes)):
        rerolls = loaded.model.rerolls_on(card_ids[played]) + games.saved
        queue = loaded.queue(played, rows, card_ids[played], totals[played], rerolls)
        loaded.run(play_turns, played, queue, workers, played, games)
        card_ids[played + 1] = card_ids[played] + step[games.outcome]
        totals[played + 1] = np.minimum(totals[played] + upper[games.outcome], game.cap)
        points += gain[games.outcome]
    bonus_by_total = np.array([game.upper_bonus(total) for total in range(totals.max() + 1)])
    return _Played(ids, games, card_ids, totals, points + bonus_by_total[totals[-1]])


def _decisions(loaded: LoadedGame, batch: _Played, first: int, last: int) -> pa.Table:
    """Return a row for each decision of some of a batch's games."""
    games = batch.games
    was_made = np.arange(games.decisions.shape[1]) < games.decided[first:last, None]
    row, step = np.nonzero(was_made)
    row += first
    played, roll, rerolls, action = games.decisions[row, step].T.astype(np.int32)
    card_ids, which_card = np.unique(batch.card_ids[played, row], return_inverse=True)
    cards = card_columns(loaded.game, card_ids).take(which_card)
    columns = {
        "id": batch.ids[row],
        "turn": played + 1,
        "open_boxes": cards["open_boxes"],
        "upper_total": batch.totals[played, row].astype(np.int32),
        "yahtzee_scored": cards["yahtzee_scored"],
        "dice": pa.array(loaded.model.lattice.rolls, pa.list_(pa.int32())).take(roll),
        "rerolls": rerolls,
        "action": pa.array(loaded.action_names).take(action),
        "final": batch.finals[row].astype(np.int32),
        "game": pa.repeat(loaded.game.name, len(row)),
    }
    if loaded.game.bonus_rolls:
        columns["bonus_rolls"] = cards["bonus_rolls"]
    return pa.table(columns)
