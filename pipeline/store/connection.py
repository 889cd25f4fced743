"""A read-only connection to a catalog."""

import glob
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from typing import Any
from weakref import WeakSet

import duckdb
from sqlalchemy import Connection

from ..interrupts import interruptible
from .dialect import engine_for, literal, offline_database
from .folder import Folder
from .manifest import Manifest
from .stamp import sql_digest

# What a query may hold, in bytes. Beyond that DuckDB spills to disk, or gives an error. Its own limit is nearly all of
# the machine's memory, and since it counts only part of what it takes, the process would be killed first.
LEAST_MEMORY = 1_200_000_000
MEMORY_PER_THREAD = 400_000_000
_MEMORY_LIMIT = f"""
    select least(
        greatest({LEAST_MEMORY}, {MEMORY_PER_THREAD} * current_setting('threads')),
        parse_formatted_bytes(current_setting('memory_limit')) // 2
    )
"""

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


# A forked process has none of DuckDB's threads, so even freeing its parent's database crashes it. It therefore holds
# on to every catalog that it inherits: also one that was dropped, and is waiting for the garbage collector.
_catalogs: "WeakSet[Catalog]" = WeakSet()
_inherited: list["Catalog"] = []
if hasattr(os, "register_at_fork"):  # Windows does not fork
    os.register_at_fork(after_in_child=lambda: _inherited.extend(_catalogs))


class Catalog:
    """A folder's catalog as it was when opened, with this release's SQL. Its errors are DuckDB's."""

    def __init__(self, folder: Folder, manifests_only: bool = False) -> None:
        _catalogs.add(self)
        self._process = os.getpid()
        self._folder = folder
        self._resources = ExitStack()
        self._tuned_for_small = False
        self._has_memory_limit = False
        self.file_database = "rollbook"  # the name under which the catalog's file is attached
        try:
            self._database = self._resources.enter_context(offline_database())
            self._attach()
            self.manifest_texts: dict[str, str] = dict(self._ask("from rollbook.internal.manifests"))
            if not (manifests_only or self._is_of_this_release()):
                interruptible(self._overlay, self._database.interrupt)
        except BaseException:
            self.close()
            raise
        self._engine = engine_for(self._new_connection)

    @property
    def is_inherited(self) -> bool:
        """Whether it was opened before this process was forked. It may then not be used."""
        return self._process != os.getpid()

    def close(self) -> None:
        if not self.is_inherited:
            self._resources.close()

    @contextmanager
    def connect(self, small: bool) -> Iterator[Connection]:
        """Lend a connection that no other thread is using.

        A `small` query is mostly planning, and takes a third less time on one thread with few optimizers.
        These settings are the whole database's, but they only ever change a query's speed.
        """
        with self._engine.connect() as connection:
            if small != self._tuned_for_small:
                connection.exec_driver_sql(self._small_settings if small else _DEFAULT_SETTINGS)
                self._tuned_for_small = small
            if not (small or self._has_memory_limit):
                limit = connection.exec_driver_sql(_MEMORY_LIMIT).scalar()
                connection.exec_driver_sql(f"set memory_limit = '{limit}B'")
                self._has_memory_limit = True
            yield connection

    def _attach(self) -> None:
        # Attaching, unlike connecting, never hands back an older catalog that this process still has open.
        how = f"as {self.file_database} (type duckdb, read_only)"
        try:
            self._database.execute(f"attach {literal(self._folder.catalog)} {how}")
        except duckdb.Error:
            # Perhaps a shell, or this process, has it open for writing. A copy opens all the same.
            copy = shutil.copy(self._folder.catalog, self._resources.enter_context(tempfile.TemporaryDirectory()))
            self._database.execute(f"attach {literal(copy)} {how}")

    def _is_of_this_release(self) -> bool:
        try:
            return self._ask("from rollbook.internal.made_with") == [(sql_digest(),)]
        except duckdb.CatalogException:  # the first release had no such table
            return False

    def _overlay(self) -> None:
        from .catalog import overlay_catalog  # only an older folder pays for loading this

        self.file_database = "stored"
        self._database.execute(f"alter database rollbook set alias to {self.file_database}")
        self._database.execute(self._name_the_folder)
        manifests = [Manifest.from_json(text, self._folder.catalog) for text in self.manifest_texts.values()]
        overlay_catalog(self._database, self.file_database, self._folder, list(filter(None, manifests)))

    @property
    def _name_the_folder(self) -> str:
        tables, option = literal(glob.escape(str(self._folder.tables))), literal(self._folder.data_option())
        return f"set variable rollbook_tables = {tables}; set variable rollbook_data_option = {option}"

    def _new_connection(self) -> duckdb.DuckDBPyConnection:
        search_path = ",".join(dict.fromkeys(["rollbook.main", f"{self.file_database}.main"]))  # a user's own views
        setup = f"set search_path = {literal(search_path)}; {self._name_the_folder}; set enable_progress_bar = false"
        return self._database.cursor().execute(setup)

    @cached_property
    def _small_settings(self) -> str:
        known = {name for (name,) in self._database.cursor().execute("from duckdb_optimizers()").fetchall()}
        return f"set threads = 1; set disabled_optimizers = {literal(','.join(known - _USEFUL_OPTIMIZERS))}"

    def _ask(self, query: str) -> list[Any]:
        return self._database.execute(query).fetchall()


def stored_manifests(folder: Folder) -> dict[str, Manifest]:
    """Return the manifests that the catalog was made from, or none if it is damaged."""
    try:
        with closing(Catalog(folder, manifests_only=True)) as catalog:
            read = [Manifest.from_json(text, folder.catalog) for text in catalog.manifest_texts.values()]
    except duckdb.Error:
        return {}
    return {manifest.name: manifest for manifest in read if manifest}


def plain_message(error: BaseException | None) -> str:
    """Return DuckDB's message as one line, without the quotation of the query."""
    message = re.split(r"\n\s*\n|\nLINE ", str(error))[0]
    return " ".join(message.split()).removeprefix("Invalid Input Error: ")
