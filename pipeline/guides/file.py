"""A guide as a .toml file, which people may edit or write."""

import io
import json
import os
import tomllib
from pathlib import Path
from typing import Any

from ..errors import InputError, blaming, suggest
from ..files.paths import user_path
from ..game.notation import read_box
from ..rules.game import Game
from ..text import decode
from .guide import MOST_LINES, MOST_NUMBER, Guide, Line, Numbers, check_takes_a_guide, read_line
from .scored import GuideReport

LARGEST_FILE = 64 << 10  # bytes
KEYS = ("game", "lines", "boxes")
PLAIN = Numbers(times=1, cost=0)  # a box that a file leaves out is rated by its points


class GuideFile:
    """A file's keys. They are read as a guide once the game is known."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with blaming(path):
            self._keys = _parse(path)
            if unknown := next((key for key in self._keys if key not in KEYS), None):
                raise InputError(f"unknown key {unknown!r} in a guide. {suggest(unknown, KEYS)}")
            self.game: str | None = self._keys.get("game")
            if not isinstance(self.game, str | None):
                raise InputError('game must be a name, such as game = "yahtzee".')

    def read(self, game: Game) -> Guide:
        check_takes_a_guide(game)
        with blaming(self.path):
            return Guide(self._lines(game), self._numbers(game))

    def doubts(self, game: Game) -> list[str]:
        return (
            []
            if self.game in (None, game.name)
            else [f"{self.path} was made for {self.game}, and is played in {game.name}."]
        )

    def _lines(self, game: Game) -> tuple[Line, ...]:
        texts = self._keys.get("lines")
        if not (isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
            raise InputError('lines must be a list of texts, such as lines = ["keep 3 alike"]. It goes above [boxes].')
        if len(texts) > MOST_LINES:
            raise InputError(f"there are {len(texts)} lines, and the limit is {MOST_LINES}.")
        if texts and game.adversary:
            raise InputError(f"the adversary makes every reroll in {game.name}, so lines must be empty.")
        lines = []
        for number, text in enumerate(texts, 1):
            with blaming(f"line {number} of the guide, {text!r}"):
                lines.append(read_line(game, text))
        return tuple(lines)

    def _numbers(self, game: Game) -> tuple[Numbers, ...]:
        given, by_box = self._keys.get("boxes", {}), {}
        if not isinstance(given, dict):
            raise InputError("boxes must be a table, [boxes].")
        for name, keys in given.items():
            with blaming(f"boxes.{name}"):
                if (box := read_box(game, name)) in by_box:
                    raise InputError(f"{game.boxes[box].name} is named twice.")
                by_box[box] = _read_numbers(keys)
        return tuple(by_box.get(box, PLAIN) for box in range(len(game.boxes)))


def check_is_a_guide(path: Path) -> None:
    """A guide may replace another. But rules files end in .toml too."""
    try:
        keys = _parse(path).keys()
    except (InputError, OSError):
        keys = {}.keys()
    if "lines" not in keys or keys - KEYS:
        raise InputError(f"{path} is not a guide, and its text would be lost. Choose another name.")


def _parse(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"the file is larger than the limit of {LARGEST_FILE >> 10} kB.")
    try:
        return tomllib.loads(io.StringIO(decode(data), newline=None).read())
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}.") from None


def _read_numbers(keys: object) -> Numbers:
    if not isinstance(keys, dict) or keys.keys() - set(Numbers._fields):
        raise InputError("a box has two numbers, such as { times = 2, cost = 15 }.")
    for key, number in keys.items():
        if type(number) is not int or not 0 <= number <= MOST_NUMBER:
            raise InputError(f"{key} must be a whole number from 0 to {MOST_NUMBER}, not {number!r}.")
    return PLAIN._replace(**keys)


def as_toml(report: GuideReport, command: str | None) -> str:
    lines = "".join(f"    {json.dumps(line.rule, ensure_ascii=False)},\n" for line in report.lines)
    boxes = "".join(f"{_key(each.box)} = {{ times = {each.times}, cost = {each.cost} }}\n" for each in report.boxes)
    origin = f"# Made by: {command}\n" if command else ""
    return (
        f"{origin}# As written, it scores {report.mean:.4f} on average, and perfect play {report.par:.4f}.\n"
        f'game = "{report.game}"\n\n'
        f"# While a reroll is left, the first line that applies is followed.\nlines = [\n{lines}]\n\n"
        f"# A box is rated at its points multiplied by times, less cost. The best rating is filled.\n[boxes]\n{boxes}"
    )


def _key(name: str) -> str:
    return name if name.isascii() else json.dumps(name, ensure_ascii=False)


def guide_file(player: object) -> GuideFile | None:
    """Return the file that a player is, if it is one."""
    if isinstance(player, os.PathLike) or (isinstance(player, str) and player.lower().endswith(".toml")):
        return GuideFile(user_path(player))
    return None
