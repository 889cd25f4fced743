"""One built game."""

from typing import TYPE_CHECKING, Any

from ..game.rulebook import Rulebook
from ..store.manifest import Manifest
from ..store.parts import VALUES, Part

if TYPE_CHECKING:
    from ..store.reader import Reader


class GameTables:
    """A game's rules, and the way to its stored tables."""

    def __init__(self, reader: "Reader", manifest: Manifest) -> None:
        self.reader, self.manifest = reader, manifest
        self.name, self.game = manifest.name, manifest.game
        self.rules = Rulebook(manifest.game)

    def require(self, *parts: Part) -> None:
        """Raise unless the values, and these other parts, are built and whole."""
        self.reader.require(self.name, VALUES, *parts)

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run a small query, in which :game is this game."""
        return self.reader.rows(query, game=self.name, **parameters)
