"""Which game a file or a batch is of."""

from collections.abc import Collection, Iterable

from ..errors import InputError
from .arguments import game_name


class GameChoice:
    """The game that the caller asked for, else the one that a `game` column names, else the default.

    Such a column often holds ids instead. Only the names of `known` games count.
    """

    def __init__(self, asked: str | None, known: Collection[str], default: str | None = None) -> None:
        self._asked, self._known, self._default = asked, known, default
        self._chosen = asked

    @property
    def name(self) -> str:
        """The game. Asking settles it, so a later batch may not name another."""
        self._chosen = game_name(self._default if self._chosen is None else self._chosen)
        return self._chosen

    def game_named(self, cell: str | None) -> str | None:
        name = (cell or "").strip().lower()
        return name if name in self._known else None

    def see(self, cells: Iterable[str | None]) -> None:
        """Take note of the values of a `game` column."""
        named = {name for cell in cells if (name := self.game_named(cell))}
        if self._asked is not None and len(named) == 1 and self._asked not in named:
            raise InputError(f"the column game says {named.pop()}, but {self._asked} was asked for.")
        if named and self._chosen is not None:
            named.add(self._chosen)
        if len(named) > 1:
            raise InputError(f"the column game names several games ({', '.join(sorted(named))}); take one at a time.")
        if named:
            self._chosen = named.pop()
