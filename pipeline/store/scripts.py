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
    box_names = resources.files("rollbook.game").joinpath("spellings.py").read_text("utf-8")
    return hashlib.sha256(repr((declared, read_script(PUBLIC_SCRIPT), box_names)).encode()).hexdigest()
