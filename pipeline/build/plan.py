"""What a build has to do for one game: which parts are missing or damaged, and what it can keep."""

from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..rules.game import Game
from ..store.folder import Folder
from ..store.manifest import File, Manifest
from ..store.parts import NETWORK, PARTS, SAMPLE, Part
from ..store.parts.network import TRAINING_GAMES
from .choose import Choice, recall
from .request import Request


class Plan(NamedTuple):
    manifest: Manifest  # the game, with the files that it keeps and the limits that it is to have
    label: str
    missing: list[Part]  # in the order that they are built
    solved: list[File]  # pieces of the missing parts that are on disk already, whole


def plan_game(choice: Choice, request: Request, folder: Folder) -> Plan:
    game, label = choice.game, choice.label
    wanted = [part for part in PARTS if request.wants(part, game)]
    for part in wanted:
        if not part.is_learned:
            game.check_has_exact_tables(str(part.option))
        if game.save_rerolls and not part.supports_saved_rolls:
            raise InputError(f"{part.option} does not support saved rolls, which {label} has.")
        if game.adversary and not part.supports_adversary:
            raise InputError(f"{part.option} does not support an adversary, which {label} has.")

    manifest = _what_is_kept(game, request, folder)
    damaged = folder.faults(game.name, manifest.files)
    outdated = {file.part for file in damaged} | {part.name for part in wanted if not manifest.has(part)}
    for part in wanted:
        if (limit := request.limit_of(part)) > (manifest.limit_of(part) or 0):
            manifest = manifest.with_limit(part, limit)
            outdated.add(part.name)
    if NETWORK in wanted:
        training_games = _training_games(manifest, request, folder)
        outdated |= {NETWORK.name} if training_games != manifest.training_games else set()
        manifest = replace(manifest, training_games=training_games)
        if NETWORK.name in outdated and manifest.has(SAMPLE):
            outdated.add(SAMPLE.name)
        if NETWORK.name not in outdated and SAMPLE.name in outdated and not manifest.files_of("stored_readings"):
            problem = f"the network of {game.name} is from an earlier release, so its statistics cannot be stored"
            raise folder.needs_build(problem, game.name, "--force", "--stats")
    missing = [part for part in PARTS if part.name in outdated]

    resumable = {part.resumes_from for part in missing if part.resumes_from}
    whole = [*(file for file in manifest.files if file not in damaged), *_checkpointed(folder, game)]
    solved = {(file.table, file.piece): file for file in whole if file.table in resumable}
    return Plan(manifest, label, missing, list(solved.values()))


def _training_games(kept: Manifest, request: Request, folder: Folder) -> int:
    """Only --force puts a network in the place of one that has learned from more games, even under other rules."""
    old = None if request.force else recall(folder, kept.name)
    stored = (old and old.training_games) or 0
    if request.training_games is None:
        return kept.training_games or max(stored, TRAINING_GAMES)
    if request.training_games < stored:
        raise InputError(
            f"{kept.name} has learned from {stored:,} games, and {request.training_games:,} would make it weaker. "
            "Add --force to replace it all the same, or try it in another --data."
        )
    return request.training_games


def _what_is_kept(game: Game, request: Request, folder: Folder) -> Manifest:
    """Return the manifest that a build starts from: the old one, unless it starts afresh."""
    old = None if request.force else recall(folder, game.name)
    if old and game.has_same_tables(old.rules):
        return replace(old, rules=game)
    _check_not_foreign(folder, game.name)
    return Manifest(game.name, game)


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
