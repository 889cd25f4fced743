"""Check the kinds of what Python callers pass."""

import operator
import os
import random
from collections.abc import Iterable
from typing import Any

from ..errors import InputError
from ..rules.load import game_titled
from ..rules.names import DEFAULT_GAME, GAME_NAME

Numbers = str | Iterable[int]
Names = str | Iterable[str]

MOST_THREADS = 1024
LARGEST = 2**62  # SQL's bigint holds this, with room to add to it


def game_name(game: str | None) -> str:
    """What cannot be a name may be a built-in game's title."""
    typed = str(game) if game is not None else os.environ.get("ROLLBOOK_GAME") or DEFAULT_GAME
    return typed if GAME_NAME.fullmatch(typed) else game_titled(typed) or typed


def game_names(games: Names | None) -> list[str]:
    return list(map(game_name, items("games", games or ())))


def whole(name: str, number: Any) -> int:
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    try:
        checked = operator.index(number)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {number!r}.") from None
    if abs(checked) >= LARGEST:
        raise InputError(f"{name} is too large.")
    return checked


def whole_between(name: str, number: Any, least: int, most: int) -> int:
    checked = whole(name, number)
    if not least <= checked <= most:
        raise InputError(f"{name} must be from {least} to {most:,}, not {checked}.")
    return checked


def read_seed(seed: int | None, random_below: int) -> int:
    """Return the seed that was given, which may be of any size, or else a random one."""
    if seed is None:
        return random.SystemRandom().randrange(random_below)
    return seed if type(seed) is int else whole("seed", seed)


def read_threads(threads: int | None) -> int | None:
    return None if threads is None else whole_between("threads", threads, 1, MOST_THREADS)


def switch(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} must be true or false, not {value!r}.")
    return bool(value)


def items(name: str, given: Any) -> list[str]:
    """Return the items of a list as text, or those of text with commas between them."""
    if isinstance(given, str):
        return [word.strip() for word in encodable(given).split(",") if word.strip()]
    if not isinstance(given, Iterable):
        raise InputError(f"{name} must be a list, not {given!r}.")
    return [encodable(str(item)) for item in given]


def encodable(text: str) -> str:
    """Return text that DuckDB takes. A command line can hold bytes that are no characters."""
    return text.encode(errors="replace").decode()
