"""Threads that share a turn's cards. No two write the same value, so their number changes no result."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from typing import Generic, Self, TypeVar

import numpy as np

from ..interrupts import wait_for
from ..machine import default_threads
from .kernel.arrays import Ints

T = TypeVar("T")
Memory = TypeVar("Memory")  # a thread's own; mostly a Scratch
Span = tuple[int, int]  # the first item, and the one after the last
Task = Callable[[Memory, int, int], T]  # works on one span
Advance = Callable[[int], None]  # is told how much more work is done

SPANS_PER_THREAD = 4  # so that threads which finish early find more to do


def spans(starts: Ints, size: int) -> list[Span]:
    """Cut items into spans of about `size` work. `starts` is the work before each item, and then all of it."""
    cuts = np.searchsorted(starts, np.arange(starts[0], starts[-1], max(size, 1)))
    return list(pairwise(sorted({*cuts.tolist(), len(starts) - 1})))


class Workers(Generic[Memory]):
    """A pool in which each thread has scratch memory of its own."""

    def __init__(self, new_scratch: Callable[[], Memory], threads: int | None = None) -> None:
        self.threads = threads or default_threads()
        self._new_scratch, self._own = new_scratch, threading.local()
        self._pool = ThreadPoolExecutor(self.threads, initializer=self._start_thread)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        # After Ctrl-C, do not wait for a task that is still compiling. It writes only to memory that it holds itself.
        self._pool.shutdown(wait=failure is None, cancel_futures=True)

    def run(self, task: Task[Memory, None], starts: Ints, most: int, advance: Advance | None = None) -> None:
        """Run a task over all the items, in even spans of at most about `most` work. `starts` is as for `spans`."""
        even_share = math.ceil(int(starts[-1] - starts[0]) / (SPANS_PER_THREAD * self.threads))
        for (first, last), _ in self.map(task, spans(starts, min(most, even_share))):
            if advance:
                advance(int(starts[last] - starts[first]))

    def map(self, task: Task[Memory, T], to_do: Iterable[Span]) -> Iterator[tuple[Span, T]]:
        """Yield each span with its result, in order. Only a few results wait in memory."""
        waiting: deque[tuple[Span, Future[T]]] = deque()
        for span in to_do:
            waiting.append((span, self._pool.submit(self._work, task, span)))
            if len(waiting) > SPANS_PER_THREAD * self.threads:
                done, future = waiting.popleft()
                yield done, _result(future)
        for done, future in waiting:
            yield done, _result(future)

    def _start_thread(self) -> None:
        self._own.scratch = self._new_scratch()

    def _work(self, task: Task[Memory, T], span: Span) -> T:
        return task(self._own.scratch, *span)


def _result(future: Future[T]) -> T:
    wait_for(future)
    return future.result()
