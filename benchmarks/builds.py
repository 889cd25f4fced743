"""Whole builds, each in a process of its own."""

import sys
import tempfile

from .harness import PEER_NAMES, ROLLBOOK, SCRATCH, Cost, built, disk, in_turn, process, row

PEER_BUILD = f"import yatzy_solver as y; y.Solver.build(y.Variant({PEER_NAMES['yahtzee']!r}))"


def build(game: str, *options: str, **environment: object) -> Cost:
    return process(ROLLBOOK, "build", "--game", game, "--force", "--data", SCRATCH / game, *options, **environment)


def whole_builds() -> None:
    built("--game", "upper")  # fills the cache of compiled code
    theirs, *costs = in_turn(
        5,
        lambda: process(sys.executable, "-c", PEER_BUILD),
        lambda: build("yahtzee", "--values-only"),
        lambda: build("yahtzee"),
        lambda: build("yahtzee", NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=SCRATCH)),
    )
    works = ["`build` yahtzee, values only", "`build` yahtzee, with the strategy", "The first such build, compiling"]
    for work, cost in zip(works, costs, strict=True):
        ratio = theirs.wall / cost.wall
        verdict = f"{ratio:.2f}x faster" if ratio >= 1 else f"{1 / ratio:.2f}x the time"
        row(work, f"{cost.wall:.2f} s, {cost.memory / 1e6:.0f} MB", f"peer {theirs.wall:.2f} s", verdict)
    row("The yahtzee strategy on disk", f"{disk(SCRATCH / 'yahtzee', 'strategies-*') / 1e6:.1f} MB")
    cost = build("yatzy")
    row("`build` yatzy, with the strategy", f"{cost.wall:.2f} s, {cost.memory / 1e6:.0f} MB")
