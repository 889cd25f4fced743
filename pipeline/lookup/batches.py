"""Many positions at once, in SQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..store.dialect import literal
from ..store.manifest import STRATEGY, VALUES
from ..store.reader import Reader, plain_message
from .card import split_boxes

COLUMNS = ("open_boxes", "upper_total", "yahtzee_scored", "dice", "rerolls")


class RowError(InputError):
    """A row of a batch is impossible. `row` counts from 0."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(f"row {row}: {problem}")
        self.row, self.problem = row, problem


def as_table(positions: Any, *more: str) -> Any:
    """Return a table or frame as an Arrow table, once it is known to have a position's columns."""
    try:
        table = pa.table(positions)
    except (TypeError, ValueError, pa.ArrowException) as error:
        raise InputError(f"positions must be an Arrow table, or a pandas or Polars frame: {error}") from None
    for column in (*COLUMNS, *more):
        if table.column_names.count(column) != 1:
            raise InputError(f"positions need one column named {column}; they have {', '.join(table.column_names)}.")
    return table


def with_column(table: Any, name: str, values: Any) -> Any:
    """Return the table with this column last, in place of any of the same name."""
    return table.drop_columns([name] * (name in table.column_names)).append_column(name, values)


def distinct_texts(column: Any) -> tuple[list[str | None], Any]:
    """Return a column's distinct values as text, and for each row which of them it has."""
    try:
        encoded = column.cast(pa.large_string()).combine_chunks().dictionary_encode("encode")
    except pa.ArrowException:
        raise InputError(f"a column of text was expected, not one of {column.type}.") from None
    return encoded.dictionary.to_pylist(), np.array(encoded.indices, np.int64)


def best_actions(reader: Reader, game: str, positions: Any) -> Any:
    table = as_table(positions)
    reader.require(game, VALUES, STRATEGY)
    with located(reader, game, table) as connection:
        query = f"select action from internal.best_actions({literal(game)}, 'located') order by row_id"
        return with_column(table, "action", connection.sql(query).to_arrow_table()["action"])


@contextmanager
def located(reader: Reader, game: str, table: Any) -> Iterator[Any]:
    """Lend a connection whose table `located` has each row's card, state and roll."""
    given = table.select(COLUMNS).append_column("row_id", pa.array(np.arange(len(table))))
    if _is_text(given["open_boxes"].type):
        texts, which = distinct_texts(given["open_boxes"])
        rules = reader.game(game)
        lists = pa.array([None if text is None else split_boxes(rules, text) for text in texts], pa.list_(pa.string()))
        given = given.set_column(0, "open_boxes", lists.take(which))
    with reader.connection() as connection:
        raw: Any = connection.connection.driver_connection
        raw.register("given", given)
        try:
            raw.execute(f"create or replace temp view positions as select {_typed_columns(table)}, row_id from given")
            raw.execute(f"create or replace temp table located as from internal.locate({literal(game)}, 'positions')")
            if raw.sql("select count(*) from located").fetchall() != [(len(table),)]:
                raise _first_fault(raw, game)
            yield raw
        finally:
            raw.execute("drop table if exists temp.located; drop view if exists temp.positions")
            raw.unregister("given")


def _first_fault(connection: Any, game: str) -> RowError:
    """Ask `advise` about the first row that was left out, so that a batch gives the same reasons."""
    missing = "from positions anti join located using (row_id) order by row_id limit 1"
    [(*position, row)] = connection.sql(missing).fetchall()
    state = "open_boxes := $2, upper_total := $3, yahtzee_scored := $4"
    try:
        connection.execute(f"from advise($1, $5, $6, {state})", [game, *position]).fetchall()
    except duckdb.InvalidInputException as error:
        return RowError(row, plain_message(error))
    return RowError(row, "the position is impossible.")


def _is_text(kind: Any) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return kind in (pa.string(), pa.large_string(), pa.string_view(), pa.null())


def _typed_columns(table: Any) -> str:
    """Say how to read each column. What cannot be read becomes null, and its row is then impossible."""

    def number(column: str) -> str:
        integers = pa.types.is_integer(table.schema.field(column).type)
        return f"try_cast({column} as {'bigint' if integers else 'double'}) as {column}"

    scored = "try_cast(yahtzee_scored as boolean) as yahtzee_scored"
    return f"open_boxes, {number('upper_total')}, {scored}, dice, {number('rerolls')}"
