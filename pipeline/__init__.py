"""rollbook: an exact solver for Yahtzee and its relatives, whose whole strategy is a database.

What this module exports is the public API. The subpackages may change in any release.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError, RollbookError, TablesError

if TYPE_CHECKING:
    from .book import Book
    from .bulk.evaluate import Evaluation
    from .lookup.advice import Option
    from .play.progress import GameInProgress, Position

__version__ = "1.0.0"
__all__ = [
    "Book",
    "Evaluation",
    "GameInProgress",
    "InputError",
    "Option",
    "Position",
    "RollbookError",
    "TablesError",
    "open",
]

_LAZY = {
    "Book": ".book",
    "Evaluation": ".bulk.evaluate",
    "GameInProgress": ".play.progress",
    "Option": ".lookup.advice",
    "Position": ".play.progress",
}


def open(data_dir: str | os.PathLike[str] | None = None) -> "Book":
    """Open the built tables in `data_dir`, else in ROLLBOOK_DATA, else in the default data folder."""
    from .book import Book

    return Book(data_dir)


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)
