"""A guide: some lines, of which the first that applies is followed, and two numbers for each box."""

from typing import NamedTuple

from ..errors import InputError
from ..rules.game import Game
from .conditions import Condition, read_condition
from .patterns import Alike, Pattern, read_pattern

MOST_CONDITIONS = 3  # of a line; its pattern of dice is one
MOST_LINES = 30  # that fit on a page
MOST_NUMBER = 99


class Line(NamedTuple):
    pattern: Pattern
    conditions: tuple[Condition, ...] = ()

    def text(self, game: Game) -> str:
        """Return the line as a file has it."""
        conditions = " and ".join(condition.text(game) for condition in self.conditions)
        return self.pattern.text(game) + (f" if {conditions}" if conditions else "")

    def words(self, game: Game) -> str:
        """Return the line as a sentence."""
        must, action = self.pattern.words(game)
        clauses = [condition.words(game) for condition in self.conditions]
        if isinstance(self.pattern, Alike) and self.pattern == Alike(1, open_first=self.pattern.open_first):
            return f"If {', and '.join(clauses)}: {action}." if clauses else f"Otherwise, {action}."
        return f"If {', and '.join([*clauses, must])}: {action}."


class Numbers(NamedTuple):
    """How a box is rated. Of the boxes that the dice may go in, the one with the highest rating is filled."""

    times: int
    cost: int

    def rating(self, points: int) -> int:
        return points * self.times - self.cost


class Guide(NamedTuple):
    lines: tuple[Line, ...]
    numbers: tuple[Numbers, ...]  # for each box

    def without(self, place: int) -> "Guide":
        return self._replace(lines=self.lines[:place] + self.lines[place + 1 :])

    def inserting(self, place: int, line: Line) -> "Guide":
        return self._replace(lines=(*self.lines[:place], line, *self.lines[place:]))

    def renumbering(self, box: int, numbers: Numbers) -> "Guide":
        return self._replace(numbers=(*self.numbers[:box], numbers, *self.numbers[box + 1 :]))


def check_takes_a_guide(game: Game) -> None:
    if game.save_rerolls:
        raise InputError(f"a guide does not support the saved rolls of {game.name}.")


def spare_conditions(pattern: Pattern) -> int:
    """Return how many conditions a line may have besides its pattern."""
    return MOST_CONDITIONS - 1 - (isinstance(pattern, Alike) and pattern.open_only)


def read_line(game: Game, typed: str) -> Line:
    play, _, conditions = " ".join(typed.lower().split()).removesuffix(".").partition(" if ")
    line = Line(
        read_pattern(game, play), tuple(read_condition(game, each) for each in conditions.split(" and ") if each)
    )
    if len(line.conditions) > spare_conditions(line.pattern):
        limit = 'one, since "for an open box" counts as another' if spare_conditions(line.pattern) == 1 else "two"
        raise InputError(f"it has {len(line.conditions)} conditions after if, and the limit is {limit}.")
    return line
