"""Tables for people, drawn by rich."""

import re
from collections.abc import Iterable, Iterator, Sequence

from .output import say, spell

ROWS_AT_ONCE = 1000  # so that a long table starts to show at once

_FIGURE = re.compile(r"[-+]?[\d,]*\.?\d+(e[-+]\d+)?%?")


def print_table(columns: Sequence[str], rows: Iterable[Iterable[object]], first_is_best: bool = False) -> None:
    """Print aligned columns, figures to the right. The best row stands out on a terminal with colour."""
    lines = _draw([[spell(cell) for cell in row] for row in (columns, *rows)])
    say(next(lines), bold=True)
    for number, line in enumerate(lines):
        say(line, fg="green" if first_is_best and number == 0 else None)


def _draw(rows: list[list[str]]) -> Iterator[str]:
    """Yield the lines of a table whose first row is its header. No line is wrapped or padded at its end."""
    from rich.cells import cell_len  # 40 ms, which JSON and CSV need not pay
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    columns = list(zip(*rows, strict=True))
    widths = [max(1, *map(cell_len, column)) for column in columns]
    holds_figures = [all(_FIGURE.fullmatch(cell) for cell in column[1:] if cell) for column in columns]
    console = Console(width=sum(widths) + 2 * len(widths), height=ROWS_AT_ONCE)
    for start in range(0, len(rows), ROWS_AT_ONCE):
        table = Table.grid(padding=(0, 2))
        for width, figures in zip(widths, holds_figures, strict=True):
            table.add_column(width=width, justify="right" if figures else "left", no_wrap=True)
        # One tall cell for each column: rich takes five times as long over a cell for each value.
        table.add_row(*(Text("\n".join(column[start : start + ROWS_AT_ONCE])) for column in columns))
        for line in console.render_lines(table, pad=False):
            yield "".join(segment.text for segment in line).rstrip()
