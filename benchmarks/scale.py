"""Duels at scale: the kernel's rate, a cluster beside threads, and the whole of Yacht."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import rollbook
from rollbook.build.duel.task import TileTask, load_kernel
from rollbook.build.duel.tiling import Tiling
from rollbook.store.folder import Folder

from .builds import build
from .harness import ROLLBOOK, SCRATCH, agree, built, disk, in_turn, process, row, timed
from .solver import mean_solve, model_of

GAME, LARGE_GAME = "generala", "yacht"
ENDGAMES = 200


def rate() -> None:
    """Beside `solve` for yahtzee, which fills its vectors. Generala has one slot to a card, so it fills an eighth."""
    folder, model = Folder(built("--game", GAME, "--duel")), model_of(GAME)
    files, tiling = {file.piece: file for file in folder.manifest(GAME).files_of("duels")}, Tiling(model)
    tasks = [
        TileTask(folder, GAME, model.dice, model.outcomes, tile, [files[each] for each in tile.sources], folder.root)
        for tile in tiling.every_tile()
    ]
    load_kernel(model.dice, model.outcomes)

    def solve_all() -> int:
        return sum(len(group.chances) for task in tasks for group in task.solve())

    duel, solitaire = in_turn(3, lambda: timed(solve_all), partial(mean_solve, "yahtzee", 1))
    duel_rate = solve_all() / duel.cpu
    solitaire_rate = sum(turn.size for turn in model_of("yahtzee").turns[:-1]) / solitaire.cpu
    row(
        f"The duel of {GAME}, values for each CPU second, without writing",
        f"{duel_rate / 1e6:.1f} million",
        f"`solve` yahtzee {solitaire_rate / 1e6:.1f} million",
        f"{duel_rate / solitaire_rate:.2f}x the rate",
    )


def cluster() -> None:
    built("--game", GAME, "--duel")  # fills the cache of compiled code
    checksums = set()

    def checked_build(*options: str):
        cost = build(GAME, "--duel", *options)
        checksums.add(tuple(sorted(file.sha256 for file in Folder(SCRATCH / GAME).manifest(GAME).files)))
        return cost

    with _two_workers() as address:
        spread, threads = in_turn(
            3, partial(checked_build, "--scheduler", address), partial(checked_build, "--threads", "2")
        )
    agree("the files from a cluster and from threads", len(checksums) - 1)
    row(
        f"`build --duel` {GAME}, two Dask workers of one thread",
        f"{spread.wall:.1f} s",
        f"two threads {threads.wall:.1f} s",
        f"{spread.wall / threads.wall:.2f}x the time",
    )


@contextmanager
def _two_workers() -> Iterator[str]:
    """Lend the address of a cluster on this machine's loopback."""
    with ExitStack() as processes:

        def start(*arguments: object) -> None:
            on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [Path(sys.executable).with_name("dask"), *map(str, arguments), *on_loopback]
            child = processes.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            processes.callback(child.terminate)

        card = SCRATCH / "scheduler.json"
        start("scheduler", "--port", 0, "--scheduler-file", card)
        start("worker", "--scheduler-file", card, "--nworkers", 2, "--nthreads", 1)
        time.sleep(15)  # for them to start
        yield json.loads(card.read_text())["address"]


def yacht() -> None:
    cost, data = build(LARGE_GAME, "--duel"), SCRATCH / LARGE_GAME
    size = f"{cost.memory / 1e9:.1f} GB, {disk(data, 'duels-*') / 1e9:.2f} GB on disk"
    row(f"`build --duel` {LARGE_GAME}", f"{cost.wall:.0f} s, {cost.cpu:.0f} s of CPU, {size}")
    row("`verify` of it", f"{process(ROLLBOOK, 'verify', '--game', LARGE_GAME, '--data', data).wall:.0f} s")
    with rollbook.open(data) as book, rollbook.open(built("--game", LARGE_GAME)) as without_tables:
        row("The first player's chance", f"{book.value(LARGE_GAME, against='none'):.7f}")
        middle = {"card": "ones=2,twos=6,threes=9,fours=8", "against": "ones=3,fours=12,fives=15,sixes=12,twos=4"}
        (lookup,) = in_turn(20, lambda: timed(lambda: book.advise("11666", 2, LARGE_GAME, **middle)))
        row("`book.advise` against an opponent, from those tables", f"{lookup.wall * 1e3:.0f} ms")

        positions = _late_positions(book.box_names(LARGE_GAME))
        gap = max(abs(book.value(LARGE_GAME, **each) - without_tables.value(LARGE_GAME, **each)) for each in positions)
        agree("the tables and the endgames", gap, tolerance=1e-5)
        row(f"The tables beside {ENDGAMES} endgames solved in float64", f"at most {gap:.1e} apart")


def _late_positions(boxes: list[str]) -> Iterator[dict[str, object]]:
    """Yield positions with one to six boxes open. A book without targets answers them exactly, or not at all."""
    chance = random.Random(1)
    for _ in range(ENDGAMES):
        mine = chance.randint(1, 6)
        theirs = chance.sample(boxes, mine - chance.randint(0, 1))
        opponent = rollbook.Opponent(theirs, lead=chance.randint(-30, 30))
        yield {"open_boxes": chance.sample(boxes, mine), "against": opponent}
