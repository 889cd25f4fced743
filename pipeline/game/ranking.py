"""A position's options for a loop, which mostly reads only the first."""

import operator
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import overload

from .actions import Action, Option, play_of_action

NamedActions = Sequence[tuple[Action, str]]  # every action of a game with its text, by number

PLAYS_REMEMBERED = 1 << 14  # pairs of an action and some dice

_play_of_action = lru_cache(PLAYS_REMEMBERED)(play_of_action)


class Ranking(Sequence[Option]):
    """Every legal option, best first. It is a read-only sequence, and equals the list of its options.

    An `Option` is made when it is read, since making them all takes longer than valuing them.
    """

    __slots__ = ("_best", "_dice", "_named", "_numbers", "_values")

    def __init__(
        self, named: NamedActions, dice: tuple[int, ...], numbers: list[int], values: list[float], best: float
    ) -> None:
        """`numbers` has each option's place in `named`, best first, and `values` what each is worth.

        Losses are counted from `best`, which the first option may only tie with. Plays follow the order of `dice`.
        """
        self._named, self._dice = named, dice
        self._numbers, self._values, self._best = numbers, values, best

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Option: ...

    @overload
    def __getitem__(self, index: slice) -> list[Option]: ...

    def __getitem__(self, index: int | slice) -> Option | list[Option]:
        count = len(self._numbers)
        if isinstance(index, slice):
            return [self._option(place) for place in range(count)[index]]
        if not -count <= index < count:
            raise IndexError(f"there are {count} options, so none has the index {index}.")
        place = operator.index(index) % count  # a negative index counts from the end
        return self._option(place)

    def __iter__(self) -> Iterator[Option]:
        return map(self._option, range(len(self._numbers)))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Ranking | list) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))

    def _option(self, place: int) -> Option:
        action, text = self._named[self._numbers[place]]
        value = self._values[place]
        return Option(place + 1, text, _play_of_action(action, self._dice), value, abs(self._best - value))
