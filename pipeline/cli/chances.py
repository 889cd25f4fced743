"""The commands about chances."""

import sys
from pathlib import Path
from typing import Any

import click

from .options import FILE, common, complete_boxes, open_reader, reroll_options, rerolls_left
from .output import count, emit, percent, print_table, say, spell

BARS = 24  # at most
BAR_WIDTH = 44


@click.command()
@click.argument("box", shell_complete=complete_boxes)
@click.argument("dice", nargs=-1)
@reroll_options
@common
def odds(
    box: str, dice: tuple[str, ...], rerolls: int | None, roll: int | None, data: Path | None, game: str, form: str
) -> None:
    """Show the exact chance of scoring in a box this turn, when playing for nothing else.

    \b
    Example:
      rollbook odds large_straight
      rollbook odds yahtzee 2 2 2 5 6 --rerolls 1
    """
    from ..lookup import advice, stats

    reader = open_reader(data, game)
    rules = reader.game(game)
    left = rerolls_left(rules, rerolls, roll)
    answer = stats.odds(reader, game, box, " ".join(dice) or None, left)

    def for_people() -> None:
        thrown = f"dice {spell(advice.faces_of(' '.join(dice)))}" if dice else "before the first roll"
        say(f"{game}, {answer['box']}; {thrown}; {count(left, 'reroll')} left")
        say(f"Chance: {answer['exact']} = {percent(answer['chance'])}", bold=True)
        if dice and left:
            say(f"{'The adversary keeps' if rules.adversary else 'Keep'}: {spell(answer['keep']) or 'none'}")

    emit(form, answer, [answer], for_people)


@click.command()
@click.option("--plot", type=FILE, help="Also draw the distribution to a .png or .svg file.")
@common
def stats(plot: Path | None, data: Path | None, game: str, form: str) -> None:
    """Show the exact distribution of the final score under optimal play. It needs `build --stats`.

    \b
    Example:
      rollbook stats --plot scores.svg
    """
    from ..lookup import stats

    reader = open_reader(data, game, "--stats")
    chances = stats.distribution(reader, game)
    answer = stats.summary(reader, game, chances)
    if plot:
        from ..lookup.export import replacing
        from .plot import draw

        with replacing(plot, reader.folder, ".png", ".svg") as draft:
            draw(draft, reader.game(game).title, answer, chances)
    rows = [
        {"figure": figure, "of": name, "value": value}
        for figure, values in answer.items()
        for name, value in (values.items() if isinstance(values, dict) else [(None, values)])
    ]
    emit(form, answer, rows, lambda: _print_stats(answer, chances))


def _print_stats(answer: dict[str, Any], chances: dict[int, float]) -> None:
    say(f"{answer['game']}, final score under optimal play")
    say(
        "Mean {mean:.4f}, standard deviation {sd:.4f}, median {median}, from {min} to {max:,}".format(**answer),
        bold=True,
    )
    say("Percentiles: " + ", ".join(f"{p}% {score}" for p, score in answer["percentiles"].items()))
    say(f"Upper bonus {percent(answer['upper_bonus_chance'])}; extra bonuses {answer['extra_bonus_mean']:.2f} a game\n")
    _print_histogram(chances, answer["percentiles"]["1"], answer["percentiles"]["99"])
    say()
    zeros, turns = answer["zero_chances"], answer["usual_turns"]
    rows = ([box, f"{mean:.2f}", percent(zeros[box]), turns[box]] for box, mean in answer["boxes"].items())
    print_table(["box", "mean", "zero", "usual turn"], rows)


def _print_histogram(chances: dict[int, float], low: int, high: int) -> None:
    """Print even bars from about `low` to `high`. The first and the last take in the tails."""
    step = next(n * 10**power for power in range(9) for n in (1, 2, 5) if n * 10**power * BARS > high - low)
    first, last = low // step - 1, high // step + 1
    bars = dict.fromkeys(range(max(first, 0), last + 1), 0.0)
    for score, chance in chances.items():
        bars[min(max(score // step, first), last)] += chance
    mark = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    for bar, chance in bars.items():
        span = f"{bar * step}" + (f"-{bar * step + step - 1}" if step > 1 else "")
        label = f"under {bar * step + step}" if bar == first else f"{bar * step} up" if bar == last else span
        say(f"{label:>12} {100 * chance:6.2f}% {mark * round(BAR_WIDTH * chance / max(bars.values()))}".rstrip())
