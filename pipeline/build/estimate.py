"""What a build will cost, worked out before it starts, and whether this machine can afford it."""

import math
import shutil
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..errors import InputError
from ..rules.game import Game
from ..store.encoding import MOST_BOXES
from ..store.manifest import STATS, STRATEGY, TARGETS, VALUES
from .lattice import enumerate_lattice
from .outcomes import Scoring, score_rolls
from .report import duration
from .uppers import UpperSet, enumerate_uppers

BASE_MEMORY = 500e6  # Python, the libraries, the compiler and making the catalog
STRATEGY_COMPRESSION = 12  # the built-in games reach at least this
SECONDS_PER_KEEP = 1.5e-9  # CPU time to take one keep of one slot through one reroll
NARROW_ABOVE = 100e6  # values; a game with saved rerolls that has more is stored as float32,
NARROW_ERROR = 1e-3  # if the error that this adds is bounded below so many points


@dataclass(frozen=True)
class Estimate:
    states: int
    values: int
    memory: float  # bytes
    disk: float  # bytes
    cpu_seconds: float
    solve_seconds: float  # CPU time for the values alone, whether or not they are among the parts
    narrow: bool  # whether values are stored as float32

    def describe(self, threads: int) -> str:
        time = duration(self.cpu_seconds / threads)
        return f"{self.states:,} states: about {time}, {_size(self.memory)} of memory and {_size(self.disk)} of disk"


def most_points(game: Game, scoring: Scoring) -> int:
    """Return a number that no final score exceeds."""
    best = [max(o.points + o.extra for o in scoring.outcomes if o.box == b) for b in range(len(game.boxes))]
    return sum(best) + game.bonus


def narrow_error(game: Game, scoring: Scoring) -> float:
    """Bound the error of float32 storage: each turn rounds once, and means and maxima never enlarge an error."""
    half_step = 2.0 ** (most_points(game, scoring).bit_length() - 25)
    return len(game.boxes) * half_step


def estimate(game: Game, parts: set[str], max_target: int = 0) -> Estimate:
    lattice = enumerate_lattice(game.dice)
    scoring = score_rolls(game, lattice.rolls)
    uppers = enumerate_uppers(game, scoring)
    cards = _by_turn(game, uppers, [1] * len(uppers))
    states = _by_turn(game, uppers, [len(upper.totals) for upper in uppers])
    slots = _by_turn(game, uppers, [len(upper.solved) for upper in uppers])
    values = [count * (1 + played * game.rerolls * game.save_rerolls) for played, count in enumerate(slots)]
    narrow = game.save_rerolls and sum(values) > NARROW_ABOVE and narrow_error(game, scoring) < NARROW_ERROR
    most = most_points(game, scoring)
    needs = min(max_target, most)

    walks = sum(values) + game.rerolls * sum(slots)
    # For each part: doubles held for two turns, bytes on disk, and walks of the lattice.
    costs = {
        VALUES: (2 * max(values), sum(values) * (4 if narrow else 8), walks),
        STRATEGY: (
            max(values),
            sum(states) * len(lattice.rolls) * (game.rerolls + 1) / STRATEGY_COMPRESSION,
            5 * walks,
        ),
        STATS: (2 * max(slots) * most, 8 * sum(states), (5 + most / 40) * walks),
        TARGETS: (2 * max(slots) * needs, 3 * sum(slots) * needs, 0.8 * needs * walks),
    }
    held, disk, walked = zip((0, 0, 0), *(costs[part] for part in parts), strict=True)
    memory = BASE_MEMORY + sum(cards) * (40 + 4 * len(game.boxes)) + 8 * max(held)
    each_walk = len(lattice.keeps) * SECONDS_PER_KEEP
    return Estimate(sum(states), sum(values), memory, sum(disk), sum(walked) * each_walk, walks * each_walk, narrow)


def check_affordable(game: Game, cost: Estimate, folder: Path, label: object, written: float = 0) -> None:
    """Refuse a build that this machine has no room for. `written` bytes of it are on disk already."""
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    limits = {
        "memory": (cost.memory, psutil.virtual_memory().available),
        "disk": (cost.disk - written, shutil.disk_usage(nearest).free),
    }
    for resource, (needed, free) in limits.items():
        if needed > free:
            raise InputError(
                f"{label} is too large for this machine: its {cost.states:,} states need an estimated "
                f"{_size(needed)} of {resource}, and {_size(free)} is free."
            )
    if len(game.boxes) > MOST_BOXES:
        raise InputError(f"{label} has {len(game.boxes)} boxes, and a card can have at most {MOST_BOXES}.")


def _by_turn(game: Game, uppers: list[UpperSet], weights: list[int]) -> list[int]:
    """Count each turn's cards without listing them, each card weighted by its set of upper boxes."""
    lower = sum(not box.face for box in game.boxes)
    counts = [0] * (len(game.boxes) + 1)
    if game.forced_order:
        for played in range(len(counts)):
            filled = sum(bool(box.face) for box in game.boxes[:played])
            doubled = game.remembers_yahtzee and game.yahtzee_box is not None and game.yahtzee_box < played
            counts[played] = weights[2**filled - 1] * (1 + doubled)
        return counts
    for upper, weight in zip(uppers, weights, strict=True):
        for filled in range(lower + 1):
            doubled_cards = math.comb(lower - 1, filled - 1) if filled and game.remembers_yahtzee else 0
            counts[upper.bits.bit_count() + filled] += weight * (math.comb(lower, filled) + doubled_cards)
    return counts


def _size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{math.ceil(count / 1e6)} MB"
