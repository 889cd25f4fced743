"""A manifest: the files that make up one game's tables, or the shared ones."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..errors import InputError, TablesError
from ..rules.game import Game
from .parts import DUEL, Part

FORMAT_VERSION = 2  # the newest; it differs from 1 only in the rules and the parts that a manifest can hold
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
    turn: int | None  # for the tables that have a file for each turn, or each tile
    name: str
    rows: int
    bytes: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    name: str
    rules: Game | None = None
    value: float | None = None
    max_target: int | None = None
    files: tuple[File, ...] = ()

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
        return sorted((file for file in self.files if file.table == table), key=lambda file: file.turn or 0)

    def with_part(self, part: Part, files: list[File]) -> "Manifest":
        """Return the manifest with these files in place of the part's old ones."""
        others = (file for file in self.files if file.part != part.name)
        return replace(self, files=(*others, *files))

    def to_json(self) -> str:
        is_later = (self.rules and self.rules.uses_later_fields) or self.has(DUEL)
        body = {
            "format_version": FORMAT_VERSION if is_later else 1,
            "name": self.name,
            "value": self.value,
            "max_target": self.max_target,
            "rules_sha256": self.rules and self.rules.digest(),
            "rules": self.rules and self.rules.as_dict(),
            "files": [file._asdict() for file in sorted(self.files, key=lambda file: file.name)],
        }
        return json.dumps({**body, "sha256": _digest(body)}, indent=1) + "\n"

    @staticmethod
    def from_json(text: str | bytes, source: object) -> "Manifest | None":
        """Return the manifest, or None if the text is not a whole one."""
        try:
            body = json.loads(text)
            refuse_newer(body["format_version"], source)
            if body.pop("sha256") != _digest(body):
                return None
            rules = body["rules"] and Game.from_dict(body["rules"])
            files = tuple(File(**file) for file in body["files"])
            return Manifest(body["name"], rules, body["value"], body["max_target"], files)
        except (ValueError, KeyError, TypeError):
            return None


def _digest(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
