"""Positions as the arrays that bots see. rollbook.gym describes the layout."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import InputError
from ..lookup.frames import box_lists
from ..rules.game import Game
from ..rules.scoring import FACES
from ..solver.kernel.arrays import Ints, Positions
from ..solver.kernel.observe import find_outcomes, observe_positions
from ..solver.model import Model
from . import column_observations

Masks = NDArray[np.int8]


def _width(game: Game) -> int:
    return len(game.boxes) + 3 + len(FACES) + (game.bonus_rolls > 0)


def _face_columns(game: Game) -> slice:
    return slice(len(game.boxes) + 3, len(game.boxes) + 3 + len(FACES))


class Observer:
    def __init__(self, model: Model) -> None:
        self._rules = model.dice, model.outcomes, model.menu
        self._face_counts = np.array([[roll.count(face) for face in FACES] for roll in model.lattice.rolls])
        self._width, self.faces = _width(model.game), _face_columns(model.game)
        self.action_count = len(model.lattice.keeps) + model.dice.keeps_from

    def observe(self, positions: Positions, scored: Ints) -> tuple[Ints, Masks]:
        """Return new arrays, which a bot may keep or change. `scored` is 1 where the Yahtzee box holds its points."""
        observations = np.empty((len(scored), self._width), np.int64)
        masks = np.zeros((len(scored), self.action_count), np.int8)
        observe_positions(*self._rules, self._face_counts, positions, scored, observations, masks)
        return observations, masks

    def outcomes(self, positions: Positions, actions: Ints) -> Ints:
        """Return the outcome that each action takes, or KEEPS_DICE, or ILLEGAL."""
        found = np.empty(len(actions), np.int64)
        find_outcomes(*self._rules, positions, actions, found)
        return found

    @staticmethod
    def read_actions(given: Any, count: int) -> Ints:
        """Return what a bot gave as one whole number for each of so many positions."""
        try:
            actions = np.asarray(given)
        except (TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"the actions are no array: {error}") from None
        if actions.shape != (count,):
            found = "None" if given is None else f"the shape {actions.shape}"
            raise InputError(
                f"expected one action for each of {count:,} positions, in the shape ({count},), and got {found}."
            )
        if actions.dtype.kind not in "iu":
            raise InputError(f"an action is a column of option_values, so it must be an integer, not {actions.dtype}.")
        return actions.astype(np.int64, order="C")


def table_of_observations(game: Game, given: NDArray[Any]) -> tuple[pa.Table, NDArray[np.bool_]]:
    """Return observations as a table of positions, and say which are of games that are over."""
    if game.columns:
        return column_observations.table_of_observations(game, given)
    seen, boxes = np.atleast_2d(given), len(game.boxes)
    if seen.ndim != 2 or seen.shape[1] != _width(game):
        raise InputError(f"an observation of {game.name} has {_width(game)} numbers, but the shape is {given.shape}.")
    if seen.dtype.kind not in "iuf":
        raise InputError(f"observations must hold numbers, not {seen.dtype}.")
    is_open, counts = seen[:, :boxes], seen[:, _face_columns(game)]
    switches = np.column_stack([is_open, seen[:, boxes + 1]])
    is_sound = np.isin(switches, (0, 1)).all(axis=1) & np.isin(counts, range(game.dice + 1)).all(axis=1)
    if not is_sound.all():
        row = int(np.argmin(is_sound))
        raise InputError(f"row {row}: {seen[row].tolist()} is not an observation of {game.name}.")

    counts = counts.astype(np.int32)
    faces = np.repeat(np.tile(np.array(FACES, np.int32), len(seen)), counts.ravel())
    columns = {
        "open_boxes": box_lists(game, is_open == 1),
        "upper_total": seen[:, boxes],
        "yahtzee_scored": seen[:, boxes + 1] == 1,
        "dice": pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(counts.sum(axis=1))]).astype(np.int32), faces),
        "rerolls": seen[:, boxes + 2],
    }
    if game.bonus_rolls:
        columns["bonus_rolls"] = seen[:, -1]
    return pa.table(columns), is_open.sum(axis=1) == 0
