"""A manifest: the files that make up one game's tables, or the shared ones."""

import hashlib
import json
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import InputError, TablesError
from ..rules.game import Game
from .parts import Part

FORMAT_VERSION = 5  # the one that is written; an earlier one lacks some keys and tables
SHARED = "_shared"  # the name of the tables that belong to no game


class NewerFormatError(TablesError):
    """Tables that a later release of rollbook wrote."""


def refuse_newer(version: object, what: object) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise NewerFormatError(
            f"{what} has format version {version}, and this rollbook reads up to version {FORMAT_VERSION}. "
            "Upgrade rollbook."
        )


class File(NamedTuple):
    part: str
    table: str
    piece: int | None  # from 1, in a table that has a file for each turn or for each tile
    name: str
    rows: int
    bytes: int
    sha256: str

    def as_dict(self) -> dict[str, Any]:
        """Return the file as a manifest stores it. There the piece has the key `turn`, even if it is a tile."""
        return {"turn" if name == "piece" else name: value for name, value in self._asdict().items()}

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "File":
        return File(**{"piece" if name == "turn" else name: value for name, value in stored.items()})


@dataclass(frozen=True)
class Manifest:
    name: str
    rules: Game | None = None
    value: float | None = None
    max_target: int | None = None
    files: tuple[File, ...] = ()
    training_games: int | None = None  # if it is learned
    margin: float | None = None  # the loss below which its network cannot tell two plays apart; format 4 has none

    @property
    def game(self) -> Game:
        if self.rules is None:
            raise InputError(f"unknown game {self.name!r}; those are the tables that games share.")
        return self.rules

    @property
    def par(self) -> float:
        """The game's value, which every manifest of a built game has."""
        assert self.value is not None
        return self.value

    @property
    def parts(self) -> set[str]:
        return {file.part for file in self.files}

    def has(self, part: Part) -> bool:
        return any(file.part == part.name for file in self.files)

    def files_in(self, *parts: Part) -> list[File]:
        names = {part.name for part in parts}
        return [file for file in self.files if file.part in names]

    def files_of(self, table: str) -> list[File]:
        return sorted((file for file in self.files if file.table == table), key=lambda file: file.piece or 0)

    def with_part(self, part: Part, files: list[File]) -> "Manifest":
        """Return the manifest with these files in place of the part's old ones."""
        others = (file for file in self.files if file.part != part.name)
        return replace(self, files=(*others, *files))

    def limit_of(self, part: Part) -> int | None:
        """Return how far a part goes, if it is one whose option takes a number."""
        limit: int | None = getattr(self, part.limit) if part.limit else None
        return limit

    def with_limit(self, part: Part, limit: int) -> "Manifest":
        assert part.limit
        changed: dict[str, Any] = {part.limit: limit}
        return replace(self, **changed)

    def to_json(self) -> str:
        body: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "name": self.name,
            "value": self.value,
            "max_target": self.max_target,
            "training_games": self.training_games,
            "margin": self.margin,
            "rules_sha256": self.rules and self.rules.digest(),
            "rules": self.rules and self.rules.as_dict(),
            "files": [file.as_dict() for file in sorted(self.files, key=lambda file: file.name)],
        }
        return json.dumps({**body, "sha256": _digest(body)}, indent=1) + "\n"

    @staticmethod
    @lru_cache(maxsize=256)  # a book reads each twice, and so does the next book of that folder
    def from_json(text: str | bytes, source: Hashable) -> "Manifest | None":
        """Return the manifest, or None if the text is not a whole one."""
        try:
            body = json.loads(text)
            refuse_newer(body["format_version"], source)
            if body.pop("sha256") != _digest(body):
                return None
            rules = body["rules"] and Game.from_dict(body["rules"])
            if "titles" in body:
                rules = rules.with_titles(body["titles"])
            files = tuple(map(File.from_dict, body["files"]))
            learned = body.get("training_games"), body.get("margin")
            return Manifest(body["name"], rules, body["value"], body["max_target"], files, *learned)
        except (ValueError, KeyError, TypeError, AttributeError):
            return None


def _digest(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
