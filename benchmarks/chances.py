"""The score distribution and the targets, which the peer does not compute."""

import rollbook

from .builds import build
from .harness import ROLLBOOK, SCRATCH, agree, built, disk, in_turn, process, row, timed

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
