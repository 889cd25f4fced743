"""Which player a caller means."""

from collections.abc import Callable

from ..build.report import Report
from ..errors import InputError, suggest
from ..game.progress import Advises
from ..in_memory.loaded import LoadedGame
from .batch import BatchPlayer
from .builtin import Greedy, Perfect
from .function import FunctionPlayer
from .habit import HabitPlayer
from .player import Player
from .users_own import AnyPlayer, Batch, Habit
from .winner import Winner

BUILT_IN: dict[str, Callable[[str, LoadedGame], Player]] = {"mean": Perfect, "greedy": Greedy, "win": Winner}


def read_player(
    given: AnyPlayer, loaded: LoadedGame, load_adviser: Callable[[], Advises], seed: object, report: Report
) -> Player:
    """`seed` is for the dice of a function, which plays its games by itself."""
    if isinstance(given, Batch):
        return BatchPlayer(name_of(given.function), loaded, given)
    if callable(given):
        return FunctionPlayer(name_of(given), loaded, given, load_adviser, seed)
    if loaded.game.save_rerolls:
        raise InputError(f"{loaded.game.name} saves rolls, so only a function or a Batch can play it, and by sampling.")
    if isinstance(given, Habit):
        never = [f"never {' or '.join(given.never)}"] if given.never else []
        name = "; ".join(never + [f"always {each}" for each in given.always])
        return HabitPlayer(" ".join(name.split()), loaded, given, report)
    if not isinstance(given, str):
        raise InputError(f"a player is a function, a Batch, a Habit, a guide's file or a name, not {given!r}.")
    if (name := given.strip().lower()) in BUILT_IN:
        return BUILT_IN[name](name, loaded)
    raise InputError(f"unknown player {given!r}. {suggest(given, BUILT_IN)}")


def name_of(function: object) -> str:
    name: str = getattr(function, "__name__", type(function).__name__)
    return "the function" if name == "<lambda>" else name
