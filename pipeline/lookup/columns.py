"""States that are known as numbers, as the columns of a table of positions."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..rules.conditions import ONE_TURN, YAHTZEE_SCORED, box_bit
from ..rules.game import Game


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
