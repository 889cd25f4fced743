"""One built game."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..game.rulebook import Rulebook
from ..rules.names import builtin_games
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

    @cached_property
    def titled_rules(self) -> Rulebook:
        """The rules, with the titles that a built-in game has now, though an earlier release may have built it."""
        from ..rules.load import builtin_game  # 10 ms

        today = builtin_game(self.name) if self.name in builtin_games() else None
        return Rulebook(today) if today and today.has_same_tables(self.game) else self.rules

    def require(self, *parts: Part) -> None:
        """Raise unless the values, and these other parts, are built and whole."""
        self.reader.require(self.name, VALUES, *parts)

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run a small query, in which :game is this game."""
        return self.reader.rows(query, game=self.name, **parameters)
