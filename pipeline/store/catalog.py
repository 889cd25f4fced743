"""Make a catalog: the stored tables, and on top of them the views and macros of queries/."""

import glob
import json
import re
import shutil
import tempfile
from pathlib import Path

import duckdb
from sqlalchemy import Column, Connection, MetaData, insert
from sqlalchemy import Table as SqlTable
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateSchema, CreateTable

from ..game.spellings import spellings
from ..interrupts import interruptible
from ..rules.load import with_todays_titles
from .dialect import DuckType, engine_for, literal, offline_database, read_table_files
from .folder import Folder
from .manifest import SHARED, Manifest
from .parts import NETWORK, PARTS, TABLES, Part
from .parts.part import GAME_COLUMN, GameByGameView, Table
from .stamp import PUBLIC_SCRIPT, read_script, sql_digest

STORAGE_VERSION = "v1.4.0"  # the oldest DuckDB that can run the macros
MOST_COPIED = 64 << 20  # bytes of one game's table; more than that stay in Parquet

_WRITE_FAILED = re.compile("Could not|Cannot open")  # DuckDB wraps these in several kinds of error


def write_catalog(folder: Folder, manifests: list[Manifest], path: Path) -> None:
    try:
        if "?" in str(path):  # DuckDB takes what follows for a URL's query, and looks for its log in another folder
            with tempfile.TemporaryDirectory() as elsewhere:
                _write_catalog(folder, manifests, Path(elsewhere, path.name))
                shutil.move(Path(elsewhere, path.name), path)
        else:
            _write_catalog(folder, manifests, path)
    except (duckdb.Error, DBAPIError) as error:
        if not _WRITE_FAILED.search(str(error)):
            raise
        systems_reason = str(error).splitlines()[0].rpartition(": ")[2].rstrip('."')
        raise OSError(systems_reason) from None


def _write_catalog(folder: Folder, manifests: list[Manifest], path: Path) -> None:
    with offline_database() as database:
        interruptible(lambda: _fill_catalog(database, folder, manifests, path), database.interrupt)


def _fill_catalog(database: duckdb.DuckDBPyConnection, folder: Folder, manifests: list[Manifest], path: Path) -> None:
    options = f"storage_version {literal(STORAGE_VERSION)}, recovery_mode 'no_wal_writes'"  # a draft needs no log
    database.execute(f"attach {literal(path)} as rollbook ({options})")
    database.execute("set force_compression = 'uncompressed'; use rollbook; begin")  # quicker to write and read
    with engine_for(lambda: database).connect() as connection:
        connection.execute(CreateSchema("internal"))
        _create_file_macro(connection, folder)
        for table in TABLES.values():
            _load_table(connection, table, manifests)
        _describe_games(connection, manifests)
        _create_queries(connection, manifests)
    database.execute("commit; use memory; checkpoint rollbook; detach rollbook")


def overlay_catalog(
    database: duckdb.DuckDBPyConnection, stored: str, folder: Folder, manifests: list[Manifest]
) -> None:
    """Attach as `rollbook` a catalog in memory, with this release's SQL over the tables of the database `stored`.

    This is how a folder that another release built answers, without being written to.
    """
    listing = f"select table_name from information_schema.tables where table_catalog = {literal(stored)}"
    present = {name for (name,) in database.execute(f"{listing} and table_schema = 'internal'").fetchall()}
    database.execute("attach ':memory:' as rollbook; use rollbook")
    with engine_for(lambda: database).connect() as connection:
        connection.execute(CreateSchema("internal"))
        connection.exec_driver_sql(f"create macro internal.table_file(name) as {stored}.internal.table_file(name)")
        _create_data_option(connection, folder)
        for table in TABLES.values():
            if table.name in present:
                connection.exec_driver_sql(f"create view internal.{table.name} as from {stored}.internal.{table.name}")
            else:
                connection.execute(CreateTable(_declared(table)))
        _create_queries(connection, manifests)


def _declared(table: Table) -> SqlTable:
    columns = table.columns if table.shared else {GAME_COLUMN: "varchar", **table.columns}
    if table.many_files:
        columns = {**columns, "file_index": "ubigint"}
    typed = (Column(name, DuckType(kind)) for name, kind in columns.items())
    return SqlTable(table.name, MetaData(schema="internal"), *typed)


def _create_file_macro(connection: Connection, folder: Folder) -> None:
    # A reader sets the variable, so a folder that has moved still answers. Other clients get the built path.
    tables = f"coalesce(getvariable('rollbook_tables'), {literal(glob.escape(str(folder.tables)))})"
    connection.exec_driver_sql(f"create macro internal.table_file(name) as {tables} || name")
    _create_data_option(connection, folder)


def _create_data_option(connection: Connection, folder: Folder) -> None:
    """The same goes for the --data of a command that an error offers."""
    option = f"coalesce(getvariable('rollbook_data_option'), {literal(folder.data_option(even_if_default=True))})"
    connection.exec_driver_sql(f"create macro internal.data_option() as {option}")


def _load_table(connection: Connection, table: Table, manifests: list[Manifest]) -> None:
    """Copy each game's rows into a table. If some stay in Parquet, a view of that name joins them to the copies."""
    run, name = connection.exec_driver_sql, table.name
    shared = next(manifest for manifest in manifests if manifest.name == SHARED)
    holders = [manifest for manifest in manifests if any(file.rows for file in manifest.files_of(name))]
    copied = [parquet_rows(manifest, name) for manifest in holders if not stays_in_parquet(manifest, name)]
    linked = [parquet_rows(manifest, name, shared) for manifest in holders if stays_in_parquet(manifest, name)]

    connection.execute(CreateTable(_declared(table)))
    if copied:
        run(f"insert into internal.{name} {' union all '.join(copied)}")
    if linked:
        run(f"alter table internal.{name} rename to copied_{name}")
        sources = [*linked, f"from internal.copied_{name}"] if copied else linked
        run(f"create view internal.{name} as {' union all '.join(sources)}")
    run(f"comment on {'view' if linked else 'table'} internal.{name} is {literal(table.row)}")


def _describe_games(connection: Connection, manifests: list[Manifest]) -> None:
    for manifest in manifests:
        row = {"name": manifest.name, "manifest": manifest.to_json()}
        connection.execute(insert(_declared(TABLES["manifests"])).values(row))
    connection.exec_driver_sql(f"create table internal.made_with as select {literal(sql_digest())} as sql_sha256")


def _create_queries(connection: Connection, manifests: list[Manifest]) -> None:
    """Create the tables that follow from the manifests, and then each part's views and macros."""
    run = connection.exec_driver_sql
    run(f"create table internal.parts ({GAME_COLUMN} varchar, parts varchar[], max_target integer)")
    for manifest in manifests:
        run("insert into internal.parts values (?, ?, ?)", (manifest.name, sorted(manifest.parts), manifest.max_target))
    _create_spellings(connection, manifests)
    learned = ", ".join(literal(manifest.name) for manifest in manifests if manifest.has(NETWORK))
    run(f"create macro internal.has_columns(game) as list_contains([{learned}]::varchar[], game)")
    for part in PARTS:
        for script in part.scripts:
            run(read_script(script))
        for view in part.game_by_game_views:
            _create_game_by_game_view(connection, view, part, manifests)
    run(read_script(PUBLIC_SCRIPT))


def _create_spellings(connection: Connection, manifests: list[Manifest]) -> None:
    """Store the names of each box, the places on the card that each name could mean, and its titles."""
    run = connection.exec_driver_sql
    run(f"create table internal.spellings ({GAME_COLUMN} varchar, spellings varchar[], places integer[][])")
    run(f"create table internal.titles ({GAME_COLUMN} varchar, title varchar[], titles map(varchar, varchar)[])")
    for game in (with_todays_titles(manifest.rules) for manifest in manifests if manifest.rules):
        known = spellings(game)
        places = [[box + 1 for box in boxes] for boxes in known.values()]
        run("insert into internal.spellings values (?, ?::json, ?)", (game.name, *map(json.dumps, ([*known], places))))
        boxes = game.rows * len(game.every_column)
        titles = [box.label for box in boxes], [dict(box.titles) for box in boxes]
        run("insert into internal.titles values (?, ?::json, ?::json)", (game.name, *map(json.dumps, titles)))


def _create_game_by_game_view(
    connection: Connection, view: GameByGameView, part: Part, manifests: list[Manifest]
) -> None:
    run = connection.exec_driver_sql
    games = [literal(manifest.name) for manifest in manifests if manifest.has(part)] or ["null"]
    run(f"create view {view.name} as {' union all '.join(f'from {view.macro}({game})' for game in games)}")
    run(f"comment on view {view.name} is {literal(view.row)}")
    for column, comment in view.columns.items():
        run(f"comment on column {view.name}.{column} is {literal(comment)}")


def stays_in_parquet(manifest: Manifest, table: str) -> bool:
    return TABLES[table].large or sum(file.bytes for file in manifest.files_of(table)) > MOST_COPIED


def parquet_rows(manifest: Manifest, table: str, shared: Manifest | None = None) -> str:
    """Return the query for one game's rows.

    DuckDB looks at only a list's first two files to plan a query, and the game's name is a constant. So with the
    `shared` tables' empty file in front twice, queries for other games never touch this game's files.
    """
    holders = [shared, shared, manifest] if shared else [manifest]
    names = (f"/{holder.name}/{file.name}" for holder in holders for file in holder.files_of(table))
    source = read_table_files(names, rows=sum(file.rows for file in manifest.files_of(table)))
    columns = [f'"{column}"::{kind} as "{column}"' for column, kind in TABLES[table].columns.items()]
    if TABLES[table].many_files:
        columns.append("file_index")
    if manifest.name != SHARED:
        columns.insert(0, f"{literal(manifest.name)} as {GAME_COLUMN}")
    return f"select {', '.join(columns)} from {source}"
