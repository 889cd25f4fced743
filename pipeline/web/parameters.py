"""A request's parameters, checked by name. FastAPI passes over an unknown name, and keeps only the last of two."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError, suggest

AS_IN_PYTHON = {"open_boxes": "open", "upper_total": "upper"}
LISTS_OF_BOXES = ("card", "open", "against_open")  # given several times, these are joined, as on the command line

Pairs = list[tuple[str, str]]


def routes_parameters(description: Mapping[str, Any]) -> dict[str, dict[str, bool]]:
    """Return for each route of an OpenAPI description its parameters, each with whether it may be repeated."""

    def is_a_list(schema: Mapping[str, Any]) -> bool:
        return any(kind.get("type") == "array" for kind in schema.get("anyOf", [schema]))

    return {
        path: {each["name"]: is_a_list(each["schema"]) for route in methods.values() for each in route["parameters"]}
        for path, methods in description["paths"].items()
    }


def checked(given: Sequence[tuple[str, str]], known: Mapping[str, bool]) -> Pairs:
    """Return the parameters under the route's own names. One that starts with _ is the client's own, and is dropped."""
    by_name = defaultdict(list)
    for typed, value in given:
        if typed.startswith("_"):
            continue
        name = AS_IN_PYTHON.get(typed, typed).replace("-", "_")
        if name not in known:
            raise InputError(f"unknown parameter {typed!r}. {suggest(name, known)}")
        by_name[name].append(value)

    pairs: Pairs = []
    for name, values in by_name.items():
        if known[name] or len(set(values)) == 1:
            pairs += [(name, value) for value in values]
        elif name in LISTS_OF_BOXES:
            pairs.append((name, ",".join(values)))
        else:
            raise InputError(f"the parameter {name} is given {len(values)} times, with different values.")
    return pairs
