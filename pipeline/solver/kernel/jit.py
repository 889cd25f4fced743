"""How kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from importlib import resources
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts (_nrt), which threads would contend for.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _sources_digest() -> str:
    """Return a checksum of all the source that compiled code is made from."""
    package = resources.files("rollbook")
    sources = [file for file in package.joinpath("solver/kernel").iterdir() if file.name.endswith(".py")]
    sources.append(package.joinpath("game/encoding.py"))
    return hashlib.sha256(b"".join(sorted(file.read_bytes() for file in sources))).hexdigest()[:12]


_DIGEST = _sources_digest()


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache on disk, except that a damaged file is taken for a missing one."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling what is not a pickle can raise almost anything
            self.flush()
            return None


def piece(function: F) -> F:
    """Compile a function that only kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Mark a small piece that is written into its callers, and so costs neither a call nor a compilation."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and its code is cached on disk."""
    # numba names the cache after the function and watches only that function's file, not those of its pieces.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # neither the package nor the user's cache folder is writable
        compiled._cache = _Cache(function)
    return cast(F, compiled)
