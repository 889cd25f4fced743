"""The score distribution as a picture."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Protocol

from ..errors import InputError

LOW_TAIL = 1e-5  # the shares of games that the picture leaves out; the high tail is very long and thin
HIGH_TAIL = 1e-3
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
    def distribution(self) -> Sequence[tuple[int, float]]: ...


def draw(path: Path, title: str, measure: str, stats: Scores) -> None:
    try:
        from matplotlib.figure import Figure  # an optional extra
        from matplotlib.ticker import PercentFormatter
    except ImportError:
        raise InputError("--plot needs matplotlib. Run: pip install matplotlib") from None

    chances = dict(stats.distribution)
    scores, up_to = list(chances), list(accumulate(chances.values()))
    low, high = scores[bisect_left(up_to, LOW_TAIL)], scores[bisect_left(up_to, 1 - HIGH_TAIL)]
    heights = [chances.get(score, 0) for score in range(low, high + 1)]
    edges = [score - 0.5 for score in range(low, high + 2)]

    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.stairs(heights, edges, fill=True, color=FILL)
    axes.axvline(stats.mean, color=ACCENT, linewidth=1.2, label=f"mean {stats.mean:.2f}")
    axes.axvline(stats.median, color=INK, linewidth=1.2, linestyle=":", label=f"median {stats.median}")
    axes.legend(frameon=False)
    figure.suptitle(f"{title}: the {measure} under optimal play", x=0.01, ha="left", weight="bold", parse_math=False)
    facts = f"Exact. Standard deviation {stats.sd:.2f}; scores run from {scores[0]} to {scores[-1]:,}."
    axes.set_title(f"{facts} The top {HIGH_TAIL:.1%} of games are not shown.", loc="left", size=10, color=INK)
    axes.set(
        xlabel=measure.capitalize(), ylabel="Chance of exactly this score", xlim=(low - 1, high + 1), axisbelow=True
    )
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=160)
