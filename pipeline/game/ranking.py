"""A position's options for a loop, which mostly reads only the first."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import overload

from .actions import Option

Labels = Mapping[int, tuple[str, int]]  # for the number of an action, its text and its play


class Ranking(Sequence[Option]):
    """Every legal option, best first. It is a read-only sequence, and equals the list of its options.

    An `Option` is made when it is read, since making them all takes longer than valuing them.
    """

    __slots__ = ("_actions", "_best", "_labels", "_values")

    def __init__(self, actions: list[int], values: list[float], best: float, labels: Labels) -> None:
        self._actions, self._values, self._best, self._labels = actions, values, best, labels

    def __len__(self) -> int:
        return len(self._actions)

    @overload
    def __getitem__(self, index: int) -> Option: ...

    @overload
    def __getitem__(self, index: slice) -> list[Option]: ...

    def __getitem__(self, index: int | slice) -> Option | list[Option]:
        count = len(self._actions)
        if isinstance(index, slice):
            return [self._option(place) for place in range(count)[index]]
        if not -count <= index < count:
            raise IndexError(f"there are {count} options, so none has the index {index}.")
        return self._option(operator.index(index) % count)

    def __iter__(self) -> Iterator[Option]:
        return map(self._option, range(len(self._actions)))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Ranking | list) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))

    def _option(self, place: int) -> Option:
        action, play = self._labels[self._actions[place]]
        value = self._values[place]
        option = object.__new__(Option)  # a frozen dataclass's own __init__ takes twice as long
        option.__dict__.update(rank=place + 1, action=action, play=play, value=value, loss=abs(self._best - value))
        return option
