"""The SQL that a catalog holds."""

import hashlib
from functools import cache
from importlib import resources

from .parts import PARTS

PUBLIC_SCRIPT = "public.sql"  # it calls the macros of every part, so it runs last


def read_script(name: str) -> str:
    return resources.files("rollbook.queries").joinpath(name).read_text("utf-8")


@cache
def sql_digest() -> str:
    """Return a checksum of this release's tables, views and macros. A catalog with another was made by another."""
    declared = [(part.tables, part.game_by_game_views, [read_script(name) for name in part.scripts]) for part in PARTS]
    naming = resources.files("rollbook.game")
    box_names = [naming.joinpath(name).read_text("utf-8") for name in ("spellings.py", "printed_names.py")]
    return hashlib.sha256(repr((declared, read_script(PUBLIC_SCRIPT), box_names)).encode()).hexdigest()
