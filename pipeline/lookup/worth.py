"""What the tables say that states are worth: in points, as the chance of a need, or as the chance of winning."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..game.opponents import KnownOpponent
from ..game.state import State
from ..store.parts import DUEL, TARGETS
from ..store.parts.targets import enough_targets
from .tables import GameTables

_MINE = """
    mine as materialized (
        select place, known_card as next_card, slot, points as gain from internal.known_states(:game, :mine)
    )
"""
_THEIRS = """
    theirs as materialized (
        select known_card as their_card, slot as their_slot, points as given_lead
        from internal.known_states(:game, :theirs)
    )
"""
_POINTS = f"""
    with {_MINE} select state_values[:saved * width + slot] as value
    from mine join internal.cards on next_card = card_id where of_game = :game
"""
_OF_A_NEED = f"""
    with {_MINE} select internal.chance(certain, starts, chances, slot, :need - gain) as chance
    from mine join internal.targets on next_card = card_id where of_game = :game order by place
"""
_IN_THE_DUEL = f"""
    with {_MINE}, {_THEIRS} select chance from internal.exact_chances(:game, 'theirs', 'mine') order by place
"""
_ESTIMATED = f"""
    with {_MINE}, {_THEIRS}
    select chance, wanted_need from internal.estimated_chances(:game, 'theirs', 'mine') order by place
"""


class Arrival(NamedTuple):
    """A state, with the points that were gained on the way to it."""

    state: State
    gain: int = 0


def points_to_come(tables: GameTables, state: State, saved: int) -> float:
    tables.require()
    (row,) = tables.rows(_POINTS, mine=_listed([Arrival(state)]), saved=saved)
    return float(row["value"])


def chances_of_need(tables: GameTables, arrivals: Iterable[Arrival], need: int) -> list[float]:
    """Return for each arrival the best chance that its gain and the points to come make the need."""
    tables.require(TARGETS)
    return [row["chance"] for row in tables.rows(_OF_A_NEED, mine=_listed(arrivals), need=need)]


def duel_has(tables: GameTables, mover: State, opponent: KnownOpponent) -> bool:
    return tables.manifest.has(DUEL) and len(opponent.state.filled) - len(mover.filled) in (0, 1)


def chances_in_duel(tables: GameTables, arrivals: Iterable[Arrival], opponent: KnownOpponent) -> list[float]:
    """Return for each arrival the stored chance of winning, with the opponent to move next."""
    tables.require()
    tables.reader.require(tables.name, DUEL, hash_up_to=0)  # hashing every tile would take longer than the lookup
    return [row["chance"] for row in tables.rows(_IN_THE_DUEL, mine=_listed(arrivals), theirs=_listed([opponent]))]


def estimated_chances(
    tables: GameTables, arrivals: Iterable[Arrival], opponents: Sequence[KnownOpponent]
) -> list[float]:
    """Return for each arrival an estimate, from the targets, of the chance of beating every opponent."""
    has_targets = tables.manifest.has(TARGETS)
    tables.require(*([TARGETS] if has_targets else []))
    rows = tables.rows(_ESTIMATED, mine=_listed(arrivals), theirs=_listed(opponents))
    if (wanted := rows[0]["wanted_need"]) is not None:
        problem = f"an estimate needs {'higher ' if has_targets else ''}targets"
        raise tables.reader.folder.needs_build(problem, tables.name, *enough_targets(wanted, tables.manifest.par))
    return [row["chance"] for row in rows]


def _listed(states: Iterable[tuple[State, int]]) -> str:
    """Return states, each with a gain or a lead, as internal.known_states takes them."""
    return json.dumps([[state.card_id, state.game.capped(state.upper_total), points] for state, points in states])
