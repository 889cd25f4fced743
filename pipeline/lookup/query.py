"""Users' own SQL: one query that only reads, and its rows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from ..files.export import Destination, PathName
from ..game.arguments import encodable
from ..store.dialect import literal
from ..store.reader import Reader
from ..text import FORMULA, NUMBER, as_text
from .guard import check_reads_only

if TYPE_CHECKING:
    import pyarrow as pa

Parameters = Sequence[Any] | Mapping[str, Any] | None


class Rows:
    """The result of a query, not yet fetched. Loop over it for tuples, or call one of its methods."""

    def __init__(self, relation: duckdb.DuckDBPyRelation, protected: Sequence[Path]) -> None:
        self._relation, self._protected = relation, protected

    @property
    def columns(self) -> list[str]:
        return self._relation.columns

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return self._relation.iter_rows()

    def first(self, count: int) -> list[tuple[Any, ...]]:
        return self._relation.limit(count).fetchall()

    def count(self) -> int:
        return int(self._relation.count("*").fetchall()[0][0])

    def to_arrow(self) -> "pa.Table":
        return self._relation.to_arrow_table()

    def export(self, output: PathName) -> None:
        """Stream every row to a .parquet or .csv file, which appears whole or not at all."""
        relation, destination = self._relation, Destination(output, self._protected, ".parquet", ".csv")
        with destination.draft() as draft:
            if destination.suffix == ".parquet":
                relation.write_parquet(str(draft), compression="zstd", use_tmp_file=False)
            else:
                columns = enumerate(zip(relation.columns, relation.types, strict=True), 1)
                cells = (f"{_csv_cell(f'#{place}', kind)} as {_csv_header(name)}" for place, (name, kind) in columns)
                relation.project(", ".join(cells)).write_csv(str(draft), header=True, use_tmp_file=False)


@contextmanager
def running(reader: Reader, query: str, parameters: Parameters, game: str) -> Iterator[Rows]:
    """Lend a query's result. The query can read `game` as getvariable('game')."""
    reader.require_all()
    query = encodable(query)
    with reader.session() as session:
        session.extract_statements(query)  # a syntax error comes first, in DuckDB's words
        check_reads_only(query)
        session.execute(f"set variable game = {literal(game)}")
        yield Rows(session.sql(query, params=parameters), reader.folder.protected)


def _csv_cell(column: str, kind: object) -> str:
    """Return the SQL that does to a column what `as_text` does to a cell."""
    if str(kind) != "VARCHAR":
        return column
    is_formula = f"regexp_matches({column}, {literal(FORMULA.pattern)})"
    is_number = f"regexp_full_match({column}, {literal(NUMBER.pattern)})"
    return f"if({is_formula} and not {is_number}, '''' || {column}, {column})"


def _csv_header(name: str) -> str:
    return '"' + as_text(name).replace('"', '""') + '"'
