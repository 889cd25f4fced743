"""Keep Ctrl-C working while a library is busy.

Python hears Ctrl-C only between its own instructions, and only in the main thread. So a call that stays long inside
DuckDB or the compiler runs in another thread, while the main one waits and listens.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

LISTEN_EVERY = 0.05  # seconds; on Windows a wait without a limit hears nothing
MOST_CANCELS = 12  # at that pace, which still stops within a second


def interruptible(work: Callable[[], T], cancel: Callable[[], object] | None = None) -> T:
    """Return `work()`. On Ctrl-C, `cancel` it and raise KeyboardInterrupt; without `cancel` it is left to finish."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    outcome: Future[T] = Future()
    try:
        in_background(work, outcome)
        wait_for(outcome)
    except KeyboardInterrupt:
        if cancel:
            _cancel_until_done(outcome, cancel)
        raise
    return outcome.result()


def in_background(work: Callable[[], T], outcome: Future[T]) -> None:
    """Start work in a thread that the process will not wait for when it ends."""

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()


def wait_for(outcome: Future[T]) -> None:
    while not wait([outcome], LISTEN_EVERY).done:
        pass


def _cancel_until_done(outcome: Future[T], cancel: Callable[[], object]) -> None:
    """Cancel again and again, since a cancel that falls between two statements is lost."""
    for _ in range(MOST_CANCELS):
        if outcome.done():
            return
        cancel()
        wait([outcome], LISTEN_EVERY)
