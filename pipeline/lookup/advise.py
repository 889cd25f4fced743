"""The options of a position, ranked or explained by the SQL, for whatever its outcomes pay."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..game.actions import Option
from ..game.state import State
from ..rules.outcomes import Outcome
from .built_game import GameTables
from .worth import values_of

# For each outcome that the card allows, the chance of the goal once the turn has ended so. None plays for the mean.
Chances = Mapping[Outcome, float] | None

# The same row as internal.gather gives. Python makes its lists in less time than DuckDB takes to plan that macro.
_WIDGET = """
    with this_turn as (
        select
            *,
            cast({dice} as varchar[]) as given_faces,
            {roll} as roll,
            {rerolls} as given_rerolls,
            cast({measures} as double[][][]) as measures
        from internal.lattices where of_game = {game}
    )
"""


class Throw(NamedTuple):
    """The dice of a position, as they were given, and how far the turn has got."""

    dice: list[int]
    rerolls: int
    announced: int | None = None
    hand: bool = False  # whether the last reroll was of all the dice


@dataclass(frozen=True)
class Ending:
    """A box that the turn may end in after an option, if the rest of the turn is played best."""

    box: str
    chance: float
    points: float  # the mean, with any extra bonus
    value_left: float  # the mean value of the card that is then left
    success: float | None = None  # for a need or against opponents, the mean chance of that once the turn ends there
    written: float | None = None  # with columns, the mean of what the box then holds; `points` is what the total gains


def rank_options(tables: GameTables, state: State, throw: Throw, chances: Chances) -> list[Option]:
    """Return every legal option, best first."""
    return [Option(**row) for row in _ask(tables, state, throw, chances, "from internal.ranking('this_turn')")]


def explain_options(tables: GameTables, state: State, throw: Throw, chances: Chances) -> dict[str, list[Ending]]:
    """Return for each action the boxes where the turn then ends, likeliest first."""
    by_action = defaultdict(list)
    for row in _ask(tables, state, throw, chances, "from internal.explain_options({game}, 'this_turn')"):
        action = row.pop("action")
        by_action[action].append(Ending(**row))
    return by_action


def _ask(tables: GameTables, state: State, throw: Throw, chances: Chances, question: str) -> list[dict[str, Any]]:
    dice, rerolls = throw.dice, throw.rerolls
    roll = tables.rules.roll_ids[tuple(sorted(dice))] + 1
    measures = _measures(tables, state, rerolls, chances)
    return tables.quick_rows(
        _WIDGET + question, dice=list(map(int, dice)), roll=roll, rerolls=rerolls, measures=measures
    )


def _measures(tables: GameTables, state: State, rerolls: int, chances: Chances) -> list[list[list[float | None]]]:
    """Return what each outcome is worth, as [measure][rerolls left][outcome]. It is None where it is not legal.

    The first measure is points. With `chances`, those are a second.
    """
    game, legal = tables.game, tables.rules.outcomes_on(state.card_id)
    next_states = [state.after(outcome) for outcome in legal]
    later_values = dict(zip(legal, values_of(tables, next_states), strict=True))

    def numbered(worths: dict[Outcome, float]) -> list[float | None]:
        return [worths.get(outcome) for outcome in tables.rules.numbered_outcomes]

    in_points, as_chances = [], []
    for left in range(rerolls + 1):
        bits = state.bits_to_test(left)
        saved = left if game.save_rerolls else 0
        timely = [] if game.adversary_moves(left) else [each for each in legal if each.condition.holds_on(bits)]
        in_points.append(numbered({each: each.gain + later_values[each][saved] for each in timely}))
        if chances:
            as_chances.append(numbered({each: chances[each] for each in timely}))
    return [in_points, as_chances] if chances else [in_points]
