"""JSON as rows: a list of objects, or one object on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import InputError

SHAPES = 'JSON is read as a list of objects, or one object on each line, as pandas writes with orient="records".'

_STARTS_AS_JSON = re.compile(r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*(\]\s*$|\[)')
_BETWEEN_OBJECTS = re.compile(r"[\s,]*")


def looks_like_json(text: str) -> bool:
    return bool(_STARTS_AS_JSON.match(text))


def read_records(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each object, with the line on which it starts."""
    text, decoder = text.rstrip(), json.JSONDecoder(object_pairs_hook=_without_repeats)
    is_a_list = text.lstrip().startswith("[")
    if is_a_list and not text.endswith("]"):
        raise InputError("not valid JSON: the list is not closed.")
    place, end = (text.index("[") + 1, len(text) - 1) if is_a_list else (0, len(text))
    line, counted_to = 1, 0
    while (place := _after_separators(text, place)) < end:
        line, counted_to = line + text.count("\n", counted_to, place), place
        try:
            record, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: not valid JSON: {error.msg}.") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"line {line}: {str(error).rstrip('.')}.") from None
        if not isinstance(record, dict):
            raise InputError(f"line {line}: each row must be a JSON object, in braces. {SHAPES}")
        if record and all(map(_is_a_whole_column, record.values())):
            raise InputError(f"line {line}: this object is not one row. {SHAPES}")
        yield line, record


def _is_a_whole_column(value: object) -> bool:
    """A list of numbers may be dice. An object, or any other list, is no cell unless plain cells stand beside it."""
    return isinstance(value, dict) or (isinstance(value, list) and any(len(str(item)) > 1 for item in value))


def _after_separators(text: str, place: int) -> int:
    separators = _BETWEEN_OBJECTS.match(text, place)
    return separators.end() if separators else place


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise InputError(f"the key {key!r} is there twice.")
        record[key] = value
    return record
