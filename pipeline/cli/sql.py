"""The command that runs users' SQL."""

import json
import sys
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import InputError
from .options import FILE, common, open_reader
from .output import count, emit, plain, print_csv, print_table, say

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation


def complete_recipes(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    from ..lookup.cookbook import recipes

    return [name for name in recipes() if name.startswith(start)]


@click.command(context_settings={"ignore_unknown_options": True})  # a query may start with a -- comment
@click.argument("query", required=False)
@click.option("--file", "path", type=FILE, help="Read the query from a file.")
@click.option("--name", shell_complete=complete_recipes, help="Run a query from the cookbook, for --game.")
@click.option("--list", "listing", is_flag=True, help="List the cookbook.")
@click.option("--output", type=FILE, help="Stream every row to a .parquet or .csv file.")
@click.option("--max-rows", type=click.IntRange(1, 10**9), default=100, show_default=True,
              help="The most rows that a table shows. JSON and CSV have them all.")  # fmt: skip
@common
def sql(
    query: str | None, path: Path | None, name: str | None, listing: bool, output: Path | None, max_rows: int,
    data: Path | None, game: str, form: str,
) -> None:  # fmt: skip
    """Run one query that only reads.

    \b
    Example:
      rollbook sql "select game, value from games"
      rollbook sql --name opening_keeps --output openings.csv
    """
    from ..lookup import cookbook
    from ..lookup.export import export
    from ..lookup.query import running
    from ..lookup.text import read_text

    if [query, path, name, listing or None].count(None) != 3:
        raise InputError("give one of QUERY, --file, --name and --list.")
    if listing:
        rows = [{"name": key, "question": cookbook.question(text)} for key, text in cookbook.recipes().items()]
        emit(form, rows, rows, lambda: print_table(list(rows[0]), (row.values() for row in rows)))
        return
    if path:
        query = read_text(path)
    reader = open_reader(data)
    with running(reader, cookbook.find_recipe(reader, name, game) if name else query or "", game=game) as result:
        if output:
            export(result, output, reader.folder)
            click.echo(f"Wrote {output}.", err=True)
        elif form == "table":
            _print_first(result, max_rows)
        else:
            _print_all(result, form)


def _print_first(result: "DuckDBPyRelation", most: int) -> None:
    if result.columns == ["explain_key", "explain_value"]:
        say("\n".join(plan for _, plan in result.fetchall()))
        return
    rows = result.limit(most + 1).fetchall()
    print_table(result.columns, rows[:most])
    if len(rows) > most:
        total = result.count("*").fetchall()[0][0]
        say(f"... {count(total - most, 'more row')} left out, of {total:,}. See --max-rows, --format and --output.")


def _print_all(result: "DuckDBPyRelation", form: str) -> None:
    stream = result.iter_rows()
    first = list(islice(stream, 1))  # most errors come now, before anything is printed
    rows = chain(first, stream)
    if form == "csv":
        print_csv(result.columns, rows)
        return
    names = result.columns
    keys = [f"{name}_{names[:i].count(name)}" if name in names[:i] else name for i, name in enumerate(names)]
    sys.stdout.write("[")
    for number, row in enumerate(rows):
        sys.stdout.write(f"{',' if number else ''}\n  {json.dumps(dict(zip(keys, plain(row), strict=True)))}")
    click.echo("\n]" if first else "]")
