"""What is built: the games, their rules, checking them, and writing them as a site."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.export import PathName
from ..files.sources import user_path
from ..game.arguments import Names, game_name, items
from .base import OpenFolder, warn

if TYPE_CHECKING:
    from ..game.scorekeeping import GameRules
    from ..lookup.games import Games
    from ..lookup.verify import Verification
    from ..site import Site


class Tables(OpenFolder):
    def games(self) -> Games:
        """List the built-in games, and any others that are built."""
        from ..lookup.games import list_games

        return list_games(self._shelf.reader() if self._shelf.has_catalog else None)

    def box_names(self, game: str | None = None) -> list[str]:
        """Return the boxes of a game, built or not, in card order. This opens no table."""
        from ..lookup.games import known_rules

        return [box.name for box in known_rules(self._shelf.folder, game_name(game)).boxes]

    def rules(self, game: str | None = None) -> GameRules:
        """Return what it takes to keep score in a built game: its boxes, and every way to end a turn."""
        from ..game.scorekeeping import game_rules

        return game_rules(self._shelf.tables(game).titled_rules)

    def site(self, dir: PathName, games: Names | None = None) -> Site:
        """Write the page to a folder as static files, for these games or every built one that is small enough."""
        from ..site import size_problem, write_site

        names = items("games", games or ())
        chosen = [self._shelf.tables(name) for name in dict.fromkeys(names or self._built_games())]
        problems = {tables.name: problem for tables in chosen if (problem := size_problem(tables))}
        if problems and (names or len(problems) == len(chosen)):
            raise InputError(next(iter(problems.values())))
        small = [tables for tables in chosen if tables.name not in problems]
        site = write_site(user_path(dir), small, self._shelf.folder.protected, list(problems.values()))
        warn(site.warnings)
        return site

    def _page_values(self, game: str | None) -> bytes:
        """Return what a served page works its advice out from."""
        return self._shelf.page_values(game)

    def _built_games(self) -> list[str]:
        """Return them with the default game first, or that one alone if none is built."""
        built = [info.game for info in self.games() if info.built]
        return sorted(built, key=lambda name: name != game_name(None)) or [game_name(None)]

    def verify(self, game: Names | None = None) -> Verification:
        """Check some games, or all: every file against its checksum, and a seeded sample against the SQL."""
        from ..lookup.verify import verify

        return verify(self._shelf.folder, items("game", game or ()))
