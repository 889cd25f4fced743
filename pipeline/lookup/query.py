"""Users' own SQL: one query that only reads, and its rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from ..files.paths import Destination, PathName
from ..game.arguments import encodable
from ..interrupts import interruptible
from ..machine import check_memory
from ..store.dialect import literal
from ..store.folder import Folder
from ..store.reader import Reader
from ..text import FORMULA, NUMBER, as_text
from .guard import reading_query

if TYPE_CHECKING:
    import pyarrow as pa

Parameters = Sequence[Any] | Mapping[str, Any] | None


T = TypeVar("T")

ROWS_AT_ONCE = 2048
ROWS_IN_A_BATCH = 1 << 17  # of Arrow
BYTES_BETWEEN_COUNTS = 100e6
_NEVER_A_FORMULA = ("BOOLEAN", "INTEGER", "BIGINT", "FLOAT", "DOUBLE")


class Rows:
    """The result of a query, not yet fetched. Loop over it for tuples, or call one of its methods."""

    def __init__(self, session: duckdb.DuckDBPyConnection, query: str, parameters: Parameters, folder: Folder) -> None:
        self._session, self._query, self._parameters, self._folder = session, query, parameters, folder
        self._relation = self._call(lambda: session.sql(query, params=parameters))

    @property
    def columns(self) -> list[str]:
        return self._relation.columns

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        """Yield each row as DuckDB produces it, so that memory stays flat."""
        self._call(lambda: self._session.execute(self._query, self._parameters))
        while rows := self._call(lambda: self._session.fetchmany(ROWS_AT_ONCE)):
            yield from rows

    def first(self, count: int) -> list[tuple[Any, ...]]:
        return self._call(self._relation.limit(count).fetchall)

    def count(self) -> int:
        """Count the rows, which ends any loop over them."""
        self._session.abort()
        return int(self._call(self._relation.count("*").fetchall)[0][0])

    def to_arrow(self) -> "pa.Table":
        """Return every row, unless they would take over half of the free memory. DuckDB's limit does not count them."""
        import pyarrow as pa

        reader: pa.RecordBatchReader = self._call(lambda: self._relation.to_arrow_reader(ROWS_IN_A_BATCH))
        batches = []
        held = checked = 0
        while (batch := self._call(partial(_next_batch, reader))) is not None:
            batches.append(batch)
            held += batch.nbytes
            if held > checked + BYTES_BETWEEN_COUNTS:
                check_memory("the query's result, which `stream` would not hold at once,", held)
                checked = held
        return pa.Table.from_batches(batches, reader.schema)

    def export(self, output: PathName) -> None:
        """Stream every row to a .parquet or .csv file, which appears whole or not at all."""
        relation, destination = self._relation, Destination(output, self._folder.protected, ".parquet", ".csv")
        with destination.draft() as draft:
            if destination.suffix == ".parquet":
                self._call(lambda: relation.write_parquet(str(draft), compression="zstd", use_tmp_file=False))
            else:
                columns = enumerate(zip(relation.columns, relation.types, strict=True), 1)
                cells = (f"{_csv_cell(f'#{place}', kind)} as {_csv_header(name)}" for place, (name, kind) in columns)
                guarded = relation.project(", ".join(cells))
                self._call(lambda: guarded.write_csv(str(draft), header=True, use_tmp_file=False))

    def _call(self, work: Callable[[], T]) -> T:
        return interruptible(work, self._session.interrupt)


@contextmanager
def running(reader: Reader, query: str, parameters: Parameters, game: str) -> Iterator[Rows]:
    """Lend a query's result. The query can read `game` as getvariable('game')."""
    reader.require_all()
    with reader.session() as session:
        checked = reading_query(session, encodable(query))
        session.execute(f"set variable game = {literal(game)}")
        try:
            yield Rows(session, checked, parameters, reader.folder)
        finally:
            session.abort()  # the caller may not have read every row


def _next_batch(reader: "pa.RecordBatchReader") -> "pa.RecordBatch | None":
    """Arrow passes DuckDB's errors on as its own, so they are made DuckDB's again."""
    try:
        return next(reader, None)
    except OSError as error:
        kind = duckdb.OutOfMemoryException if str(error).startswith("Out of Memory") else duckdb.Error
        raise kind(str(error)) from None


def _csv_cell(column: str, kind: object) -> str:
    """Return the SQL that does to a column what `as_text` does to a cell. An enum or a blob can hold a formula too."""
    if str(kind) in _NEVER_A_FORMULA or str(kind).endswith("]"):
        return column
    text = f"{column}::varchar"
    is_formula = f"regexp_matches({text}, {literal(FORMULA.pattern)})"
    is_number = f"regexp_full_match({text}, {literal(NUMBER.pattern)})"
    return f"if({is_formula} and not {is_number}, '''' || {text}, {text})"


def _csv_header(name: str) -> str:
    return '"' + as_text(name).replace('"', '""') + '"'
