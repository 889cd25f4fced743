"""The cores and memory that this process may use. In a container those are not the host's, and DuckDB knows them."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from .errors import InputError, OutOfMemoryError
from .results import size_in_words

DUCKDBS_SHARE = 0.8  # its default limit is this share of the memory that it finds
MOST_ON_THE_SPOT = 4e9  # bytes for one question, which would take minutes; more than that is work for a build

_heavy_work = threading.Lock()


@cache
def _duckdb_defaults() -> tuple[int, int]:
    import duckdb  # 0.13 s

    query = "select current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))"
    with duckdb.connect() as database:
        ((threads, memory_limit),) = database.execute(query).fetchall()
    return threads, memory_limit


def default_threads() -> int:
    threads, _ = _duckdb_defaults()
    return min(threads, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else threads


def free_memory() -> float:
    """Return the bytes that new work can count on, within any limit that `ulimit -v` has set."""
    import psutil  # 40 ms

    _, memory_limit = _duckdb_defaults()
    process = psutil.Process()
    used = process.memory_info()
    free = min(psutil.virtual_memory().available, memory_limit / DUCKDBS_SHARE - used.rss)
    if hasattr(process, "rlimit") and (most := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
        free = min(free, most - used.vms)
    return max(free, 0)


def check_memory(work: str, needed: float) -> None:
    """Refuse some work, before it starts, if it would not fit in memory."""
    if needed > (free := free_memory()):
        sizes = f"an estimated {size_in_words(needed)} of memory, and {size_in_words(free)} is free"
        raise OutOfMemoryError(f"{work} is too large for this machine: it needs {sizes}.")


@contextmanager
def heavy_work(work: str, needed: float) -> Iterator[None]:
    """Work a large answer out on the spot. Threads take turns, so that the memory of one is all that is in use."""
    if needed > MOST_ON_THE_SPOT:
        sizes = f"an estimated {size_in_words(needed)} of memory, and the limit is {size_in_words(MOST_ON_THE_SPOT)}"
        raise InputError(f"{work} is too large to work out on the spot: it needs {sizes}.")
    with _heavy_work:
        check_memory(work, needed)
        yield
