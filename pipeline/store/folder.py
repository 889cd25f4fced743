"""Where things lie in a data folder, and whether they are what the manifests say. Nothing here writes."""

import hashlib
import json
import math
import os
import re
import shlex
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import TablesError
from ..files.paths import user_path
from ..rules.names import GAME_NAME
from .manifest import SHARED, File, Manifest

TABLE_FILE = re.compile(r"[a-z_]+(-\d\d+)?-[0-9a-f]{16}\.parquet")  # table, turn or tile, start of the checksum
ALWAYS_HASHED = 32 << 20  # a larger file is trusted while its size and time are those of its last check


def default_folder() -> Path:
    if chosen := os.environ.get("ROLLBOOK_DATA"):
        return Path(chosen)
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "pyproject.toml").is_file() and (checkout / "data" / "games").is_dir():
        return checkout / "data"
    from platformdirs import user_data_path  # 11 ms

    return user_data_path("rollbook", appauthor=False)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Folder:
    """A data folder. A `name` is a game's, or SHARED."""

    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        self.root = user_path(default_folder() if root is None else root).resolve()
        self.tables = self.root / "tables"
        self.catalog = self.root / "rollbook.duckdb"
        self.stamp = self.tables / ".rollbook-catalog.json"  # what the catalog was made from
        self.lock = self.tables / ".rollbook.lock"
        self.work = self.tables / ".rollbook-work"
        self.protected = (self.catalog, self.tables)  # what only a build may write

    def path(self, name: str, file: File) -> Path:
        return self.tables / name / file.name

    def manifest_path(self, name: str) -> Path:
        return self.tables / name / "manifest.json"

    def checkpoint_path(self, name: str) -> Path:
        return self.tables / name / ".rollbook-checkpoint.json"

    def names(self) -> list[str]:
        """Return the subfolders that hold rollbook's tables, whole or not. A renamed copy is not one."""
        subfolders = sorted(path.name for path in self.tables.iterdir()) if self.tables.is_dir() else []
        return [name for name in subfolders if self._holds_tables(name)]

    def _holds_tables(self, name: str) -> bool:
        if name != SHARED and not GAME_NAME.fullmatch(name):
            return False
        manifest = _read_json(self.manifest_path(name))
        if "format_version" in manifest and "rules_sha256" in manifest:  # it is one of ours
            return manifest.get("name") == name
        return bool(self.table_files(name))

    def table_files(self, name: str) -> list[Path]:
        return [path for path in (self.tables / name).glob("*.parquet") if TABLE_FILE.fullmatch(path.name)]

    def manifest(self, name: str, path: Path | None = None) -> Manifest | None:
        """Return a game's manifest, or None if it is missing or damaged."""
        path = path or self.manifest_path(name)
        try:
            manifest = Manifest.from_json(path.read_bytes(), path)
        except OSError:
            return None
        return manifest if manifest and manifest.name == name else None

    def checkpoint(self, name: str) -> Manifest | None:
        """Return the manifest of the turns that an unfinished build has solved. Nothing is served from it."""
        return self.manifest(name, self.checkpoint_path(name))

    def manifest_text(self, name: str) -> str | None:
        path = self.manifest_path(name)
        return path.read_text("utf-8", errors="replace") if path.exists() else None

    def read_stamp(self) -> dict[str, Any]:
        return _read_json(self.stamp)

    def fault(self, name: str, file: File, hash_up_to: float = math.inf) -> str | None:
        """Say how a file differs from its manifest, if it does. A larger one than `hash_up_to` may be trusted."""
        path = self.path(name, file)
        try:
            stat = path.stat()
            if stat.st_size != file.bytes:
                return f"{path} has {stat.st_size:,} bytes, not {file.bytes:,}"
            trusted = file.bytes > hash_up_to and self._checked_at(name, file) == stat.st_mtime_ns
            if not trusted and sha256(path) != file.sha256:
                return f"{path} does not match its checksum"
        except FileNotFoundError:
            return f"{path} is missing"
        except OSError as error:
            return f"{path} cannot be read ({error.strerror})"
        return None

    def faults(self, name: str, files: Iterable[File], hash_up_to: float = math.inf) -> dict[File, str]:
        return {file: fault for file in files if (fault := self.fault(name, file, hash_up_to))}

    def _checked_at(self, name: str, file: File) -> object:
        return self.read_stamp().get("checked", {}).get(f"{name}/{file.name}")

    def build_command(self, name: str | None = None, *options: str) -> str:
        """Return the command that builds or mends a game here, ready for the user's shell."""
        if name in (None, SHARED):  # any build mends what games share, so name a game that needs no solving
            solved = (game for game in self.names() if game != SHARED and self.manifest_path(game).exists())
            name = next(solved, None)
        return _for_the_shell(["rollbook", "build", *(["--game", name] if name else []), *options]) + self.data_option()

    def data_option(self, even_if_default: bool = False) -> str:
        """Return what a command must end with to work in this folder."""
        is_needed = even_if_default or self.root != Folder().root
        return " " + _for_the_shell(["--data", str(self.root)]) if is_needed else ""

    def needs_build(self, problem: str, name: str | None = None, *options: str) -> TablesError:
        return TablesError(f"{problem}. Run: {self.build_command(name, *options)}")


def _for_the_shell(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _read_json(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}
