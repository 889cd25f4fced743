"""The cores and memory that this process may use. In a container those are not the host's, and DuckDB knows them."""

import os
from functools import cache

DUCKDBS_SHARE = 0.8  # its default limit is this share of the memory that it finds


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
    """Return the bytes that a build can count on."""
    import psutil  # 40 ms

    _, memory_limit = _duckdb_defaults()
    return min(psutil.virtual_memory().available, memory_limit / DUCKDBS_SHARE)
