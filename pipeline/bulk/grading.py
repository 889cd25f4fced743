"""Every option's value, and the loss of the action played, for a table of positions."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray

from ..errors import InputError
from ..files.position_files import COLUMNS
from ..game.actions import every_action, number_of_action
from ..game.encoding import NO_ACTION, TIE
from ..game.notation import read_action
from ..in_memory.loaded import LoadedGame
from ..lookup.batches import RowError, query_located
from ..lookup.frames import distinct_texts, is_list_of_rows, position_columns, with_column
from ..rules.card_bits import ONE_TURN
from ..solver.kernel.arrays import Ints, Positions

Matrix = NDArray[np.floating[Any]]

_NUMBERS = "select card_id, upper_total, roll_id, rerolls from located order by row_id"


class Graded(NamedTuple):
    table: pa.Table  # the caller's, with `best`, `loss` and `best_value` added; an illegal action has no loss
    given: pa.Table  # just the columns of a position and `action`, under those names
    positions: Positions
    illegal: Ints  # the rows whose action is

    @property
    def turns(self) -> Ints:
        return self.positions.card_id // ONE_TURN + 1


def locate(loaded: LoadedGame, positions: pa.Table) -> Positions:
    return Positions(*(np.array(column) for column in query_located(loaded.tables, positions, _NUMBERS).columns))


def check_dtype(dtype: DTypeLike) -> None:
    if dtype not in (np.float32, np.float64, "float32", "float64", float):
        raise InputError(f"dtype must be float64 or float32, not {dtype!r}.")


def is_several_tables(positions: object) -> bool:
    return isinstance(positions, Iterator | list | tuple | pa.RecordBatchReader) and not is_list_of_rows(positions)


def option_matrix(loaded: LoadedGame, table: pa.Table, dtype: DTypeLike) -> Matrix:
    positions = locate(loaded, position_columns(table, loaded.game, COLUMNS))
    matrix = np.empty((len(table), len(every_action(loaded.game))), dtype)
    loaded.judge(positions, matrix=matrix)
    return matrix


def matrices(matrix_of: Callable[[Any], Matrix], batches: Any) -> Iterator[Matrix]:
    """Yield a matrix for each batch. An error counts its row from the first batch."""
    rows_before = 0
    for batch in batches:
        try:
            matrix = matrix_of(batch)
        except RowError as error:
            raise RowError(rows_before + error.row, error.problem) from None
        rows_before += len(matrix)
        yield matrix


def grade(loaded: LoadedGame, table: pa.Table) -> Graded:
    given = position_columns(table, loaded.game, (*COLUMNS, "action"))
    positions = locate(loaded, given)
    verdicts = loaded.judge(positions, _action_numbers(loaded, given["action"], positions))
    gap = np.abs(verdicts.value - verdicts.played)
    table = with_column(table, "best", pa.array(loaded.action_names).take(verdicts.best))
    table = with_column(table, "loss", pa.array(np.where(gap <= TIE, 0, gap), mask=np.isnan(gap)))
    table = with_column(table, "best_value", pa.array(verdicts.value))
    return Graded(table, given, positions, np.flatnonzero(np.isnan(gap)))


def grade_legal(loaded: LoadedGame, table: pa.Table) -> pa.Table:
    """Grade a table in which every action must be legal."""
    graded = grade(loaded, table)
    if len(graded.illegal):
        row = int(graded.illegal[0])
        raise RowError(row, why_illegal(loaded, graded, row))
    return graded.table


def _action_numbers(loaded: LoadedGame, column: pa.ChunkedArray, positions: Positions) -> Ints:
    """Read a column of actions. `reroll 6` depends on the roll and `6` on the rerolls, so each case is read once."""
    actions, rolls = distinct_texts(column), loaded.model.lattice.rolls
    shape = len(actions.texts), len(rolls), 2
    keys = (actions.which.astype(np.int64) * len(rolls) + positions.roll) * 2 + (positions.rerolls > 0)
    cases = pa.array(keys, pa.int64()).dictionary_encode()
    numbers = np.full(len(cases.dictionary), NO_ACTION)
    for place, key in enumerate(cases.dictionary.to_pylist()):
        text, roll_id, may_keep = np.unravel_index(key, shape)
        with suppress(InputError):
            action = read_action(loaded.game, actions.texts[text] or "", rolls[roll_id], bool(may_keep))
            numbers[place] = number_of_action(loaded.action_numbers, action, rolls[roll_id])
    by_row: Ints = numbers[cases.indices.to_numpy()]
    return by_row


def why_illegal(loaded: LoadedGame, graded: Graded, row: int) -> str:
    cell, positions = graded.given["action"][row].as_py(), graded.positions
    typed, roll = "" if cell is None else str(cell), loaded.model.lattice.rolls[positions.roll[row]]
    try:
        read_action(loaded.game, typed, roll, may_keep=bool(positions.rerolls[row]))
    except InputError as error:
        return str(error)
    dice = "".join(map(str, roll))
    return f"{typed} is not legal on this card, with dice {dice} and rerolls {positions.rerolls[row]}."
