"""What a build will cost, worked out before it starts, and whether this machine can afford it."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..game.actions import every_keep
from ..game.rulebook import Rulebook
from ..machine import default_threads, free_memory
from ..results import size_in_words
from ..rules.card_bits import MOST_BOXES
from ..rules.game import Game
from ..store.folder import Folder
from ..store.manifest import Manifest
from ..store.parts import NETWORK, PARTS, SAMPLE, Part
from ..store.parts.network import SAMPLED_GAMES
from ..store.parts.part import Size, Tiles
from .choose import recall
from .counts import count_game
from .plan import Plan
from .report import duration
from .request import BuildEstimate, Request

BASE_MEMORY = 500e6  # Python, the libraries, the compiler and making the catalog
SECONDS_PER_KEEP = 0.75e-9  # CPU time to take one keep of one slot through one reroll
SECONDS_PER_BOX = 0.3e-6  # what each box of a card with columns adds to a turn of learning
BYTES_PER_BOX = 6e6  # the peak memory of learning, for each box of a wide card
NETWORK_BYTES = 1e6
LONG_BUILD = 20  # CPU seconds
NARROW_ABOVE = 100e6  # values; a game with saved rerolls that has more is stored as float32,
NARROW_ERROR = 1e-3  # if the error that this adds is bounded below so many points
FLOAT32_BITS = 24


class Estimate(NamedTuple):
    states: int  # 0 if the game is learned
    values: int  # that are solved: the chances for two of a duel, or the slots' values; or else the training games
    tiles: Tiles | None  # of a duel
    memory: float  # bytes
    disk: float  # bytes
    cpu_seconds: float
    narrow: bool  # whether values are stored as float32
    resumable: bool  # whether solving the values may take long, and so reports each turn and keeps a checkpoint

    @property
    def long(self) -> bool:
        return self.resumable or self.cpu_seconds > LONG_BUILD

    @property
    def counted(self) -> str:
        if not self.states:
            return f"{self.values:,} training games"
        return f"{self.values:,} chances for two" if self.tiles else f"{self.states:,} states"

    def describe(self, threads: int | None) -> str:
        """Without a count of threads, as for a cluster, the time is that of one core."""
        time = duration(self.cpu_seconds / threads) if threads else f"{duration(self.cpu_seconds)} of one core"
        memory, disk = size_in_words(self.memory), size_in_words(self.disk)
        return f"{self.counted}: about {time}, {memory} of memory and {disk} of disk"


def narrow_error(rules: Rulebook) -> float:
    """Bound the error of float32 storage: each turn rounds once, and means and maxima never enlarge an error."""
    gap_between_floats = 2.0 ** (rules.most_points.bit_length() - FLOAT32_BITS)
    return len(rules.game.boxes) * gap_between_floats / 2


def estimate(rules: Rulebook, parts: Sequence[Part], max_target: int = 0, tiles_at_once: int = 1) -> Estimate:
    game, counts = rules.game, count_game(rules)
    values = [count * (1 + game.most_saved(played)) for played, count in enumerate(counts.slots)]
    narrow = game.save_rerolls and sum(values) > NARROW_ABOVE and narrow_error(rules) < NARROW_ERROR
    size = Size(
        states=counts.states,
        slots=counts.slots,
        values=values,
        open_points=counts.open_points,
        decisions=len(rules.rolls) * (game.most_rerolls + 1),
        walks=sum(values) + game.most_rerolls * sum(counts.slots),
        value_bytes=4 if narrow else 8,
        most_points=rules.most_points,
        most_need=max_target,
    )
    costs = [part.cost(size) for part in parts if part.cost]
    tiles = next((cost.tiles for cost in costs if cost.tiles), None)

    cards_memory = sum(counts.cards) * (
        40 + 4 * len(game.boxes) * (1 + game.bonus_rolls)
    )  # a few numbers, and the card's successors
    parts_memory = 8 * max((cost.doubles_in_memory for cost in costs), default=0)
    tiles_memory = tiles.memory * min(tiles_at_once, tiles.how_many) if tiles else 0
    seconds_per_walk = len(every_keep(game.dice)) * SECONDS_PER_KEEP
    return Estimate(
        states=sum(counts.states),
        values=tiles.chances if tiles else sum(values),
        tiles=tiles,
        memory=BASE_MEMORY + cards_memory + parts_memory + tiles_memory,
        disk=sum(cost.bytes_on_disk for cost in costs),
        cpu_seconds=sum(cost.walks for cost in costs) * seconds_per_walk,
        narrow=narrow,
        resumable=game.save_rerolls or size.walks * seconds_per_walk > LONG_BUILD,
    )


def _estimate_learning(game: Game, training_games: int) -> Estimate:
    """A turn walks the lattice once, and again for about two in three of the boxes that can be announced."""
    walks = 1 + sum(column.is_announced for column in game.columns) * len(game.rows) * 2 / 3
    turn = (
        SECONDS_PER_BOX * len(game.boxes)
        + walks * (game.rerolls + 1) * len(every_keep(game.dice)) * SECONDS_PER_KEEP / 2
    )
    seconds = training_games * len(game.boxes) * turn
    memory = max(BASE_MEMORY, BYTES_PER_BOX * len(game.boxes))
    return Estimate(0, training_games, None, memory, NETWORK_BYTES, seconds, narrow=False, resumable=False)


def estimate_plan(plan: Plan, request: Request) -> Estimate:
    if plan.manifest.training_games:
        games = plan.manifest.training_games if NETWORK in plan.missing else SAMPLED_GAMES
        return _estimate_learning(plan.manifest.game, games)
    tiles_at_once = 0 if request.scheduler else (request.threads or default_threads())  # on this machine
    return estimate(Rulebook(plan.manifest.game), plan.missing, plan.manifest.max_target or 0, tiles_at_once)


def dry_run_estimate(plan: Plan, cost: Estimate, folder: Folder) -> BuildEstimate:
    """Return an estimate as a dry run shows it."""
    tiled = {part.name for part in plan.missing if part.runs_on_a_cluster}
    return BuildEstimate(
        parts=[part.name for part in plan.missing],
        dropped_parts=[part.name for part in _dropped_parts(plan, recall(folder, plan.manifest.name))],
        values=cost.values,
        core_hours=cost.cpu_seconds / 3600,
        memory_bytes=round(cost.memory),
        disk_bytes=round(cost.disk),
        tiles=cost.tiles.how_many if cost.tiles else None,
        solved_tiles=sum(file.part in tiled for file in plan.solved) if cost.tiles else None,
        largest_tile_bytes=round(cost.tiles.largest_bytes) if cost.tiles else None,
        tile_memory_bytes=round(cost.tiles.memory) if cost.tiles else None,
        refusal=refusal(plan, cost, folder.root),
    )


def _dropped_parts(plan: Plan, built_now: Manifest | None) -> list[Part]:
    """Return the parts that are built now, and that the plan neither keeps nor makes again."""
    built = [part for part in PARTS if built_now and built_now.has(part)]
    return [part for part in built if not plan.manifest.has(part) and part not in plan.missing]


def check_loses_no_long_work(plan: Plan, folder: Folder) -> None:
    """A game whose rules have changed starts afresh. Refuse that if it would throw minutes of work away."""
    old = recall(folder, plan.manifest.name)
    dropped = [part for part in _dropped_parts(plan, old) if part is not SAMPLE]  # that one is quick
    if not (old and dropped):
        return
    if old.training_games:
        cost = _estimate_learning(old.game, old.training_games)
    else:
        cost = estimate(Rulebook(old.game), dropped, old.max_target or 0)
    if cost.cpu_seconds > LONG_BUILD:
        options = [part.option for part in dropped if part.option]
        again = f"Add {' and '.join(options)} to build that again, or --force" if options else "Add --force"
        raise InputError(
            f"the rules of {old.name} have changed, so this build would remove what took long to make: "
            f"its {' and '.join(part.name for part in dropped)}. {again} to let it go."
        )


def refusal(plan: Plan, cost: Estimate, folder: Path) -> str | None:
    """Say why this machine cannot do a build, if it cannot."""
    nearest_existing = next(path for path in (folder, *folder.parents) if path.exists())
    on_disk_already = sum(file.bytes for file in plan.solved)
    needed_and_free = {
        "memory": (cost.memory, free_memory()),
        "disk": (cost.disk - on_disk_already, shutil.disk_usage(nearest_existing).free),
    }
    reasons = []
    if (boxes := len(plan.manifest.game.rows)) > MOST_BOXES:
        reasons.append(f"{plan.label} has {boxes} boxes, and the limit for a card is {MOST_BOXES}.")
    for resource, (needed, free) in needed_and_free.items():
        if needed > free:
            reasons.append(
                f"{plan.label} is too large for this machine: its {cost.counted} need an estimated "
                f"{size_in_words(needed)} of {resource}, and {size_in_words(free)} is free."
            )
            break
    return " ".join(reasons) or None
