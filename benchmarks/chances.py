"""The score distribution and the targets, which the peer does not compute."""

from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

import rollbook

from .builds import build
from .harness import ROLLBOOK, SCRATCH, Cost, agree, built, disk, in_turn, installed, process, row, timed

FIRST_RELEASE = "7fb47ec"
SIX_OPEN = "ones=2,twos=6,threes=9,3k=22,fh=25,ss=30,yahtzee=50"


def distribution() -> None:
    cost = build("yahtzee", "--stats")
    row("`build --stats` yahtzee", f"{cost.wall:.1f} s, {cost.memory / 1e9:.1f} GB")

    data = built("--game", "yahtzee")
    with rollbook.open(data) as book:
        agree("the mean from a card", abs(book.stats(card=SIX_OPEN).mean - book.valuation(card=SIX_OPEN).final))
        (late,) = in_turn(5, lambda: timed(lambda: book.stats(card=SIX_OPEN)))
    row("`book.stats` from a card with six boxes open", f"{late.wall:.2f} s")
    empty_card = process(ROLLBOOK, "stats", "--card", "", "--data", data)
    row(
        "`stats` from the empty card, with no tables for it",
        f"{empty_card.wall:.1f} s",
        f"`build --stats` {cost.wall:.1f} s",
        f"{empty_card.wall / cost.wall:.2f}x the time",
    )


def targets() -> None:
    ours, theirs, first_release = SCRATCH / "yahtzee", SCRATCH / "first-release", installed(FIRST_RELEASE)

    def their_build(game: str) -> Cost:
        command = [first_release / "bin/rollbook", "build", "--game", game, "--max-target", 500, "--force"]
        return process(*command, "--data", theirs, PYTHONPATH=first_release)

    build("upper", "--max-target", "500"), their_build("upper")  # these fill the caches of compiled code
    cost, before = in_turn(3, partial(build, "yahtzee", "--max-target", "500"), partial(their_build, "yahtzee"))
    agree("the targets", _largest_difference(ours, theirs), tolerance=1e-7)
    row(
        "`build --max-target 500` yahtzee",
        f"{cost.wall:.0f} s, {cost.memory / 1e9:.1f} GB, {disk(ours, 'targets-*') / 1e6:.0f} MB on disk",
        f"commit {FIRST_RELEASE} {before.wall:.0f} s",
        f"{before.wall / cost.wall:.2f}x faster",
    )
    with rollbook.open(SCRATCH / "yahtzee") as book:
        middle = {"open_boxes": "ones,twos,fives,3k,fh,ls,yahtzee,chance", "upper_total": 40}
        (cost,) = in_turn(20, lambda: timed(lambda: book.advise("11666", need=200, **middle)))
    row("`book.advise` with a need, mid-game", f"{cost.wall * 1e3:.0f} ms")


def _largest_difference(*folders: Path) -> float:
    def chances(path: Path) -> np.ndarray:
        return pq.read_table(path)["chances"].combine_chunks().flatten().to_numpy()

    files = [sorted(folder.glob("tables/yahtzee/targets-*")) for folder in folders]
    return max(np.abs(chances(one) - chances(other)).max(initial=0) for one, other in zip(*files, strict=True))
