"""What a line looks for in the dice, and what it then does. Each kind has a text for files, and words for pages."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from ..errors import InputError
from ..game.actions import Keep
from ..game.notation import read_box, read_dice
from ..rules.game import Game
from ..rules.scoring import FACES, Roll

Faces = tuple[int, ...]  # distinct, ascending
EVERY_FACE = tuple(FACES)


@dataclass(frozen=True)
class Pattern(ABC):
    form: ClassVar[str]  # its text, as a regular expression
    example: ClassVar[str]

    @abstractmethod
    def keep(self, roll: Roll, open_faces: Faces) -> Keep | None:
        """Return the dice to keep, which are all of them to stop, or None if the pattern is not there."""

    @abstractmethod
    def text(self, game: Game) -> str: ...

    @abstractmethod
    def words(self, game: Game) -> tuple[str, str]:
        """Return what must be so, and what to do then."""

    @classmethod
    @abstractmethod
    def read(cls, game: Game, match: re.Match[str]) -> "Pattern": ...


@dataclass(frozen=True)
class Alike(Pattern):
    least: int
    faces: Faces = EVERY_FACE
    open_only: bool = False  # whether the face's upper box must be open, which counts as a condition
    open_first: bool = False  # whether such a face wins a tie

    form = r"keep ([1-6]) alike(?: of ([1-6]+))?(?: (for an open box|with open boxes first))?"
    example = "keep 2 alike of 456 for an open box"

    def keep(self, roll: Roll, open_faces: Faces) -> Keep | None:
        faces = [
            face for face in self.faces if roll.count(face) >= self.least and (face in open_faces or not self.open_only)
        ]
        if not faces:
            return None
        face = max(faces, key=lambda face: (roll.count(face), self.open_first and face in open_faces, face))
        return (face,) * roll.count(face)

    def text(self, game: Game) -> str:
        faces = "" if self.faces == EVERY_FACE else f" of {_digits(self.faces)}"
        boxes = " for an open box" * self.open_only + " with open boxes first" * self.open_first
        return f"keep {self.least} alike{faces}{boxes}"

    def words(self, game: Game) -> tuple[str, str]:
        some = "a die" if self.least == 1 else f"{self.least} or more alike"
        faces = "" if self.faces == EVERY_FACE else f" showing {_listed(self.faces, 'or')}"
        must = f"you have {some}{faces}"
        if self.open_only:
            among = f" (counting only {_listed(self.faces, 'and')})" if faces else ""
            must = f"you have {some} of a face whose upper box is open{among}"
        tie = "one whose upper box is open, and then the higher" if self.open_first else "the higher"
        such = "such " if faces or self.open_only else ""
        if 2 * self.least > game.dice:
            return must, "keep all the dice of that face"
        return must, f"keep all the dice of the commonest {such}face (in a tie, {tie})"

    @classmethod
    def read(cls, game: Game, match: re.Match[str]) -> Pattern:
        return cls(
            int(match[1]),
            _faces(match[2] or "123456"),
            match[3] == "for an open box",
            match[3] == "with open boxes first",
        )


@dataclass(frozen=True)
class Pairs(Pattern):
    least: int

    form = r"keep ([23]) pairs"
    example = "keep 2 pairs"

    def keep(self, roll: Roll, open_faces: Faces) -> Keep | None:
        paired = [face for face, count in Counter(roll).items() if count >= 2]
        return tuple(face for face in roll if face in paired) if len(paired) >= self.least else None

    def text(self, game: Game) -> str:
        return f"keep {self.least} pairs"

    def words(self, game: Game) -> tuple[str, str]:
        return f"you have {self.least} pairs of different faces", "keep every die whose face shows twice or more"

    @classmethod
    def read(cls, game: Game, match: re.Match[str]) -> Pattern:
        return cls(int(match[1]))


@dataclass(frozen=True)
class Run(Pattern):
    least: int

    form = r"keep ([2-6]) in a row"
    example = "keep 4 in a row"

    def keep(self, roll: Roll, open_faces: Faces) -> Keep | None:
        runs = (range(low, low + length) for length in range(6, self.least - 1, -1) for low in reversed(FACES))
        return next((tuple(run) for run in runs if set(run) <= set(roll)), None)

    def text(self, game: Game) -> str:
        return f"keep {self.least} in a row"

    def words(self, game: Game) -> tuple[str, str]:
        tie = " (in a tie, the higher)" if self.least == 2 else ""
        return (
            f"you have {self.least} or more faces in a row",
            f"keep one die of each face of the longest such run{tie}",
        )

    @classmethod
    def read(cls, game: Game, match: re.Match[str]) -> Pattern:
        return cls(int(match[1]))


@dataclass(frozen=True)
class Different(Pattern):
    """A draw to a straight."""

    least: int
    faces: Faces

    form = r"keep ([1-6]) different of ([1-6]+)"
    example = "keep 3 different of 2345"

    def keep(self, roll: Roll, open_faces: Faces) -> Keep | None:
        held = tuple(face for face in self.faces if face in roll)
        return held if len(held) >= self.least else None

    def text(self, game: Game) -> str:
        return f"keep {self.least} different of {_digits(self.faces)}"

    def words(self, game: Game) -> tuple[str, str]:
        faces = _listed(self.faces, "and")
        if self.least == len(self.faces):
            return f"you have each of {faces}", "keep one die of each of those faces"
        return f"you have at least {self.least} of the faces {faces}", "keep one die of each of those that you have"

    @classmethod
    def read(cls, game: Game, match: re.Match[str]) -> Pattern:
        return cls(int(match[1]), _faces(match[2]))


@dataclass(frozen=True)
class Showing(Pattern):
    """High dice for a sum, or dice of one colour."""

    least: int
    faces: Faces

    form = r"keep ([1-6]) showing ([1-6]+)"
    example = "keep 1 showing 56"

    def keep(self, roll: Roll, open_faces: Faces) -> Keep | None:
        held = tuple(face for face in roll if face in self.faces)
        return held if len(held) >= self.least else None

    def text(self, game: Game) -> str:
        return f"keep {self.least} showing {_digits(self.faces)}"

    def words(self, game: Game) -> tuple[str, str]:
        some = "any die shows" if self.least == 1 else f"{self.least} or more dice show"
        return f"{some} {_listed(self.faces, 'or')}", "keep all such dice"

    @classmethod
    def read(cls, game: Game, match: re.Match[str]) -> Pattern:
        return cls(int(match[1]), _faces(match[2]))


@dataclass(frozen=True)
class Score(Pattern):
    """Stop, if a box gives so many points. That depends on the card, so the kernel tests it."""

    least: int
    box: int | None = None  # None is any box, and the guide's numbers then choose

    form = r"score ([1-9][0-9]{0,4})(?: in (.+))?"
    example = "score 25 in full_house"

    def keep(self, roll: Roll, open_faces: Faces) -> Keep | None:
        return roll

    def text(self, game: Game) -> str:
        return f"score {self.least}" + ("" if self.box is None else f" in {game.boxes[self.box].name}")

    def words(self, game: Game) -> tuple[str, str]:
        if self.box is None:
            return f"you can score {self.least} or more in some box", "stop, and choose a box as below"
        return f"you can score {self.least} or more in {game.boxes[self.box].label}", "score it there"

    @classmethod
    def read(cls, game: Game, match: re.Match[str]) -> Pattern:
        return cls(int(match[1]), None if match[2] is None else read_box(game, match[2]))


KINDS: tuple[type[Pattern], ...] = (Alike, Pairs, Run, Different, Showing, Score)


_FACES_AS_TYPED = re.compile(r"(?<=\bof )[\[(]?[1-6⚀-⚅][\W1-6]*?(?= [a-z]|$)|(?<=showing ).*")


def _faces_together(typed: re.Match[str]) -> str:
    return "".join(map(str, read_dice(typed[0])))


def read_pattern(game: Game, text: str) -> Pattern:
    for kind in KINDS:
        if match := re.fullmatch(kind.form, _FACES_AS_TYPED.sub(_faces_together, text)):
            return kind.read(game, match)
    raise InputError(f"{text!r} is not a play such as: {'; '.join(kind.example for kind in KINDS)}.")


def _faces(digits: str) -> Faces:
    if len(set(digits)) < len(digits):
        raise InputError(f"{digits} has a face twice.")
    return tuple(sorted(map(int, digits)))


def _digits(faces: Faces) -> str:
    return "".join(map(str, faces))


def _listed(faces: Faces, joiner: str) -> str:
    return listed([str(face) for face in faces], joiner)


def listed(words: list[str], joiner: str) -> str:
    *most, last = words
    return f"{', '.join(most)} {joiner} {last}" if most else last
