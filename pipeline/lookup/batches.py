"""Many positions at once.

Python reads each distinct spelling of a box or a roll once, by the same notation as a single position. SQL then
judges the states and finds them in the tables.
"""

from collections.abc import Callable
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import InputError
from ..files.position_files import COLUMNS
from ..game.notation import read_box, read_boxes, read_die, read_roll
from ..game.rulebook import Rulebook
from ..game.state import check_unfinished, read_rerolls, read_state
from ..interrupts import interruptible
from ..rules.game import Game
from ..store.dialect import literal
from ..store.parts import STRATEGY
from .built_game import GameTables
from .frames import Distinct, distinct_texts, position_columns, with_column

_TYPED = """
    select row_id, open_places, roll_id, try_cast(upper_total as double) as upper_total,
        try_cast(yahtzee_scored as boolean) as yahtzee_scored, try_cast(rerolls as double) as rerolls,
        case when bonus_rolls is not null then coalesce(try_cast(bonus_rolls as double), 'nan') end as bonus_rolls
    from given
"""
_FIRST_LEFT_OUT = """
    select row_id, rerolls, upper_total, yahtzee_scored, bonus_rolls
    from positions anti join (from located where not finished) using (row_id) order by row_id limit 1
"""


_STATES = """
    select located.state_id, states.turn, states.value
    from positions left join located using (row_id)
    left join (from states where game = {game}) as states using (state_id) order by row_id
"""


class RowError(InputError):
    """A row of a batch is impossible. `row` counts from 0."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(f"row {row}: {problem}")
        self.row, self.problem = row, problem

    def __reduce__(self) -> tuple[Any, ...]:
        return RowError, (self.row, self.problem)  # so that it can come back from a process pool


def best_actions(tables: GameTables, table: pa.Table) -> pa.Table:
    positions = position_columns(table, tables.game, COLUMNS)
    tables.require(STRATEGY)
    query = f"select action from internal.best_actions({literal(tables.name)}, 'located') order by row_id"
    return with_column(table, "action", query_located(tables, positions, query)["action"])


def query_located(tables: GameTables, positions: pa.Table, query: str) -> pa.Table:
    """Run a query on the table `located`, which has each row's card, state and roll. An impossible row raises."""

    def ask(session: duckdb.DuckDBPyConnection) -> pa.Table:
        if session.sql("select count(*) from located where not finished").fetchall() != [(len(positions),)]:
            raise _explain_row(tables.rules, positions, *session.sql(_FIRST_LEFT_OUT).fetchall()[0])
        return session.sql(query).to_arrow_table()

    return _with_located(tables, positions, _roll_ids(tables.rules, positions["dice"]), ask)


def find_states(tables: GameTables, states: pa.Table) -> pa.Table:
    """Return each row's `state_id`, `turn` and `value`, or nulls if play cannot reach its state."""
    tables.require()
    any_roll = pa.repeat(0, len(states))
    query = _STATES.format(game=literal(tables.name))
    positions = states.append_column("rerolls", any_roll)
    return _with_located(tables, positions, any_roll, lambda session: session.sql(query).to_arrow_table())


def _with_located(
    tables: GameTables, positions: pa.Table, roll_ids: pa.Array, ask: Callable[[duckdb.DuckDBPyConnection], pa.Table]
) -> pa.Table:
    given = positions.select(["upper_total", "yahtzee_scored", "bonus_rolls", "rerolls"])
    given = given.append_column("row_id", pa.array(np.arange(len(positions))))
    given = given.append_column("open_places", open_places(tables.game, positions["open_boxes"]))
    given = given.append_column("roll_id", roll_ids)

    def locate_and_ask() -> pa.Table:
        session.execute(f"create or replace temp view positions as {_TYPED}")
        locate = f"internal.locate({literal(tables.name)}, 'positions')"
        session.execute(f"create or replace temp table located as from {locate}")
        return ask(session)

    with tables.reader.session() as session:
        session.register("given", given)
        try:
            return interruptible(locate_and_ask, session.interrupt)
        finally:
            session.execute("drop table if exists temp.located; drop view if exists temp.positions")
            session.unregister("given")


def _explain_row(rules: Rulebook, table: pa.Table, row: int, rerolls: Any, *fields: Any) -> RowError:
    """Read one row as `advise` would, so that a batch gives the same reasons. `fields` are the rest of its state."""
    dice = table["dice"][row].as_py()
    try:
        state = read_state(rules, table["open_boxes"][row].as_py(), *fields)
        if rerolls is None:
            raise InputError("rerolls must be a whole number, not None.")
        read_rerolls(state, rerolls)
        read_roll([] if dice is None else dice, rules.game.dice)
        check_unfinished(state)
    except InputError as error:
        return RowError(row, str(error))
    return RowError(row, "the position is impossible.")


def open_places(game: Game, column: pa.ChunkedArray) -> pa.Array:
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
