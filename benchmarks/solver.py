"""The stage `solve`: against the peer, across threads, across games, and against the core's peak."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import llvmlite.binding
import numba
import numpy as np

from rollbook.game.rulebook import Rulebook
from rollbook.rules.load import builtin_game
from rollbook.solver import solve
from rollbook.solver.kernel.arrays import LANES, Floats, vectors
from rollbook.solver.kernel.simd import add, load, maximum, multiply, store
from rollbook.solver.model import Model, enumerate_model
from rollbook.solver.workers import Workers

from .harness import BASELINE, PEER_NAMES, Cost, agree, called_apart, in_turn, installed, peer, row, timed

CHAINS = 12
SOLVES_IN_A_ROW = 20


@cache
def model_of(game: str) -> Model:
    model = enumerate_model(Rulebook(builtin_game(game)))
    solve.load_kernel(model)
    return model


def all_values(game: str, threads: int) -> list[Floats]:
    """Return each turn's values, first turn first."""
    model = model_of(game)
    values = [solve.final_values(model)]
    with Workers(model.scratch, threads) as workers:
        for played in reversed(range(len(model.game.boxes))):
            values.append(solve.solve_turn(model, played, values[-1], workers))
    return values[::-1]


def ours(game: str, threads: int) -> Cost:
    model_of(game)
    return timed(lambda: all_values(game, threads))


def mean_solve(game: str, threads: int) -> Cost:
    """One solve is over in a moment. Many in a row meet the machine's slow spells as a longer rival does."""
    return Cost(*np.mean([ours(game, threads) for _ in range(SOLVES_IN_A_ROW)], axis=0))


def against_the_peer() -> None:
    for game in PEER_NAMES:
        mine, theirs = in_turn(5, partial(mean_solve, game, 2), partial(peer_build, game))
        agree(f"the values of {game}", _largest_difference(game))
        row(
            f"`solve` {game}, CPU",
            f"{mine.cpu:.3f} s",
            f"peer {theirs.cpu:.1f} s",
            f"{theirs.cpu / mine.cpu:.0f}x less",
        )
        one, two, pair = in_turn(21, partial(ours, game, 1), partial(ours, game, 2), partial(_two_at_once, game))
        same = np.array_equal(np.concatenate(all_values(game, 1)), np.concatenate(all_values(game, 2)))
        agree(f"one thread and two in {game}", 0 if same else np.inf)
        row(
            f"`solve` {game}, two threads",
            f"{two.wall:.3f} s",
            f"one thread {one.wall:.3f} s",
            f"{one.wall / two.wall:.2f}x faster; the machine allows {2 * one.wall / pair.wall:.2f}x",
        )


def bonus_rolls() -> None:
    plain, bonus = in_turn(5, partial(mean_solve, "yahtzee", 1), partial(mean_solve, "yahtzee-bonus-roll", 1))
    ratio = f"{bonus.cpu / plain.cpu:.2f}x the time"
    row("`solve` yahtzee-bonus-roll, CPU", f"{bonus.cpu:.3f} s", f"yahtzee {plain.cpu:.3f} s", ratio)

    for game in PEER_NAMES:
        now, before = in_turn(5, partial(_solve_with, game), partial(_solve_with, game, installed(BASELINE)))
        ratio = f"{now.cpu / before.cpu:.2f}x the time"
        row(f"`solve` {game}, CPU, one thread", f"{now.cpu:.3f} s", f"commit {BASELINE} {before.cpu:.3f} s", ratio)


def vector_widths() -> None:
    if not llvmlite.binding.get_host_cpu_features().get("avx512f"):
        row("`solve` with AVX2 beside AVX-512", "not measured: this CPU has no AVX-512")
        return
    with_avx2 = partial(_solve_with, "yahtzee", NUMBA_CPU_NAME="x86-64-v3", NUMBA_CPU_FEATURES="+avx2")
    narrow, wide = in_turn(5, with_avx2, partial(_solve_with, "yahtzee"))
    ratio = f"{narrow.cpu / wide.cpu:.2f}x the time"
    row("`solve` yahtzee, CPU, compiled for AVX2", f"{narrow.cpu:.3f} s", f"AVX-512 {wide.cpu:.3f} s", ratio)


def _solve_with(game: str, release: Path | None = None, **environment: str) -> Cost:
    return Cost(*called_apart(mean_solve, game, 1, release=release, **environment))


def _two_at_once(game: str) -> Cost:
    """Two separate solves share nothing, so they show what a second core is worth on this machine."""
    with ThreadPoolExecutor(2) as pool:
        return timed(lambda: list(pool.map(all_values, [game, game], [1, 1])))


def peer_build(game: str) -> Cost:
    peer.cache_clear()
    return timed(lambda: peer(game))


def _largest_difference(game: str) -> float:
    """Compare every slot of every unfinished card. The peer counts the upper bonus when it is earned."""
    model, largest = model_of(game), 0.0
    for turn, values in zip(model.turns[:-1], all_values(game, 2), strict=False):
        cards = np.repeat(turn.cards, np.diff(turn.offset))
        totals = np.concatenate([model.upper_sets[upper].solved for upper in turn.upper_set])
        theirs = peer(game).state_values((cards >> 1).astype(np.uint32), totals.astype(np.uint16), cards & 1 == 1)
        largest = max(largest, np.abs(theirs + model.game.bonus * (totals == model.game.threshold) - values).max())
    return largest


def operations(game: str) -> int:
    """Count the adds, multiplies and maxima of the recurrence: no padded lanes, and each roll scored by itself."""
    model = model_of(game)
    rolls, keeps, outcomes = len(model.lattice.rolls), len(model.lattice.keeps), model.outcomes
    walks = model.game.rerolls * (keeps - rolls) * (6 + 6)  # five adds and a multiply down, six maxima up
    each = 1 + np.where(outcomes.zero, 1, np.diff(outcomes.start))
    total = 0
    for turn in model.turns[:-1]:
        legal = turn.cards[:, None] & (outcomes.needs | outcomes.bars) == outcomes.needs
        total += int(np.diff(turn.offset) @ (legal @ each + walks + 2 * rolls))
    return total


@numba.njit
def _spin(rows: Floats, rounds: int, wide: bool) -> None:
    """Independent adds, multiplies and maxima: six chains, which fit AVX2's registers, or twelve for AVX-512."""
    a, b, c, d, e, f = load(rows, 0), load(rows, 1), load(rows, 2), load(rows, 3), load(rows, 4), load(rows, 5)
    g, h, i, j, k, m = load(rows, 6), load(rows, 7), load(rows, 8), load(rows, 9), load(rows, 10), load(rows, 11)
    x = load(rows, CHAINS)
    if wide:
        for _ in range(rounds):
            a, b, c, d, e, f = add(a, x), add(b, x), add(c, x), multiply(d, x), multiply(e, x), maximum(f, x)
            g, h, i, j, k, m = add(g, x), add(h, x), add(i, x), multiply(j, x), multiply(k, x), maximum(m, x)
    else:
        for _ in range(2 * rounds):
            a, b, c, d, e, f = add(a, x), add(b, x), add(c, x), multiply(d, x), multiply(e, x), maximum(f, x)
    store(rows, 0, add(add(add(add(a, b), add(c, d)), add(add(e, f), add(g, h))), add(add(i, j), add(k, m))))


def against_the_peak() -> None:
    rows, rounds = vectors(CHAINS + 1), 50_000_000
    _spin(rows, 1, True)
    games = ["yacht-dice", "yahtzee-plain", "yahtzee", "yatzy"]
    spins = [lambda wide=wide: timed(lambda: _spin(rows, rounds, wide)) for wide in (False, True)]
    narrow, wide, *costs = in_turn(7, *spins, *(partial(ours, game, 1) for game in games))
    peak = rounds * CHAINS * LANES / min(narrow.cpu, wide.cpu)
    for game, cost in zip(games, costs, strict=True):
        count, states = operations(game), model_of(game).state_count
        row(
            f"`solve` {game}, one thread: {states:,} states, {count / 1e9:.2f} G operations",
            f"{cost.cpu:.3f} s, {count / cost.cpu / 1e9:.1f} G/s",
            f"peak {peak / 1e9:.0f} G/s",
            f"{count / cost.cpu / peak:.0%} of peak",
        )
