"""What all of a book's subjects share: the open folder, and the reading of common arguments."""

from __future__ import annotations

import random
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..errors import InputWarning
from ..files.export import Destination, PathName
from ..game.arguments import whole, whole_between
from ..game.card import Card, Entries, read_card
from ..game.choice import GameChoice
from ..game.state import check_unfinished
from ..shelf import Shelf
from ..store.folder import Folder

if TYPE_CHECKING:
    pass

MOST_THREADS = 1024


class OpenFolder:
    def __init__(self, data_dir: PathName | None = None, *, lazy: bool = False) -> None:
        self._shelf = Shelf(Folder(data_dir))
        if not lazy:
            self._shelf.reader()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._shelf.close()

    @property
    def data_dir(self) -> Path:
        return self._shelf.folder.root

    @property
    def outdated(self) -> bool:
        """Whether a build has changed the tables since they were opened. A new book has the new ones."""
        return self._shelf.outdated

    def game_names(self) -> list[str]:
        """Return just the names of the games. This opens no table."""
        from ..lookup.games import known_games

        return known_games(self._shelf.folder)

    def _start(self, game: str | None, card: Entries | None) -> Card:
        start = read_card(self._shelf.tables(game).rules, {} if card is None else card)
        check_unfinished(start.state)
        return start

    def _choice(self, game: str | None, default: str | None = None) -> GameChoice:
        return GameChoice(game, self.game_names(), default)

    def _destination(self, path: PathName, *suffixes: str) -> Destination:
        return Destination(path, self._shelf.folder.protected, *suffixes)


def warn(doubts: list[str] | None) -> None:
    for doubt in doubts or []:
        warnings.warn(doubt, InputWarning, stacklevel=3)


def read_seed(seed: int | None, random_below: int) -> int:
    """Return the seed that was given, which may be of any size, or else a random one."""
    if seed is None:
        return random.SystemRandom().randrange(random_below)
    return seed if type(seed) is int else whole("seed", seed)


def read_threads(threads: int | None) -> int | None:
    return None if threads is None else whole_between("threads", threads, 1, MOST_THREADS)
