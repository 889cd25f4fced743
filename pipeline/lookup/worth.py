"""What the tables say that states are worth: in points, as the chance of a need, or as the chance of winning."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..game.opponents import KnownOpponent
from ..game.state import State
from ..store.parts import DUEL, TARGETS
from ..store.parts.targets import enough_targets
from .built_game import GameTables

_MINE = """
    mine as materialized (
        select place, entry[1] as next_card, entry[2] as slot, entry[3] as gain
        from unnest(cast({mine} as bigint[][])) with ordinality as listed (entry, place)
    )
"""
_THEIRS = """
    theirs as materialized (
        select entry[1] as their_card, entry[2] as their_slot, entry[3] as given_lead
        from unnest(cast({theirs} as bigint[][])) as listed (entry)
    )
"""
_IN_THE_DUEL = f"""
    with {_MINE}, {_THEIRS} select chance from internal.exact_chances({{game}}, 'theirs', 'mine') order by place
"""


class Arrival(NamedTuple):
    """A state, with the points that were gained on the way to it."""

    state: State
    gain: int = 0


def points_to_come(tables: GameTables, state: State, saved: int) -> float:
    return values_of(tables, [state])[0][saved]


def values_of(tables: GameTables, states: Sequence[State]) -> list[list[float]]:
    """Return each state's expected points to come, for each count of saved rerolls."""
    tables.require()
    card_ids = [state.card_id for state in states]
    query = f"""
        select card_id, width, state_values from internal.cards
        where of_game = {{game}} and card_id in ({", ".join(map(str, set(card_ids)))})
    """
    cards = {row["card_id"]: row for row in tables.quick_rows(query)}
    return [
        cards[card_id]["state_values"][tables.slot_of(state) :: cards[card_id]["width"]]
        for card_id, state in zip(card_ids, states, strict=True)
    ]


def chances_of_need(tables: GameTables, arrivals: Collection[Arrival], need: int) -> list[float]:
    """Return for each arrival the best chance that its gain and the points to come make the need."""
    tables.require(TARGETS)
    query = f"""
        with {_MINE} select internal.chance(certain, starts, chances, slot, {{need}} - gain) as chance
        from mine join {_targets_of(tables, arrivals)} on next_card = card_id order by place
    """
    return [row["chance"] for row in tables.quick_rows(query, mine=_listed(tables, arrivals), need=need)]


def duel_has(tables: GameTables, mover: State, opponent: KnownOpponent) -> bool:
    return tables.manifest.has(DUEL) and len(opponent.state.filled) - len(mover.filled) in (0, 1)


def chances_in_duel(tables: GameTables, arrivals: Iterable[Arrival], opponent: KnownOpponent) -> list[float]:
    """Return for each arrival the stored chance of winning, with the opponent to move next."""
    tables.require()
    tables.reader.require(tables.name, DUEL, hash_up_to=0)  # hashing every tile would take longer than the lookup
    rows = tables.quick_rows(_IN_THE_DUEL, mine=_listed(tables, arrivals), theirs=_listed(tables, [opponent]))
    return [row["chance"] for row in rows]


def estimated_chances(
    tables: GameTables, arrivals: Collection[Arrival], opponents: Sequence[KnownOpponent]
) -> list[float]:
    """Return for each arrival an estimate, from the targets, of the chance of beating every opponent."""
    has_targets = tables.manifest.has(TARGETS)
    tables.require(*([TARGETS] if has_targets else []))
    query = f"""
        with {_MINE}, {_THEIRS},
        my_turn as (from {_targets_of(tables, arrivals)}), their_turns as (from {_targets_of(tables, opponents)})
        select chance, wanted_need
        from internal.estimated_chances({{game}}, 'theirs', 'mine', 'their_turns', 'my_turn') order by place
    """
    rows = tables.quick_rows(query, mine=_listed(tables, arrivals), theirs=_listed(tables, opponents))
    if (wanted := rows[0]["wanted_need"]) is not None:
        problem = f"an estimate needs {'higher ' if has_targets else ''}targets"
        raise tables.reader.folder.needs_build(problem, tables.name, *enough_targets(wanted, tables.manifest.par))
    return [row["chance"] for row in rows]


def _targets_of(tables: GameTables, states: Iterable[Arrival | KnownOpponent]) -> str:
    """Return SQL for the targets of the turns that some states are in."""
    if not tables.manifest.has(TARGETS):
        return "(from internal.targets limit 0)"
    turns = {len(each.state.filled) + 1 for each in states}
    return f"(select {{game}} as of_game, * from {tables.turns_of('targets', turns)})"


def _listed(tables: GameTables, states: Iterable[Arrival | KnownOpponent]) -> list[list[int]]:
    """Return each state's card and slot, from 1, with its gain or lead."""
    return [[state.card_id, tables.slot_of(state) + 1, points] for state, points in (each[:2] for each in states)]
