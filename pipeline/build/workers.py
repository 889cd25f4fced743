"""Threads that share a turn's cards. No two write the same value, so their number changes no result."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from typing import Self, TypeVar

import numpy as np

from ..kernel.arrays import Ints, Scratch

T = TypeVar("T")
Span = tuple[int, int]  # first, and the one after the last


def default_threads() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spans(starts: Ints, size: int) -> list[Span]:
    """Cut items into runs of about `size` work. `starts` is the work before each item, and then all of it."""
    cuts = np.searchsorted(starts, np.arange(starts[0], starts[-1], max(size, 1)))
    return list(pairwise(sorted({*cuts.tolist(), len(starts) - 1})))


class Workers:
    """A pool in which each thread has scratch memory of its own."""

    def __init__(self, scratch: Callable[[], Scratch], threads: int | None = None) -> None:
        self.threads = threads or default_threads()
        self._local = threading.local()
        self._pool = ThreadPoolExecutor(self.threads, initializer=lambda: setattr(self._local, "own", scratch()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def share(self, starts: Ints, most: int) -> list[Span]:
        """Cut items into a few even runs for each thread, none with much more than `most` work."""
        return spans(starts, min(most, -(-int(starts[-1] - starts[0]) // (4 * self.threads))))

    def map(self, task: Callable[[Scratch, int, int], T], runs: Iterable[Span]) -> Iterator[tuple[Span, T]]:
        """Yield each run with its result, in order. Only a few results wait in memory."""
        waiting: deque[tuple[Span, Future[T]]] = deque()
        for run in runs:
            waiting.append((run, self._pool.submit(self._run, task, run)))
            if len(waiting) > 4 * self.threads:
                done, future = waiting.popleft()
                yield done, future.result()
        for done, future in waiting:
            yield done, future.result()

    def _run(self, task: Callable[[Scratch, int, int], T], run: Span) -> T:
        return task(self._local.own, *run)
