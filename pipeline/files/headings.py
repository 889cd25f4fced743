"""Which column of a header is which."""

import re
from collections.abc import Mapping, Sequence

from ..errors import InputError
from ..rules.names import squeezed

# For a column, the other headings that people give it. They count only where its own heading is missing.
Headings = Mapping[str, Sequence[str]]

_DIE_COLUMN = re.compile(r"(?:d|die|dice)([0-6])")


def places_of(header: Sequence[str], column: str, others: Headings | None = None) -> list[int]:
    """Return the places in a header that are headed as a column, in any case and spacing."""
    names = [squeezed(cell) for cell in header]
    for headings in ([column], (others or {}).get(column, ())):
        if found := [place for place, name in enumerate(names) if name in map(squeezed, headings)]:
            return found
    return [place for place, name in enumerate(names) if column == "dice" and _DIE_COLUMN.fullmatch(name)]


def find_columns(header: Sequence[str], wanted: Sequence[str], others: Headings | None = None) -> dict[str, list[int]]:
    """Return the places of the wanted columns that a header has.

    `dice` may be spread over a column for each die, named die1, die2 and so on. Any other has one place.
    """
    places = {column: found for column in wanted if (found := places_of(header, column, others))}
    for column, found in places.items():
        headings = [header[place].strip() for place in found]
        if len(set(map(squeezed, headings))) < len(headings):
            raise InputError(f"there are two columns named {column}.")
        if len(found) > 1 and column != "dice":
            raise InputError(f"either {' or '.join(headings)} could be the column {column}; give one that heading.")
    return places
