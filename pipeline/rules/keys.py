"""The keys of a rules file, and the values that each may hold."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from ..errors import InputError, suggest
from .game import Joker
from .names import GAME_NAME, box_name

MOST_POINTS = 10_000
BOX_NAME = re.compile(r"[^\W_]\w*")


class Kind(NamedTuple):
    wanted: str
    accepts: Callable[[Any], object]


def _whole(low: int, high: int) -> Kind:
    return Kind(f"a whole number from {low} to {high:,}", lambda v: type(v) is int and low <= v <= high)


def _is_box_name(value: Any) -> bool:
    return isinstance(value, str) and bool(BOX_NAME.fullmatch(box_name(value)))


_TEXT = Kind("text", lambda v: isinstance(v, str) and v.isprintable())
_SWITCH = Kind("true or false", lambda v: isinstance(v, bool))
_POINTS = _whole(0, MOST_POINTS)
_FACE = _whole(1, 6)

_BOX = {
    "face": _FACE,
    "groups": Kind(
        "a list of group sizes from 1 to 6, such as [3, 2]",
        lambda v: isinstance(v, list) and 1 <= len(v) <= 6 and all(map(_FACE.accepts, v)),
    ),
    "same_face": _SWITCH,
    "run": _FACE,
    "start": _FACE,
    "any": Kind("true", lambda v: v is True),
    "points": Kind(f'{_POINTS.wanted}, "sum" or "matching"', lambda v: v in ("sum", "matching") or _POINTS.accepts(v)),
    "aliases": Kind(
        "a list of names made of letters, digits and _",
        lambda v: isinstance(v, list) and all(map(_is_box_name, v)),
    ),
    "remove": _SWITCH,
}

_FILE: dict[str, Any] = {
    "name": Kind(
        "at most 64 lower-case letters, digits, _ or -, starting with a letter",
        lambda v: isinstance(v, str) and len(v) <= 64 and GAME_NAME.fullmatch(v),
    ),
    "title": _TEXT,
    "extends": _TEXT,
    "dice": _FACE,
    "rerolls": _whole(0, 5),
    "forced_order": _SWITCH,
    "save_rerolls": _SWITCH,
    "upper_bonus": {"threshold": _whole(0, 1000), "points": _POINTS},
    "extra_yahtzee": {
        "box": _TEXT,
        "bonus": _POINTS,
        "joker": Kind(f"one of {', '.join(get_args(Joker))}", lambda v: v in get_args(Joker)),
    },
    "adversary": {"fewest_dice": _whole(0, 6)},
    "boxes": {},
}


def check_keys(rules: dict[str, Any]) -> None:
    """Raise for the first unknown key, or value of the wrong kind, in one parsed file."""
    boxes = rules.get("boxes")
    names = list(boxes) if isinstance(boxes, dict) else []
    for name in names:
        if not BOX_NAME.fullmatch(name) or name != box_name(name):
            raise InputError(f"boxes.{name!r} is not a box name; use lower-case letters, digits and _.")
    _check_table(rules, {**_FILE, "boxes": dict.fromkeys(names, _BOX)}, "")


def _check_table(table: dict[str, Any], allowed: dict[str, Any], prefix: str) -> None:
    for key, value in table.items():
        if key not in allowed:
            raise InputError(f"unknown key {prefix + key!r}. {suggest(key, allowed)}")
        kind = allowed[key]
        if isinstance(kind, dict) and isinstance(value, dict):
            _check_table(value, kind, f"{prefix}{key}.")
        elif isinstance(kind, dict) or not kind.accepts(value):
            wanted = f"a table, [{prefix}{key}]" if isinstance(kind, dict) else kind.wanted
            found = json.dumps(value, default=str, ensure_ascii=False)
            raise InputError(f"{prefix}{key} must be {wanted}, not {found}.")
