"""The queries in queries/cookbook. Each opens with its question, and a line `-- column: meaning` for each."""

import re
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from ..errors import InputError, suggest
from ..results import not_in_json
from ..store.parts import PARTS, Part

PLAYED_GAMES = "games.parquet"  # in the current folder


@dataclass(frozen=True)
class Recipe:
    """A query of the cookbook."""

    name: str
    question: str  # what it answers
    columns: dict[str, str]  # what each means
    query: str = not_in_json()


def recipes() -> list[Recipe]:
    found = []
    for file in resources.files("rollbook.queries.cookbook").iterdir():
        if file.name.endswith(".sql"):
            query = file.read_text("utf-8")
            question = query.splitlines()[0].removeprefix("-- ")
            columns = dict(re.findall(r"^-- ([a-z_]+): (.+)$", query, re.MULTILINE))
            found.append(Recipe(file.name.removesuffix(".sql"), question, columns, query))
    return sorted(found, key=lambda recipe: recipe.name)


def find_recipe(name: str) -> Recipe:
    known = {recipe.name: recipe for recipe in recipes()}
    wanted = name.lower().replace("-", "_").removesuffix(".sql")
    if wanted not in known:
        raise InputError(f"the cookbook has no query {name!r}. {suggest(wanted, known)}")
    return known[wanted]


def parts_read_by(recipe: Recipe) -> list[Part]:
    views = set(re.findall(r"\b(?:from|join) (\w+)", recipe.query))
    return [part for part in PARTS if views & set(part.views)]


def reads_played_games(recipe: Recipe) -> bool:
    """Such a recipe needs no tables of a game."""
    return PLAYED_GAMES in recipe.query


def check_has_played_games() -> None:
    if not Path(PLAYED_GAMES).is_file():
        raise InputError(
            f"this reads {PLAYED_GAMES} in the current folder. "
            f"Run: rollbook simulate --games 10000 --output {PLAYED_GAMES}"
        )
