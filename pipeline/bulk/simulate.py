"""Play seeded games, a batch at a time and turn by turn. Each game has dice of its own, so threads change nothing."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from ..build.workers import Workers
from ..kernel.arrays import Ints
from ..kernel.positions import STRIDE, Games, play_turns
from ..store.encoding import YAHTZEE_SCORED, box_bit
from .solver import Solver

GAMES_AT_ONCE = 1 << 14
GAMES_AT_ONCE_FROM_DISK = 1 << 17  # each batch reads all of a very large game's values again


@dataclass
class Mean:
    """A running mean with its standard error."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, samples: Any) -> None:
        self.count += len(samples)
        self.total += float(np.sum(samples))
        self.squares += float(np.sum(np.square(samples)))

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def standard_error(self) -> float:
        if self.count < 2:
            return math.nan
        return math.sqrt(max(0, self.squares - self.total * self.mean) / (self.count - 1) / self.count)


def simulate(
    solver: Solver, count: int, seed: int, epsilon: float, threads: int | None, record: Callable[[Any], None] | None
) -> Mean:
    """Return the mean final score. `record` is given the decisions, as tables in the form that `grade` reads."""
    scores, at_once = Mean(), GAMES_AT_ONCE if solver.held_in_memory else GAMES_AT_ONCE_FROM_DISK
    with Workers(solver.model.scratch, threads) as workers:
        for first in range(0, count, at_once):
            ids = np.arange(first, min(first + at_once, count))
            games = _new_games(solver, ids, seed)
            cards, totals, finals = _play(solver, games, epsilon, workers)
            scores.add(finals)
            if record:
                for start in range(0, len(ids), GAMES_AT_ONCE):
                    part = slice(start, start + GAMES_AT_ONCE)
                    record(_decisions(solver, games, part, ids[part], cards[:, part], totals[:, part], finals[part]))
    return scores


def _new_games(solver: Solver, ids: Ints, seed: int) -> Games:
    game = solver.game
    key = np.frombuffer(hashlib.sha256(str(seed).encode()).digest()[:8], "<u8")
    # Games start 2^16 draws apart in one SplitMix64 sequence, far more than any game uses.
    random = key + (ids.astype(np.uint64) << np.uint64(16)) * STRIDE
    decisions = np.zeros((len(ids), len(game.boxes) * (game.rerolls + 1), 4), np.int16)
    saved, outcome, count = np.zeros((3, len(ids)), np.int64)
    return Games(random, saved, outcome, count, decisions)


def _play(solver: Solver, games: Games, epsilon: float, workers: Workers) -> tuple[Ints, Ints, Ints]:
    """Return the card and upper total at the start of each turn of each game, and the final scores."""
    model, game, rows = solver.model, solver.game, np.arange(len(games.random))
    steps = np.array([outcome.step for outcome in model.scoring.outcomes])
    cards, totals = np.zeros((2, len(game.boxes) + 1, len(rows)), np.int64)
    points = np.zeros(len(rows), np.int64)
    for played in range(len(game.boxes)):
        position = (cards[played], totals[played], game.rerolls + games.saved)
        solver.run_turn(play_turns, (played, float(epsilon), games), workers, played, rows, *position)
        cards[played + 1] = cards[played] + steps[games.outcome]
        totals[played + 1] = np.minimum(totals[played] + model.outcomes.upper[games.outcome].clip(0), game.threshold)
        points += model.outcomes.gain[games.outcome]
    return cards, totals, points + game.bonus * (totals[-1] == game.threshold)


def _decisions(solver: Solver, games: Games, part: slice, ids: Ints, cards: Ints, totals: Ints, finals: Ints) -> Any:
    game = solver.game
    row, step = np.nonzero(np.arange(games.decisions.shape[1]) < games.decided[part, None])
    played, roll, rerolls, action = games.decisions[part][row, step].T.astype(np.int32)
    distinct, which = np.unique(cards[played, row], return_inverse=True)
    is_open = distinct[:, None] & np.array([box_bit(b) for b in range(len(game.boxes))]) == 0
    names = pa.array([box.name for box in game.boxes]).take(np.nonzero(is_open)[1])
    open_boxes = pa.ListArray.from_arrays(np.cumsum([0, *is_open.sum(axis=1)], dtype=np.int32), names)
    return pa.table({
        "id": ids[row],
        "turn": played + 1,
        "open_boxes": open_boxes.take(which),
        "upper_total": totals[played, row].astype(np.int32),
        "yahtzee_scored": (distinct & YAHTZEE_SCORED > 0)[which],
        "dice": pa.array(solver.model.lattice.rolls, pa.list_(pa.int32())).take(roll),
        "rerolls": rerolls,
        "action": pa.array(solver.names).take(action),
        "final": finals[row].astype(np.int32),
    })  # fmt: skip
