"""Which game a file or a batch is of."""

from collections.abc import Collection

from ..errors import InputError
from ..rules.load import game_titled
from ..rules.names import squeezed
from .arguments import game_name


class GameChoice:
    """The game that the caller asked for, else the one that a `game` column names, else the default.

    Such a column often holds ids instead. Only the names of `known` games count, in any case and spacing.
    """

    def __init__(self, asked: str | None, known: Collection[str], default: str | None = None) -> None:
        self._asked, self._default = asked and game_name(asked), default
        self._known = {squeezed(name): name for name in known} | {name: name for name in known}
        self._chosen = self._asked
        self._other_values: set[str] = set()  # up to two of the column's values that name no game

    def settle(self) -> str:
        """Return the game. After this, a later batch may not name another."""
        self._chosen = game_name(self._default if self._chosen is None else self._chosen)
        return self._chosen

    @property
    def has_ids(self) -> bool:
        """Whether the column holds anything but the game's name."""
        return bool(self._other_values)

    @property
    def doubt(self) -> str | None:
        """A warning, if the column holds one word all the way down: that is more likely a misspelt game than an id."""
        if len(self._other_values) != 1:
            return None
        (value,) = self._other_values
        return f"the column game says {value}, which is no game here." if value[0].isalpha() else None

    def _titled(self, cell: str) -> str | None:
        """Once the column is known to hold ids, the many others are not looked up."""
        return game_titled(cell) if len(self._other_values) < 2 and cell[0].isalpha() else None

    def see(self, cells: Collection[str | None]) -> None:
        """Take note of the distinct values of a `game` column."""
        named = set()
        for cell in filter(None, cells):
            if name := self._known.get(cell) or self._known.get(squeezed(cell)) or self._titled(cell):
                named.add(name)
            elif len(self._other_values) < 2:
                self._other_values.add(cell)
        if self._asked is not None and len(named) == 1 and self._asked not in named:
            raise InputError(f"the column game says {named.pop()}, but {self._asked} was asked for.")
        if named and self._chosen is not None:
            named.add(self._chosen)
        if len(named) > 1:
            raise InputError(f"the column game names several games ({', '.join(sorted(named))}); take one at a time.")
        if named:
            self._chosen = named.pop()
