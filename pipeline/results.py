"""What the typed results share. A result is a frozen dataclass whose fields are the command's JSON keys.

A field that defaults to None is left out of the JSON while it is None.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, field, fields, is_dataclass
from decimal import Decimal
from functools import cache
from typing import Any, Generic, Literal, TypeVar

T = TypeVar("T")

Method = Literal["exact", "estimate", "learned", "sampled"]  # how a figure was found


def not_in_json(default: object = MISSING) -> Any:
    """Declare a field that is there for people to read, or to draw a result with."""
    return field(default=default, metadata={"exclude": True})


class Listing(Generic[T]):
    """A result that is mainly one list, and can be looped over and indexed as that list."""

    def _items(self) -> Sequence[T]:
        raise NotImplementedError

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())

    def __len__(self) -> int:
        return len(self._items())

    def __getitem__(self, index: int) -> T:
        return self._items()[index]


def size_in_words(count: float) -> str:
    """Return a number of bytes as people read it."""
    if count >= 1e12:
        return f"{count / 1e12:,.1f} TB"
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{math.ceil(count / 1e6)} MB"


def as_json(value: object) -> Any:
    """Return a result as the dicts, lists, text and numbers that `--format json` prints."""
    # pydantic could do this, but loading it adds 0.16 s to a command of 0.6 s, and it turns SQL's decimals into text.
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if is_dataclass(value):
        return {name: as_json(item) for name, item in shown_fields(value).items()}
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral() else float(value)
    return value.hex() if isinstance(value, bytes) else str(value)


def shown_fields(result: Any) -> dict[str, Any]:
    """Return the fields of a result that its JSON has."""
    names, optional = _field_names(result.__class__)
    shown = {name: getattr(result, name) for name in names}
    for name in optional:
        if shown[name] is None:
            del shown[name]
    return shown


@cache
def _field_names(kind: Any) -> tuple[list[str], list[str]]:
    """Return those that JSON may have, and those of them that it lacks while they are None."""
    included = [each for each in fields(kind) if "exclude" not in each.metadata]
    return [each.name for each in included], [each.name for each in included if each.default is None]
