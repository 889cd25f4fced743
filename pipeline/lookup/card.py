"""A scorecard: the boxes filled with their points, and the state that they make."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import InputError, suggest
from ..rules.game import Game
from ..rules.names import box_name
from ..store.manifest import VALUES
from ..store.reader import Reader
from .arguments import whole, words

EXTRA_BONUS = "yahtzee_bonus"


class Ending(NamedTuple):
    """A row of the stored outcomes: one way to fill a box, and the cards on which it is legal."""

    box_id: int
    points: int
    extra: int
    needs: int
    bars: int
    rolls: list[int]


def read_endings(reader: Reader, game: str) -> list[Ending]:
    reader.require(game, VALUES)
    query = f"select {', '.join(Ending._fields)} from internal.outcomes where of_game = :game order by box_id"
    return [Ending(**row) for row in reader.rows(query, game=game)]


def find_box(game: Game, typed: str) -> int:
    """Return the index of the box with this name or alias."""
    names = {name: b for b, box in enumerate(game.boxes) for name in (box.name, *box.aliases)}
    if box_name(typed) not in names:
        raise InputError(f"{game.name} has no box {typed!r}. {suggest(box_name(typed), [b.name for b in game.boxes])}")
    return names[box_name(typed)]


def split_boxes(game: Game, typed: str) -> list[str]:
    """Return the names in `ones, full house`, `ones full_house` or a printed list."""
    known = {name for box in game.boxes for name in (box.name, *box.aliases)}
    pieces = filter(None, map(str.strip, re.split(r"[,;|\[\](){}'\"]", typed)))
    return [name for piece in pieces for name in ([piece] if box_name(piece) in known else piece.split())]


@dataclass(frozen=True)
class Card:
    game: Game
    filled: Mapping[int, int] = field(default_factory=dict)  # points, by box index
    extra: int = 0  # the extra Yahtzee bonuses

    @property
    def open_boxes(self) -> list[str]:
        return [box.name for b, box in enumerate(self.game.boxes) if b not in self.filled]

    @property
    def upper_total(self) -> int:
        return sum(points for b, points in self.filled.items() if self.game.boxes[b].face)

    @property
    def yahtzee_scored(self) -> bool:
        return self.game.yahtzee_box is not None and self.filled.get(self.game.yahtzee_box, 0) > 0

    @property
    def points(self) -> int:
        """The points on the card, without the upper bonus, which counts at the end of the game."""
        return sum(self.filled.values()) + self.extra

    def entries(self) -> dict[str, int]:
        """Return the card as `--card` takes it."""
        boxes = {self.game.boxes[b].name: points for b, points in sorted(self.filled.items())}
        return boxes | ({EXTRA_BONUS: self.extra} if self.extra else {})


def parse_card(game: Game, endings: list[Ending], entries: str | Mapping[str, int]) -> Card:
    """Read `ones=3,full_house=25`, or the same as a mapping, and check that play can have led to it."""
    filled: dict[int, int] = {}
    extras = []
    for name, points in _pairs(entries):
        if _is_extra_bonus(game, name):
            extras.append(points)
            continue
        b = find_box(game, name)
        possible = sorted({ending.points for ending in endings if ending.box_id == b})
        if b in filled:
            raise InputError(f"{game.boxes[b].name} is named twice.")
        if points not in possible:
            raise InputError(f"{game.boxes[b].name} cannot hold {points} in {game.name}; it scores {_spell(possible)}.")
        filled[b] = points
    if len(extras) > 1:
        raise InputError(f"{EXTRA_BONUS} is named twice.")
    card = Card(game, filled, sum(extras))
    if card.extra:
        _check_extra_bonus(card, endings)
    return card


def _pairs(entries: str | Mapping[str, int]) -> list[tuple[str, int]]:
    if isinstance(entries, Mapping):
        return [(str(name), whole(f"the points of {name}", points)) for name, points in entries.items()]
    pairs = []
    for entry in words("card", entries):
        name, _, points = entry.partition("=")
        try:
            pairs.append((name.strip(), int(points)))
        except ValueError:
            raise InputError(f"{entry!r} is not a box with its points, such as full_house=25.") from None
    return pairs


def _is_extra_bonus(game: Game, typed: str) -> bool:
    names = {EXTRA_BONUS}
    if game.yahtzee_box is not None:
        box = game.boxes[game.yahtzee_box]
        names |= {f"{name}_bonus" for name in (box.name, *box.aliases)}
    return box_name(typed) in names - {box.name for box in game.boxes}


def _check_extra_bonus(card: Card, endings: list[Ending]) -> None:
    game = card.game
    if not game.extra_bonus:
        raise InputError(f"{game.name} has no {EXTRA_BONUS}.")
    if not card.yahtzee_scored:
        raise InputError(f"{EXTRA_BONUS} is only earned once the Yahtzee box holds its points.")
    earners = {(ending.box_id, ending.points) for ending in endings if ending.extra} & set(card.filled.items())
    possible = [count * game.extra_bonus for count in range(len(earners) + 1)]
    if card.extra not in possible:
        raise InputError(f"{EXTRA_BONUS} cannot be {card.extra} on this card; it can be {_spell(possible)}.")


def _spell(numbers: list[int]) -> str:
    """Return `0 or 25`, or `0 or 5 to 30`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    *most, last = (text for run in runs for text in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)))
    return f"{', '.join(most)} or {last}" if most else last
