"""Every option's value, and the loss of the action played, for a table of positions."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray

from ..errors import InputError
from ..game.actions import every_action
from ..game.encoding import TIE
from ..game.notation import read_action
from ..lookup.batches import PositionTable, RowError, as_table, distinct_texts, located, with_column
from ..solver.kernel.arrays import Ints
from .solver import NO_ACTION, Positions, Solver

Matrix = NDArray[np.floating[Any]]

_NUMBERS = "select card_id, upper_total, roll_id, rerolls from located order by row_id"


class Graded(NamedTuple):
    table: pa.Table  # the positions, with `best`, `loss` and `best_value` added
    turns: Ints  # each row's, from 1


def locate(solver: Solver, table: pa.Table) -> Positions:
    with located(solver.tables, table) as session:
        return Positions(*(np.array(column) for column in session.sql(_NUMBERS).to_arrow_table().columns))


def option_values(
    solver: Solver, positions: PositionTable | Iterable[PositionTable], dtype: DTypeLike
) -> Matrix | Iterator[Matrix]:
    """Return a matrix for a table or frame, or an iterator of matrices for several."""
    if dtype not in (np.float32, np.float64, "float32", "float64", float):
        raise InputError(f"dtype must be float64 or float32, not {dtype!r}.")
    if isinstance(positions, Iterator | list | tuple | pa.RecordBatchReader):
        return _matrices(solver, positions, dtype)
    return _matrix(solver, positions, dtype)


def _matrix(solver: Solver, batch: Any, dtype: DTypeLike) -> Matrix:
    positions = locate(solver, as_table(batch))
    matrix = np.empty((len(positions.card_id), len(every_action(solver.game))), dtype)
    solver.judge(positions, matrix=matrix)
    return matrix


def _matrices(solver: Solver, batches: Any, dtype: DTypeLike) -> Iterator[Matrix]:
    rows_before = 0
    for batch in batches:
        try:
            matrix = _matrix(solver, batch, dtype)
        except RowError as error:
            raise RowError(rows_before + error.row, error.problem) from None
        rows_before += len(matrix)
        yield matrix


def grade(solver: Solver, batch: PositionTable) -> Graded:
    table = as_table(batch, "action")
    positions, actions = locate(solver, table), distinct_texts(table["action"])

    def action_number(text: str) -> int:
        return solver.action_numbers.get(read_action(solver.game, text), NO_ACTION)

    numbers = np.array(actions.read(action_number, NO_ACTION, missing=NO_ACTION), np.int64)
    verdicts = solver.judge(positions, numbers[actions.which])
    illegal = np.flatnonzero(np.isnan(verdicts.played))
    if len(illegal):
        row = int(illegal[0])
        raise RowError(row, _why_illegal(solver, actions.texts[actions.which[row]] or "", positions, row))

    gap = np.abs(verdicts.value - verdicts.played)
    table = with_column(table, "best", pa.array(solver.action_names).take(verdicts.best))
    table = with_column(table, "loss", pa.array(np.where(gap <= TIE, 0, gap)))
    table = with_column(table, "best_value", pa.array(verdicts.value))
    return Graded(table, positions.played + 1)


def _why_illegal(solver: Solver, typed: str, positions: Positions, row: int) -> str:
    try:
        read_action(solver.game, typed)
    except InputError as error:
        return str(error)
    dice = "".join(map(str, solver.model.lattice.rolls[positions.roll[row]]))
    return f"{typed} is not legal on this card, with dice {dice} and rerolls {positions.rerolls[row]}."
