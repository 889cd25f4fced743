"""A position's options for a loop, which mostly reads only the first."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import overload

from ..rules.game import Game
from .actions import Option, every_action, play_of_action
from .notation import spell_action

# Every action of a game, by number: its text, and a function that gives its play for some dice.
NamedActions = Sequence[tuple[str, Callable[[tuple[int, ...]], int]]]

PLAYS_REMEMBERED = 256  # for each action


def named_actions(game: Game) -> NamedActions:
    return [
        (spell_action(game, action), lru_cache(PLAYS_REMEMBERED)(partial(play_of_action, game, action)))
        for action in every_action(game)
    ]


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

    def __reduce__(self) -> tuple[type[list[Option]], tuple[list[Option]]]:
        return list, (list(self),)  # another process gets the list that it equals

    def __repr__(self) -> str:
        return repr(list(self))

    def _option(self, place: int) -> Option:
        text, play_for = self._named[self._numbers[place]]
        value = self._values[place]
        return Option(place + 1, text, play_for(self._dice), value, abs(self._best - value))
