"""The errors that users see. Each message is one line that names the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class RollbookError(Exception):
    """The base of every error that rollbook raises on purpose."""


class InputError(RollbookError, ValueError):
    """Bad input: an impossible position, a malformed file, a query that fails. The CLI exits 2."""


class TablesError(RollbookError):
    """Tables are missing or damaged, or could not be written. The CLI exits 1."""


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Put the name of a file or a line in front of what goes wrong while reading it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{place}: {error.strerror or error}.") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def suggest(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest of the known names, or else lists them."""
    names = list(known)
    nearest = get_close_matches(name.lower(), names, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(names)}."
