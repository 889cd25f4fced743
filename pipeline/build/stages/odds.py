"""Stage `odds`: the exact chance of making each box in one turn, when playing for nothing else.

Chances are counted in whole throws. Every reroll counts as a throw of all the dice, in which the kept ones do not
matter, so a roll's chance with r rerolls left is a whole number over (6^dice)^r.
"""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...rules.scoring import fits
from ...solver.kernel.arrays import Ints
from ...solver.model import Model
from ...store.parquet import Columns, PartWriter

Counts = NDArray[Any]  # int64, or Python's own integers where those would overflow


def write_odds(writer: PartWriter, model: Model) -> None:
    game, lattice = model.game, model.lattice
    rolls, boxes, throws = len(lattice.rolls), len(game.boxes), 6**game.dice
    kind: Any = np.int64 if throws ** (game.most_rerolls + 1) < 2**62 else object
    transition_throws = (lattice.ways * throws // 6**lattice.rerolled).astype(kind)
    # The player may stand on the roll, which is its first keep; the adversary must reroll.
    allowed = lattice.keep >= (model.dice.first_choice if game.adversary else 0)
    keeps_by_roll = np.split(lattice.keep[allowed], np.searchsorted(lattice.roll[allowed], range(1, rolls)))
    pick = np.argmin if game.adversary else np.argmax

    from_roll = (np.array(model.scoring.scores) > 0).astype(np.int64).astype(kind)  # [roll, box]
    best_keep = np.tile(np.arange(rolls)[:, None], boxes)  # with no reroll left, the roll itself
    groups = []
    for rerolls in range(game.most_rerolls + 1):
        if rerolls == game.most_rerolls:  # a box that pays only for the first roll is made by standing on it
            for index, box in enumerate(game.boxes):
                served = [roll_id for roll_id, roll in enumerate(lattice.rolls) if box.first_roll and fits(box, roll)]
                from_roll[served, index], best_keep[served, index] = throws**rerolls, served
        from_keep = np.zeros((len(lattice.keeps), boxes), kind)
        np.add.at(from_keep, lattice.keep, transition_throws[:, None] * from_roll[lattice.roll])
        from_no_dice = from_keep[-1]
        groups.append(_rows(rerolls, from_roll * throws, from_no_dice, best_keep, throws ** (rerolls + 1)))
        best_keep = np.array([keeps[pick(from_keep[keeps], axis=0)] for keeps in keeps_by_roll])
        from_roll = np.take_along_axis(from_keep, best_keep, axis=0)
    writer.write("odds", groups)


def _rows(rerolls: int, from_roll: Counts, from_no_dice: Counts, best_keep: Ints, denominator: int) -> Columns:
    """Return a row for each roll and box, and then one for each box before the first roll."""
    rolls, boxes = from_roll.shape
    has_no_roll = np.repeat([False] * rolls + [True], boxes)
    return {
        "box_id": np.tile(np.arange(boxes), rolls + 1),
        "rerolls": np.full(len(has_no_roll), rerolls),
        "roll_id": pa.array(np.repeat(np.arange(rolls + 1), boxes), mask=has_no_roll),
        "keep_id": pa.array(np.append(best_keep, [0] * boxes), mask=has_no_roll),
        "numerator": _as_column(np.append(from_roll, from_no_dice)),
        "denominator": _as_column(np.full(len(has_no_roll), denominator, from_roll.dtype)),
    }


def _as_column(counts: Counts) -> list[int] | pa.Array:
    return counts.tolist() if counts.dtype == object else pa.array(counts)
