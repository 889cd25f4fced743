"""The commands about chances."""

from __future__ import annotations

import sys
from itertools import count as counting
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import click

from .options import FILE, common, complete_boxes, reroll_options, state_options
from .output import Records, count, emit, one_record, percent, print_table, say, spell

if TYPE_CHECKING:
    from .. import Book, Odds, Stats
    from ..book import SituationKeywords

BARS = 24  # at most
BAR_WIDTH = 44


@click.command()
@click.argument("box", shell_complete=complete_boxes)
@click.argument("dice", nargs=-1)
@reroll_options
@common
def odds(
    book: Book, game: str | None, form: str, box: str, dice: tuple[str, ...], rerolls: int | None, roll: int | None
) -> None:
    """Show the exact chance of scoring in a box this turn, when playing for nothing else.

    \b
    Example:
      rollbook odds large_straight
      rollbook odds yahtzee 2 2 2 5 6 --rerolls 1
    """
    found = book.odds(box, " ".join(dice) or None, rerolls, game, roll=roll)
    emit(form, found, lambda: _print_odds(found), one_record)


def _print_odds(found: Odds) -> None:
    thrown = f"dice {spell(found.dice)}" if found.dice else "before the first roll"
    say(f"{found.game}, {found.box}; {thrown}; {count(found.rerolls, 'reroll')} left")
    say(f"Chance: {found.exact} = {percent(found.chance)}", bold=True)
    if found.dice and found.rerolls:
        say(f"{'The adversary keeps' if found.adversary_moves else 'Keep'}: {spell(found.keep) or 'none'}")


@click.command()
@click.option("--plot", type=FILE, help="Also draw the distribution to a .png or .svg file.")
@click.option(
    "--games", type=click.IntRange(2, 10**12), metavar="N", help="With columns: how many to sample. Default: 10,000."
)
@click.option("--seed", type=int, help="With columns: the same seed gives the same sample. Default: 0.")
@state_options
@common
def stats(
    book: Book,
    game: str | None,
    form: str,
    plot: Path | None,
    games: int | None,
    seed: int | None,
    **state: Unpack[SituationKeywords],
) -> None:
    """Show the exact distribution of the final score under perfect play.

    From a card it is worked out on the spot. For a whole game it is read from `build --stats`.
    A game with columns is sampled, with learned play.

    \b
    Example:
      rollbook stats --plot scores.svg
      rollbook stats --card ones=2,sixes=24,chance=22
    """
    found = book.stats(game, plot=plot, games=games, seed=seed, **state)
    emit(form, found, lambda: _print_stats(found), _figure_records)


def _figure_records(summary: Any) -> Records:
    for figure, values in (summary | {"distribution": dict(summary["distribution"])}).items():
        by_name = values if isinstance(values, dict) else {None: values}
        yield from ({"figure": figure, "of": name, "value": value} for name, value in by_name.items())


def _print_stats(found: Stats) -> None:
    if found.games:
        say(f"{found.description} in a sample of {found.games:,} games of learned play")
        figures = f"Mean {found.mean:.1f} ± {found.standard_error:.1f}, standard deviation {found.sd:.1f}"
    else:
        say(f"{found.description} under perfect play")
        figures = f"Mean {found.mean:.4f}, standard deviation {found.sd:.4f}"
    say(f"{figures}, median {found.median}, from {found.min:,} to {found.max:,}", bold=True)
    say("Percentiles: " + ", ".join(f"{share}% {score}" for share, score in found.percentiles.items()))
    bonus = percent(found.upper_bonus_chance) + (" of the columns" if found.games else "")
    say(f"Upper bonus {bonus}; extra bonuses {found.extra_bonus_mean:.2f} a game\n")
    _print_histogram(found.distribution, found.percentiles["1"], found.percentiles["99"])
    say()
    rows = (
        [box, f"{mean:.2f}", percent(found.zero_chances[box]), found.usual_turns.get(box)]
        for box, mean in found.boxes.items()
    )
    print_table(["box", "mean", "zero", "usual turn"], rows)


def _print_histogram(distribution: list[tuple[int, float]], low: int, high: int) -> None:
    """Print even bars from about `low` to `high`. The first and the last take in the tails."""
    round_numbers = (digit * 10**power for power in counting() for digit in (1, 2, 5))
    step = next(size for size in round_numbers if size * BARS > high - low)
    first, last = low // step - 1, high // step + 1
    bars = dict.fromkeys(range(max(first, 0), last + 1), 0.0)
    for score, chance in distribution:
        bars[min(max(score // step, first), last)] += chance

    mark = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    for bar, chance in bars.items():
        start = bar * step
        if bar == first:
            label = f"under {start + step}"
        elif bar == last:
            label = f"{start} up"
        else:
            label = f"{start}-{start + step - 1}" if step > 1 else str(start)
        length = round(BAR_WIDTH * chance / max(bars.values()))
        say(f"{label:>12} {100 * chance:6.2f}% {mark * length}".rstrip())
