"""Stage `odds`: the exact chance of making each box in one turn, when playing for nothing else."""

from typing import Any

import numpy as np
import pyarrow as pa

from ..store.parquet import PartWriter
from .model import Model


def write_odds(writer: PartWriter, model: Model) -> None:
    """Count throws in whole numbers. With r rerolls left, every chance is over 6^(dice * r)."""
    game, lattice = model.game, model.lattice
    rolls, boxes, throws = len(lattice.rolls), len(game.boxes), 6**game.dice
    kind: Any = np.int64 if throws ** (game.rerolls + 1) < 2**62 else object
    weights = (lattice.ways * throws // 6 ** np.bitwise_count(lattice.mask).astype(np.int64)).astype(kind)
    # The player may stand on the roll, which is its first keep; the adversary must reroll.
    allowed = lattice.keep >= (model.dice.first_choice if game.adversary else 0)
    choices = np.split(lattice.keep[allowed], np.searchsorted(lattice.roll[allowed], range(1, rolls)))
    pick = np.argmin if game.adversary else np.argmax

    made = (np.array(model.scoring.scores) > 0).astype(np.int64).astype(kind)  # [roll, box]
    best = np.tile(np.arange(rolls)[:, None], boxes)
    groups = []
    for rerolls in range(game.rerolls + 1):
        kept = np.zeros((len(lattice.keeps), boxes), kind)
        np.add.at(kept, lattice.keep, weights[:, None] * made[lattice.roll])
        # A row for each roll and box, and then one for each box before the first roll: the worth of keeping none.
        before = np.repeat([False] * rolls + [True], boxes)
        groups.append({
            "box_id": np.tile(np.arange(boxes), rolls + 1),
            "rerolls": np.full(len(before), rerolls),
            "roll_id": pa.array(np.repeat(np.arange(rolls + 1), boxes), mask=before),
            "keep_id": pa.array(np.vstack([best, best[:1]]).ravel(), mask=before),
            "numerator": _wide(np.vstack([made * throws, kept[-1:]]).ravel()),
            "denominator": _wide(np.full(len(before), throws ** (rerolls + 1), kind)),
        })  # fmt: skip
        best = np.array([keeps[pick(kept[keeps], axis=0)] for keeps in choices])
        made = np.take_along_axis(kept, best, axis=0)
    writer.write("odds", groups)


def _wide(numbers: Any) -> Any:
    return numbers.tolist() if numbers.dtype == object else pa.array(numbers)
