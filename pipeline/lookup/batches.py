"""Many positions at once.

Python reads each distinct spelling of a box or a roll once, by the same notation as a single position. SQL then
judges the states and finds them in the tables.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import InputError
from ..files.positions import COLUMNS
from ..game.notation import read_box, read_boxes, read_die, read_roll
from ..game.rulebook import Rulebook
from ..game.state import check_unfinished, read_rerolls, read_state
from ..rules.game import Game
from ..store.dialect import literal
from ..store.parts import STRATEGY
from .tables import GameTables

T = TypeVar("T")


class ArrowStream(Protocol):
    """A table that Arrow can take in: its own, a pandas or Polars frame, or a DuckDB relation."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


PositionTable = ArrowStream | Mapping[str, Sequence[Any]]

_TYPED = """
    select row_id, open_places, roll_id, try_cast(upper_total as double) as upper_total,
        try_cast(yahtzee_scored as boolean) as yahtzee_scored, try_cast(rerolls as double) as rerolls
    from given
"""
_FIRST_LEFT_OUT = """
    select row_id, upper_total, yahtzee_scored, rerolls
    from positions anti join located using (row_id) order by row_id limit 1
"""


class RowError(InputError):
    """A row of a batch is impossible. `row` counts from 0."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(f"row {row}: {problem}")
        self.row, self.problem = row, problem

    def __reduce__(self) -> tuple[Any, ...]:
        return RowError, (self.row, self.problem)  # so that it can come back from a process pool


class Distinct(NamedTuple):
    """A column as its distinct values."""

    texts: list[str | None]
    which: NDArray[np.int32]  # for each row, which of them it has

    def read(self, reader: Callable[[str], T], unreadable: T, missing: T) -> list[T]:
        """Return each distinct text as `reader` reads it."""

        def read_one(text: str | None) -> T:
            try:
                return missing if text is None else reader(text)
            except InputError:
                return unreadable

        return [read_one(text) for text in self.texts]


def distinct_texts(column: pa.ChunkedArray) -> Distinct:
    try:
        is_encodable = pa.types.is_integer(column.type) or pa.types.is_string(column.type)
        encoded = (column if is_encodable else column.cast(pa.large_string())).dictionary_encode("encode")
    except pa.ArrowException:
        raise InputError(f"a column of text was expected, not one of {column.type}.") from None
    whole = encoded.combine_chunks()
    return Distinct(whole.dictionary.cast(pa.large_string()).to_pylist(), whole.indices.to_numpy())


def as_table(positions: PositionTable, *more_columns: str) -> pa.Table:
    """Return a table or frame as an Arrow table, once it is known to have a position's columns."""
    try:
        table = pa.table(positions)
    except (TypeError, ValueError, pa.ArrowException) as error:
        raise InputError(f"positions must be an Arrow table, or a pandas or Polars frame: {error}") from None
    for column in (*COLUMNS, *more_columns):
        if table.column_names.count(column) != 1:
            raise InputError(f"positions need one column named {column}; they have {', '.join(table.column_names)}.")
    return table


def with_column(table: pa.Table, name: str, values: pa.Array | pa.ChunkedArray) -> pa.Table:
    """Return the table with this column last, in place of any of the same name."""
    if name in table.column_names:
        table = table.drop_columns([name])
    return table.append_column(name, values)


def best_actions(tables: GameTables, positions: PositionTable) -> pa.Table:
    table = as_table(positions)
    tables.require(STRATEGY)
    with located(tables, table) as session:
        query = f"select action from internal.best_actions({literal(tables.name)}, 'located') order by row_id"
        return with_column(table, "action", session.sql(query).to_arrow_table()["action"])


@contextmanager
def located(tables: GameTables, table: pa.Table) -> Iterator[duckdb.DuckDBPyConnection]:
    """Lend a connection whose table `located` has each row's card, state and roll. An impossible row raises."""
    given = table.select(["upper_total", "yahtzee_scored", "rerolls"])
    given = given.append_column("row_id", pa.array(np.arange(len(table))))
    given = given.append_column("open_places", _open_places(tables.game, table["open_boxes"]))
    given = given.append_column("roll_id", _roll_ids(tables.rules, table["dice"]))
    with tables.reader.session() as session:
        session.register("given", given)
        try:
            session.execute(f"create or replace temp view positions as {_TYPED}")
            locate = f"internal.locate({literal(tables.name)}, 'positions')"
            session.execute(f"create or replace temp table located as from {locate}")
            if session.sql("select count(*) from located").fetchall() != [(len(table),)]:
                raise _explain_row(tables.rules, table, *session.sql(_FIRST_LEFT_OUT).fetchall()[0])
            yield session
        finally:
            session.execute("drop table if exists temp.located; drop view if exists temp.positions")
            session.unregister("given")


def _explain_row(rules: Rulebook, table: pa.Table, row: int, total: Any, scored: Any, rerolls: Any) -> RowError:
    """Read one row as `advise` would, so that a batch gives the same reasons."""
    dice = table["dice"][row].as_py()
    try:
        state = read_state(rules, table["open_boxes"][row].as_py(), total, scored)
        if rerolls is None:
            raise InputError("rerolls must be a whole number, not None.")
        read_rerolls(state, rerolls)
        read_roll([] if dice is None else dice, rules.game.dice)
        check_unfinished(state)
    except InputError as error:
        return RowError(row, str(error))
    return RowError(row, "the position is impossible.")


def _open_places(game: Game, column: pa.ChunkedArray) -> pa.Array:
    """Return each row's open boxes as their places on the card, from 1. What is no box becomes 0."""
    every_place = list(range(1, len(game.boxes) + 1))
    if not pa.types.is_nested(column.type):
        lists = distinct_texts(column)
        places = lists.read(lambda text: [box + 1 for box in read_boxes(game, text)], [0], missing=every_place)
        return pa.array(places, pa.list_(pa.int8())).take(lists.which)

    names, starts = _unnest(column)
    places_by_name = np.array(names.read(lambda name: read_box(game, name) + 1, 0, missing=0), np.int8)
    by_row = pa.LargeListArray.from_arrays(starts, places_by_name[names.which])
    if column.null_count:
        return pc.if_else(column.is_null().combine_chunks(), pa.scalar(every_place, by_row.type), by_row)
    return by_row


def _roll_ids(rules: Rulebook, column: pa.ChunkedArray) -> pa.Array:
    """Return each row's roll_id, or null for what is no roll of this game."""
    dice = rules.game.dice
    if not pa.types.is_nested(column.type):
        rolls = distinct_texts(column)
        ids = rolls.read(lambda text: rules.roll_ids[tuple(sorted(read_roll(text, dice)))], None, missing=None)
        return pa.array(ids, pa.int32()).take(rolls.which)

    # A roll's key has a digit for each face, which counts the dice that show it. The lowest counts what is no die.
    def digit(face: int) -> int:
        return 1 << (3 * face)

    faces, starts = _unnest(column)
    digits = np.array(faces.read(lambda text: digit(read_die(text)), digit(0), missing=digit(0)), np.int64)
    running_sum = np.concatenate([[0], np.cumsum(digits[faces.which])])
    keys = pa.array(np.diff(running_sum[starts]), mask=np.diff(starts) != dice)
    return pc.index_in(keys, pa.array([sum(map(digit, roll)) for roll in rules.rolls], pa.int64()))


def _unnest(column: pa.ChunkedArray) -> tuple[Distinct, NDArray[np.int64]]:
    """Return the items of a column of lists, and where each row's start."""
    try:
        lengths, items = pc.list_value_length(column).fill_null(0).to_numpy(), pc.list_flatten(column)
    except pa.ArrowException:
        raise InputError(f"a column of lists or text was expected, not one of {column.type}.") from None
    return distinct_texts(items), np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
