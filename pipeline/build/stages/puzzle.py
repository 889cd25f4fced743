"""Stage `puzzle`: the counts behind the adversary puzzle, and whatever else all games share."""

from collections import Counter

from ...rules.game import Box
from ...rules.scoring import matching_sum
from ...solver.lattice import enumerate_lattice
from ...store.editor import Editor
from ...store.manifest import SHARED, Manifest
from ...store.parquet import PartWriter, by_column
from ...store.parts import MAY_STAY_IN_PARQUET, VALUES

DICE = 5
MOST_KEPT = 3
FORMATIONS = (
    Box("yahtzee", 1, groups=(5,)),
    Box("large_straight", 1, run=5),
    Box("small_straight", 1, run=4),
    Box("full_house", 1, groups=(3, 2), same_face=True),
)


def build_shared(editor: Editor) -> Manifest:
    writer = PartWriter(editor, SHARED, VALUES)
    _write_puzzle(writer)
    for table in MAY_STAY_IN_PARQUET:
        writer.write(table, [])  # see catalog.parquet_rows for the use of an empty file
    return Manifest(SHARED).with_part(VALUES, writer.files)


def _write_puzzle(writer: PartWriter) -> None:
    """Count, for each keep, the throws that give each set of formations. Every keep's counts sum to 6^5."""
    lattice = enumerate_lattice(DICE)
    made = [tuple(matching_sum(box, roll) > 0 for box in FORMATIONS) for roll in lattice.rolls]
    throws: Counter[tuple[int, tuple[bool, ...]]] = Counter()
    for roll, keep, ways in zip(lattice.roll.tolist(), lattice.keep.tolist(), lattice.ways.tolist(), strict=True):
        kept = len(lattice.keeps[keep])
        if kept <= MOST_KEPT:
            throws[keep, made[roll]] += ways * 6**kept
    rows = ((lattice.keeps[keep], formations, count) for (keep, formations), count in sorted(throws.items()))
    writer.write("puzzle", [by_column("puzzle", rows)])
