"""Tables of positions in a game with columns. Each row names its whole card, and is worked out by itself."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike

from ..errors import InputError
from ..files.headings import find_columns
from ..game.actions import Action, every_action
from ..game.match import Decision, Match
from ..game.moment import Moment
from ..game.progress import WITH_COLUMNS
from ..game.rulebook import Rulebook
from ..goals.question import TurnKeywords, moment_of, read_question, read_throw
from ..lookup.batches import RowError
from ..lookup.frames import joined_dice
from .grading import Matrix

OPTIONAL = ("announced", "hand")


def option_matrix(
    rules: Rulebook, table: pa.Table, values: Callable[[Moment], dict[Action, float]], dtype: DTypeLike
) -> Matrix:
    numbers = {action: number for number, action in enumerate(every_action(rules.game))}
    matrix: Matrix = np.full((len(table), len(numbers)), np.nan, dtype)
    for row, now in enumerate(moments_of(rules, table)):
        for action, value in values(now).items():
            matrix[row, numbers[action]] = value
    return matrix


def moments_of(rules: Rulebook, table: pa.Table) -> Iterator[Moment]:
    for row, cells in enumerate(_rows(table, *WITH_COLUMNS)):
        given = TurnKeywords(
            card=cells["card"], announced=cells.get("announced") or None, hand=cells.get("hand") or False
        )
        try:
            if cells["rerolls"] is None:
                raise InputError("rerolls is missing.")
            question = read_question(rules, given)
            throw = read_throw(question, cells["dice"], cells["rerolls"], None, given)
        except InputError as error:
            raise RowError(row, str(error)) from None
        assert question.situation.card
        yield moment_of(question.situation.card, throw)


def decisions_of(rules: Rulebook, table: pa.Table) -> Iterator[Decision]:
    """Every action must be legal."""
    match = Match(rules)
    for row, (cells, now) in enumerate(zip(_rows(table, "action"), moments_of(rules, table), strict=True)):
        match.now = now
        try:
            match.act("" if cells["action"] is None else str(cells["action"]))
        except InputError as error:
            raise RowError(row, str(error)) from None
        yield match.history.pop()


def _rows(table: pa.Table, *wanted: str) -> list[dict[str, Any]]:
    places = find_columns(table.column_names, wanted)
    for name in wanted:
        if name not in places and name not in OPTIONAL:
            present = ", ".join(table.column_names) or "none"
            raise InputError(f"the column {name} is missing; the positions have {present}.")
    columns = {name: joined_dice([table.column(place) for place in own]) for name, own in places.items()}
    rows: list[dict[str, Any]] = pa.table(columns).to_pylist(maps_as_pydicts="strict")
    return rows
