"""The command that finds a strategy on one page."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .options import FILE, common
from .output import Records, emit, print_table, say, spell

if TYPE_CHECKING:
    from .. import Book, GuideReport


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--lines", type=int, help="The most lines that the guide may have, up to 30. Default: 12.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed finds the same guide.")
@click.option("--output", type=FILE, multiple=True, help="Write it to a .toml, .md or .html file; may be repeated.")
@click.option("--force", is_flag=True, help="Replace a .toml file even if its guide is better.")
@common
def guide(
    book: Book,
    game: str | None,
    form: str,
    file: Path | None,
    lines: int | None,
    seed: int,
    output: tuple[Path, ...],
    force: bool,
) -> None:
    """Search for a strategy that fits one page, and score it exactly. For Yahtzee that takes some minutes.

    Given FILE, a guide's .toml file, it does not search. It scores that guide, and writes it as a page.

    \b
    Example:
      rollbook guide --lines 12 --output guide.toml --output guide.html
      rollbook guide guide.toml --output guide.md
    """
    found = book.guide(game, lines, seed=seed, file=file, output=output, force=force)
    emit(form, found, lambda: _print_guide(found), _line_records)


def _line_records(found: Any) -> Records:
    totals = {key: found[key] for key in ("game", "mean", "par")}
    return [totals | line for line in found["lines"]] or [totals]


def _print_guide(found: GuideReport) -> None:
    say(f"{found.game}: this guide scores {found.mean:.4f} on average, and perfect play {found.par:.4f}.", bold=True)
    if found.lines:
        say("\nWhile a reroll is left, follow the first line that applies. If none does, reroll all the dice.")
    if any("bonus roll" in line.text for line in found.lines):
        say("When only a bonus roll is left, just the lines that say so count. If none applies, save it and score.")
    for number, line in enumerate(found.lines, 1):
        say(f"{number:>3}. {spell(line.text)} (adds {line.adds:.2f})")
    say("\nThen fill the box with the highest rating: its points multiplied by times, less cost.")
    print_table(["box", "times", "cost"], ([each.box, each.times, each.cost] for each in found.boxes))
