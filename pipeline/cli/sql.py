"""The command that runs users' SQL."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import InputError
from ..results import as_json
from .options import FILE, SOURCE, common, open_book
from .output import count, emit, print_csv, print_table, say

if TYPE_CHECKING:
    from .. import Book, Recipe, Rows

FETCHED_WHOLE = 10_000  # rows; asking for just the first ones spares DuckDB a whole sort, but does not stream
PLAN_COLUMNS = ["explain_key", "explain_value"]  # what `explain` gives


def complete_recipes(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [recipe.name for recipe in open_book(None).cookbook() if recipe.name.startswith(start)]


@click.command(context_settings={"ignore_unknown_options": True})  # a query may start with a -- comment
@click.argument("query", required=False)
@click.option("--file", type=SOURCE, help="Read the query from a file, or - for standard input.")
@click.option("--name", shell_complete=complete_recipes, help="Run a query from the cookbook, for --game.")
@click.option("--list", "listing", is_flag=True, help="List the cookbook, and what its columns mean.")
@click.option("--output", type=FILE, help="Stream every row to a .parquet or .csv file.")
@click.option(
    "--max-rows",
    type=click.IntRange(1, 10**9),
    default=100,
    show_default=True,
    help="The most rows that a table shows. JSON and CSV have them all.",
)
@common
def sql(
    book: Book,
    game: str | None,
    form: str,
    query: str | None,
    file: str | None,
    name: str | None,
    listing: bool,
    output: Path | None,
    max_rows: int,
) -> None:
    """Run one query that only reads.

    \b
    Example:
      rollbook sql "select game, value from games"
      rollbook sql --name opening_keeps --output openings.csv
    """
    if listing + sum(source is not None for source in (query, file, name)) != 1:
        raise InputError("give one of QUERY, --file, --name and --list.")
    if listing:
        recipes = book.cookbook()
        emit(form, recipes, lambda: _print_recipes(recipes), list)
        return
    with book.stream(query, file=file, name=name, game=game) as rows:
        if output:
            rows.export(output)
            click.echo(f"Wrote {output}.", err=True)
        elif form == "csv":
            print_csv(rows.columns, _started(rows))
        elif form == "json":
            _print_json(rows)
        else:
            _print_first(rows, max_rows, is_recipe=name is not None)


def _print_recipes(recipes: list[Recipe]) -> None:
    for recipe in recipes:
        say(f"{recipe.name}: {recipe.question}", bold=True)
        for column, meaning in recipe.columns.items():
            say(f"  {column}: {meaning}")


def _print_first(rows: Rows, most: int, is_recipe: bool) -> None:
    if rows.columns == PLAN_COLUMNS:
        say("\n".join(plan for _, plan in rows))
        return
    stream = iter(rows.first(most + 1)) if most <= FETCHED_WHOLE else iter(rows)
    said_by_card = "open_boxes" if is_recipe and "card" in rows.columns else None  # in far fewer words
    shown = [place for place, column in enumerate(rows.columns) if column != said_by_card]
    print_table(
        [rows.columns[place] for place in shown], ([row[place] for place in shown] for row in islice(stream, most))
    )
    if next(stream, None) is not None:
        total = rows.count()
        say(f"... {count(total - most, 'more row')} left out, of {total:,}. See --max-rows, --format and --output.")


def _started(rows: Rows) -> Iterator[tuple[object, ...]]:
    """Return the rows, with the first one fetched. Most errors come then, before anything is printed."""
    stream = iter(rows)
    return chain(list(islice(stream, 1)), stream)


def _print_json(rows: Rows) -> None:
    """Print a list of objects, one to a line, without holding them all."""
    keys, stream = _distinct_keys(rows.columns), _started(rows)
    separator = ""
    sys.stdout.write("[")
    for row in stream:
        sys.stdout.write(f"{separator}\n  {json.dumps(dict(zip(keys, as_json(row), strict=True)))}")
        separator = ","
    click.echo("\n]" if separator else "]")


def _distinct_keys(columns: list[str]) -> list[str]:
    """Number the columns that repeat a name: a, a_1, a_2."""
    seen: Counter[str] = Counter()
    keys = []
    for name in columns:
        keys.append(f"{name}_{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return keys
