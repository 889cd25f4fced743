"""Every roll and keep, and the chances that link them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from math import factorial, prod

import numpy as np

from ..game.actions import Keep, every_keep, every_roll
from ..rules.scoring import FACES, Roll
from .kernel.arrays import Floats, Ints, Rows


@dataclass(frozen=True)
class Lattice:
    """The keeps of some dice in tie order: more dice first, then faces ascending. So the rolls come first."""

    dice: int
    keeps: list[Keep]
    rolls: list[Roll]
    larger: Rows  # [keep, face - 1] is that keep with one more die; unused for a roll
    # A transition is a keep that lies within a roll. These four run in parallel, by roll and then keep.
    roll: Ints
    keep: Ints
    ways: Ints  # the ordered throws of the other dice that turn the keep into the roll
    mask: Ints  # the dice of the roll that are not in the keep; bit i is the i-th lowest

    @property
    def rerolled(self) -> Ints:
        """For each transition, how many dice are thrown."""
        return np.bitwise_count(self.mask).astype(np.int64)

    @property
    def chance(self) -> Floats:
        """For each transition, the chance that the keep becomes the roll."""
        return self.ways / 6.0**self.rerolled

    @property
    def roll_chance(self) -> Floats:
        """For each roll, the chance of throwing it with all the dice."""
        chances: Floats = self.chance[self.keep == self.keep_none]
        return chances

    @property
    def keep_none(self) -> int:
        return len(self.keeps) - 1

    @cached_property
    def smaller(self) -> list[list[int]]:
        """For each keep, those with one die fewer."""
        smaller: list[list[int]] = [[] for _ in self.keeps]
        for keep in range(len(self.rolls), len(self.keeps)):
            for larger in self.larger[keep].tolist():
                smaller[larger].append(keep)
        return smaller

    def first_keep_of(self, size: int) -> int:
        """Return the first keep of so many dice. No later keep has more."""
        return len(self.keeps) - len(every_keep(size))


@cache
def enumerate_lattice(dice: int) -> Lattice:
    keeps, rolls = every_keep(dice), every_roll(dice)
    keep_ids = {keep: keep_id for keep_id, keep in enumerate(keeps)}
    larger = [[keep_ids.get(tuple(sorted((*keep, face))), 0) for face in FACES] for keep in keeps]
    transitions = []
    for roll in rolls:
        for keep, rerolled in _splits(roll):
            orderings = _orderings(tuple(roll[place] for place in rerolled))
            mask = sum(1 << place for place in rerolled)
            transitions.append((keep_ids[roll], keep_ids[keep], orderings, mask))
    return Lattice(dice, keeps, rolls, np.array(larger, np.uint16), *np.array(sorted(transitions)).T)


def _splits(roll: Roll) -> Iterator[tuple[Keep, list[int]]]:
    """Yield each keep within a roll, with the places of the other dice. Of equal dice, the earlier are kept."""
    seen = set()
    for size in range(len(roll) + 1):
        for places in combinations(range(len(roll)), size):
            keep = tuple(roll[place] for place in places)
            if keep not in seen:
                seen.add(keep)
                yield keep, [place for place in range(len(roll)) if place not in places]


@cache
def _orderings(faces: Keep) -> int:
    """Count the orders in which these faces can be thrown."""
    return factorial(len(faces)) // prod(factorial(faces.count(face)) for face in FACES)
