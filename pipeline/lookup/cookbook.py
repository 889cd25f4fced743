"""The queries in queries/cookbook. The first line of each is the question that it answers."""

from importlib import resources

from ..errors import InputError, suggest
from ..store.manifest import STATS, STRATEGY, VALUES
from ..store.reader import Reader

# The part of a game's tables that a query needs, if it reads one of these.
_NEEDS = {
    "strategy": STRATEGY,
    "decisions": STATS,
    "visits": STATS,
    "box_stats": STATS,
    "score_distribution": STATS,
}


def recipes() -> dict[str, str]:
    files = sorted(resources.files("rollbook.queries.cookbook").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".sql"): file.read_text("utf-8") for file in files if file.name.endswith(".sql")}


def question(recipe: str) -> str:
    return recipe.splitlines()[0].removeprefix("-- ")


def find_recipe(reader: Reader, name: str, game: str) -> str:
    """Return a query, once the game has the tables that it reads."""
    known, key = recipes(), name.lower().replace("-", "_").removesuffix(".sql")
    if key not in known:
        raise InputError(f"the cookbook has no query {name!r}. {suggest(key, known)}")
    needed = {part for table, part in _NEEDS.items() if f"from {table}" in known[key] or f"join {table}" in known[key]}
    reader.require(game, VALUES, *needed)
    return known[key]
