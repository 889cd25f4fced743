"""Work out what a build has to do: which games, under which rules, and which of their parts."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, TablesError, suggest
from ..rules.game import Game
from ..rules.load import builtin_game, house_game
from ..rules.names import DEFAULT_BUILD, builtin_games
from ..store.folder import Folder
from ..store.manifest import SHARED, STATS, STRATEGY, TARGETS, VALUES, File, Manifest, NewerFormatError

if TYPE_CHECKING:
    from .estimate import Estimate

LONG_BUILD = 20  # CPU seconds


@dataclass(frozen=True)
class Request:
    """The options of `rollbook build`."""

    games: tuple[str, ...] = ()
    every_game: bool = False
    rules: tuple[Path, ...] = ()
    force: bool = False
    values_only: bool = False
    stats: bool = False
    max_target: int | None = None
    threads: int | None = None


@dataclass(frozen=True)
class Plan:
    manifest: Manifest  # the game, with the files that it keeps
    missing: set[str]  # the parts to build
    max_target: int
    label: str  # how errors name the game: its rules file, if it has one
    solved: tuple[File, ...] = ()  # turns of the missing values that are on disk already, whole

    @cached_property
    def cost(self) -> "Estimate":
        from .estimate import estimate

        return estimate(self.manifest.game, self.missing, self.max_target)

    @property
    def resumable(self) -> bool:
        """Whether solving the values may take long, and so reports each turn and keeps a checkpoint."""
        return self.manifest.game.save_rerolls or self.cost.solve_seconds > LONG_BUILD

    @property
    def announced(self) -> bool:
        """Whether the build gives its estimate first."""
        return TARGETS in self.missing or self.resumable or self.cost.cpu_seconds > LONG_BUILD


def choose_games(request: Request, folder: Folder) -> dict[str, tuple[Game, str]]:
    """Return the rules and label of each game asked for."""
    chosen: dict[str, tuple[Game, str]] = {}
    for path in request.rules:
        game = house_game(path)
        if game.name in chosen:
            raise InputError(f"{path}: name {game.name!r} is also the name in {chosen[game.name][1]}.")
        chosen[game.name] = (game, str(path))
    names = list(request.games)
    if request.every_game:
        names += [name for name in builtin_games() if not builtin_game(name).save_rerolls]
    for name in names or (() if chosen else DEFAULT_BUILD):
        if name not in chosen:
            chosen[name] = (
                builtin_game(name) if name in builtin_games() else _stored_game(folder, name),
                name,
            )
    return chosen


def _stored_game(folder: Folder, name: str) -> Game:
    if name != SHARED and (manifest := recall(folder, name) or folder.checkpoint(name)):
        return manifest.game
    known = [other for other in folder.names() if other != SHARED]
    if name in known:
        raise TablesError(f"the rules of {name} are lost from {folder.root}. Run: rollbook build --rules FILE")
    raise InputError(f"unknown game {name!r}. {suggest(name, sorted({*builtin_games(), *known}))}")


def recall(folder: Folder, name: str) -> Manifest | None:
    """Return a game's manifest, or else the catalog's copy of it."""
    return folder.manifest(name) or served_manifests(folder).get(name)


def served_manifests(folder: Folder) -> dict[str, Manifest]:
    """Return the manifests that the catalog was made from, or none if it does not open."""
    if not folder.catalog.exists():
        return {}
    from ..store.reader import Reader

    try:
        with Reader(folder) as reader:
            return {name: reader.manifest(name) for name in reader.names}
    except NewerFormatError:
        raise
    except TablesError:
        return {}


def plan_game(game: Game, label: str, request: Request, folder: Folder) -> Plan:
    wanted = {VALUES}
    if game.save_rerolls and (request.stats or request.max_target):
        raise InputError(f"--stats and --max-target do not support saved rolls, which {label} has.")
    if not (request.values_only or game.save_rerolls):
        wanted.add(STRATEGY)
    wanted |= {STATS} if request.stats else set()
    wanted |= {TARGETS} if request.max_target else set()

    old = None if request.force else recall(folder, game.name)
    if old is None or old.rules != game:
        _check_not_foreign(folder, game.name)
        return Plan(Manifest(game.name, game), wanted, request.max_target or 0, label, _checkpointed(folder, game))
    faults = folder.faults(game.name, old.files, hash_up_to=math.inf)
    broken = {file.part for file in faults}
    if (request.max_target or 0) > (old.max_target or 0):
        broken.add(TARGETS)
    max_target = max(request.max_target or 0, old.max_target or 0)
    solved = tuple(file for file in old.files_of("cards") if file not in faults and VALUES in broken)
    return Plan(old, (wanted - old.parts) | broken, max_target, label, solved)


def _checkpointed(folder: Folder, game: Game) -> tuple[File, ...]:
    """Return the turns that an interrupted build finished under the same rules."""
    checkpoint = folder.checkpoint(game.name)
    if checkpoint is None or checkpoint.rules != game:
        return ()
    faults = folder.faults(game.name, checkpoint.files, hash_up_to=math.inf)
    return tuple(file for file in checkpoint.files if file not in faults)


def _check_not_foreign(folder: Folder, name: str) -> None:
    path = folder.manifest_path(name)
    if path.exists() and name not in folder.names() and not folder.table_files(name):
        raise InputError(f"{path} is not rollbook's, and the build would replace it. Move it, or use another --data.")
