"""Chances of winning from the SQL: stored ones, estimates, and the ranking of an endgame's."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..errors import InputError
from ..game.actions import Option
from ..game.opponents import Rival
from ..game.situation import Situation
from ..game.state import State
from ..store.parts import DUEL, TARGETS
from .advice import state_parameters
from .tables import GameTables

Method = Literal["exact", "estimate"]

_MINE = ":open_boxes, :upper_total, :yahtzee_scored"
_THEIRS = ":their_open_boxes, :their_upper_total, :their_yahtzee_scored"
_ENDS = f"ends as materialized (from internal.legal_outcomes(:game, :dice, :rerolls, {_MINE}, null))"
_RIVALS = "rivals as materialized (from internal.listed_players(:game, :rivals))"
_STORED_VALUE = f"select duel_value(:game, :lead, {_MINE}, {_THEIRS}) as chance"
_STORED_OPTIONS = f"select * exclude (method) from duel(:game, :dice, :rerolls, :lead, {_MINE}, {_THEIRS})"
_ESTIMATED_VALUE = f"""
    with {_RIVALS},
    ends as (select rival_card as next_card, rival_slot as slot, 0 as gain from internal.listed_players(:game, :mover))
    select chance from internal.estimated_chances(:game, 'rivals', 'ends')
"""
_ESTIMATED_OPTIONS = f"""
    with {_RIVALS}, {_ENDS}, paid as materialized (from internal.estimated_chances(:game, 'rivals', 'ends'))
    from internal.options_to_win(:game, 'paid')
"""
_PAID_OPTIONS = f"""
    with {_ENDS}, paid as (select *, cast(:payoffs as double[])[outcome.option] as chance from ends)
    from internal.options_to_win(:game, 'paid')
"""


@dataclass(frozen=True)
class DuelOption(Option):
    """An option whose value is the chance of winning."""

    method: Method


def is_stored(tables: GameTables, mover: State, rival: Rival) -> bool:
    return tables.manifest.has(DUEL) and len(rival.state.filled) - len(mover.filled) in (0, 1)


def stored_value(tables: GameTables, mover: State, rival: Rival) -> float:
    (row,) = _ask_stored(tables, _STORED_VALUE, mover, rival)
    return float(row["chance"])


def stored_options(tables: GameTables, mover: State, rival: Rival, dice: list[int], rerolls: int) -> list[DuelOption]:
    rows = _ask_stored(tables, _STORED_OPTIONS, mover, rival, dice=dice, rerolls=rerolls)
    return [DuelOption(**row, method="exact") for row in rows]


def _ask_stored(tables: GameTables, query: str, mover: State, rival: Rival, **others: Any) -> list[dict[str, Any]]:
    tables.require()
    tables.reader.require(tables.name, DUEL, hash_up_to=0)  # hashing every tile would take longer than the lookup
    theirs = {f"their_{name}": value for name, value in _named(rival.state).items()}
    return tables.rows(query, lead=rival.lead, **_named(mover), **theirs, **others)


def estimated_value(tables: GameTables, mover: State, rivals: Sequence[Rival]) -> float:
    (row,) = _ask_estimate(tables, _ESTIMATED_VALUE, rivals, mover=_listed([Rival(mover, 0)]))
    return float(row["chance"])


def estimated_options(
    tables: GameTables, mover: State, rivals: Sequence[Rival], dice: list[int], rerolls: int
) -> list[DuelOption]:
    rows = _ask_estimate(tables, _ESTIMATED_OPTIONS, rivals, dice=dice, rerolls=rerolls, **_named(mover))
    return [DuelOption(**row, method="estimate") for row in rows]


def _ask_estimate(tables: GameTables, query: str, rivals: Sequence[Rival], **others: Any) -> list[dict[str, Any]]:
    tables.require()
    if tables.manifest.has(TARGETS):
        tables.require(TARGETS)
    try:
        return tables.rows(query, rivals=_listed(rivals), **others)
    except InputError as error:
        # The SQL knows which targets would be enough, but not the folder that the command must name.
        if offer := re.fullmatch(r"(.*)\. Run: rollbook build .* (--max-target) (\d+)", str(error)):
            problem, *options = offer.groups()
            raise tables.reader.folder.needs_build(problem, tables.name, *options) from None
        raise


def _listed(players: Sequence[Rival]) -> str:
    """Return players as internal.listed_players takes them."""
    return json.dumps([[state.card_id, state.game.capped(state.upper_total), lead] for state, lead in players])


def paid_options(
    tables: GameTables, mover: State, payoffs: Sequence[float], dice: list[int], rerolls: int
) -> list[DuelOption]:
    """Rank the options, given the exact chance after each of the game's outcomes."""
    tables.require()
    by_outcome = dict(zip(tables.rules.scoring.outcomes, payoffs, strict=True))
    as_options = sorted(by_outcome, key=lambda o: (o.box, o.points, o.extra, o.needs, o.bars))  # as in options.sql
    listed = json.dumps([by_outcome[outcome] for outcome in as_options])
    rows = tables.rows(_PAID_OPTIONS, payoffs=listed, dice=dice, rerolls=rerolls, **_named(mover))
    return [DuelOption(**row, method="exact") for row in rows]


def _named(state: State) -> dict[str, Any]:
    return {name: value for name, value in state_parameters(Situation(state)).items() if name != "need"}
