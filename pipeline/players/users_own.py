"""The players that users make. Importing this loads no library."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..game.arguments import encodable
from ..game.progress import GameInProgress

Policy = Callable[[GameInProgress], str | int]


@dataclass(frozen=True)
class Batch:
    """A player who is asked about many positions at a time.

    `function(observations, masks)` gets two arrays with a row for each position, laid out as in `rollbook.gym`. It
    returns an action for each row, as a column of `option_values`. It can also be used as a decorator.
    """

    function: Callable[[Any, Any], Any]

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise InputError(f"Batch takes a function of observations and masks, not {self.function!r}.")


@dataclass(frozen=True, init=False)
class Habit:
    """The best player for the mean who never takes an option of which a SQL condition is true.

    Where that leaves no legal option, they take the best one. `never` is one condition, or several. A condition sees
    `turn`, `open_boxes`, `yahtzee_scored`, `bonus_rolls`, `dice`, `rerolls`, and either `box` and `points`, or `kept`.
    """

    never: tuple[str, ...]

    def __init__(self, never: str | Iterable[str]) -> None:
        conditions = list(never) if isinstance(never, Iterable) and not isinstance(never, str) else [never]
        if not conditions or not all(isinstance(condition, str) for condition in conditions):
            raise InputError(f"Habit takes a SQL condition as text, or a list of them, not {never!r}.")
        object.__setattr__(self, "never", tuple(encodable(str(condition)) for condition in conditions))


AnyPlayer = Policy | Batch | Habit | str | os.PathLike[str]
