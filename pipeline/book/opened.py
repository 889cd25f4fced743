"""What an open `Book` holds: the catalog, and what it has loaded for each game."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..errors import InputError, TablesError
from ..game.arguments import game_name
from ..game.progress import Advises
from ..lookup.built_game import GameTables
from ..lookup.listing import known_rules
from ..rules.names import builtin_games
from ..store.folder import Folder
from ..valuers.tables import TableValuer
from ..valuers.valuer import Valuer

if TYPE_CHECKING:
    from ..in_memory.adviser import Adviser
    from ..in_memory.loaded import LoadedGame
    from ..store.reader import Reader


class OpenTables:
    """Each thing is made when it is first needed, and then kept. Threads may share it.

    `build_options` are those of the build that an error should offer, if the game turns out not to be built.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._closed = False
        self._reader: Reader | None = None
        self._tables: dict[str, GameTables] = {}
        self._loaded: dict[str, LoadedGame] = {}
        self._valuers: dict[str, Valuer] = {}
        self._advisers: dict[str, Adviser] = {}
        self._page_values: dict[str, bytes] = {}

    def __reduce__(self) -> tuple[type["OpenTables"], tuple[Folder]]:
        return OpenTables, (self.folder,)  # another process starts with an empty one

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for kept in (self._tables, self._loaded, self._valuers, self._advisers, self._page_values):
                kept.clear()
            if self._reader:
                self._reader.close()

    @property
    def has_catalog(self) -> bool:
        return self._reader is not None or self.folder.catalog.exists()

    @property
    def outdated(self) -> bool:
        return self._reader is not None and self._reader.outdated

    def reader(self, game: str | None = None, build_options: Sequence[str] = ()) -> "Reader":
        from ..store.reader import Reader  # DuckDB and SQLAlchemy: 0.4 s

        with self._lock:
            if self._closed:
                raise InputError("this book is closed.")
            if self._reader is None:
                self._reader = Reader(self.folder, game, build_options)
            return self._reader

    def tables(self, game: str | None, build_options: Sequence[str] = ()) -> GameTables:
        """Return a game's exact tables."""
        try:
            tables = self.any_tables(game, build_options)
        except TablesError:
            if game_name(game) in builtin_games():  # so that nobody builds it only to be refused
                known_rules(self.folder, game_name(game)).check_has_exact_tables("this")
            raise
        tables.game.check_has_exact_tables("this")
        return tables

    def any_tables(self, game: str | None, build_options: Sequence[str] = ()) -> GameTables:
        """The game may be one with columns."""
        name = game_name(game)
        with self._lock:
            if name not in self._tables:
                reader = self.reader(name, build_options)
                self._tables[name] = GameTables(reader, reader.manifest(name, build_options))
            return self._tables[name]

    def loaded(self, game: str | None) -> "LoadedGame":
        tables = self.tables(game)
        tables.require()
        from ..in_memory.loaded import LoadedGame  # numba and pyarrow: 0.6 s

        with self._lock:
            if tables.name not in self._loaded:
                self._loaded[tables.name] = LoadedGame(tables)
            return self._loaded[tables.name]

    def valuer(self, game: str | None, build_options: Sequence[str] = ()) -> Valuer:
        tables = self.any_tables(game, build_options)
        with self._lock:
            if tables.name not in self._valuers:
                self._valuers[tables.name] = self._new_valuer(tables)
            return self._valuers[tables.name]

    def _new_valuer(self, tables: GameTables) -> Valuer:
        if tables.game.is_learned:
            from ..valuers.network import NetworkValuer  # numba and pyarrow: 0.6 s

            return NetworkValuer(tables)
        return TableValuer(tables, partial(self.loaded, tables.name), partial(self.adviser, tables.name))

    def adviser(self, name: str) -> "Adviser":
        with self._lock:
            if name not in self._advisers:
                from ..in_memory.adviser import Adviser

                self._advisers[name] = Adviser(self.loaded(name))
            return self._advisers[name]

    def for_a_loop(self, name: str) -> Advises:
        """A game in progress holds this method and not the valuer's, so that it can be sent to another process."""
        return self.valuer(name).for_a_loop()

    def page_values(self, game: str | None) -> bytes:
        from ..site import served_values

        valuer = self.valuer(game)
        name = valuer.game.name
        with self._lock:
            if name not in self._page_values:
                self._page_values[name] = served_values(valuer)
            return self._page_values[name]
