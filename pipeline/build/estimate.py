"""What a build will cost, worked out before it starts, and whether this machine can afford it."""

import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..game.actions import every_keep
from ..game.rulebook import Rulebook
from ..machine import free_memory
from ..rules.conditions import MOST_BOXES
from ..rules.game import Game
from ..solver.uppers import UpperSet, enumerate_uppers
from ..store.parts import Part
from ..store.parts.part import Size
from .plan import Plan
from .report import duration

BASE_MEMORY = 500e6  # Python, the libraries, the compiler and making the catalog
SECONDS_PER_KEEP = 1.5e-9  # CPU time to take one keep of one slot through one reroll
LONG_BUILD = 20  # CPU seconds
NARROW_ABOVE = 100e6  # values; a game with saved rerolls that has more is stored as float32,
NARROW_ERROR = 1e-3  # if the error that this adds is bounded below so many points
FLOAT32_BITS = 24


class Estimate(NamedTuple):
    states: int
    counted: str  # how large it is, such as "2,794 states"
    memory: float  # bytes
    disk: float  # bytes
    cpu_seconds: float
    narrow: bool  # whether values are stored as float32
    resumable: bool  # whether solving the values may take long, and so reports each turn and keeps a checkpoint

    @property
    def long(self) -> bool:
        return self.resumable or self.cpu_seconds > LONG_BUILD

    def describe(self, threads: int) -> str:
        time = duration(self.cpu_seconds / threads)
        return f"{self.counted}: about {time}, {_size(self.memory)} of memory and {_size(self.disk)} of disk"


def narrow_error(rules: Rulebook) -> float:
    """Bound the error of float32 storage: each turn rounds once, and means and maxima never enlarge an error."""
    gap_between_floats = 2.0 ** (rules.most_points.bit_length() - FLOAT32_BITS)
    return len(rules.game.boxes) * gap_between_floats / 2


def estimate(rules: Rulebook, parts: Sequence[Part], max_target: int = 0) -> Estimate:
    game, uppers = rules.game, enumerate_uppers(rules)
    cards = _count_by_turn(game, uppers, [1 for _ in uppers])
    states = _count_by_turn(game, uppers, [len(upper.totals) for upper in uppers])
    slots = _count_by_turn(game, uppers, [len(upper.solved) for upper in uppers])
    values = [count * (1 + game.most_saved(played)) for played, count in enumerate(slots)]
    narrow = game.save_rerolls and sum(values) > NARROW_ABOVE and narrow_error(rules) < NARROW_ERROR
    size = Size(
        states=states,
        slots=slots,
        values=values,
        decisions=len(rules.rolls) * (game.rerolls + 1),
        walks=sum(values) + game.rerolls * sum(slots),
        value_bytes=4 if narrow else 8,
        most_points=rules.most_points,
        most_need=max_target,
    )
    costs = [part.cost(size) for part in parts]
    bytes_per_card = 40 + 4 * len(game.boxes)  # a few numbers, and its successors
    seconds_per_walk = len(every_keep(game.dice)) * SECONDS_PER_KEEP
    return Estimate(
        states=sum(states),
        counted=next((cost.counted for cost in costs if cost.counted), f"{sum(states):,} states"),
        memory=BASE_MEMORY + sum(cards) * bytes_per_card + 8 * max((c.doubles_in_memory for c in costs), default=0),
        disk=sum(cost.bytes_on_disk for cost in costs),
        cpu_seconds=sum(cost.walks for cost in costs) * seconds_per_walk,
        narrow=narrow,
        resumable=game.save_rerolls or size.walks * seconds_per_walk > LONG_BUILD,
    )


def check_affordable(plan: Plan, cost: Estimate, folder: Path) -> None:
    """Refuse a build that this machine has no room for."""
    nearest_existing = next(path for path in (folder, *folder.parents) if path.exists())
    on_disk_already = sum(file.bytes for file in plan.solved)
    needed_and_free = {
        "memory": (cost.memory, free_memory()),
        "disk": (cost.disk - on_disk_already, shutil.disk_usage(nearest_existing).free),
    }
    for resource, (needed, free) in needed_and_free.items():
        if needed > free:
            raise InputError(
                f"{plan.label} is too large for this machine: its {cost.counted} need an estimated "
                f"{_size(needed)} of {resource}, and {_size(free)} is free."
            )
    boxes = len(plan.manifest.game.boxes)
    if boxes > MOST_BOXES:
        raise InputError(f"{plan.label} has {boxes} boxes, and a card can have at most {MOST_BOXES}.")


def _count_by_turn(game: Game, uppers: list[UpperSet], weights: list[int]) -> list[int]:
    """Count each turn's cards without listing them, each card weighted by its set of upper boxes.

    Where the Yahtzee is remembered, a card with that box filled counts twice: with 0 in it, and with its points.
    """
    counts = [0] * (len(game.boxes) + 1)
    if game.forced_order:
        for played in range(len(counts)):
            upper_filled = sum(1 for box in game.boxes[:played] if box.face)
            yahtzee_filled = game.remembers_yahtzee and game.yahtzee_box in range(played)
            counts[played] = weights[2**upper_filled - 1] * (2 if yahtzee_filled else 1)
        return counts
    lower_boxes = sum(1 for box in game.boxes if not box.face)
    for lower_filled in range(lower_boxes + 1):
        cards = math.comb(lower_boxes, lower_filled)
        if game.remembers_yahtzee and lower_filled > 0:
            cards += math.comb(lower_boxes - 1, lower_filled - 1)
        for upper, weight in zip(uppers, weights, strict=True):
            counts[upper.bits.bit_count() + lower_filled] += weight * cards
    return counts


def _size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{math.ceil(count / 1e6)} MB"
