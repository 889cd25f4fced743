"""The few lines that SQLAlchemy Core needs to talk to DuckDB.

The published dialects build on PostgreSQL's, and loading one adds a third to a lookup's whole run.
"""

import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import duckdb
from sqlalchemy import Engine, QueuePool, create_engine
from sqlalchemy.dialects import registry
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.types import UserDefinedType

MANY_ROWS = 10**7  # told that a file has so many, DuckDB streams its long rows through a join and never gathers them


class DuckType(UserDefinedType[Any]):
    """A column type, by its name in DuckDB."""

    cache_ok = True

    def __init__(self, name: str) -> None:
        self.name = name

    def get_col_spec(self, **options: Any) -> str:
        return self.name


class DuckDBDialect(DefaultDialect):
    name = "rollbook"
    default_paramstyle = "numeric_dollar"
    supports_statement_cache = True
    supports_comments = True
    supports_native_boolean = True

    @classmethod
    def import_dbapi(cls) -> Any:
        return _Driver


class _Driver:
    paramstyle = "numeric_dollar"
    Error = duckdb.Error


class _Connection:
    """A DuckDB connection that is its own cursor: a real cursor would forget `use` and variables."""

    def __init__(self, raw: duckdb.DuckDBPyConnection) -> None:
        self.raw = raw

    def __getattr__(self, name: str) -> Any:
        return getattr(self.raw, name)

    def cursor(self) -> "_Connection":
        return self

    def close(self) -> None:
        """Do nothing: the connection ends with its database."""

    commit = rollback = close


registry.register("rollbook", __name__, "DuckDBDialect")


def engine_for(connect: Callable[[], duckdb.DuckDBPyConnection]) -> Engine:
    """Return an engine that gives each thread a connection of its own."""
    return create_engine("rollbook://", creator=lambda: _Connection(connect()), poolclass=QueuePool, pool_size=0)


def offline_database() -> duckdb.DuckDBPyConnection:
    """Return an empty database in memory that never fetches an extension, to attach a catalog to."""
    spill = Path(tempfile.gettempdir()) / f"rollbook-{os.urandom(8).hex()}"  # made only when needed
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": str(spill),
        }
    )


def literal(text: object) -> str:
    """Quote text for the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def read_table_files(names: Iterable[str], rows: int = 0) -> str:
    """Return SQL that reads Parquet files as one table. Each name is a path within the folder of tables."""
    files = ", ".join(f"internal.table_file({literal(name)})" for name in names)
    return f"read_parquet([{files}], hive_partitioning = false, explicit_cardinality = {max(rows, MANY_ROWS)})"
