"""How kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.ccallback import CFunc

from .compiler import KernelCompiler, PieceCompiler

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts (_nrt), which threads would contend for.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _sources_digest() -> str:
    """Return a checksum of all the source that compiled code is made from."""
    package = resources.files("rollbook")
    folders = (package.joinpath(name) for name in ("solver/kernel", "learned/kernel"))
    sources = [file for folder in folders for file in folder.iterdir() if file.name.endswith(".py")]
    others = ("game/encoding.py", "rules/card_bits.py", "solver/lattice.py", "learned/layout.py")
    sources += map(package.joinpath, others)
    return hashlib.sha256(b"".join(sorted(file.read_bytes() for file in sources))).hexdigest()[:12]


_DIGEST = _sources_digest()
_in_use: list[CFunc] = []  # an address is good while its owner lives


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache on disk, except that a damaged file is taken for a missing one, and a write may fail."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first load all that its compiler needs, which takes 0.15 s. Finished kernels use none of it."""
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling what is not a pickle can raise almost anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full or read-only disk only means compiling again next time
            super().save_overload(signature, compiled)

    def is_empty(self) -> bool:
        return not Path(self._cache_file._index_path).exists()

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """A function's name says all else. numba would add its closure, which is not the same in two processes."""
        return signature, codegen.magic_tuple()


def piece(function: F) -> F:
    """Compile a function that only kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, pipeline_class=PieceCompiler, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Mark a piece that numba writes into each caller. It may return a slice, but is slower to compile."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and its code is cached on disk."""
    compiled = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(_named(function, function.__name__))
    _keep_on_disk(compiled, function)
    return cast(F, compiled)


def awaits_caching(compiled: Any) -> bool:
    """Say whether a kernel has a cache on disk that it is not in yet."""
    return isinstance(compiled._cache, _Cache) and compiled._cache.is_empty()


def address_of(function: Callable[[Any, Any], None], name: str) -> int:
    """Compile a function of two pointers now, or read it from the cache, and return its address."""
    signature = (numba.types.voidptr, numba.types.voidptr), numba.types.none
    compiled = CFunc(_named(function, name), signature, locals={}, options={}, pipeline_class=KernelCompiler)
    _keep_on_disk(compiled, function)
    compiled.compile()
    _in_use.append(compiled)
    return cast(int, compiled.address)


def _named(function: F, name: str) -> F:
    """numba names the cache after the function, and watches only that function's file, not those of its pieces."""
    function.__qualname__ = f"{name}_{_DIGEST}"
    return function


def _keep_on_disk(compiled: Any, function: Callable[..., Any]) -> None:
    with suppress(RuntimeError):  # neither the package nor the user's cache folder is writable
        compiled._cache = _Cache(function)
