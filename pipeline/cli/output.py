"""Print a result for people, as JSON or as CSV."""

import csv
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import click

from ..errors import printable
from ..results import as_json
from ..text import as_text

Records = Iterable[Mapping[str, Any]]


def emit(form: str, result: object, for_people: Callable[[], None], records: Callable[[Any], Records]) -> None:
    """Print a result in the format asked for. `records` makes the rows of CSV from its JSON."""
    if form == "json":
        click.echo(json.dumps(as_json(result), indent=2))
    elif form == "csv":
        rows = list(records(as_json(result)))
        print_csv(list(rows[0]) if rows else [], (row.values() for row in rows))
    else:
        for_people()


def one_record(document: Mapping[str, Any]) -> Records:
    return [document]


def print_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Print CSV. To a terminal, it has nothing in it that the terminal would obey."""
    to_terminal = sys.stdout.isatty()
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in chain([columns], rows):
        cells = map(_csv_cell, row)
        writer.writerow(
            (printable(cell) if isinstance(cell, str) else cell for cell in cells) if to_terminal else cells
        )
    sys.stdout.flush()


def _csv_cell(value: object) -> object:
    if isinstance(value, list | tuple):
        return f"[{', '.join(str(item) for item in value)}]"
    if isinstance(value, bool | dict):
        return json.dumps(as_json(value))
    return as_text(value) if isinstance(value, str) else value


def spell(value: object) -> str:
    """Return a value as people read it, on one line."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or abs(value) >= 0.01 else f"{value:.3g}"
    if isinstance(value, list | tuple):
        separator = ", " if any(isinstance(item, str) for item in value) else " "
        return separator.join(map(spell, value))
    return printable(str(as_json(value)))


def say(text: str = "", **style: Any) -> None:
    """Print a line, in click's `style` where the terminal shows it."""
    styled = any(style.values()) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo(click.style(text, **style) if styled else text)


def points(figure: float, method: str | None, digits: int = 2) -> str:
    """A learned figure is good to one decimal at best."""
    return f"{figure:.{1 if method == 'learned' else digits}f}"


def percent(chance: float) -> str:
    return f"{100 * chance:.2f}%" if chance == 0 or chance >= 0.001 else f"{100 * chance:.2g}%"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


ROWS_AT_ONCE = 1000  # so that a long table starts to show at once; a later row may widen its column

_FIGURE = re.compile(r"[-+]?[\d,]*\.?\d+(e[-+]\d+)?%?")


def print_table(columns: Sequence[str], rows: Iterable[Iterable[object]], first_is_best: bool = False) -> None:
    """Print aligned columns, figures to the right. The best row stands out on a terminal with colour."""
    lines = _draw([spell(cell) for cell in row] for row in chain([columns], rows))
    say(next(lines), bold=True)
    for number, line in enumerate(lines):
        say(line, fg="green" if first_is_best and number == 0 else None)


def _draw(rows: Iterator[list[str]]) -> Iterator[str]:
    """Yield the lines of a table whose first row is its header. No line is wrapped or padded at its end."""
    from rich.cells import cell_len  # how wide a terminal shows some text

    page = list(islice(rows, ROWS_AT_ONCE))
    holds_figures = [all(_FIGURE.fullmatch(cell) for cell in column[1:] if cell) for column in zip(*page, strict=True)]
    widths = [1] * len(holds_figures)
    while page:
        columns = list(zip(*page, strict=True))
        widths = [max(width, *map(cell_len, column)) for width, column in zip(widths, columns, strict=True)]
        for row in page:
            cells = []
            for cell, width, is_to_the_right in zip(row, widths, holds_figures, strict=True):
                room = " " * (width - cell_len(cell))
                cells.append(room + cell if is_to_the_right else cell + room)
            yield "  ".join(cells).rstrip()
        page = list(islice(rows, ROWS_AT_ONCE))
