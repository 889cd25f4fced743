"""Turn what Python callers pass into what the macros take. The macros judge whether it is possible."""

import operator
import os
from collections.abc import Iterable
from typing import Any

from ..errors import InputError
from ..rules.names import DEFAULT_GAME

Numbers = str | Iterable[int]
Names = str | Iterable[str]


def game_name(game: str | None) -> str:
    return str(game) if game is not None else os.environ.get("ROLLBOOK_GAME") or DEFAULT_GAME


def whole(name: str, number: Any) -> int:
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    try:
        checked = operator.index(number)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {number!r}.") from None
    if abs(checked) >= 2**62:
        raise InputError(f"{name} is too large.")
    return checked


def switch(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} must be true or false, not {value!r}.")
    return bool(value)


def words(name: str, items: Any) -> list[str]:
    """Return the items of a list, or of text with commas between them."""
    if isinstance(items, str):
        return [word for word in map(str.strip, encodable(items).split(",")) if word]
    if not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list, not {items!r}.")
    return [encodable(str(item)) for item in items]


def dice_text(dice: Any) -> str:
    if isinstance(dice, str | int):
        return encodable(str(dice))
    return f"[{', '.join(words('dice', dice))}]"


def encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
