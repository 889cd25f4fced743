"""Print a result as a table for people, as JSON or as CSV."""

import csv
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

import click

from ..lookup.text import as_text

Row = Mapping[str, Any]
_FIGURE = re.compile(r"[-+]?[\d,]*\.?\d+(e[-+]\d+)?%?|")


def emit(form: str, document: Any, rows: Sequence[Row], for_people: Callable[[], None]) -> None:
    """Print `document` as JSON, or `rows` as CSV, or else call `for_people`."""
    if form == "json":
        click.echo(json.dumps(plain(document), indent=2))
    elif form == "csv":
        print_csv(list(rows[0]) if rows else [], (row.values() for row in rows))
    else:
        for_people()


def plain(value: Any) -> Any:
    """Return a value that JSON can hold."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral() else float(value)
    return value.hex() if isinstance(value, bytes) else str(value)


def print_csv(columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(as_text, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)
    sys.stdout.flush()


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return f"[{', '.join(str(item) for item in value)}]"
    if isinstance(value, bool | dict):
        return json.dumps(plain(value))
    return as_text(value) if isinstance(value, str) else value


def spell(value: Any) -> str:
    """Return a cell of a table for people."""
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or abs(value) >= 0.01 else f"{value:.3g}"
    if isinstance(value, list | tuple):
        return (", " if any(isinstance(item, str) for item in value) else " ").join(map(spell, value))
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(plain(value))
    return text if text.isprintable() else repr(text)[1:-1]


def print_table(columns: Sequence[str], rows: Iterable[Iterable[Any]], best: int | None = None) -> None:
    """Print aligned columns, figures to the right. Row `best` stands out on a terminal with colour."""
    lines = [[spell(cell) for cell in row] for row in (columns, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    right = [all(map(_FIGURE.fullmatch, column[1:])) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines, -1):
        cells = (cell.rjust(w) if r else cell.ljust(w) for cell, w, r in zip(line, widths, right, strict=True))
        say("  ".join(cells).rstrip(), bold=number == -1 or None, fg="green" if number == best else None)


def say(text: str = "", **style: Any) -> None:
    wanted = any(style.values()) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo(click.style(text, **style) if wanted else text)


def percent(chance: float) -> str:
    return f"{100 * chance:.2f}%" if chance == 0 or chance >= 0.001 else f"{100 * chance:.2g}%"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
