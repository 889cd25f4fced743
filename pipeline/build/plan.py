"""What a build has to do for one game: which parts are missing or damaged, and what it can keep."""

from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..rules.game import Game
from ..store.folder import Folder
from ..store.manifest import File, Manifest
from ..store.parts import DUEL, PARTS, TARGETS, VALUES, Part
from .choose import Choice, recall
from .request import Request


class Plan(NamedTuple):
    manifest: Manifest  # the game, with the files that it keeps
    label: str
    missing: list[Part]  # in the order that they are built
    max_target: int
    solved: list[File]  # turns of missing values, and tiles of a missing duel, that are on disk already, whole


def plan_game(choice: Choice, request: Request, folder: Folder) -> Plan:
    game, label = choice
    wanted = [part for part in PARTS if request.wants(part, game)]
    for part in wanted:
        if game.save_rerolls and not part.supports_saved_rolls:
            raise InputError(f"{part.option} does not support saved rolls, which {label} has.")
        if game.adversary and not part.supports_adversary:
            raise InputError(f"{part.option} does not support an adversary, which {label} has.")
    max_target = request.part_options["--max-target"] or 0

    old = None if request.force else recall(folder, game.name)
    if old is None or not game.has_same_tables(old.rules):
        _check_not_foreign(folder, game.name)
        return Plan(Manifest(game.name, game), label, wanted, max_target, _checkpointed(folder, game))

    faults = folder.faults(game.name, old.files)
    outdated = {file.part for file in faults}
    if max_target > (old.max_target or 0):
        outdated.add(TARGETS.name)
    missing = [part for part in PARTS if part.name in outdated or (part in wanted and not old.has(part))]
    solved = [file for file in old.files_of("cards") if file not in faults] if VALUES in missing else []
    if DUEL in missing:
        tiles = [*old.files_of("duels"), *(file for file in _checkpointed(folder, game) if file.part == DUEL.name)]
        solved += {tile.turn: tile for tile in tiles if tile not in faults}.values()
    return Plan(replace(old, rules=game), label, missing, max(max_target, old.max_target or 0), solved)


def _checkpointed(folder: Folder, game: Game) -> list[File]:
    """Return the turns and tiles that an interrupted build finished under the same rules."""
    checkpoint = folder.checkpoint(game.name)
    if checkpoint is None or not game.has_same_tables(checkpoint.rules):
        return []
    return [file for file in checkpoint.files if not folder.fault(game.name, file)]


def _check_not_foreign(folder: Folder, name: str) -> None:
    path = folder.manifest_path(name)
    if path.exists() and name not in folder.names() and not folder.table_files(name):
        raise InputError(f"{path} is not rollbook's, and the build would replace it. Move it, or use another --data.")
