"""Every option's value, and the loss of the action played, for a table of positions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..kernel.arrays import Ints
from ..lookup.actions import every_action, parse_action
from ..lookup.batches import RowError, as_table, distinct_texts, located, with_column
from ..store.encoding import ONE_TURN, TIE
from ..store.reader import Reader
from .solver import Positions, Solver

_NUMBERS = "select card_id, upper_total::bigint, roll_id::bigint, rerolls::bigint from located order by row_id"


def locate(reader: Reader, game: str, table: Any) -> Positions:
    with located(reader, game, table) as connection:
        return Positions(*(np.array(column) for column in connection.sql(_NUMBERS).to_arrow_table().columns))


def option_values(reader: Reader, game: str, positions: Any, dtype: Any) -> Any:
    """Return a matrix for a table or frame, or an iterator of matrices for an iterable of them."""
    if dtype not in (np.float32, np.float64, "float32", "float64", float):
        raise InputError(f"dtype must be float64 or float32, not {dtype!r}.")
    solver = Solver.of(reader, game)

    def matrix_for(batch: Any) -> Any:
        numbers = locate(reader, game, as_table(batch))
        matrix = np.empty((len(numbers.card), len(every_action(solver.game))), dtype)
        solver.judge(numbers, matrix=matrix)
        return matrix

    def each_batch() -> Iterator[Any]:
        done = 0
        for batch in positions:
            try:
                matrix = matrix_for(batch)
            except RowError as error:
                raise RowError(done + error.row, error.problem) from None
            done += len(matrix)
            yield matrix

    batched = isinstance(positions, Iterator | list | tuple | pa.RecordBatchReader)
    return each_batch() if batched else matrix_for(positions)


def grade(reader: Reader, game: str, positions: Any) -> tuple[Any, Ints]:
    """Return the table with `best`, `loss` and `best_value` added, and each row's turn."""
    solver, table = Solver.of(reader, game), as_table(positions, "action")
    numbers = locate(reader, game, table)
    texts, which = distinct_texts(table["action"])
    played, problems = np.full(len(texts), -1), {}
    for i, text in enumerate(texts):
        try:
            played[i] = solver.actions.get(parse_action(solver.game, text or ""), -1)
        except InputError as error:
            problems[i] = str(error)
    verdicts = solver.judge(numbers, played[which])
    for row in np.flatnonzero(np.isnan(verdicts.played))[:1].tolist():
        dice, rerolls = "".join(map(str, solver.model.lattice.rolls[numbers.roll[row]])), numbers.rerolls[row]
        illegal = f"{texts[which[row]]} is not legal on this card, with dice {dice} and rerolls {rerolls}."
        raise RowError(row, problems.get(which[row], illegal))

    loss = np.abs(verdicts.value - verdicts.played)
    names = pa.array(solver.names)
    added = {"best": names.take(verdicts.best), "loss": np.where(loss <= TIE, 0, loss), "best_value": verdicts.value}
    for name, values in added.items():
        table = with_column(table, name, pa.array(values))
    return table, numbers.card // ONE_TURN + 1
