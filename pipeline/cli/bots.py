"""The commands for bots and classes."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError
from .options import FILE, common, open_reader, threads_option
from .output import count, emit, percent, print_csv, print_table, say

if TYPE_CHECKING:
    from ..store.folder import Folder


@contextmanager
def _recording(path: Path | None, folder: "Folder") -> Iterator[Callable[[Any], None] | None]:
    """Lend a function that adds a table to a Parquet file, if there is one to write."""
    if path is None:
        yield None
        return
    import pyarrow.parquet as pq

    from ..lookup.export import replacing

    with replacing(path, folder, ".parquet") as draft, ExitStack() as stack:
        file = stack.enter_context(draft.open("wb"))
        writers: list[Any] = []

        def record(table: Any) -> None:
            if not writers:
                writers.append(stack.enter_context(pq.ParquetWriter(file, table.schema, compression="zstd")))
            writers[0].write_table(table)

        yield record


@click.command()
@click.option("--games", "number", type=click.IntRange(1, 10**12), required=True, metavar="N", help="How many to play.")
@click.option("--seed", type=int, help="The same seed gives the same games. Default: a random one, which is shown.")
@click.option("--epsilon", type=float, default=0.0, help="The share of decisions made at random, from 0 to 1.")
@click.option("--output", type=FILE, help="Stream every decision to a .parquet file, in the form that grade reads.")
@threads_option
@common
def simulate(
    number: int, seed: int | None, epsilon: float, output: Path | None, threads: int | None,
    data: Path | None, game: str, form: str,
) -> None:  # fmt: skip
    """Play seeded games with the optimal strategy.

    \b
    Example:
      rollbook simulate --games 100000 --seed 1 --epsilon 0.1 --output games.parquet
    """
    if not 0 <= epsilon <= 1:
        raise InputError(f"--epsilon must be from 0 to 1, not {epsilon}.")
    reader = open_reader(data, game)
    from ..bulk import simulate
    from ..bulk.solver import Solver

    seed = secrets.randbelow(10**9) if seed is None else seed
    with _recording(output, reader.folder) as record:
        scores = simulate.simulate(Solver.of(reader, game), number, seed, epsilon, threads, record)
    answer = {"game": game, "games": number, "mean": scores.mean, "standard_error": scores.standard_error, "seed": seed}

    def for_people() -> None:
        say(f"{game}, {count(number, 'game')}; seed {seed}; {epsilon * 100:g}% of decisions at random")
        say(f"Mean final score {scores.mean:.4f}, standard error {scores.standard_error:.4f}", bold=True)
        say(f"Optimal play expects {reader.manifest(game).value:.4f}.")

    emit(form, answer, [answer], for_people)


@click.command()
@click.argument("file", type=FILE)
@click.option("--tolerance", type=click.FloatRange(0), default=1e-6, show_default=True,
              help="How far a value column may be from ours.")  # fmt: skip
@click.option("--output", type=FILE, help="Write every row, with best and loss added, to a .parquet file.")
@common
def grade(file: Path, tolerance: float, output: Path | None, data: Path | None, game: str, form: str) -> None:
    """Grade the actions in a CSV or Parquet file of positions. --format csv prints every row with its loss.

    The columns are open_boxes, upper_total, yahtzee_scored, dice, rerolls and action, and optionally value.

    \b
    Example:
      rollbook grade games.parquet
    """
    reader = open_reader(data, game)
    reader.manifest(game)
    from ..bulk.gradefile import grade_file

    batches: list[Any] = []
    with _recording(output, reader.folder) as record:

        def each(graded: Any) -> None:
            if record:
                record(graded)
            if form == "csv":  # held back, so that a bad row prints nothing
                batches.append(graded)

        answer = grade_file(reader, game, file, tolerance, each)
    if form == "csv":
        print_csv(batches[0].column_names, (row.values() for batch in batches for row in batch.to_pylist()))
    else:
        emit(form, answer, [], lambda: _print_grades(answer))


def _print_grades(answer: dict[str, Any]) -> None:
    say(f"{answer['game']}, {count(answer['positions'], 'position')}")
    say(f"Optimal: {percent(answer['optimal'])}; mean loss {answer['mean_loss']:.4f}", bold=True)
    if worst := answer["worst"]:
        columns = ["line" if "line" in worst[0] else "row", "turn", "dice", "rerolls", "action", "best", "loss"]
        say("\nThe worst:")
        print_table(columns, ([row[column] for column in columns] for row in worst))
    if turns := answer.get("values"):
        columns = ["turn", "compared", "wrong", "largest_gap"]
        say("\nYour values, latest turn first:")
        print_table(columns, ([turn[column] for column in columns] for turn in turns))
        for at in [turn["at"] for turn in turns if turn["wrong"]][:1]:
            place = f"line {at['line']}" if "line" in at else f"row {at['row']}"
            say(f"They first go wrong in turn {at['turn']}: {place} has {at['value']}, and ours is {at['best_value']}.")
