"""Grade a solver by its table of states and their values."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..files.headings import find_columns
from ..files.position_files import STATE_COLUMNS, Batch
from ..files.recording import Record
from ..files.sheets import Warnings
from ..game.notation import read_boxes
from ..game.state import read_state
from ..lookup.batches import find_states, open_places
from ..lookup.built_game import GameTables
from ..lookup.frames import position_columns, with_column
from ..rules.game import Game
from ..solver.kernel.arrays import Ints
from .reports import LISTED, BadRow, Comparison, FileRow, MissingState, StateReport

_DESCRIBE = """
    select turn, open_boxes, upper_total, yahtzee_scored,
        if(games.bonus_rolls > 0, states.bonus_rolls, null) as bonus_rolls
    from states join games using (game)
    where game = :game and list_contains(:ids, state_id) order by state_id desc
"""
_COUNTS = """
    select any_value(states) as every, min(first_state) filter (turn > :turns) as unfinished
    from internal.game join internal.cards using (of_game) where of_game = :game
"""


def grade_states(
    tables: GameTables, batches: list[Batch], tolerance: float, listeners: Sequence[Record], warnings: Warnings
) -> StateReport:
    whole = Batch(pa.concat_tables(each.table for each in batches), [line for each in batches for line in each.lines])
    given = _state_columns(tables, whole.table, warnings)
    found = find_states(tables, given)  # null where play cannot reach the row's state
    is_surplus = np.array(found["state_id"].is_null())
    reached, surplus = np.flatnonzero(~is_surplus), np.flatnonzero(is_surplus)
    _check_boxes(tables, whole, given)
    turns = np.array(found["turn"].take(reached))

    def describe(place: int) -> FileRow:
        row = int(reached[place])
        (cells,) = given.select(STATE_COLUMNS).slice(row, 1).to_pylist()
        return FileRow(row=row, line=whole.line(row), turn=int(turns[place]), **cells)

    comparison = Comparison(tolerance)
    comparison.add(given["value"].take(reached), np.array(found["value"].take(reached)), turns, describe)
    _check_for_a_paid_bonus(tables.game, comparison, warnings)
    valued = found["state_id"].filter(given["value"].is_valid()).drop_null()
    if repeats := len(valued) - len(valued.unique()):
        warnings.add(f"{repeats:,} of the rows repeat the state of another; each is compared.")
    missing = _missing_ids(tables, np.array(valued))
    for listener in listeners:
        listener(with_column(whole.table, "best_value", found["value"]))
    return StateReport(
        game=tables.name,
        states=len(given),
        values=comparison.turns,
        latest_wrong_turn=comparison.latest_wrong_turn,
        missing=len(missing),
        missing_states=[MissingState(**row) for row in tables.rows(_DESCRIBE, ids=missing[-LISTED:].tolist())],
        surplus=len(surplus),
        surplus_rows=[
            BadRow(row=row, line=whole.line(row), problem=_why_unreachable(tables, given, row))
            for row in surplus[:LISTED].tolist()
        ],
        warnings=warnings.listed(),
    )


def _check_for_a_paid_bonus(game: Game, comparison: Comparison, warnings: Warnings) -> None:
    """Solvers differ on when the upper bonus is paid, and either way is right."""
    at = next((turn.at for turn in comparison.turns if turn.wrong), None)
    if at and (bonus := game.upper_bonus(at.upper_total)) and abs(at.best_value - at.value - bonus) < 0.01:
        warnings.add(
            f"a gap of {bonus} at an upper total of {at.upper_total} is the upper bonus, which the file counts as "
            "paid already. In rollbook's values it is still to come until the game ends."
        )


def _state_columns(tables: GameTables, table: pa.Table, warnings: Warnings) -> pa.Table:
    game = tables.game
    if game.remembers_yahtzee and not find_columns(table.column_names, ["yahtzee_scored"]):
        warnings.add("there is no column yahtzee_scored, so it is taken to be false.")
        table = table.append_column("yahtzee_scored", pa.repeat(False, len(table)))
    given = position_columns(table, game, (*STATE_COLUMNS, "value"))

    # Elsewhere a blank is the empty card. But a table that lists every box for that card leaves a finished one blank.
    boxes = given["open_boxes"]
    open_counts = pc.list_value_length(open_places(game, boxes.drop_null()))
    if boxes.null_count and (boxes.null_count > 1 or pc.max(open_counts).as_py() == len(game.boxes)):
        no_boxes = pa.scalar([], boxes.type) if pa.types.is_nested(boxes.type) else "[]"
        given = with_column(given, "open_boxes", pc.coalesce(boxes, no_boxes))
    return given


def _check_boxes(tables: GameTables, whole: Batch, given: pa.Table) -> None:
    """A name that is no box is a fault of the file, and not a state too many."""
    places = open_places(tables.game, given["open_boxes"])
    unread = pc.list_parent_indices(places).filter(pc.equal(places.flatten(), 0))
    if len(unread):
        row = unread[0].as_py()
        try:
            read_boxes(tables.game, given["open_boxes"][row].as_py())
        except InputError as error:
            raise InputError(f"{whole.place(row)}: {error}") from None


def _missing_ids(tables: GameTables, present: Ints) -> Ints:
    (counts,) = tables.rows(_COUNTS, turns=len(tables.game.boxes))
    has_finished_cards = bool((present >= counts["unfinished"]).any())
    is_missing = np.ones(counts["every"] if has_finished_cards else counts["unfinished"], bool)
    is_missing[present] = False
    return np.flatnonzero(is_missing)


def _why_unreachable(tables: GameTables, given: pa.Table, row: int) -> str:
    try:
        read_state(tables.rules, *(given[column][row].as_py() for column in STATE_COLUMNS))
    except InputError as error:
        return str(error)
    return "play cannot reach this state."
