"""A player from a user's own module. This is the only place where a command runs a user's code."""

import gc
import importlib
import importlib.util
import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import reduce
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InputError


class NoPandas:
    """Hides pandas. pyarrow imports it wherever it is installed, and has no switch for that.

    That adds 0.35 s to every build, which is as long as solving Yahtzee. `sys.modules["pandas"] = None`, the usual
    way to block an import, is taken by DuckDB for a pandas that is loaded.
    """

    def find_spec(self, name: str, *context: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


_tuning = ExitStack()  # closing it brings Python's usual settings back


def tune_for_rollbook() -> None:
    """Make the process start quickly. A user's code has other needs, so `load_player` undoes this."""
    _tuning.callback(gc.set_threshold, *gc.get_threshold())
    gc.set_threshold(500_000)  # imports make many objects and no garbage

    if "OPENBLAS_NUM_THREADS" not in os.environ:  # it is read as numpy is loaded, which is after the players are
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads spin
        _tuning.callback(os.environ.pop, "OPENBLAS_NUM_THREADS")

    sys.meta_path.insert(0, no_pandas := NoPandas())
    _tuning.callback(sys.meta_path.remove, no_pandas)


def load_player(name: str) -> Any:
    """Return what `module:function` names: a batch function, a `Batch` or a `Habit`."""
    from .. import Batch, Habit

    module, _, attribute = name.partition(":")
    if module.endswith(".py") or not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise InputError(f"{name!r} is not module:function. For choose in ./mybot.py, write mybot:choose.")
    _tuning.close()
    with _running(name), _holding_back_stderr():
        found = reduce(getattr, attribute.split("."), _import(module))
    if isinstance(found, Habit):
        return found
    batch = found if isinstance(found, Batch) else Batch(found)  # type: ignore[arg-type]

    def guarded(observations: Any, masks: Any) -> Any:
        with _running(name):
            return batch.function(observations, masks)

    guarded.__name__ = name
    return Batch(guarded)


def _import(module: str) -> ModuleType:
    """Import a module. One in the current folder comes before a library's of that name, but never stands in for it."""
    if (here := os.fspath(Path.cwd())) not in sys.path:
        sys.path.append(here)
    package, dot, inside = module.partition(".")
    local, usual = PathFinder.find_spec(package, [here]), importlib.util.find_spec(package)
    if not (local and local.origin and usual and usual.origin != local.origin):
        return importlib.import_module(module)

    spec = importlib.util.spec_from_file_location(f"users_{package}", local.origin)
    assert spec and spec.loader
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    return importlib.import_module(f"{spec.name}{dot}{inside}")


class _HeldBack(io.StringIO):
    """Holds text until it is released, and then passes it on. A module may keep its stderr, for a log."""

    is_released = False

    def write(self, text: str) -> int:
        return sys.stderr.write(text) if self.is_released else super().write(text)


@contextmanager
def _holding_back_stderr() -> Iterator[None]:
    """A module that parses the command line prints a usage message about rollbook's arguments, and exits. Drop that."""
    held = _HeldBack()
    try:
        with redirect_stderr(held):
            yield
    except SystemExit:
        held.truncate(0)
        raise
    finally:
        held.is_released = True
        sys.stderr.write(held.getvalue())


@contextmanager
def _running(name: str) -> Iterator[None]:
    """Turn a failure of the user's code into one line that says where it was. What it prints goes to stderr."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        module = Path(*name.partition(":")[0].split("."))
        own = [frame for frame in frames if str(module) in frame.filename and frame.filename != __file__]
        place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        if isinstance(error, SystemExit):
            cure = 'Code that exits, or reads the command line, belongs under if __name__ == "__main__".'
            raise InputError(f"{name} called sys.exit({error.code!r}){place}. {cure}") from None
        raise InputError(f"{name}: {type(error).__name__}: {error}{place}") from None
