"""Play seeded games, a batch at a time and turn by turn. Each game has dice of its own, so threads change nothing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..files.recording import Record
from ..game.card import Card
from ..in_memory.loaded import LoadedGame
from ..lookup.worth import points_to_come
from ..results import not_in_json
from ..solver.kernel.arrays import Ints, Positions, Scratch
from ..solver.kernel.play import Games, Log, play_turns, seeded_dice
from ..solver.workers import Workers
from .decisions import table_without_columns
from .mean import Mean

GAMES_AT_ONCE = 1 << 20  # the games of a batch that reach the same states share the work of them
RECORDED_AT_ONCE = 1 << 17  # fewer where every decision is held
GAMES_PER_TABLE = 1 << 14


@dataclass(frozen=True)
class Simulation:
    """The final scores of seeded games."""

    game: str
    games: int
    mean: float
    standard_error: float
    seed: int
    par: float = not_in_json()  # what perfect play expects, or the network
    estimate: float | None = None  # in a game with columns, the mean with the luck taken out
    estimate_standard_error: float | None = None
    method: str | None = None  # "learned", in such a game
    player: str | None = None  # unless it is mean


class _Played(NamedTuple):
    """A batch of finished games."""

    ids: Ints
    log: Log
    card_ids: Ints  # [played, game]: at the start of each turn, if the games are recorded
    totals: Ints  # [played, game]
    finals: Ints


def simulate(
    loaded: LoadedGame, start: Card, count: int, seed: int, epsilon: float, threads: int | None, record: Record | None
) -> Simulation:
    """`record` is given the decisions, as tables in the form that `grade` reads."""
    scores = Mean()
    at_once = RECORDED_AT_ONCE if record else GAMES_AT_ONCE
    with Workers(loaded.model.scratch, threads) as workers:
        for first in range(0, count, at_once):
            ids = np.arange(first, min(first + at_once, count))
            batch = _play(loaded, start, ids, seed, epsilon, bool(record), workers)
            scores.add(batch.finals)
            if record:
                for row in range(0, len(ids), GAMES_PER_TABLE):
                    record(_decisions(loaded, start, batch, row, row + GAMES_PER_TABLE))
    par = start.points + points_to_come(loaded.tables, start.state, saved=0)
    return Simulation(loaded.game.name, count, scores.mean, scores.standard_error, seed, par)


def _new_games(ids: Ints, seed: int) -> Games:
    return Games(np.arange(len(ids)), seeded_dice(ids, seed), saved=np.zeros_like(ids), outcome=np.zeros_like(ids))


def _play(
    loaded: LoadedGame, start: Card, ids: Ints, seed: int, epsilon: float, are_recorded: bool, workers: Workers[Scratch]
) -> _Played:
    game, model, count = loaded.game, loaded.model, len(ids)
    upper, gain = np.array([(outcome.upper, outcome.gain) for outcome in model.scoring.outcomes]).T
    recorded_turns = len(game.boxes) if are_recorded else 0
    most_decisions = recorded_turns * (game.most_rerolls + 1)
    log = Log(np.zeros(count, np.int64), np.zeros((count, most_decisions, 4), np.int16))
    card_ids, totals = np.zeros((2, recorded_turns, count), np.int64)

    games, places = _new_games(ids, seed), np.arange(count)
    card = np.full(count, model.place_of(start.state).card)
    total, points = np.full(count, game.capped(start.state.upper_total)), np.full(count, start.points)
    for played in range(len(start.filled), len(game.boxes)):
        turn = model.turns[played]
        if are_recorded:
            card_ids[played, games.number], totals[played, games.number] = turn.cards[card], total
        rerolls = model.rerolls_on(turn.cards)[card] + games.saved
        queue = loaded.queue(played, places, card, model.slots_of(played, card, total), rerolls)

        # The games go on in the queue's order. `saved` and `outcome` need not be moved, since the turn sets them.
        games = games._replace(number=games.number[queue.row], random=games.random[queue.row])
        total, points = total[queue.row], points[queue.row]
        loaded.run(play_turns, played, queue, workers, played, games, float(epsilon), log)

        card = turn.successors[queue.card, model.outcomes.step[games.outcome]].astype(np.int64)
        total = np.minimum(total + upper[games.outcome], game.cap)
        points += gain[games.outcome]

    bonus_by_total = np.array([game.upper_bonus(each) for each in range(game.cap + 1)])
    finals = np.empty_like(points)
    finals[games.number] = points + bonus_by_total[total]
    return _Played(ids, log, card_ids, totals, finals)


def _decisions(loaded: LoadedGame, start: Card, batch: _Played, first: int, last: int) -> pa.Table:
    """Return a row for each decision of some of a batch's games."""
    decided, decisions = batch.log
    was_made = np.arange(decisions.shape[1]) < decided[first:last, None]
    row, step = np.nonzero(was_made)
    row += first
    played, roll, rerolls, action = decisions[row, step].T.astype(np.int64, order="C")
    positions = Positions(batch.card_ids[played, row], batch.totals[played, row], roll, rerolls)
    return table_without_columns(loaded, start, batch.ids[row], positions, action, batch.finals[row])
