"""The score distribution as a picture."""

from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from typing import Any

from ..errors import InputError

SHOWN = 0.999  # the share of games that the picture covers; the rest is a very long, thin tail
INK, FILL, ACCENT = "#374151", "#3b7dd8", "#c2410c"


def draw(path: Path, title: str, summary: dict[str, Any], chances: dict[int, float]) -> None:
    try:
        from matplotlib.figure import Figure
        from matplotlib.ticker import PercentFormatter
    except ImportError:
        raise InputError("--plot needs matplotlib. Run: pip install matplotlib") from None

    scores, up_to = list(chances), list(accumulate(chances.values()))
    low, high = scores[bisect_left(up_to, 1e-5)], scores[bisect_left(up_to, SHOWN)]
    shown = range(low, high + 1)
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.stairs([chances.get(s, 0) for s in shown], [s - 0.5 for s in range(low, high + 2)], fill=True, color=FILL)
    axes.axvline(summary["mean"], color=ACCENT, linewidth=1.2, label=f"mean {summary['mean']:.2f}")
    axes.axvline(summary["median"], color=INK, linewidth=1.2, linestyle=":", label=f"median {summary['median']}")
    axes.legend(frameon=False)
    figure.suptitle(f"{title}: the final score under optimal play", x=0.01, ha="left", weight="bold", parse_math=False)
    facts = "Exact. Standard deviation {sd:.2f}; scores run from {min} to {max:,}.".format(**summary)
    axes.set_title(f"{facts} The top {1 - SHOWN:.1%} of games are not shown.", loc="left", size=10, color=INK)
    axes.set(xlabel="Final score", ylabel="Chance of exactly this score", xlim=(low - 1, high + 1), axisbelow=True)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=160)
