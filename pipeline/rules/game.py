"""A game's rules as plain data."""

import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

Joker = Literal["none", "forced", "free", "highest"]


@dataclass(frozen=True)
class Box:
    """One box of the card. It asks for a face, groups of alike dice or a run; with none, any roll fits."""

    name: str
    points: int | Literal["sum", "matching"]
    face: int = 0
    groups: tuple[int, ...] = ()
    same_face: bool = False  # whether several groups may show one face
    run: int = 0
    start: int = 0  # the lowest face of the run; 0 for any
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Game:
    """The rules of one game, with everything that it inherits filled in."""

    name: str
    title: str
    dice: int
    rerolls: int
    boxes: tuple[Box, ...]
    threshold: int = 0  # the upper total that earns the bonus; 0 when there is no bonus
    bonus: int = 0
    yahtzee_box: int | None = None  # an index into boxes
    extra_bonus: int = 0
    joker: Joker = "none"
    forced_order: bool = False
    save_rerolls: bool = False
    adversary: int = 0  # the fewest dice that the adversary must reroll; 0 when there is no adversary

    @property
    def remembers_yahtzee(self) -> bool:
        """Whether later play depends on the Yahtzee box holding its points."""
        return self.extra_bonus > 0 or self.joker == "highest"

    def as_dict(self) -> dict[str, Any]:
        """Return the rules as they are stored in a manifest."""
        stored: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return stored

    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Game":
        boxes = tuple(
            Box(**{**box, "groups": tuple(box["groups"]), "aliases": tuple(box["aliases"])}) for box in stored["boxes"]
        )
        return Game(**{**stored, "boxes": boxes})
