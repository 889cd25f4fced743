"""Stage `odds`: the exact chance of making each box in one turn, when playing for nothing else.

Chances are counted in whole throws. Every reroll counts as a throw of all the dice, in which the kept ones do not
matter, so a roll's chance with r rerolls left is a whole number over (6^dice)^r.
"""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...game.rulebook import Rulebook
from ...rules.scoring import fits
from ...solver.kernel.arrays import Ints
from ...solver.lattice import enumerate_lattice
from ...store.parquet import Columns, PartWriter

Counts = NDArray[Any]  # int64, or Python's own integers where those would overflow


def write_odds(writer: PartWriter, rules: Rulebook) -> None:
    game = rules.game
    lattice = enumerate_lattice(game.dice)
    rolls = len(lattice.rolls)
    boxes = len(game.boxes)
    throws = 6**game.dice
    kind: Any = np.int64 if throws ** (game.most_rerolls + 1) < 2**62 else object
    transition_throws = (lattice.ways * throws // 6**lattice.rerolled).astype(kind)
    # The player may stand on the roll, which is its first keep; the adversary must reroll.
    allowed = lattice.keep >= (lattice.first_keep_of(game.most_kept) if game.adversary else 0)
    keeps_by_roll = np.split(lattice.keep[allowed], np.searchsorted(lattice.roll[allowed], range(1, rolls)))
    pick = np.argmin if game.adversary else np.argmax
    is_of_all_dice = lattice.keep == lattice.keep_none

    own_keep = np.tile(np.arange(rolls)[:, None], boxes)  # [roll, box]: the roll itself
    best_keep = own_keep
    by_keeping: Counts = np.zeros((rolls, boxes), kind)
    groups = []
    for rerolls in range(game.most_rerolls + 1):
        rolls_before = game.most_rerolls - rerolls
        may_stand = not game.adversary_moves(rerolls)
        stands = may_stand & _is_made(rules, rolls_before, hand=rolls_before == 0)
        from_roll = by_keeping.copy()
        from_roll[stands] = throws**rerolls
        from_hand = by_keeping.copy()
        from_hand[may_stand & _is_made(rules, rolls_before, hand=True)] = throws**rerolls

        from_keep = np.zeros((len(lattice.keeps), boxes), kind)
        reached = np.where(is_of_all_dice[:, None], from_hand[lattice.roll], from_roll[lattice.roll])
        np.add.at(from_keep, lattice.keep, transition_throws[:, None] * reached)
        kept = np.where(stands, own_keep, best_keep)
        groups.append(_rows(rerolls, from_roll * throws, from_keep[-1], kept, throws ** (rerolls + 1)))
        best_keep = np.array([keeps[pick(from_keep[keeps], axis=0)] for keeps in keeps_by_roll])
        by_keeping = np.take_along_axis(from_keep, best_keep, axis=0)
    writer.write("odds", groups)


def _is_made(rules: Rulebook, rolls_before: int, hand: bool) -> NDArray[np.bool_]:
    """Return [roll, box]: whether it scores more than 0 at once. `hand` says that all the dice were just thrown."""
    game = rules.game
    one_column = rules.of_a_column(rolls_before)
    points = np.array(one_column.scoring.scores)
    is_made = points > 0
    if rolls_before == 0:  # a box may pay only for the first roll
        for row, box in enumerate(one_column.game.boxes):
            is_made[:, row] |= bool(box.first_roll) and [fits(box, roll) for roll in rules.rolls]

    by_column = []
    for column in game.every_column:
        own = is_made & (points == rules.best_points) if column.only == "best" else is_made
        by_column.append(own & (not column.misses(rolls_before, hand)))
    return np.hstack(by_column)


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
