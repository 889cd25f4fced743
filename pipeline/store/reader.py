"""The catalog, guarded: it answers only from files that match their manifests, and its errors name a cure."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self

import duckdb
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from ..errors import InputError, OutOfMemoryError, RollbookError, TablesError, suggest
from ..interrupts import interruptible
from ..rules.names import builtin_games
from .connection import Catalog, plain_message
from .folder import ALWAYS_HASHED, Folder
from .manifest import SHARED, Manifest
from .parts import PARTS, Part

HASHED_FOR_SQL = 1 << 20  # users' SQL may read any file of any game, so it trusts smaller ones than a lookup does

_CATALOG_FAULT = re.compile(r"Corrupt database file|database has been invalidated|IO Error.*rollbook\.duckdb")
_statement = cache(text)


class Reader:
    """One snapshot of a data folder. Threads may share it."""

    def __init__(self, folder: Folder, wanted: str | None = None, build_options: Sequence[str] = ()) -> None:
        """Open the catalog. If that fails, the error offers to build the `wanted` game with these options."""
        self.folder, self._wanted = folder, wanted
        self._identity = _identity(folder.catalog)
        if self._identity is None:
            if wanted is None:
                raise folder.needs_build(f"no tables are built in {folder.root}")
            raise self._not_built(wanted, [], build_options)
        self._manifests: dict[str, Manifest] = {}
        self._found_whole: dict[str, object] = {}  # for each file that was checked, its identity then
        self._closed = False
        self._opened = self._open()

    def _open(self) -> Catalog:
        try:
            return Catalog(self.folder)
        except (duckdb.Error, DBAPIError):
            raise self._damaged_catalog() from None
        except OSError as error:
            raise TablesError(
                f"{self.folder.catalog} cannot be read: {error.strerror}. If another program has it open, close that."
            ) from None

    @property
    def _catalog(self) -> Catalog:
        if self._opened.is_inherited:
            if self.outdated:
                raise TablesError(f"the tables in {self.folder.root} were rebuilt. Open rollbook again.")
            self._opened = self._open()
        return self._opened

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._opened.close()

    @property
    def names(self) -> list[str]:
        """The games in the catalog, and the shared tables."""
        return sorted(self._catalog.manifest_texts)

    @property
    def file_database(self) -> str:
        return self._catalog.file_database

    @property
    def outdated(self) -> bool:
        """Whether a build has replaced the catalog since it was opened."""
        return _identity(self.folder.catalog) != self._identity

    def manifest(self, name: str, build_options: Sequence[str] = ()) -> Manifest:
        if name not in self._manifests:
            if name not in self._catalog.manifest_texts:
                raise self._not_built(name, self.names, build_options)
            manifest = Manifest.from_json(self._catalog.manifest_texts[name], self.folder.catalog)
            if manifest is None:
                raise self._damaged_catalog()
            self._manifests[name] = manifest
        return self._manifests[name]

    def require(self, name: str, *parts: Part, hash_up_to: int = ALWAYS_HASHED) -> Manifest:
        """Return a game's manifest, once the files of these parts are known to be whole.

        A file is hashed when it is first needed, and again whenever its size or time has changed.
        """
        manifest = self.manifest(name)
        for part in parts:
            if not manifest.has(part):
                raise self._missing_part(manifest, part)
        games_folder = f"{self.folder.tables}{os.sep}{name}{os.sep}"  # as text, since every lookup comes here

        path = f"{games_folder}manifest.json"
        if (identity := _identity(path)) != self._found_whole.get(path, "never"):
            if self.folder.manifest(name) is None:
                raise self._damaged(name, f"{path} is missing or damaged")
            self._found_whole[path] = identity
        for file in manifest.files_in(*parts):
            path = games_folder + file.name
            if (identity := _identity(path)) != self._found_whole.get(path, "never"):
                if fault := self.folder.fault(name, file, hash_up_to):
                    raise self._damaged(name, fault)
                self._found_whole[path] = identity
        return manifest

    def require_all(self) -> None:
        for name in self.names:
            self.require(name, *filter(self.manifest(name).has, PARTS), hash_up_to=HASHED_FOR_SQL)

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run a small query, whose parameters are written :name."""

        def fetch(connection: Connection) -> list[dict[str, Any]]:
            result = (
                connection.execute(_statement(query), parameters) if parameters else connection.exec_driver_sql(query)
            )
            columns = tuple(result.keys())
            return [dict(zip(columns, row, strict=True)) for row in result.all()]

        with self._connection(small=True) as connection:
            return interruptible(lambda: fetch(connection), _duckdbs(connection).interrupt)

    @contextmanager
    def session(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """Lend DuckDB's own connection, for large queries and for Arrow. See `interruptible` for long calls."""
        with self._connection(small=False) as connection:
            yield _duckdbs(connection)

    @contextmanager
    def _connection(self, small: bool) -> Iterator[Connection]:
        """Lend a connection, and turn what DuckDB raises on it into rollbook's errors."""
        if self._closed:
            raise InputError("this book is closed.")
        try:
            with self._catalog.connect(small) as connection:
                yield connection
        except DBAPIError as error:
            raise self._explain(error.orig) from None
        except duckdb.Error as error:
            raise self._explain(error) from None
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # DuckDB's word for a Ctrl-C that it heard itself
                raise KeyboardInterrupt from None
            raise

    def _explain(self, error: BaseException | None) -> RollbookError:
        message, tables = str(error), str(self.folder.tables)
        if isinstance(error, duckdb.OutOfMemoryException):
            cause = plain_message(error).removeprefix("Out of Memory Error: ").rstrip(".")
            return OutOfMemoryError(f"the query does not fit in memory: {cause}. Ask for less at a time.")
        if tables in message or glob.escape(tables) in message:
            self.require_all()  # raises, if a table's file is the cause
        if isinstance(error, duckdb.SerializationException) or _CATALOG_FAULT.search(message):
            return self._damaged_catalog()
        return InputError(plain_message(error))

    def _not_built(self, name: str, built: list[str], build_options: Sequence[str]) -> RollbookError:
        known = sorted({*builtin_games(), *self.folder.names(), *built} - {SHARED})
        if name not in known:
            return InputError(f"unknown game {name!r}. {suggest(str(name), known)}")
        self.folder.manifest(name)  # refuses a newer format
        return self.folder.needs_build(f"{name} is not built in {self.folder.root}", name, *build_options)

    def _missing_part(self, manifest: Manifest, part: Part) -> RollbookError:
        name = manifest.name
        if manifest.game.save_rerolls and not part.supports_saved_rolls:
            return InputError(f"this needs the {part.name} tables, which do not support the saved rolls of {name}.")
        options = [part.option] if part.option else []
        return self.folder.needs_build(f"the {part.name} tables of {name} are not built", name, *options)

    def _damaged(self, name: str, problem: str) -> TablesError:
        if self.outdated:
            return TablesError(f"the tables of {name} were rebuilt, and the old files are gone. Open rollbook again.")
        return self.folder.needs_build(problem, name)

    def _damaged_catalog(self) -> TablesError:
        wanted = self._wanted if self._wanted in self.folder.names() else None
        return self.folder.needs_build(f"{self.folder.catalog} is damaged, or is not rollbook's", wanted)


def _duckdbs(connection: Connection) -> duckdb.DuckDBPyConnection:
    driver: Any = connection.connection.driver_connection
    raw: duckdb.DuckDBPyConnection = driver.raw
    return raw


def _identity(path: str | Path) -> tuple[int, ...] | None:
    """Return what changes whenever a file does, or None if there is no file."""
    try:
        stat = os.stat(path)  # noqa: PTH116 - every lookup does this for each file, and Path is slower
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
