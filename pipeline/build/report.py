"""What a build tells its user: progress on a terminal, and the time of each stage."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .request import StageTime

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


class Report:
    def __init__(self, bars: "Progress | None" = None) -> None:
        self._bars = bars
        self._tasks: dict[tuple[str, str], TaskID] = {}  # by game and stage
        self._times: dict[tuple[str, str], StageTime] = {}

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    @contextmanager
    def stage(self, game: str, stage: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """Time a stage, or one more stretch of it. With a total of work, it lends a function to report progress to."""
        self._show(game, stage, total)
        wall, cpu = time.perf_counter(), time.process_time()
        so_far = self._times.setdefault((game, stage), StageTime(stage, 0.0, 0.0))
        yield lambda done: self._advance(game, stage, done)
        seconds, cpu_seconds = time.perf_counter() - wall, time.process_time() - cpu
        self._times[game, stage] = StageTime(stage, so_far.seconds + seconds, so_far.cpu_seconds + cpu_seconds)
        if self._bars and total is None:
            self._bars.update(self._tasks[game, stage], total=1, completed=1)

    def stages(self, game: str) -> list[StageTime]:
        return [spent for (name, _), spent in self._times.items() if name == game]

    def _show(self, game: str, stage: str, total: int | None) -> None:
        """Add a stage's bar, and hide those of other games."""
        if self._bars and (game, stage) not in self._tasks:
            for (other, _), task in self._tasks.items():
                self._bars.update(task, visible=other == game)
            self._tasks[game, stage] = self._bars.add_task(f"{game}: {stage}", total=total)

    def _advance(self, game: str, stage: str, done: int) -> None:
        if self._bars:
            self._bars.advance(self._tasks[game, stage], done)


class Countdown:
    """How far some work has got, and how long the rest will take at the pace so far."""

    def __init__(self, total: int, done_before: int = 0) -> None:
        self._total, self._done, self._done_before = total, done_before, done_before
        self._start = time.perf_counter()

    def after(self, work: int) -> str:
        self._done += work
        percent = 100 * self._done // self._total
        if percent == 0:
            return "under 1% done"
        if percent == 100:
            return "100% done"
        pace = (time.perf_counter() - self._start) / (self._done - self._done_before)
        return f"{percent}% done, about {duration(pace * (self._total - self._done))} left"


def duration(seconds: float) -> str:
    if seconds > 3 * 3600:
        return f"{seconds / 3600:,.0f} hours"
    return f"{seconds / 60:,.0f} minutes" if seconds > 100 else f"{math.ceil(seconds)} s"


@contextmanager
def reporting() -> Iterator[Report]:
    if not sys.stderr.isatty():
        yield Report()
        return
    from rich.console import Console  # 50 ms
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, speed_estimate_period=120) as bars:
        yield Report(bars)
