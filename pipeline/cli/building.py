"""The commands that make, list and check tables."""

from __future__ import annotations

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import click

from ..results import size_in_words
from .options import FILE, book_option, common, data_option, format_option, games_option, threads_option
from .output import Records, emit, print_table, say

if TYPE_CHECKING:
    from .. import Book, Build, BuildEstimate, Games, Verification


class BuildOptions(TypedDict):
    all: bool
    rules: tuple[Path, ...]
    force: bool
    threads: int | None
    values_only: bool
    stats: bool
    max_target: int | None
    duel: bool
    scheduler: str | None
    dry_run: bool
    training_games: int | None


@click.command()
@games_option("A game to build; may be repeated. Default: upper and yahtzee.")
@click.option("--all", is_flag=True, help="Every built-in game but maxi-yatzy and those with columns.")
@click.option("--rules", type=FILE, multiple=True, help="A rules file of your own; may be repeated.")
@click.option("--force", is_flag=True, help="Build anew, and keep only the parts asked for.")
@threads_option
@click.option("--values-only", is_flag=True, help="Leave out the stored strategy.")
@click.option("--stats", is_flag=True, help="Add the score distribution, and how often each state comes up.")
@click.option("--max-target", type=click.IntRange(1, 10**6), help="Add the chances of every need up to this.")
@click.option("--duel", is_flag=True, help="Add the exact tables of the game for two. Only small games fit.")
@click.option("--scheduler", metavar="ADDRESS", help="Solve the duel on the Dask cluster at tcp://HOST:PORT.")
@click.option(
    "--training-games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="For a game with columns: learn from fewer games for a quick try, or from more for strength.",
)
@click.option("--dry-run", is_flag=True, help="Print what the build would cost, and build nothing.")
@data_option
@format_option
def build(games: tuple[str, ...], data: Path | None, form: str, **options: Unpack[BuildOptions]) -> None:
    """Solve games and store their tables. Only what is missing or damaged is built.

    \b
    Example:
      rollbook build --game yatzy --game kniffel
      rollbook build --rules grandma.toml
      rollbook build --game yacht --duel --dry-run
    """
    from .. import build_tables  # see open_book

    built = build_tables(games, data, **options)
    if options["dry_run"]:
        emit(form, built, lambda: _print_estimates(built), _estimate_records)
    else:
        emit(form, built, lambda: _print_build(built), _stage_records)


def _stage_records(built: Any) -> Records:
    no_stage = {"stage": None, "seconds": None, "cpu_seconds": None}
    for game in built["games"]:
        for stage in game["stages"] or [no_stage]:
            yield {"game": game["game"], "value": game["value"], **stage, "method": game.get("method", "exact")}


def _value_text(value: float | None, method: str | None) -> object:
    return f"{value:.1f} ({method})" if method and value is not None else value


def _print_build(built: Build) -> None:
    rows = []
    for game in built.games:
        times = ", ".join(f"{stage.stage} {stage.seconds:.2f}" for stage in game.stages)
        rows.append([game.game, _value_text(game.value, game.method), times or "up to date"])
    print_table(["game", "value", "seconds by stage"], rows)
    for game in (game for game in built.games if game.margin is not None):
        say(f"The player of {game.game} was measured to score {game.value:.1f}.")
        say(f"Its margin is {game.margin:.1f}: it cannot tell apart two plays that are closer than that.")
    _print_changed_boxes(built)


def _print_changed_boxes(built: Build) -> None:
    for game in built.games:
        if game.columns:
            say(f"\nThe columns of {game.game}:")
        for line in game.columns or ():
            say(f"  {line}")
        if game.changed_boxes:
            say(f"\nWhat {game.game} changes:")
        for line in game.changed_boxes or ():
            say(f"  {line}")


def _estimate_records(built: Any) -> Records:
    from .. import BuildEstimate

    up_to_date = dict.fromkeys(field.name for field in fields(BuildEstimate))
    return [{"game": game["game"], **game.get("estimate", up_to_date)} for game in built["games"]]


def _print_estimates(built: Build) -> None:
    for game in built.games:
        if game.estimate:
            _print_estimate(game.game, game.estimate)
        else:
            say(f"{game.game} is up to date.")
    _print_changed_boxes(built)
    say("This was a dry run. Nothing was built.")


def _print_estimate(game: str, cost: BuildEstimate) -> None:
    hours = f"{cost.core_hours:,.0f}" if cost.core_hours >= 10 else f"{cost.core_hours:.2f}"
    say(f"{game} would build: {', '.join(cost.parts)}", bold=True)
    say(f"  {'games ' if cost.parts == ['network'] else 'values'}      {cost.values:,}")
    say(f"  core-hours  {'under 0.01' if cost.core_hours < 0.01 else hours}")
    say(f"  memory      {size_in_words(cost.memory_bytes)}")
    say(f"  disk        {size_in_words(cost.disk_bytes)}")
    if cost.largest_tile_bytes and cost.tile_memory_bytes:
        on_disk, in_memory = size_in_words(cost.largest_tile_bytes), size_in_words(cost.tile_memory_bytes)
        say(f"  tiles       {cost.tiles:,}, of up to {on_disk} on disk and {in_memory} in memory")
    if cost.solved_tiles:
        say(f"These figures are for the whole duel. Its tiles that are solved already: {cost.solved_tiles:,}.")
    if cost.dropped_parts:
        say(f"It would remove: {', '.join(cost.dropped_parts)}.")
    if cost.refusal:
        say(cost.refusal)


@click.command()
@common
def games(book: Book, game: str | None, form: str) -> None:
    """List the games, and the value of each one that is built.

    \b
    Example:
      rollbook games --format json
    """
    found = book.games()
    emit(form, found, lambda: _print_games(found), _records_with_method)


def _records_with_method(document: Any) -> Records:
    for game in document["games"]:
        game.pop("titles", None)
        yield game | {"method": game.get("method", "exact")}


def _game_records(document: Any) -> Records:
    records: Records = document["games"]
    return records


def _print_games(found: Games) -> None:
    rows = (
        [each.game, "yes" if each.built else "no", _value_text(each.value, each.method), len(each.boxes), each.title]
        for each in found
    )
    print_table(["game", "built", "value", "boxes", "title"], rows)


@click.command()
@games_option("A game to check; may be repeated. Default: every built game.")
@book_option
@format_option
def verify(book: Book, games: tuple[str, ...], form: str) -> int:
    """Check every file against its checksum, and a seeded sample of the tables against the SQL.

    \b
    Example:
      rollbook verify
    """
    verification = book.verify(games)
    emit(form, verification, lambda: _print_checks(verification), _game_records)
    return 0 if verification.ok else 1


def _print_checks(verification: Verification) -> None:
    for check in verification:
        say(f"{check.game}: {'ok' if check.ok else 'FAILED'}", fg="green" if check.ok else "red")
        for problem in check.problems:
            say(f"  {problem}")
