"""The adversary puzzle: which dice should be rerolled, to make the expected score lowest?"""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ..game.arguments import Numbers, items
from ..game.notation import read_roll
from ..store.manifest import SHARED
from ..store.parts import VALUES

if TYPE_CHECKING:
    from ..store.reader import Reader

DICE = 5
THROWS = 6**DICE


@dataclass(frozen=True)
class Reroll:
    """One set of dice that the adversary could choose."""

    rank: int
    reroll: list[int]  # indices from 0 into the dice as given
    expected: float  # the player's score
    exact: str  # the same, as a fraction in lowest terms
    faces: list[int]  # what those dice show


@dataclass(frozen=True)
class PuzzleAnswer:
    """The adversary's best choice, and all of its choices from the best down."""

    reroll: list[int]
    expected: float
    exact: str
    dice: list[int]
    options: list[Reroll]


def solve_puzzle(reader: "Reader", scores: Numbers, dice: Numbers) -> PuzzleAnswer:
    reader.require(SHARED, VALUES)
    faces = read_roll(dice, DICE)
    options = []
    for row in reader.rows("from adversary(:scores, :dice)", scores=items("scores", scores), dice=faces):
        # `expected` is a whole number below 2^27 divided by THROWS, so a double gives it back exactly.
        exact = Fraction(round(row["expected"] * THROWS), THROWS)
        options.append(Reroll(**row, exact=str(exact), faces=[faces[index] for index in row["reroll"]]))
    best = options[0]
    return PuzzleAnswer(best.reroll, best.expected, best.exact, faces, options)
