"""Tables for people, drawn by rich."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from .output import say, spell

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
    from rich.cells import cell_len  # 40 ms, which JSON and CSV need not pay
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    page = list(islice(rows, ROWS_AT_ONCE))
    holds_figures = [all(_FIGURE.fullmatch(cell) for cell in column[1:] if cell) for column in zip(*page, strict=True)]
    widths = [1] * len(holds_figures)
    while page:
        columns = list(zip(*page, strict=True))
        widths = [max(width, *map(cell_len, column)) for width, column in zip(widths, columns, strict=True)]
        table = Table.grid(padding=(0, 2))
        for width, figures in zip(widths, holds_figures, strict=True):
            table.add_column(width=width, justify="right" if figures else "left", no_wrap=True)
        # One tall cell for each column: rich takes several times as long over a cell for each value.
        table.add_row(*(Text("\n".join(column)) for column in columns))
        for line in Console(width=sum(widths) + 2 * len(widths), height=ROWS_AT_ONCE).render_lines(table, pad=False):
            yield "".join(segment.text for segment in line).rstrip()
        page = list(islice(rows, ROWS_AT_ONCE))
