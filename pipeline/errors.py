"""The errors that users see. Each message is one line that names the cause."""

import os
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LOCKS_OPEN_FILES = os.name == "nt"  # Windows denies access to a file that another program has open
LONGEST_MESSAGE = 1_000  # characters
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of some scripts


class RollbookError(Exception):
    """The base of every error that rollbook raises on purpose."""

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))


class InputError(RollbookError, ValueError):
    """Bad input: an impossible position, a malformed file, a query that fails. The CLI exits 2."""


class OutOfMemoryError(InputError):
    """Work that does not fit in the memory that is free now. It may fit later, or on another machine."""


class TablesError(RollbookError):
    """Tables are missing or damaged, or could not be written. The CLI exits 1."""


class InputWarning(UserWarning):
    """Input that could be read, but perhaps not as it was meant. The result lists these too."""


def warn(doubts: list[str] | None) -> None:
    """Issue a result's warnings, as coming from whoever called the public function."""
    for doubt in doubts or []:
        warnings.warn(doubt, InputWarning, stacklevel=3)


def printable(text: str) -> str:
    """Return text that a terminal will show and not obey: control characters are written as escapes."""
    if text.isprintable():
        return text
    return "".join(repr(each)[1:-1] if _is_control(each) else each for each in text)


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS


def one_line(message: str) -> str:
    """Return a message that is safe to print, whatever of the user's text it quotes."""
    if len(message) > LONGEST_MESSAGE:
        message = f"{message[: LONGEST_MESSAGE // 4]} ... {message[-LONGEST_MESSAGE // 2 :]}"
    return printable(message)


def may_be_held_open(error: OSError) -> bool:
    return LOCKS_OPEN_FILES and isinstance(error, PermissionError)


def cause_of(error: OSError) -> str:
    """Return a sentence on why a file could not be read or written, and another on the cure if that is known."""
    cause = os.strerror(error.errno) if error.errno else str(error)
    if may_be_held_open(error):
        return f"{cause}. If another program has the file open, close it there and try again."
    return f"{cause}."


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Put the name of a file or a line in front of what goes wrong while reading it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{place}: {cause_of(error)}") from None
    except OutOfMemoryError as error:
        raise OutOfMemoryError(f"{place}: {error}") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def suggest(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest of the known names, or else lists them."""
    names = list(known)
    nearest = get_close_matches(name[:100].lower(), names, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(names)}."
