"""Positions of a game with columns as the arrays that bots see. rollbook.gym describes the layout."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import InputError
from ..game.progress import GameInProgress
from ..rules.game import Game
from ..rules.scoring import FACES


def observe(boxes: Sequence[str], game: GameInProgress) -> NDArray[np.int64]:
    """`boxes` are the names of the game's."""
    now = game.position
    card = game.card
    is_open = [box not in card for box in boxes]
    points = [card.get(box, 0) for box in boxes]
    faces = [now.dice.count(face) for face in FACES]
    announced = boxes.index(now.announced) + 1 if now.announced else 0
    return np.array([*is_open, *points, now.rerolls, *faces, announced, bool(now.hand)], np.int64)


def table_of_observations(game: Game, given: NDArray[Any]) -> tuple[pa.Table, NDArray[np.bool_]]:
    """Return observations as a table of positions, and say which are of games that are over."""
    names = [box.name for box in game.boxes]
    ends = np.cumsum([len(names), len(names), 1, len(FACES), 1, 1])
    seen = np.atleast_2d(given)
    if seen.ndim != 2 or seen.shape[1] != ends[-1]:
        raise InputError(f"an observation of {game.name} has {ends[-1]} numbers, but the shape is {given.shape}.")
    if seen.dtype.kind not in "iuf":
        raise InputError(f"observations must hold numbers, not {seen.dtype}.")

    most = np.repeat([1, np.inf, np.inf, game.dice, len(names), 1], np.diff(ends, prepend=0))
    is_sound = (np.isfinite(seen) & (seen >= 0) & (seen <= most) & (seen == np.floor(seen))).all(axis=1)
    if not is_sound.all():
        row = int(np.argmin(is_sound))
        raise InputError(f"row {row}: {seen[row].tolist()} is not an observation of {game.name}.")

    is_open, points, rerolls, faces, announced, hand = np.split(seen.astype(np.int64), ends[:-1], axis=1)
    cards = [
        ",".join(f"{names[box]}={written[box]}" for box in np.flatnonzero(own == 0))
        for own, written in zip(is_open, points, strict=True)
    ]
    columns = {
        "card": pa.array(cards, pa.string()),
        "dice": pa.array([np.repeat(FACES, counts) for counts in faces], pa.list_(pa.int32())),
        "rerolls": rerolls[:, 0],
        "announced": pa.array([None, *names]).take(announced[:, 0]),
        "hand": hand[:, 0] == 1,
    }
    return pa.table(columns), is_open.sum(axis=1) == 0
