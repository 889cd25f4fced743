"""What a line may ask of the card and of the turn. Each kind has its text in a file, and its words on the page."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..game.notation import read_box
from ..rules.card_bits import ONE_TURN, box_bits
from ..rules.game import Game
from ..solver.kernel.arrays import Ints
from .patterns import listed

Truths = NDArray[np.bool_]


class Moments(NamedTuple):
    """Cards, each with every count of rerolls left. The arrays broadcast to [card, left]."""

    game: Game
    card_id: Ints
    left: Ints
    turn_rerolls: Ints

    @property
    def would_spend_a_bonus_roll(self) -> Truths:
        return np.asarray((self.left == 1) & (self.turn_rerolls > self.game.rerolls))


@dataclass(frozen=True)
class Condition(ABC):
    @abstractmethod
    def holds(self, moments: Moments) -> Truths: ...

    @abstractmethod
    def text(self, game: Game) -> str: ...

    @abstractmethod
    def words(self, game: Game) -> str: ...


@dataclass(frozen=True)
class Open(Condition):
    """One of some boxes is open; or, if `wanted` is false, none of them is."""

    boxes: tuple[int, ...]
    wanted: bool = True

    def holds(self, moments: Moments) -> Truths:
        return np.asarray((~moments.card_id & box_bits(self.boxes) != 0) == self.wanted)

    def text(self, game: Game) -> str:
        if len(self.boxes) == 1 and not self.wanted:
            return f"{game.boxes[self.boxes[0]].name} is filled"
        names = " or ".join(game.boxes[box].name for box in self.boxes)
        return f"{'' if self.wanted else 'no '}{'upper box' if self._is_upper_section(game) else names} is open"

    def words(self, game: Game) -> str:
        labels = [game.boxes[box].label for box in self.boxes]
        if self._is_upper_section(game):
            return "an upper box is open" if self.wanted else "every upper box is filled"
        if self.wanted:
            return f"the {listed(labels, 'or')} box is open"
        verb = {1: "box is", 2: "boxes are both"}.get(len(labels), "boxes are all")
        return f"the {listed(labels, 'and')} {verb} filled"

    def _is_upper_section(self, game: Game) -> bool:
        return len(self.boxes) > 1 and self.boxes == upper_boxes(game)


@dataclass(frozen=True)
class FewOpen(Condition):
    """At most so many boxes are open; or, if `wanted` is false, more are."""

    most: int
    wanted: bool = True

    def holds(self, moments: Moments) -> Truths:
        return np.asarray((len(moments.game.boxes) - moments.card_id // ONE_TURN <= self.most) == self.wanted)

    def text(self, game: Game) -> str:
        return f"at most {self.most} open" if self.wanted else f"at least {self.most + 1} open"

    def words(self, game: Game) -> str:
        if self.wanted:
            return "only one box is open" if self.most == 1 else f"at most {self.most} boxes are open"
        return f"at least {self.most + 1} boxes are open"


@dataclass(frozen=True)
class FirstRoll(Condition):
    wanted: bool = True

    def holds(self, moments: Moments) -> Truths:
        return np.asarray((moments.left == moments.turn_rerolls) == self.wanted)

    def text(self, game: Game) -> str:
        return "first roll" if self.wanted else "later roll"

    def words(self, game: Game) -> str:
        return f"this is {'' if self.wanted else 'not '}the turn's first roll"


@dataclass(frozen=True)
class BonusRoll(Condition):
    """Only a line that has this condition may spend a bonus roll."""

    def holds(self, moments: Moments) -> Truths:
        return moments.would_spend_a_bonus_roll

    def text(self, game: Game) -> str:
        return "bonus roll"

    def words(self, game: Game) -> str:
        return "only a bonus roll is left in this turn"


EXAMPLES = "chance is open; ones is filled; no upper box is open; at most 4 open; first roll; later roll"


def upper_boxes(game: Game) -> tuple[int, ...]:
    return tuple(index for index, box in enumerate(game.boxes) if box.face)


def read_condition(game: Game, text: str) -> Condition:
    fixed = (FirstRoll(True), FirstRoll(False), *([BonusRoll()] if game.bonus_rolls else []))
    if found := next((condition for condition in fixed if condition.text(game) == text), None):
        return found
    if text == BonusRoll().text(game):
        raise InputError(f"{game.name} has no bonus rolls.")
    if re.search(r" is (open|filled) or ", text):
        raise InputError(f"{text!r} joins two conditions with or. Write: ones or twos is open; or use two lines.")
    if match := re.fullmatch(r"at (most|least) ([0-9]{1,2}) (?:boxes are )?open", text):
        return FewOpen(int(match[2])) if match[1] == "most" else FewOpen(int(match[2]) - 1, wanted=False)
    if match := re.fullmatch(r"(no )?(?:an )?upper box is open", text):
        if not upper_boxes(game):
            raise InputError(f"{game.name} has no upper box.")
        return Open(upper_boxes(game), wanted=not match[1])
    if match := re.fullmatch(r"(no )?(.+) is open", text):
        return Open(tuple(sorted({read_box(game, name) for name in match[2].split(" or ")})), wanted=not match[1])
    if (match := re.fullmatch(r"(.+) is filled", text)) and " or " not in text:
        return Open((read_box(game, match[1]),), wanted=False)
    raise InputError(f"{text!r} is not a condition such as: {EXAMPLES}.")
