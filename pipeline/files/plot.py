"""The score distribution, or a comparison of players or of rules, as a picture."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from textwrap import shorten
from typing import Any, Protocol

from ..errors import InputError

LOW_TAIL = 1e-5  # the shares of games that the picture leaves out; the high tail is very long and thin
HIGH_TAIL = 1e-3
MOST_LABELS = 17
INK, FILL, ACCENT = "#374151", "#3b7dd8", "#c2410c"


class Scores(Protocol):
    """What the picture needs of `Stats`."""

    @property
    def mean(self) -> float: ...
    @property
    def sd(self) -> float: ...
    @property
    def median(self) -> int: ...
    @property
    def games(self) -> int | None: ...
    @property
    def standard_error(self) -> float | None: ...
    @property
    def distribution(self) -> Sequence[tuple[int, float]]: ...


class Row(Protocol):
    """What the picture needs of a `Variant`."""

    @property
    def game(self) -> str: ...
    @property
    def setting(self) -> str | None: ...
    @property
    def mean(self) -> float: ...
    @property
    def sd(self) -> float: ...


class Scored(Protocol):
    """What the picture needs of an `Evaluation`."""

    @property
    def game(self) -> str: ...
    @property
    def player(self) -> str: ...
    @property
    def games(self) -> int: ...
    @property
    def mean(self) -> float: ...
    @property
    def distribution(self) -> Sequence[tuple[int, float]]: ...


def new_figure() -> Any:
    try:
        from matplotlib.figure import Figure  # an optional extra
    except ImportError:
        raise InputError("--plot needs matplotlib. Run: pip install matplotlib") from None
    return Figure(figsize=(9, 4.5), layout="constrained")


def draw(path: Path, title: str, measure: str, stats: Scores) -> None:
    figure = new_figure()
    chances = dict(stats.distribution)
    scores, up_to = list(chances), list(accumulate(chances.values()))
    low, high = scores[bisect_left(up_to, LOW_TAIL)], scores[bisect_left(up_to, 1 - HIGH_TAIL)]
    heights = [chances.get(score, 0) for score in range(low, high + 1)]
    edges = [score - 0.5 for score in range(low, high + 2)]

    error = f" ± {stats.standard_error:.2f}" if stats.games else ""
    axes = figure.subplots()
    axes.stairs(heights, edges, fill=True, color=FILL)
    axes.axvline(stats.mean, color=ACCENT, linewidth=1.2, label=f"mean {stats.mean:.2f}{error}")
    axes.axvline(stats.median, color=INK, linewidth=1.2, linestyle=":", label=f"median {stats.median}")
    axes.legend(frameon=False)
    play = "learned" if stats.games else "perfect"
    figure.suptitle(f"{title}: the {measure} under {play} play", x=0.01, ha="left", weight="bold", parse_math=False)
    how = f"{stats.games:,} sampled games" if stats.games else "Exact"
    summary = f"{how}. Standard deviation {stats.sd:.2f}; scores run from {scores[0]} to {scores[-1]:,}."
    axes.set_title(f"{summary} The top {HIGH_TAIL:.1%} of games are not shown.", loc="left", size=9, color=INK)
    axes.set(
        xlabel=measure.capitalize(), ylabel="Chance of exactly this score", xlim=(low - 1, high + 1), axisbelow=True
    )
    axes.yaxis.set_major_formatter("{x:.1%}")
    _lighten(axes)
    figure.savefig(path, dpi=160)


def draw_players(figure: Any, path: Path, players: Sequence[Scored]) -> None:
    """Draw each player's chance of reaching each score. Unlike the chances of single scores, those do not overlap."""
    axes, highest = figure.subplots(), 1
    for player in players:
        scores, chances = zip(*player.distribution, strict=True)
        below = [0, *accumulate(chances)]
        highest = max(highest, scores[bisect_left(below, 1 - 10 * HIGH_TAIL) - 1])
        how = f"a sample of {player.games:,}" if player.games else "exact"
        label = f"{shorten(player.player, 60)} ({player.mean:.2f}, {how})"
        reached = [1 - share for share in below[:-1]]
        axes.step([0, *scores], [1, *reached], where="pre", label=label.replace("$", r"\$"))
    axes.legend(loc="lower left", edgecolor="none")
    axes.set(xlabel="Final score", ylabel="Chance of this score or more", xlim=(0, highest), axisbelow=True)
    axes.yaxis.set_major_formatter("{x:.0%}")
    _lighten(axes)
    figure.suptitle(f"{players[0].game}: each player's final score, and its mean", x=0.01, ha="left", weight="bold")
    figure.savefig(path, dpi=160)


def draw_comparison(figure: Any, path: Path, rows: Sequence[Row]) -> None:
    """Draw the mean and the standard deviation: a line for each game over the settings, or a point for each game."""
    keys = re.findall(r"(?:^|, )([\w.]+)=", rows[0].setting or "")
    labels = [re.sub(r"(^|, )[\w.]+=", r"\1", row.setting) if row.setting else row.game for row in rows]
    for axes, measure, title in zip(figure.subplots(1, 2), ("mean", "sd"), ("Mean", "Standard deviation"), strict=True):
        for game in dict.fromkeys(row.game for row in rows):
            own = [(label, getattr(row, measure)) for label, row in zip(labels, rows, strict=True) if row.game == game]
            axes.plot(*zip(*own, strict=True), marker="o", markersize=4, label=game)
        axes.set_title(title, loc="left", size=10, color=INK)
        axes.set(xlabel=", ".join(keys), axisbelow=True)
        axes.set_xticks(axes.get_xticks()[:: 1 + len(set(labels)) // MOST_LABELS])
        axes.tick_params(axis="x", labelrotation=0 if max(map(len, labels)) < 4 else 45)
        _lighten(axes)
    if keys:
        axes.legend(frameon=False)
    figure.suptitle("The final score under perfect play", x=0.01, ha="left", weight="bold")
    figure.savefig(path, dpi=160)


def _lighten(axes: Any) -> None:
    """Give a chart faint level lines, and no frame above or on the right."""
    axes.grid(axis="y", alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
