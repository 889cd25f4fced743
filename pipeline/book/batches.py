"""Many positions or games at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import TYPE_CHECKING, Any, overload

from ..errors import InputError
from ..files.export import PathName
from ..files.sources import Source, opened
from ..game.actions import every_action
from ..game.arguments import whole_between
from ..game.card import Entries
from ..game.notation import spell_action
from .base import OpenFolder, read_seed, read_threads, warn

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from numpy.typing import DTypeLike, NDArray

    from ..bulk.grading import Matrix
    from ..bulk.reports import GradeReport, StateReport
    from ..bulk.simulate import Simulation
    from ..lookup.frames import PositionTable

MOST_GAMES = 10**12


class Batches(OpenFolder):
    def best_actions(self, positions: PositionTable, game: str | None = None) -> pa.Table:
        """Return a table of positions as an Arrow table, in the same order, with the column `action` added.

        An array of observations may stand for the table. The action of a game that is over is null.
        """
        import numpy as np
        import pyarrow as pa

        from ..lookup.batches import best_actions
        from ..lookup.frames import as_table, with_column

        if isinstance(positions, np.ndarray):
            table, over = self._observed(positions, game)
            with _counting_rows(~over):
                actions = best_actions(self._shelf.tables(game), table.filter(~over))["action"]
            return with_column(table, "action", actions.take(pa.array(np.cumsum(~over) - 1, mask=over)))

        choice = self._choice(game)
        table = as_table(positions, choice)
        return best_actions(self._shelf.tables(choice.settle()), table)

    def actions(self, game: str | None = None) -> list[str]:
        """Return every action of a game, in tie order. These are the columns of `option_values`."""
        rules = self._shelf.tables(game).game
        return [spell_action(rules, action) for action in every_action(rules)]

    @overload
    def option_values(
        self,
        positions: Iterator[PositionTable] | list[PositionTable] | tuple[PositionTable, ...],
        game: str | None = None,
        dtype: DTypeLike = "float64",
    ) -> Iterator[Matrix]: ...

    @overload
    def option_values(
        self, positions: PositionTable, game: str | None = None, dtype: DTypeLike = "float64"
    ) -> Matrix: ...

    def option_values(
        self, positions: PositionTable | Iterable[PositionTable], game: str | None = None, dtype: DTypeLike = "float64"
    ) -> Matrix | Iterator[Matrix]:
        """Return a numpy matrix with a row for each position and a column for each action; NaN where illegal.

        An array of observations may stand for a table. The row of a game that is over is all NaN.
        Given a list or iterator of tables, or a RecordBatchReader, return an iterator of a matrix for each.
        """
        import numpy as np

        from ..bulk.grading import check_dtype, is_several_tables, matrices, option_matrix
        from ..lookup.frames import as_table

        check_dtype(dtype)
        choice = self._choice(game)

        def matrix_of(batch: object) -> Matrix:
            if isinstance(batch, np.ndarray):
                table, over = self._observed(batch, game)
                matrix: Matrix = np.full((len(table), len(self.actions(game))), np.nan, dtype)
                with _counting_rows(~over):
                    matrix[~over] = option_matrix(self._shelf.loaded(game), table.filter(~over), dtype)
                return matrix
            table = as_table(batch, choice)
            return option_matrix(self._shelf.loaded(choice.settle()), table, dtype)

        return matrices(matrix_of, positions) if is_several_tables(positions) else matrix_of(positions)

    def _observed(self, observations: NDArray[Any], game: str | None) -> tuple[pa.Table, NDArray[np.bool_]]:
        from ..players.observations import table_of_observations

        return table_of_observations(self._shelf.tables(game).game, observations)

    def grade(self, positions: PositionTable, game: str | None = None) -> pa.Table:
        """Return a table of positions that has the column `action`, with `best`, `loss` and `best_value` added."""
        from ..bulk.grading import grade_legal
        from ..lookup.frames import as_table

        choice = self._choice(game)
        table = as_table(positions, choice)
        return grade_legal(self._shelf.loaded(choice.settle()), table)

    def grade_file(
        self,
        file: Source,
        game: str | None = None,
        *,
        tolerance: float = 1e-6,
        output: PathName | None = None,
        on_batch: Callable[[pa.Table], None] | None = None,
    ) -> GradeReport | StateReport:
        """Grade a file of positions, or one of states with their values, as `rollbook grade` does.

        The graded rows are written to `output`, a .parquet file, and given to `on_batch` a table at a time.
        """
        from ..bulk.gradefile import grade_file
        from ..files.positions import MOST_BYTES
        from ..files.recording import recording

        with recording(None if output is None else self._destination(output, ".parquet")) as record:
            listeners = [each for each in (record, on_batch) if each]
            with opened(file, MOST_BYTES) as source:
                report = grade_file(source, self._choice(game), self._shelf.loaded, tolerance, listeners)
        warn(report.warnings)
        return report

    def simulate(
        self,
        games: int,
        seed: int | None = None,
        game: str | None = None,
        *,
        card: Entries | None = None,
        epsilon: float = 0.0,
        output: PathName | None = None,
        threads: int | None = None,
    ) -> Simulation:
        """Play seeded games with the optimal strategy, but a share `epsilon` of the decisions at random.

        Every decision is written to `output`, a .parquet file, in the form that `grade` reads.
        """
        if not (isinstance(epsilon, Real) and 0 <= epsilon <= 1):
            raise InputError(f"--epsilon must be from 0 to 1, not {epsilon!r}.")
        count, solver = whole_between("games", games, 1, MOST_GAMES), self._shelf.loaded(game)
        from ..bulk.simulate import simulate
        from ..files.recording import recording

        with recording(None if output is None else self._destination(output, ".parquet")) as record:
            return simulate(
                solver,
                self._start(game, card),
                count,
                read_seed(seed, 10**9),
                float(epsilon),
                read_threads(threads),
                record,
            )


@contextmanager
def _counting_rows(is_asked: NDArray[np.bool_]) -> Iterator[None]:
    """While only some rows are asked about, let an error name its row among them all."""
    from ..lookup.batches import RowError

    try:
        yield
    except RowError as error:
        raise RowError(int(is_asked.nonzero()[0][error.row]), error.problem) from None
