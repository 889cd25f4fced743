"""Scoring players, comparing rules, the vector environment, and what playing to win is worth in Yahtzee."""

import math
import statistics
import time

import gymnasium
import numpy as np
import psutil

import rollbook
import rollbook.gym
from rollbook.game.opponents import KnownOpponent
from rollbook.game.state import State
from rollbook.goals.goal import arrivals
from rollbook.lookup.worth import estimated_chances
from rollbook.players.many_games import ManyGames, shared_dice
from rollbook.players.winner import Winner
from rollbook.solver.endgame import small_endgame

from .harness import ROLLBOOK, SCRATCH, agree, built, peer, process, row, timed
from .turns import MEAN_SETTLES_TIES, Turns

SAMPLED, ENVIRONMENTS, STEPS = 100_000, 1_024, 1_000
WIN_GAMES, ENDGAMES, OPEN_BOXES = 1_000_000, 100, 5
HABITS = {
    "one that names two columns": "box = 'yahtzee' and points = 0",
    "one that names them all": "len(kept) < rerolls + dice[1] - len(open_boxes) "
    "or yahtzee_scored and points < turn and box != 'ones'",
}


class Scattered:
    """A batch function that reaches nearly every position, and that keeps its own time."""

    def __init__(self) -> None:
        self.seconds, self.positions, self.memory = 0.0, 0, 0

    def __call__(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        start, boxes = time.perf_counter(), observations.shape[1] - 9
        first_legal, keep_none = masks[:, :boxes].argmax(axis=1), masks.shape[1] - 1
        turned = (observations[:, boxes:] @ np.arange(3, 12)) % boxes
        actions = np.where(masks[np.arange(len(masks)), turned], turned, first_legal)
        actions = np.where(masks[:, keep_none] & (turned % 2), keep_none, actions)
        self.positions, self.memory = self.positions + len(masks), max(self.memory, psutil.Process().memory_info().rss)
        self.seconds += time.perf_counter() - start
        return actions


def evaluation() -> None:
    data = built("--game", "yahtzee")
    with rollbook.open(data) as book:
        book.evaluate(rollbook.Batch(Scattered()), 10)
        found, whole, sample = [], Scattered(), Scattered()
        exact = timed(lambda: found.append(book.evaluate(rollbook.Batch(whole))))
        sampled = timed(lambda: found.append(book.evaluate(rollbook.Batch(sample), SAMPLED)))
    agree("the exact and the sampled mean", abs(found[0].mean - found[1].mean), 4 * found[1].standard_error)
    row(
        f"`evaluate` a batch function exactly, {whole.positions / 1e6:.0f} million positions",
        f"{exact.wall - whole.seconds:.0f} s besides its own time, {whole.memory / 1e9:.1f} GB",
    )
    theirs, ours = timed(lambda: peer("yahtzee").simulate(SAMPLED, seed=1)), sampled.wall - sample.seconds
    row(
        f"The same from {SAMPLED:,} games",
        f"{ours:.1f} s",
        f"peer's `simulate` {theirs.wall:.1f} s",
        f"{theirs.wall / ours:.1f}x faster",
    )
    for kind, condition in HABITS.items():
        cost = process(ROLLBOOK, "evaluate", "--never", condition, "--data", data)
        row(f"`evaluate --never`, {kind}", f"{cost.wall:.0f} s, {cost.memory / 1e9:.1f} GB")


def comparison() -> None:
    cost = process(ROLLBOOK, "compare", "--set", "upper_bonus.threshold=55..70", "--plot", SCRATCH / "thresholds.png")
    peer.cache_clear()
    theirs = timed(lambda: peer("yahtzee"))
    ratio = f"{16 * theirs.wall / cost.wall:.1f}x the rate"
    row("`compare` 16 thresholds, with spreads", f"{cost.wall:.0f} s", f"peer, one mean, {theirs.wall:.1f} s", ratio)


def environment() -> None:
    def steps_a_second(mode: str, count: int, steps: int) -> float:
        envs = gymnasium.make_vec("rollbook/Yahtzee-v0", count, mode, data_dir=built("--game", "yahtzee"))
        (observations, info), player = envs.reset(seed=1), Scattered()
        start = time.perf_counter()
        for _ in range(steps):
            observations, *_, info = envs.step(player(observations, info["action_mask"]))
        return count * steps / (time.perf_counter() - start - player.seconds)

    steps_a_second("vector_entry_point", 1, 1)
    native, one_by_one = steps_a_second("vector_entry_point", ENVIRONMENTS, STEPS), steps_a_second("sync", 8, STEPS)
    ratio = f"{native / one_by_one:.0f}x the rate"
    row(
        f"The vector environment, {ENVIRONMENTS:,} games",
        f"{native:,.0f} steps/s",
        f"one game at a time {one_by_one:,.0f}",
        ratio,
    )


def winning() -> None:
    with rollbook.open(built("--game", "yahtzee", "--max-target", "500")) as book:
        book.versus("win", "mean", games=2)
        found = []
        cost = timed(lambda: found.append(book.versus("win", "mean", games=WIN_GAMES, seed=1)))
        (match,) = found
        shares = (
            f"wins {match.wins:.2%} ± {100 * match.standard_error:.2f}, ties {match.ties:.2%}, loses {match.losses:.2%}"
        )
        row(f"`versus win mean`, {WIN_GAMES:,} games: {shares}", f"{WIN_GAMES / cost.wall:,.0f} games/s")
        _against_exact_endgames(book)


def _against_exact_endgames(book: rollbook.Book) -> None:
    """Two players of the estimate play on from five open boxes each. An exact solve prices each of their turns."""
    loaded = book._opened.loaded("yahtzee")
    winner = Winner("win", loaded)
    random = shared_dice(1)
    game, turns = loaded.game, Turns(loaded.model)
    sides = [ManyGames(loaded, ENDGAMES, random) for _ in range(2)]
    given_away, beyond_endgames, errors = np.zeros(ENDGAMES), np.zeros(ENDGAMES), []

    for played in range(len(game.boxes)):
        for mine, theirs in (sides, sides[::-1]):
            for number in range(ENDGAMES if len(game.boxes) - played <= OPEN_BOXES else 0):
                me, them = (
                    State.of_card_id(game, int(side.card_id[number]), int(side.total[number]))
                    for side in (mine, theirs)
                )
                lead = int(mine.points[number] - theirs.points[number])
                loss, error = _price_turn(loaded, turns, me, KnownOpponent(them, lead))
                given_away[number] += loss / 2  # for each of the two
                beyond_endgames[number] += loss / 2 * (small_endgame(loaded.model, me, them, lead) is None)
                errors.append(error)
            mine.play_turn(played, winner.chooser(mine, played, theirs))

    for policy, losses in (("the estimate alone", given_away), ("the estimate with its endgames", beyond_endgames)):
        spread = 100 * statistics.stdev(losses) / ENDGAMES**0.5
        row(
            f"Given away in yahtzee's last {OPEN_BOXES} turns by {policy}, points",
            f"{100 * losses.mean():.3f} ± {spread:.3f}",
        )
    row(
        "The estimate in those turns is off by, points", f"{100 * np.mean(errors):.2f}, at most {100 * max(errors):.1f}"
    )


def _price_turn(loaded, turns: Turns, mover: State, opponent: KnownOpponent) -> tuple[float, float]:
    """Return the chance of winning that a turn by the estimate gives away, and how far off the estimate is."""
    solved = small_endgame(loaded.model, mover, opponent.state, opponent.lead, most_work=math.inf).solve()
    after = arrivals(loaded.tables, mover)
    legal = np.flatnonzero([outcome in after for outcome in loaded.model.scoring.outcomes])
    exact = np.array([solved.payoffs[outcome] for outcome in after])
    estimates = np.array(estimated_chances(loaded.tables, after.values(), [opponent]))
    places = [loaded.model.place_of(state) for state, _ in after.values()]
    later = [loaded.values(played)[loaded.model.turns[played].offset[card] + slot] for played, card, slot, _ in places]
    endings = turns.endings(legal, estimates + MEAN_SETTLES_TIES * (turns.gain[legal] + later))
    agree("a perfect turn", abs(turns.endings(legal, exact) @ exact - solved.value))
    return solved.value - endings @ exact, abs(endings @ estimates - solved.value)
