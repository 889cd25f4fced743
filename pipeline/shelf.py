"""What an open `Book` holds: the catalog, and what it has loaded for each game."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from .errors import InputError
from .game.arguments import game_name
from .lookup.tables import GameTables
from .store.folder import Folder

if TYPE_CHECKING:
    from .bulk.duel import Duelist
    from .bulk.memory import Adviser
    from .bulk.solver import Solver
    from .coach.coach import Coach
    from .store.reader import Reader


class Shelf:
    """Each thing is made when it is first needed, and then kept. Threads may share it.

    `build_options` are those of the build that an error should offer, if the game turns out not to be built.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._closed = False
        self._reader: Reader | None = None
        self._tables: dict[str, GameTables] = {}
        self._solvers: dict[str, Solver] = {}
        self._advisers: dict[str, Adviser] = {}
        self._duelists: dict[str, Duelist] = {}
        self._coaches: dict[str, Coach] = {}

    def __reduce__(self) -> tuple[type["Shelf"], tuple[Folder]]:
        return Shelf, (self.folder,)  # another process starts with an empty one

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for kept in (self._tables, self._solvers, self._advisers, self._duelists, self._coaches):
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
        from .store.reader import Reader  # DuckDB and SQLAlchemy: 0.4 s

        with self._lock:
            if self._closed:
                raise InputError("this book is closed.")
            if self._reader is None:
                self._reader = Reader(self.folder, game, build_options)
            return self._reader

    def tables(self, game: str | None, build_options: Sequence[str] = ()) -> GameTables:
        name = game_name(game)
        with self._lock:
            if name not in self._tables:
                reader = self.reader(name, build_options)
                self._tables[name] = GameTables(reader, reader.manifest(name, build_options))
            return self._tables[name]

    def solver(self, game: str | None) -> "Solver":
        tables = self.tables(game)
        tables.require()
        from .bulk.solver import Solver  # numba and pyarrow: 0.6 s

        with self._lock:
            if tables.name not in self._solvers:
                self._solvers[tables.name] = Solver(tables)
            return self._solvers[tables.name]

    def adviser(self, name: str) -> "Adviser":
        with self._lock:
            if name not in self._advisers:
                from .bulk.memory import Adviser

                self._advisers[name] = Adviser(self.solver(name))
            return self._advisers[name]

    def duelist(self, game: str | None) -> "Duelist":
        from .bulk.duel import Duelist  # numpy: 0.1 s

        tables = self.tables(game)
        with self._lock:
            if tables.name not in self._duelists:
                self._duelists[tables.name] = Duelist(tables)
            return self._duelists[tables.name]

    def coach(self, game: str | None) -> "Coach":
        from .coach.coach import Coach

        tables = self.tables(game)
        with self._lock:
            if tables.name not in self._coaches:
                self._coaches[tables.name] = Coach(
                    tables, partial(self.solver, tables.name), partial(self.duelist, tables.name)
                )
            return self._coaches[tables.name]
