"""The names of games and boxes."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources

GAME_NAME = re.compile(r"[a-z][a-z0-9_-]*")
DEFAULT_GAME = "yahtzee"
DEFAULT_BUILD = ("upper", DEFAULT_GAME)


@cache
def builtin_games() -> tuple[str, ...]:
    files = resources.files("rollbook.games").iterdir()
    return tuple(sorted(file.name.removesuffix(".toml") for file in files if file.name.endswith(".toml")))


@lru_cache(1024)
def box_name(typed: str) -> str:
    """Return a box's name as it is stored: lower case, with _ for spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", typed).strip().lower())


@lru_cache(256)
def squeezed(typed: str) -> str:
    """Return just the letters and digits of a name, in lower case: `Sm. Straight` is `smstraight`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFC", typed).lower())
