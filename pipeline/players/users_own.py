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
    """The best player for the mean who keeps to some SQL conditions on options. Each is one condition, or several.

    They take no option of which a `never` is true, unless that leaves none. Then each `always` in turn leaves only the
    options of which it is true, if there are any. A condition sees `turn`, `open_boxes`, `yahtzee_scored`,
    `bonus_rolls`, `bonus_needs`, `bonus_par`, `dice`, `rerolls`, and either `box` and `points`, or `kept`.
    """

    never: tuple[str, ...]
    always: tuple[str, ...]

    def __init__(self, never: str | Iterable[str] = (), always: str | Iterable[str] = ()) -> None:
        object.__setattr__(self, "never", _conditions(never))
        object.__setattr__(self, "always", _conditions(always))
        if not self.never + self.always:
            raise InputError(f"Habit takes a SQL condition as text, or a list of them, not {never!r}.")


def _conditions(given: str | Iterable[str]) -> tuple[str, ...]:
    conditions = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(condition, str) for condition in conditions):
        raise InputError(f"Habit takes a SQL condition as text, or a list of them, not {given!r}.")
    return tuple(encodable(str(condition)) for condition in conditions)


AnyPlayer = Policy | Batch | Habit | str | os.PathLike[str]
