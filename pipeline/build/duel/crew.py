"""Who runs the tiles' tasks: threads here, or a cluster (cluster.py)."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice

from ...interrupts import LISTEN_EVERY
from ...store.manifest import File
from .task import TileTask

Crew = Callable[[TileTask], Future[File]]  # starts a task

MOST_STARTED = 1_000  # tasks; a half-turn of a large game has too many to hold them all


@contextmanager
def threads(count: int) -> Iterator[Crew]:
    """Lend a crew of threads. They are waited for, which is quick once the tasks' permit is gone."""
    pool = ThreadPoolExecutor(count)
    try:
        yield lambda task: pool.submit(task.run)
    finally:
        pool.shutdown(cancel_futures=True)


def run_all(crew: Crew, tasks: Iterable[TileTask]) -> Iterator[list[File]]:
    """Run tasks that do not depend on each other. Whenever some have ended, yield their files."""
    unstarted = iter(tasks)
    running: set[Future[File]] = set()
    while True:
        room = MOST_STARTED - len(running)
        running |= {crew(task) for task in islice(unstarted, room)}
        if not running:
            return
        ended, running = wait(running, LISTEN_EVERY, FIRST_COMPLETED)
        if ended:
            yield [future.result() for future in ended]
