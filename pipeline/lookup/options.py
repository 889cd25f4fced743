"""The options of a position, ranked or explained by the SQL, for whatever its outcomes pay."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..game.actions import Option
from ..game.state import State
from ..rules.outcomes import Outcome
from .tables import GameTables

# For each outcome that the card allows, the chance of the goal once the turn has ended so. None plays for the mean.
Chances = Mapping[Outcome, float] | None

_WIDGET = """
    with asked as (from internal.known_position(:game, :card_id, :total, :dice, :rerolls)),
    paid as (select *, {chance} as chance from internal.outcomes_from(:game, 'asked')),
    this_turn as (from internal.gather(:game, 'paid'))
"""
_NO_CHANCE = "null::double"
# Lists travel as text, since DuckDB's client takes a long time over each item of a real one.
_GIVEN_CHANCE = "cast(:chances as double[])[list_position(string_split(:outcomes, ','), outcome.known_as)]"


class Throw(NamedTuple):
    """The dice of a position, as they were given, and the rerolls left."""

    dice: list[int]
    rerolls: int


@dataclass(frozen=True)
class Ending:
    """A box that the turn may end in after an option, if the rest of the turn is played best."""

    box: str
    chance: float
    points: float  # the mean, with any extra bonus
    value_left: float  # the mean value of the card that is then left
    success: float | None = None  # for a need or against opponents, the mean chance of that once the turn ends there


def rank_options(tables: GameTables, state: State, throw: Throw, chances: Chances) -> list[Option]:
    """Return every legal option, best first."""
    return [Option(**row) for row in _ask(tables, state, throw, chances, "from internal.ranking('this_turn')")]


def explain_options(tables: GameTables, state: State, throw: Throw, chances: Chances) -> dict[str, list[Ending]]:
    """Return for each action the boxes where the turn then ends, likeliest first."""
    by_action = defaultdict(list)
    for row in _ask(tables, state, throw, chances, "from internal.explain_options(:game, 'this_turn')"):
        action = row.pop("action")
        by_action[action].append(Ending(**row))
    return by_action


def _ask(tables: GameTables, state: State, throw: Throw, chances: Chances, question: str) -> list[dict[str, Any]]:
    position = {"card_id": state.card_id, "total": state.game.capped(state.upper_total), **throw._asdict()}
    if chances is None:
        return tables.rows(_WIDGET.format(chance=_NO_CHANCE) + question, **position)
    payoffs = {"outcomes": ",".join(map(_name, chances)), "chances": str(list(chances.values()))}
    return tables.rows(_WIDGET.format(chance=_GIVEN_CHANCE) + question, **position, **payoffs)


def _name(outcome: Outcome) -> str:
    """Name an outcome as internal.outcome_name does."""
    return f"{outcome.box} {outcome.points} {outcome.extra} {outcome.needs} {outcome.bars}"
