"""Stage `catalog`: make rollbook.duckdb from the Parquet files and the SQL in queries/."""

import glob
import re
import shutil
import tempfile
from importlib import resources
from pathlib import Path

import duckdb
from sqlalchemy import Connection, insert
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateSchema, CreateTable

from .dialect import engine_for, literal, offline_database
from .folder import Folder
from .manifest import SHARED, STATS, Manifest
from .schema import GAME_COLUMN, LINKED, metadata, stored_columns
from .stamp import SCRIPTS

STORAGE_VERSION = "v1.4.0"  # the oldest DuckDB that can run the macros
MOST_COPIED = 64 << 20  # bytes of one game's values; more than that stay in Parquet
MANY_ROWS = 10**7  # told that a file has so many, DuckDB streams its long rows through a join and never gathers them


def write_catalog(folder: Folder, manifests: list[Manifest], path: Path) -> None:
    try:
        if "?" in str(path):  # DuckDB takes what follows for a URL's query, and looks for its log in another folder
            with tempfile.TemporaryDirectory() as elsewhere:
                _write_catalog(folder, manifests, Path(elsewhere, path.name))
                shutil.move(Path(elsewhere, path.name), path)
        else:
            _write_catalog(folder, manifests, path)
    except (duckdb.Error, DBAPIError) as error:
        if not re.search("Could not|Cannot open", str(error)):  # DuckDB wraps these in several kinds of error
            raise
        raise OSError(str(error).splitlines()[0].rpartition(": ")[2].rstrip('."')) from None


def _write_catalog(folder: Folder, manifests: list[Manifest], path: Path) -> None:
    options = f"storage_version {literal(STORAGE_VERSION)}, recovery_mode 'no_wal_writes'"  # a draft needs no log
    with offline_database() as database:
        database.execute(f"attach {literal(path)} as rollbook ({options})")
        database.execute("set force_compression = 'uncompressed'; use rollbook; begin")  # quicker to write and read
        with engine_for(lambda: database).connect() as connection:
            _create_tables(connection, folder, manifests)
            for script in SCRIPTS:
                sql = resources.files("rollbook.queries").joinpath(script).read_text("utf-8")
                connection.exec_driver_sql(_for_each_game(sql, manifests))
        database.execute("commit; use memory; checkpoint rollbook; detach rollbook")


def _for_each_game(sql: str, manifests: list[Manifest]) -> str:
    """Repeat the query behind the view `decisions` for each game that has stats."""
    query = "select * from internal.decisions_of({})"
    each = [query.format(literal(manifest.name)) for manifest in manifests if STATS in manifest.parts]
    return sql.replace(query.format("null"), " union all ".join(each)) if each else sql


def _create_tables(connection: Connection, folder: Folder, manifests: list[Manifest]) -> None:
    run = connection.exec_driver_sql
    shared = next(manifest for manifest in manifests if manifest.name == SHARED)
    connection.execute(CreateSchema("internal"))
    # A reader sets the variable, so a folder that has moved still answers. Other clients get the built path.
    built_at = literal(glob.escape(str(folder.tables)))
    run(f"create macro internal.table_file(name) as coalesce(getvariable('rollbook_tables'), {built_at}) || name")

    for table in metadata.tables.values():
        holders = [manifest for manifest in manifests if any(file.rows for file in manifest.files_of(table.name))]
        linked = [manifest for manifest in holders if stays_in_parquet(manifest, table.name)]
        copied = [parquet_rows(manifest, table.name) for manifest in holders if manifest not in linked]
        connection.execute(CreateTable(table))
        if copied:
            run(f"insert into {table.fullname} {' union all '.join(copied)}")
        if linked:
            run(f"alter table {table.fullname} rename to copied_{table.name}")
            sources = [parquet_rows(manifest, table.name, shared) for manifest in linked]
            sources += [f"from internal.copied_{table.name}"] if copied else []
            run(f"create view {table.fullname} as {' union all '.join(sources)}")
        run(f"comment on {'view' if linked else 'table'} {table.fullname} is {literal(table.comment)}")

    for manifest in manifests:
        row = {"name": manifest.name, "manifest": manifest.to_json()}
        connection.execute(insert(metadata.tables["internal.manifests"]).values(row))
    parts = ", ".join(
        f"({literal(m.name)}, [{', '.join(map(literal, sorted(m.parts)))}], {m.max_target or 'null'}::integer)"
        for m in manifests
    )
    run(f"create table internal.parts as from (values {parts}) as built ({GAME_COLUMN}, parts, max_target)")


def stays_in_parquet(manifest: Manifest, table: str) -> bool:
    return table in LINKED or sum(file.bytes for file in manifest.files_of(table)) > MOST_COPIED


def parquet_rows(manifest: Manifest, table: str, shared: Manifest | None = None) -> str:
    """Return the query for one game's rows.

    DuckDB looks at only a list's first two files to plan a query, and the game's name is a constant. So with the
    `shared` tables' empty file in front twice, queries for other games never touch this game's files.
    """
    holders = [shared, shared, manifest] if shared else [manifest]
    names = (f"/{holder.name}/{file.name}" for holder in holders for file in holder.files_of(table))
    files = ", ".join(f"internal.table_file({literal(name)})" for name in names)
    rows = max(MANY_ROWS, sum(file.rows for file in manifest.files_of(table)))
    columns = [f'"{column}"::{kind} as "{column}"' for column, kind in stored_columns(table).items()]
    game = [] if manifest.name == SHARED else [f"{literal(manifest.name)} as {GAME_COLUMN}"]
    source = f"read_parquet([{files}], hive_partitioning = false, explicit_cardinality = {rows})"
    return f"select {', '.join(game + columns)} from {source}"
