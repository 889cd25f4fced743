"""Stage `rolls`: every roll and keep, and the chances that link them."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod

import numpy as np
from numpy.typing import NDArray

from ..rules.scoring import FACES, Roll

Keep = tuple[int, ...]  # faces, ascending


@dataclass(frozen=True)
class Lattice:
    """The keeps of some dice in tie order: more dice first, then faces ascending. So the rolls come first."""

    dice: int
    keeps: list[Keep]
    rolls: list[Roll]
    larger: NDArray[np.uint16]  # [keep, face - 1] is that keep with one more die; unused for a roll
    # A transition is a keep that lies within a roll. These four run in parallel, by roll and then keep.
    roll: NDArray[np.int64]
    keep: NDArray[np.int64]
    ways: NDArray[np.int64]  # the ordered throws of the other dice that turn the keep into the roll
    mask: NDArray[np.int64]  # the dice of the roll that are not in the keep; bit i is the i-th lowest

    @property
    def chance(self) -> NDArray[np.float64]:
        """For each transition, the chance that the keep becomes the roll."""
        return self.ways / 6.0 ** np.bitwise_count(self.mask)

    @property
    def roll_chance(self) -> NDArray[np.float64]:
        """For each roll, the chance of throwing it with all the dice."""
        chances: NDArray[np.float64] = self.chance[self.keep == len(self.keeps) - 1]
        return chances

    @property
    def climb(self) -> NDArray[np.uint16]:
        """A row for each keep: itself, the keeps with one die fewer, and itself again as padding.

        Smaller keeps come first. Rows of one length stand together, so that the kernel's branches are predictable.
        """
        rows = [[keep] for keep in range(len(self.keeps))]
        for keep in range(len(self.rolls), len(self.keeps)):
            for larger in self.larger[keep].tolist():
                rows[larger].append(keep)
        rows.sort(key=lambda row: (len(self.keeps[row[0]]), len(row)))
        return np.array([row + row[:1] * (8 - len(row)) for row in rows], np.uint16)

    def first_choice(self, fewest_rerolled: int) -> int:
        """Return the first keep that leaves so many dice to reroll, and at least one. All later keeps do."""
        return len(self.keeps) - comb(self.dice - max(fewest_rerolled, 1) + 6, 6)


@cache
def enumerate_lattice(dice: int) -> Lattice:
    keeps = [keep for size in range(dice, -1, -1) for keep in combinations_with_replacement(FACES, size)]
    index = {keep: i for i, keep in enumerate(keeps)}
    rolls = keeps[: comb(dice + 5, 5)]
    larger = [[index.get(tuple(sorted((*keep, face))), 0) for face in FACES] for keep in keeps]
    ways = {keep: factorial(len(keep)) // prod(factorial(keep.count(f)) for f in FACES) for keep in keeps}
    transitions = []
    for roll in rolls:
        # Of equal dice the earlier are kept, so the first subset that makes a keep is the one that counts.
        found: dict[Keep, tuple[int, ...]] = {}
        for size in range(dice, -1, -1):
            for places in combinations(range(dice), size):
                found.setdefault(tuple(roll[i] for i in places), places)
        for keep, places in found.items():
            thrown = [i for i in range(dice) if i not in places]
            throws = ways[tuple(roll[i] for i in thrown)]
            transitions.append((index[roll], index[keep], throws, sum(1 << i for i in thrown)))
    return Lattice(dice, keeps, rolls, np.array(larger, np.uint16), *np.array(sorted(transitions)).T)
