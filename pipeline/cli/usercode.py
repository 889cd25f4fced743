"""A player from a user's own module. This is the only place where a command runs a user's code."""

import importlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import reduce
from pathlib import Path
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


def load_player(name: str) -> Any:
    """Return what `module:function` names: a batch function, a `Batch` or a `Habit`."""
    from .. import Batch, Habit

    module, _, attribute = name.partition(":")
    if module.endswith(".py") or not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise InputError(f"{name!r} is not module:function. For choose in ./mybot.py, write mybot:choose.")
    sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, NoPandas)]
    if (here := os.fspath(Path.cwd())) not in sys.path:
        sys.path.append(here)  # last, so that a file here cannot stand in for a library
    with _running(name):
        found = reduce(getattr, attribute.split("."), importlib.import_module(module))
    if isinstance(found, Habit):
        return found
    batch = found if isinstance(found, Batch) else Batch(found)  # type: ignore[arg-type]

    def guarded(observations: Any, masks: Any) -> Any:
        with _running(name):
            return batch.function(observations, masks)

    guarded.__name__ = name
    return Batch(guarded)


@contextmanager
def _running(name: str) -> Iterator[None]:
    """Turn a failure of the user's code into one line that says where it was. What it prints goes to stderr."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        module = Path(*name.partition(":")[0].split("."))
        own = [frame for frame in frames if str(module) in frame.filename and frame.filename != __file__]
        place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        raise InputError(f"{name}: {type(error).__name__}: {error}{place}") from None
