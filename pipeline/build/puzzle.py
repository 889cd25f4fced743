"""Stage `puzzle`: the counts behind the adversary puzzle, which every game shares."""

from collections import Counter

from ..rules.game import Box
from ..rules.scoring import matching_sum
from ..store.parquet import PartWriter, by_column
from .lattice import enumerate_lattice

DICE = 5
FEWEST_REROLLED = 2
FORMATIONS = (
    Box("yahtzee", 1, groups=(5,)),
    Box("large_straight", 1, run=5),
    Box("small_straight", 1, run=4),
    Box("full_house", 1, groups=(3, 2), same_face=True),
)


def write_puzzle(writer: PartWriter) -> None:
    """Count, for each keep, the throws that give each set of formations. Every keep's counts sum to 6^5."""
    lattice = enumerate_lattice(DICE)
    made = [tuple(matching_sum(box, roll) > 0 for box in FORMATIONS) for roll in lattice.rolls]
    throws: Counter[tuple[int, tuple[bool, ...]]] = Counter()
    first = lattice.first_choice(FEWEST_REROLLED)
    for roll, keep, ways in zip(lattice.roll.tolist(), lattice.keep.tolist(), lattice.ways.tolist(), strict=True):
        if keep >= first:
            throws[keep, made[roll]] += ways * 6 ** len(lattice.keeps[keep])
    rows = ((lattice.keeps[keep], formations, count) for (keep, formations), count in sorted(throws.items()))
    writer.write("puzzle", [by_column("puzzle", rows)])
