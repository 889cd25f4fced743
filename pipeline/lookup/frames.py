"""A caller's table of positions: what it may be, and which of its columns count."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import InputError
from ..files.headings import find_columns
from ..files.position_files import AIMS
from ..game.choice import GameChoice
from ..rules.card_bits import ONE_TURN, YAHTZEE_SCORED, box_bit
from ..rules.game import Game

T = TypeVar("T")


class ArrowStream(Protocol):
    """A table that Arrow can take in: its own, a pandas or Polars frame, or a DuckDB relation."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


PositionTable = ArrowStream | Mapping[str, Sequence[Any]] | Sequence[Mapping[str, Any]] | NDArray[Any]


class Distinct(NamedTuple):
    """A column as its distinct values."""

    texts: list[str | None]
    which: NDArray[np.int32]  # for each row, which of them it has

    def read(self, reader: Callable[[str], T], unreadable: T, missing: T) -> list[T]:
        """Return each distinct text as `reader` reads it."""

        def read_one(text: str | None) -> T:
            try:
                return missing if text is None else reader(text)
            except InputError:
                return unreadable

        return [read_one(text) for text in self.texts]


def distinct_texts(column: pa.ChunkedArray) -> Distinct:
    try:
        is_encodable = pa.types.is_integer(column.type) or pa.types.is_string(column.type)
        encoded = (column if is_encodable else column.cast(pa.large_string())).dictionary_encode("encode")
    except pa.ArrowException:
        raise InputError(f"a column of text was expected, not one of {column.type}.") from None
    whole = encoded.combine_chunks()
    return Distinct(whole.dictionary.cast(pa.large_string()).to_pylist(), whole.indices.to_numpy())


def is_list_of_rows(given: object) -> bool:
    """Whether this is a list of positions, as against a list of tables. In a table, every column is a list."""
    if not (isinstance(given, list | tuple) and given and isinstance(given[0], Mapping)):
        return False
    return any(isinstance(cell, str | int | float | None) for cell in given[0].values())


def as_table(positions: Any, choice: GameChoice) -> pa.Table:
    """Return the positions as an Arrow table, and tell `choice` what its `game` column says."""
    try:
        if is_list_of_rows(positions):
            positions = _by_column(positions)
        table = pa.table(positions)
    except InputError:
        raise
    except (TypeError, ValueError, AttributeError, OverflowError, pa.ArrowException) as error:
        raise InputError(f"positions must be an Arrow table, a pandas or Polars frame, or dicts: {error}") from None
    places = find_columns(table.column_names, ["game", *AIMS])
    for aim in AIMS:
        if aim in places and _could_be_scores(table.column(places[aim][0])):
            raise InputError(
                f"the column {aim} is not supported in a batch, which is always played for the mean. "
                f"Drop it, or ask advise with {aim} for each row."
            )
    if "game" in places and not pa.types.is_nested((games := table.column(places["game"][0])).type):
        choice.see(distinct_texts(games).texts)
    return table


def _by_column(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for row in rows for name in row)
    for number, row in enumerate(rows):
        for name in ("open_boxes", "card"):
            if name in names and name not in row:  # as a null, it would pass for the empty card
                raise InputError(f"row {number}: {name} is missing.")
    return {name: [row.get(name) for row in rows] for name in names}


def _could_be_scores(column: pa.ChunkedArray) -> bool:
    """Whether a column holds whole numbers of points. In machine learning, `target` is the usual name of the labels."""
    try:
        most = pc.max(column.cast(pa.float64()).cast(pa.int64())).as_py()
    except pa.ArrowException:
        return False
    return most is not None and most > 1


def position_columns(table: pa.Table, game: Game, wanted: Sequence[str]) -> pa.Table:
    """Return just the wanted columns, under their own names.

    A column that means nothing in this game need not be there. Nor need `bonus_rolls`, where null is all of them.
    """
    unneeded: dict[str, object] = {"bonus_rolls": pa.scalar(None, pa.int64())}
    if not game.cap:
        unneeded["upper_total"] = 0
    if not game.remembers_yahtzee:
        unneeded["yahtzee_scored"] = False
    if not game.most_rerolls:
        unneeded["rerolls"] = 0

    places, columns = find_columns(table.column_names, wanted), {}
    for name in wanted:
        if name in places:
            columns[name] = joined_dice([table.column(place) for place in places[name]])
        elif name in unneeded:
            columns[name] = pa.repeat(unneeded[name], len(table))
        else:
            raise InputError(
                f"the column {name} is missing; the positions have {', '.join(table.column_names) or 'none'}."
            )
    return pa.table(columns)


def joined_dice(columns: list[pa.ChunkedArray]) -> pa.ChunkedArray:
    """Make one column of text from a column for each die."""
    if len(columns) == 1:
        return columns[0]
    try:
        return pc.binary_join_element_wise(*(column.cast(pa.string()) for column in columns), " ")
    except pa.ArrowException:
        raise InputError("a column of one die must hold numbers.") from None


def with_column(table: pa.Table, name: str, values: pa.Array | pa.ChunkedArray) -> pa.Table:
    """Return the table with this column last, in place of any of the same name."""
    others = [place for place, other in enumerate(table.column_names) if other != name]
    return table.select(others).append_column(name, values)


def card_columns(game: Game, card_ids: NDArray[np.int64]) -> pa.Table:
    """Return all that some cards say of their states."""
    bits = np.array([box_bit(box) for box in range(len(game.boxes))])
    columns = {
        "turn": (card_ids // ONE_TURN + 1).astype(np.int32),
        "open_boxes": box_lists(game, card_ids[:, None] & bits == 0),
        "yahtzee_scored": card_ids & YAHTZEE_SCORED > 0,
        "bonus_rolls": np.bitwise_count(~card_ids & sum(game.bonus_roll_marks)).astype(np.int32),
    }
    return pa.table(columns)


def box_lists(game: Game, is_listed: NDArray[np.bool_]) -> pa.ListArray:
    """Return a list of boxes' names for each row of a matrix that has a column for each box."""
    names = pa.array([box.name for box in game.boxes]).take(np.nonzero(is_listed)[1])
    return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(is_listed.sum(axis=1))]).astype(np.int32), names)
