"""What a build tells its user: progress on a terminal, and the time of each stage."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

Advance = Callable[[int], None]


@dataclass
class Timing:
    stage: str
    seconds: float = 0.0
    cpu_seconds: float = 0.0


@dataclass
class Report:
    bars: "Progress | None" = None
    timings: dict[str, dict[str, Timing]] = field(default_factory=dict)  # by game, then stage
    tasks: dict[tuple[str, str], "TaskID"] = field(default_factory=dict)

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    @contextmanager
    def stage(self, game: str, stage: str, total: int | None = None) -> Iterator[Advance]:
        """Time a stage, or one more stretch of it. With a total, the stage reports its own advance."""
        bars = self.bars
        if bars and (game, stage) not in self.tasks:
            for (other, _), task in self.tasks.items():
                bars.update(task, visible=other == game)
            self.tasks[game, stage] = bars.add_task(f"{game}: {stage}", total=total)

        def advance(done: int) -> None:
            if bars:
                bars.advance(self.tasks[game, stage], done)

        timing = self.timings.setdefault(game, {}).setdefault(stage, Timing(stage))
        wall, cpu = time.perf_counter(), time.process_time()
        yield advance
        timing.seconds += time.perf_counter() - wall
        timing.cpu_seconds += time.process_time() - cpu
        if bars and total is None:
            bars.update(self.tasks[game, stage], total=1, completed=1)

    def stages(self, game: str) -> list[dict[str, Any]]:
        return [vars(timing) for timing in self.timings.get(game, {}).values()]


class Countdown:
    """How far some work has got, and how long the rest will take at the pace so far."""

    def __init__(self, total: int) -> None:
        self._total, self._done, self._start = total, 0, time.perf_counter()

    def after(self, work: int) -> str:
        self._done += work
        share = self._done / self._total
        if share < 0.01:
            return "under 1% done"
        left = (time.perf_counter() - self._start) * (1 / share - 1)
        return f"{100 * self._done // self._total}% done" + (f", about {duration(left)} left" if left else "")


def duration(seconds: float) -> str:
    return f"{seconds / 60:,.0f} minutes" if seconds > 100 else f"{math.ceil(seconds)} s"


@contextmanager
def reporting() -> Iterator[Report]:
    if not sys.stderr.isatty():
        yield Report()
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, speed_estimate_period=120) as bars:
        yield Report(bars)
