"""The score distribution and the targets, which the peer does not compute."""

import rollbook

from .builds import build
from .harness import SCRATCH, disk, in_turn, row, timed


def distribution() -> None:
    cost = build("yahtzee", "--stats")
    row("`build --stats` yahtzee", f"{cost.wall:.1f} s, {cost.memory / 1e9:.1f} GB")


def targets() -> None:
    cost = build("yahtzee", "--max-target", "500")
    size = disk(SCRATCH / "yahtzee", "targets-*")
    row(
        "`build --max-target 500` yahtzee",
        f"{cost.wall:.0f} s, {cost.memory / 1e9:.1f} GB, {size / 1e6:.0f} MB on disk",
    )
    with rollbook.open(SCRATCH / "yahtzee") as book:
        middle = {"open_boxes": "ones,twos,fives,3k,fh,ls,yahtzee,chance", "upper_total": 40}
        (cost,) = in_turn(20, lambda: timed(lambda: book.advise("11666", need=200, **middle)))
    row("`book.advise` with a need, mid-game", f"{cost.wall * 1e3:.0f} ms")
