"""The commands for bots and classes."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import InputError
from .options import FILE, SOURCE, card_option, common, threads_option
from .output import count, emit, one_record, percent, points, print_csv, print_table, say, spell
from .players import read_player

if TYPE_CHECKING:
    import pyarrow as pa

    from .. import BadRow, Book, GradeReport, Simulation, StateReport, TurnComparison, ValueGap


@click.command()
@click.option("--games", type=click.IntRange(1, 10**12), required=True, metavar="N", help="How many to play.")
@click.option("--seed", type=int, help="The same seed gives the same games. Default: a random one, which is shown.")
@click.option("--player", default="mean", show_default=True, help="Any player that evaluate takes.")
@click.option("--epsilon", type=float, default=0.0, help="The share of decisions made at random, from 0 to 1.")
@click.option("--output", type=FILE, help="Stream every decision to a .parquet file, in the form that grade reads.")
@card_option
@threads_option
@common
def simulate(
    book: Book,
    game: str | None,
    form: str,
    games: int,
    seed: int | None,
    player: str,
    epsilon: float,
    output: Path | None,
    card: str | None,
    threads: int | None,
) -> None:
    """Play seeded games of any player. By default that is perfect play, or with columns learned play.

    \b
    Example:
      rollbook simulate --games 100000 --seed 1 --epsilon 0.1 --output games.parquet
    """
    played = book.simulate(
        games, seed, game, player=read_player(player), card=card, epsilon=epsilon, output=output, threads=threads
    )
    emit(form, played, lambda: _print_simulation(played, epsilon), one_record)


def _print_simulation(played: Simulation, epsilon: float) -> None:
    at_random = f"; {epsilon * 100:g}% of decisions at random" if epsilon else ""
    by = f"; played by {spell(played.player)}" if played.player else ""
    say(f"{played.game}, {count(played.games, 'game')}; seed {played.seed}{at_random}{by}")
    say(
        f"Mean final score {points(played.mean, played.method, 4)}, standard error {played.standard_error:.4f}",
        bold=True,
    )
    if played.estimate is None:
        say(f"Perfect play expects {played.par:.4f}.")
    else:
        say(f"With the luck taken out {played.estimate:.1f}, standard error {played.estimate_standard_error:.4f}")
        say(f"The best play is learned, not perfect. It expects {played.par:.1f}.")


@click.command()
@click.argument("file", type=SOURCE)
@click.option(
    "--tolerance",
    type=click.FloatRange(0),
    default=1e-6,
    show_default=True,
    help="How far a value column may be from ours.",
)
@click.option("--output", type=FILE, help="Write every row, with best and loss added, to a .parquet file.")
@common
def grade(book: Book, game: str | None, form: str, file: str, tolerance: float, output: Path | None) -> None:
    """Grade the actions in a file of positions. --format csv prints every row with its loss.

    FILE is CSV, JSON, Parquet or a workbook, or - for standard input. The columns are open_boxes, upper_total,
    yahtzee_scored, dice, rerolls and action, and optionally value. A file with values but neither dice nor actions
    is graded as a table of states.

    \b
    Example:
      rollbook grade games.parquet
    """
    from .. import StateReport  # see open_book

    if form == "csv":
        batches: list[pa.Table] = []  # held back, so that a bad row prints nothing
        report = book.grade_file(file, game, tolerance=tolerance, output=output, on_batch=batches.append)
        print_csv(batches[0].column_names, (row.values() for batch in batches for row in batch.to_pylist()))
    else:
        report = book.grade_file(file, game, tolerance=tolerance, output=output)
        for_people = (
            partial(_print_states, report) if isinstance(report, StateReport) else partial(_print_grades, report)
        )
        emit(form, report, for_people, one_record)
    if not isinstance(report, StateReport) and report.illegal and report.illegal_rows:
        first = report.illegal_rows[0]
        raise InputError(f"{file}: {count(report.illegal, 'illegal action')}; at {_where(first)}: {first.problem}")


def _where(row: BadRow | ValueGap) -> str:
    return f"line {row.line}" if row.line else f"row {row.row}"


def _print_states(report: StateReport) -> None:
    say(f"{report.game}, {count(report.states, 'state')}")
    wrong = sum(turn.wrong for turn in report.values)
    say(f"Wrong: {wrong:,}; missing: {report.missing:,}; surplus: {report.surplus:,}", bold=True)
    if report.values:
        _print_comparison(report.values)
    if report.missing:
        say("\nMissing, from the latest turn:")
        columns = ["turn", "open_boxes", "upper_total", "yahtzee_scored"]
        columns += [] if report.missing_states[0].bonus_rolls is None else ["bonus_rolls"]
        print_table(columns, ([getattr(state, column) for column in columns] for state in report.missing_states))
    if report.surplus:
        _print_bad_rows("The first that play cannot reach:", report.surplus_rows)


def _print_bad_rows(heading: str, rows: list[BadRow]) -> None:
    say(f"\n{heading}")
    for row in rows:
        say(f"  {_where(row)}: {spell(row.problem)}")


def _print_grades(report: GradeReport) -> None:
    say(f"{report.game}, {count(report.positions, 'position')}")
    say(f"Optimal: {percent(report.optimal)}; mean loss {report.mean_loss:.4f}", bold=True)
    if report.worst:
        say("\nThe worst:")
        columns = ["line" if report.worst[0].line else "row", "turn", "dice", "rerolls", "action", "best", "loss"]
        print_table(columns, ([getattr(mistake, column) for column in columns] for mistake in report.worst))
    if report.illegal and report.illegal_rows:
        _print_bad_rows(f"Illegal: {report.illegal:,}", report.illegal_rows)
    if report.values:
        _print_comparison(report.values)


def _print_comparison(turns: list[TurnComparison]) -> None:
    say("\nYour values, latest turn first:")
    rows = ([turn.turn, turn.compared, turn.wrong, turn.largest_gap] for turn in turns)
    print_table(["turn", "compared", "wrong", "largest_gap"], rows)
    at = next((turn.at for turn in turns if turn.wrong), None)
    if at:
        state = f"open {spell(at.open_boxes) or 'all'}; upper total {at.upper_total}"
        state += "; Yahtzee scored" if at.yahtzee_scored else ""
        say(f"They first go wrong in turn {at.turn}: {_where(at)} has {at.value}, and ours is {at.best_value}.")
        say(f"Its state: {state}.")
