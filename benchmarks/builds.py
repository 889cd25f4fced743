"""Whole builds, each in a process of its own."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq

from rollbook.rules.names import builtin_games

from .harness import (
    BASELINE,
    FIRST_WITH_COLUMNS,
    PEER_NAMES,
    ROLLBOOK,
    SCRATCH,
    Cost,
    agree,
    built,
    built_by_release,
    disk,
    in_turn,
    process,
    released,
    row,
    row_beside_release,
)

NOT_IN_THE_FULL_FOLDER = {"upper", "maxi-yatzy", "yahtzee-bonus-roll", "triple-yahtzee", "yamb", "yamb-six"}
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

    their_folder = built_by_release("--game", "yahtzee")
    their_build = partial(released, "build", "--game", "yahtzee", "--force", "--data", their_folder)
    now, before = in_turn(5, partial(build, "yahtzee"), their_build)
    agree("the strategy", _strategy(SCRATCH / "yahtzee") != _strategy(their_folder))
    row_beside_release("`build` yahtzee, with the strategy", now, before)


def first_compilation() -> None:
    """The wait for the compiler is that of a first build, less that of the same build again."""

    def waiting(run) -> Cost:
        cache = tempfile.mkdtemp(dir=SCRATCH)
        command = ["build", "--game", "yamb", "--training-games", 100, "--data"]
        first, again = (run(*command, tempfile.mkdtemp(dir=SCRATCH), NUMBA_CACHE_DIR=cache) for _ in range(2))
        return Cost(first.wall - again.wall, first.cpu - again.cpu)

    now, before = in_turn(
        3,
        partial(waiting, partial(process, ROLLBOOK)),
        partial(waiting, partial(released, commit=FIRST_WITH_COLUMNS)),
    )
    ours, theirs = (f"{cost.wall:.1f} s, {cost.cpu:.1f} s of CPU" for cost in (now, before))
    ratio = f"{now.wall / before.wall:.2f}x the time"
    row("Compiling the kernels for columns", ours, f"{FIRST_WITH_COLUMNS} {theirs}", ratio)


def _strategy(folder: Path) -> object:
    return pq.read_table(next(folder.glob("tables/yahtzee/strategies-*")))


def one_more_game() -> None:
    """Every build writes the catalog anew, for all the games in the folder."""
    games = sorted(set(builtin_games()) - NOT_IN_THE_FULL_FOLDER)
    full = built(*(f"--game={game}" for game in games))

    def adding_upper(folder: Path, run) -> Cost:
        return run("build", "--game", "upper", "--force", "--data", folder)

    ours = partial(process, ROLLBOOK)
    theirs = built_by_release(*(f"--game={game}" for game in games if game != "kniffel-tournament"))
    to_full, to_empty, before = in_turn(
        7,
        partial(adding_upper, full, ours),
        lambda: adding_upper(Path(tempfile.mkdtemp(dir=SCRATCH)), ours),
        partial(adding_upper, theirs, released),
    )
    beside = f"an empty folder {to_empty.wall:.2f} s; {BASELINE}, with one game fewer, {before.wall:.2f} s"
    ratio = f"{to_full.wall / to_empty.wall:.2f}x the time"
    row(f"Adding `upper` to {len(games)} games", f"{to_full.wall:.2f} s", beside, ratio)
