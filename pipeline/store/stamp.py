"""The SQL that a catalog holds, and whether it is current. That is told without opening it: a shell may lock it."""

import hashlib
import json
from functools import cache
from importlib import resources
from typing import NamedTuple, Self

from .folder import Folder, sha256
from .manifest import Manifest
from .parts import PARTS

PUBLIC_SCRIPT = "public.sql"  # it calls the macros of every part, so it runs last


def read_script(name: str) -> str:
    return resources.files("rollbook.queries").joinpath(name).read_text("utf-8")


@cache
def sql_digest() -> str:
    """Return a checksum of this release's tables, views and macros. A catalog with another was made by another."""
    declared = [(part.tables, part.game_by_game_views, [read_script(name) for name in part.scripts]) for part in PARTS]
    box_names = resources.files("rollbook.game").joinpath("spellings.py").read_text("utf-8")
    return hashlib.sha256(repr((declared, read_script(PUBLIC_SCRIPT), box_names)).encode()).hexdigest()


class Stamp(NamedTuple):
    """A note beside the tables, of what the catalog was made from."""

    inputs_sha256: str | None
    catalog_sha256: str | None
    checked: dict[str, int]  # for each table file, its time when it was last found whole

    @classmethod
    def stored(cls, folder: Folder) -> Self:
        found = folder.read_stamp()
        return cls(found.get("inputs_sha256"), found.get("catalog_sha256"), found.get("checked", {}))

    @classmethod
    def describing(cls, folder: Folder, manifests: list[Manifest]) -> Self:
        """Describe the catalog that is now in the folder, taking it to have been made from these manifests."""
        inputs = [sql_digest(), str(folder.tables), *(manifest.to_json() for manifest in manifests)]
        checked = {
            f"{manifest.name}/{file.name}": folder.path(manifest.name, file).stat().st_mtime_ns
            for manifest in manifests
            for file in manifest.files
        }
        catalog_sha256 = sha256(folder.catalog) if folder.catalog.is_file() else None
        return cls(hashlib.sha256(json.dumps(inputs).encode()).hexdigest(), catalog_sha256, checked)

    def same_catalog(self, other: Self) -> bool:
        return (self.inputs_sha256, self.catalog_sha256) == (other.inputs_sha256, other.catalog_sha256)

    def to_json(self) -> str:
        return json.dumps(self._asdict(), indent=1) + "\n"
