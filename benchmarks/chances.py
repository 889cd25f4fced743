"""The score distribution and the targets, which the peer does not compute."""

from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

import rollbook

from .builds import build
from .harness import (
    SCRATCH,
    agree,
    both_releases,
    built,
    built_by_release,
    disk,
    in_turn,
    released,
    row,
    row_beside_release,
    timed,
)

SIX_OPEN = "ones=2,twos=6,threes=9,3k=22,fh=25,ss=30,yahtzee=50"


def distribution() -> None:
    cost = build("yahtzee", "--stats")
    row("`build --stats` yahtzee", f"{cost.wall:.1f} s, {cost.memory / 1e9:.1f} GB")

    data = built("--game", "yahtzee")
    with rollbook.open(data) as book:
        agree("the mean from a card", abs(book.stats(card=SIX_OPEN).mean - book.valuation(card=SIX_OPEN).final))
        (late,) = in_turn(5, lambda: timed(lambda: book.stats(card=SIX_OPEN)))
    row("`book.stats` from a card with six boxes open", f"{late.wall:.2f} s")

    now, before, ours, theirs = both_releases(5, "stats", "--card", "ones=3")
    agree("the distribution", np.abs(np.subtract(ours["distribution"], theirs["distribution"])).max())
    row_beside_release("`stats --card ones=3`", now, before)


def targets() -> None:
    ours, theirs = SCRATCH / "yahtzee", SCRATCH / "released-targets"
    their_build = partial(released, "build", "--game", "yahtzee", "--max-target", 500, "--force", "--data", theirs)
    build("upper", "--max-target", "500"), built_by_release("--game", "upper", "--max-target", "500")  # these compile
    now, before = in_turn(3, partial(build, "yahtzee", "--max-target", "500"), their_build)
    difference = _largest_difference(ours, theirs)
    agree("the targets", difference, tolerance=1e-5)
    row_beside_release("`build --max-target 500` yahtzee", now, before)
    on_disk = f"{disk(ours, 'targets-*') / 1e6:.0f} MB on disk"
    row("Those targets", on_disk, "the same, solved in float64", f"at most {difference:.1e} apart")
    with rollbook.open(SCRATCH / "yahtzee") as book:
        middle = {"open_boxes": "ones,twos,fives,3k,fh,ls,yahtzee,chance", "upper_total": 40}
        (cost,) = in_turn(20, lambda: timed(lambda: book.advise("11666", need=200, **middle)))
    row("`book.advise` with a need, mid-game", f"{cost.wall * 1e3:.0f} ms")


def _largest_difference(*folders: Path) -> float:
    def chances(path: Path) -> np.ndarray:
        return pq.read_table(path)["chances"].combine_chunks().flatten().to_numpy()

    files = [sorted(folder.glob("tables/yahtzee/targets-*")) for folder in folders]
    return max(np.abs(chances(one) - chances(other)).max(initial=0) for one, other in zip(*files, strict=True))
