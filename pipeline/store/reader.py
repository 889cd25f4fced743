"""A read-only connection to the catalog, which answers only from files that match their manifests."""

import glob
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

import duckdb
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from ..errors import InputError, RollbookError, TablesError, suggest
from ..rules.game import Game
from ..rules.names import builtin_games
from .dialect import engine_for, literal, offline_database
from .folder import ALWAYS_HASHED, Folder
from .manifest import SHARED, STATS, File, Manifest

T = TypeVar("T")

_DEFAULT_SETTINGS = "reset threads; reset disabled_optimizers"
_USEFUL_OPTIMIZERS = {
    "build_side_probe_side",
    "cte_inlining",
    "deliminator",
    "empty_result_pullup",
    "expression_rewriter",
    "filter_pushdown",
    "join_filter_pushdown",
    "join_order",
    "unused_columns",
}
_CATALOG_FAULT = re.compile(r"Corrupt database file|database has been invalidated|IO Error.*rollbook\.duckdb")
_statement = cache(text)


class Reader:
    """One snapshot of a data folder: the catalog as it was when opened. Threads may share it."""

    def __init__(self, folder: Folder, wanted: str | None = None, *options: str) -> None:
        """Open the catalog. If there is none, the error offers to build the `wanted` game with `options`."""
        self.folder = folder
        self._wanted, self._options = wanted, options
        self._identity = _identity(folder.catalog)
        if self._identity is None:
            raise (
                self.not_built(wanted, []) if wanted else folder.needs_build(f"no tables are built in {folder.root}")
            )
        self._resources = ExitStack()
        self._manifests: dict[str, Manifest] = {}
        self._remembered: dict[object, Any] = {}
        self._checked: dict[str, object] = {}
        self._closed = self._small = False
        try:
            self._database = self._resources.enter_context(offline_database())
            self._attach()
            self._texts = dict(self._database.execute("from rollbook.internal.manifests").fetchall())
        except duckdb.Error:
            self.close()
            raise self._damaged_catalog() from None
        self._engine = engine_for(self._connect)

    def _attach(self) -> None:
        # Attaching, unlike connecting, never hands back an older catalog that this process still has open.
        try:
            self._database.execute(f"attach {literal(self.folder.catalog)} as rollbook (type duckdb, read_only)")
        except duckdb.IOException as error:
            if "lock" not in str(error):
                raise
            # A DuckDB shell has it open for writing.
            copy = shutil.copy(self.folder.catalog, self._resources.enter_context(tempfile.TemporaryDirectory()))
            self._database.execute(f"attach {literal(copy)} as rollbook (type duckdb, read_only)")

    def _connect(self) -> duckdb.DuckDBPyConnection:
        tables = literal(glob.escape(str(self.folder.tables)))
        setup = f"use rollbook; set variable rollbook_tables = {tables}; set enable_progress_bar = false"
        return self._database.cursor().execute(setup)

    @cached_property
    def _small_settings(self) -> str:
        known = {name for (name,) in self._database.cursor().execute("from duckdb_optimizers()").fetchall()}
        return f"set threads = 1; set disabled_optimizers = {literal(','.join(known - _USEFUL_OPTIMIZERS))}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._remembered.clear()
        self._resources.close()

    @property
    def names(self) -> list[str]:
        """The games in the catalog, and the shared tables."""
        return sorted(self._texts)

    @property
    def outdated(self) -> bool:
        """Whether a build has replaced the catalog since it was opened."""
        return _identity(self.folder.catalog) != self._identity

    def manifest(self, name: str) -> Manifest:
        if name not in self._manifests:
            if name not in self._texts:
                raise self.not_built(name, self.names)
            manifest = Manifest.from_json(self._texts[name], self.folder.catalog)
            if manifest is None:
                raise self._damaged_catalog()
            self._manifests[name] = manifest
        return self._manifests[name]

    def game(self, name: str) -> Game:
        return self.manifest(name).game

    def remembered(self, make: Callable[["Reader", str], T], game: str) -> T:
        """Return `make(self, game)`, which is made once."""
        if (make, game) not in self._remembered:
            self._remembered[make, game] = make(self, game)
        made: T = self._remembered[make, game]
        return made

    def not_built(self, name: str, built: list[str]) -> RollbookError:
        known = sorted({*builtin_games(), *self.folder.names(), *built} - {SHARED})
        if name in known:
            self.folder.manifest(name)  # refuses a newer format
            return self.folder.needs_build(f"{name} is not built in {self.folder.root}", name, *self._options)
        return InputError(f"unknown game {name!r}. {suggest(str(name), known)}")

    def require(self, name: str, *parts: str, hash_up_to: int = ALWAYS_HASHED) -> Manifest:
        """Return a game's manifest, once the files of these parts are known to be whole.

        A file is hashed when it is first needed, and again whenever its size or time has changed.
        """
        manifest = self.manifest(name)
        for part in parts:
            if part not in manifest.parts:
                raise self._missing_part(manifest, part)
        base = f"{self.folder.tables}{os.sep}{name}{os.sep}"
        files: dict[str, File | None] = {f"{base}manifest.json": None}
        files |= {base + file.name: file for file in manifest.files if file.part in parts}
        for path, file in files.items():
            identity = _identity(path)
            if identity is None or self._checked.get(path) != identity:
                if file is None and self.folder.manifest(name) is None:
                    raise self._damaged(name, f"{path} is missing or damaged")
                if file and (faults := self.folder.faults(name, [file], hash_up_to)):
                    raise self._damaged(name, faults[file])
                self._checked[path] = identity
        return manifest

    def require_all(self) -> None:
        for name in self.names:
            self.require(name, *self.manifest(name).parts, hash_up_to=1 << 20)

    def _missing_part(self, manifest: Manifest, part: str) -> RollbookError:
        if manifest.game.save_rerolls:
            return InputError(f"this needs the {part} tables, which do not support the saved rolls of {manifest.name}.")
        options = ["--stats"] if part == STATS else []
        return self.folder.needs_build(f"the {part} tables of {manifest.name} are not built", manifest.name, *options)

    def _damaged(self, name: str, problem: str) -> TablesError:
        if self.outdated:
            return TablesError(f"the tables of {name} were rebuilt, and the old files are gone. Open rollbook again.")
        return self.folder.needs_build(problem, name)

    def _damaged_catalog(self) -> TablesError:
        wanted = self._wanted if self._wanted in self.folder.names() else None
        return self.folder.needs_build(f"{self.folder.catalog} is damaged, or is not rollbook's", wanted)

    @contextmanager
    def connection(self, small: bool = False) -> Iterator[Connection]:
        """Lend a connection, and turn what DuckDB raises on it into rollbook's errors.

        A `small` query is mostly planning, and takes a third less time on one thread with few optimizers.
        These settings are the whole database's, but they only ever change a query's speed.
        """
        if self._closed:
            raise InputError("this book is closed.")
        try:
            with self._engine.connect() as connection:
                if small != self._small:
                    connection.exec_driver_sql(self._small_settings if small else _DEFAULT_SETTINGS)
                    self._small = small
                yield connection
        except DBAPIError as error:
            raise self._explain(error.orig) from None
        except duckdb.Error as error:
            raise self._explain(error) from None

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        with self.connection(small=True) as connection:
            result = connection.execute(_statement(query), parameters)
            columns = tuple(result.keys())
            return [dict(zip(columns, row, strict=True)) for row in result.all()]

    def _explain(self, error: BaseException | None) -> RollbookError:
        message = str(error)
        if glob.escape(str(self.folder.tables)) in message or str(self.folder.tables) in message:
            self.require_all()
        if isinstance(error, duckdb.SerializationException) or _CATALOG_FAULT.search(message):
            return self._damaged_catalog()
        return InputError(plain_message(error))


def plain_message(error: BaseException | None) -> str:
    """Return DuckDB's message as one line, without the quotation of the query."""
    message = re.split(r"\n\s*\n|\nLINE ", str(error))[0]
    return " ".join(message.split()).removeprefix("Invalid Input Error: ")


def _identity(path: str | Path) -> tuple[int, ...] | None:
    try:
        stat = os.stat(path)  # noqa: PTH116 - every lookup does this for each file, and Path is slower
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
