"""Compile kernels on another core. numba compiles one function at a time, so that takes another process.

That process only fills the cache. If it fails, a kernel is compiled as usual when it is first called.
"""

import gc
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .jit import awaits_caching


@contextmanager
def compiling_ahead(kernel: Any, warm_up: Callable[[], object], threads: int) -> Iterator[None]:
    """Have another process run `warm_up` while the block runs, and wait for it at the end.

    `warm_up` must call the kernel, and be fit to pickle. Nothing is started if the kernel is cached already, or if
    the work may use only one thread.
    """
    if threads == 1 or not awaits_caching(kernel):
        yield
        return
    with tempfile.TemporaryFile() as order:
        pickle.dump(warm_up, order)
        order.seek(0)
        command = [sys.executable, "-P", "-m", __name__]
        with subprocess.Popen(command, stdin=order, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as compiler:
            try:
                yield
                compiler.wait()
            finally:
                compiler.kill()


if __name__ == "__main__":
    gc.disable()  # the compiler makes many objects, and this process is short
    warm_up = pickle.load(sys.stdin.buffer)
    warm_up()
