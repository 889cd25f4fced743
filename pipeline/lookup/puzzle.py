"""The adversary puzzle: which dice should be rerolled, to make the expected score lowest?"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import IO, TYPE_CHECKING

from ..errors import InputError, blaming
from ..files.sheets import Sheet, Warnings, plain_number
from ..game.arguments import Numbers, items
from ..game.notation import read_roll
from ..results import Listing
from ..store.manifest import SHARED
from ..store.parts import VALUES

if TYPE_CHECKING:
    from ..store.reader import Reader

DICE = 5
THROWS = 6**DICE
FORMATIONS = 4
MOST_POINTS = 10_000
MOST_BYTES = 64 << 20  # of a file of puzzles
PUZZLES_AT_ONCE = 500

# Each puzzle is one word of :puzzles, as its scores and its dice with a slash between.
_BEST = """
    select reroll, expected
    from unnest(string_split(:puzzles, ' ')) with ordinality as asked (puzzle, i),
        adversary(string_split(split_part(puzzle, '/', 1), ','), split_part(puzzle, '/', 2))
    where rank = 1 order by i
"""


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


@dataclass(frozen=True)
class SolvedPuzzle:
    line: int
    scores: list[int]
    dice: list[int]
    reroll: list[int]
    expected: float
    exact: str


@dataclass(frozen=True)
class Puzzles(Listing[SolvedPuzzle]):
    """The adversary's best choice for each row of a file."""

    puzzles: list[SolvedPuzzle]
    warnings: list[str] | None = None

    def _items(self) -> list[SolvedPuzzle]:
        return self.puzzles


def solve_puzzle(reader: "Reader", scores: Numbers, dice: Numbers) -> PuzzleAnswer:
    reader.require(SHARED, VALUES)
    faces = read_roll(dice, DICE)
    options = []
    for row in reader.rows("from adversary(:scores, :dice)", scores=items("scores", scores), dice=faces):
        options.append(Reroll(**row, exact=_exact(row["expected"]), faces=[faces[index] for index in row["reroll"]]))
    best = options[0]
    return PuzzleAnswer(best.reroll, best.expected, best.exact, faces, options)


def solve_file(reader: "Reader", file: IO[bytes]) -> Puzzles:
    reader.require(SHARED, VALUES)
    warnings, asked = Warnings(), []
    for line, cells in Sheet(file, ("scores", "dice"), (), MOST_BYTES, warnings):
        with blaming(f"line {line}"):
            asked.append((line, _read_scores(cells["scores"]), read_roll(plain_number(cells["dice"]), DICE)))
    if not asked:
        raise InputError("there are no puzzles.")
    solved = []
    for first in range(0, len(asked), PUZZLES_AT_ONCE):
        some = asked[first : first + PUZZLES_AT_ONCE]
        words = (f"{','.join(map(str, scores))}/{''.join(map(str, dice))}" for _, scores, dice in some)
        for puzzle, best in zip(some, reader.rows(_BEST, puzzles=" ".join(words)), strict=True):
            solved.append(SolvedPuzzle(*puzzle, best["reroll"], best["expected"], _exact(best["expected"])))
    return Puzzles(solved, warnings.listed())


def _read_scores(cell: str) -> list[int]:
    words = re.findall(r"[^\s,;/\[\](){}]+", cell)
    if len(words) != FORMATIONS:
        raise InputError(f"expected 4 scores (Yahtzee, large straight, small straight, full house), got {len(words)}.")
    for word in words:
        if not re.fullmatch("[0-9]{1,5}", word) or int(word) > MOST_POINTS:
            raise InputError(f"a score is a whole number from 0 to {MOST_POINTS:,}, not {word}.")
    return [int(word) for word in words]


def _exact(expected: float) -> str:
    """An expected score is a whole number below 2^27 divided by THROWS, so a double gives it back exactly."""
    return str(Fraction(round(expected * THROWS), THROWS))
