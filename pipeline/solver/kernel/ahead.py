"""Compile a kernel on another core. numba compiles one function at a time, so that takes another process.

That process only fills the cache. If it fails, the kernel is compiled as usual when it is first called.
"""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numba

from .jit import awaits_caching


@contextmanager
def compiling_ahead(kernel: Any, *example_arguments: object) -> Iterator[None]:
    """Compile a kernel while the block runs, unless it is cached, and wait for that at the end."""
    if not awaits_caching(kernel):
        yield
        return
    order = kernel.__module__, kernel.__name__, tuple(map(numba.typeof, example_arguments))
    command = [sys.executable, "-P", "-m", __name__, pickle.dumps(order).hex()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as compiler:
        try:
            yield
            compiler.wait()
        finally:
            compiler.kill()


if __name__ == "__main__":
    module, name, signature = pickle.loads(bytes.fromhex(sys.argv[1]))
    getattr(import_module(module), name).compile(signature)
