"""The keys of a rules file that a comparison varies, and the values that each takes."""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple

from ..errors import InputError
from .assemble import Rules

MOST_SETTINGS = 1_000
_RANGE = re.compile(r"\s*([0-9]{1,9})\s*\.\.\s*([0-9]{1,9})\s*")
_WORDS = re.compile(r"\s*[^\W\d]\w*\s*(,\s*[^\W\d]\w*\s*)*")

# `key=values` as on the command line, several of those, or a mapping from each key to a value or a list of them.
Varied = str | Iterable[str] | Mapping[str, Any]


class Setting(NamedTuple):
    """One value for each key that is varied."""

    values: dict[str, Any]  # by dotted key

    @property
    def text(self) -> str | None:
        spelt = (
            f"{key}={value if isinstance(value, str) else json.dumps(value)}" for key, value in self.values.items()
        )
        return ", ".join(spelt) or None

    @property
    def keys(self) -> Rules:
        """The same as the tables of a rules file."""
        keys: Rules = {}
        for dotted, value in self.values.items():
            *tables, last = dotted.split(".")
            table = keys
            for name in tables:
                table = table.setdefault(name, {})
            table[last] = value
        return keys


def read_settings(varied: Varied) -> list[Setting]:
    """Return every combination of the values. With no key, that is one setting which changes nothing."""
    if isinstance(varied, Mapping):
        pairs = [(str(key), _as_list(values)) for key, values in varied.items()]
    else:
        pairs = [_read_text(str(text)) for text in ([varied] if isinstance(varied, str) else varied)]

    keys = [key for key, _ in pairs]
    for key, values in pairs:
        if key in ("name", "title", "extends") or key.split(".")[0] == "titles":
            raise InputError(f"{key} is no rule of play, so it cannot be varied.")
        if sum(other == key or other.startswith(f"{key}.") for other in keys) > 1:
            raise InputError(f"{key} is set twice; give its values as one list, such as {key}=1,2.")
        if not values:
            raise InputError(f"{key} has no values. A range goes from the lower number to the higher, as in 55..70.")
    if (count := math.prod(len(values) for _, values in pairs)) > MOST_SETTINGS:
        raise InputError(f"there are {count:,} settings, and the limit is {MOST_SETTINGS:,}.")
    return [Setting(dict(zip(keys, values, strict=True))) for values in product(*(values for _, values in pairs))]


def _as_list(values: Any) -> Any:
    if isinstance(values, range):
        return values
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        values = [values]
    return [value.item() if hasattr(value, "item") else value for value in values]  # numpy's numbers as Python's


def _read_text(text: str) -> tuple[str, Any]:
    key, equals, typed = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise InputError(f"{text!r} is not a key with its values, such as upper_bonus.threshold=55..70.")
    if ends := _RANGE.fullmatch(typed):
        return key, range(int(ends[1]), int(ends[2]) + 1)
    if _WORDS.fullmatch(typed):  # a shell takes the quotes off "free"
        words = [word.strip() for word in typed.split(",")]
        return key, [{"true": True, "false": False}.get(word.lower(), word) for word in words]
    try:
        return key, tomllib.loads(f"values = [{' '.join(typed.splitlines())}]")["values"]
    except (tomllib.TOMLDecodeError, RecursionError):
        raise InputError(
            f"{key}: {typed!r} is neither a range, such as 55..70, nor values with commas between."
        ) from None
