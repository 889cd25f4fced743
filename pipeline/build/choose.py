"""Which games a build is for, and under which rules."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError, TablesError, suggest
from ..rules.describe import describe_box, describe_extra_yahtzee, describe_place, describe_upper_bonus
from ..rules.game import Game
from ..rules.load import Changes, builtin_game, house_game, is_outdated_builtin
from ..rules.names import DEFAULT_BUILD, builtin_games
from ..store.folder import Folder
from ..store.manifest import SHARED, Manifest
from .request import Request


class Choice(NamedTuple):
    game: Game
    label: str  # how errors name it: by its rules file, if it has one
    changed_boxes: list[str] | None = None  # what each box, bonus or joker that such a file changes now means
    doubts: Sequence[str] = ()


def choose_games(request: Request, folder: Folder) -> list[Choice]:
    chosen: dict[str, Choice] = {}
    for path in request.rules:
        game = house_game(path, changes := Changes())
        if game.name in chosen:
            raise InputError(f"{path}: name {game.name!r} is also the name in {chosen[game.name].label}.")
        chosen[game.name] = Choice(game, str(path), _in_words(game, changes) or None, changes.doubts)
    names = list(request.games)
    if request.every_game:  # saved rolls and columns take minutes, so such a game is built only by name
        names += [
            name for name in builtin_games() if not (builtin_game(name).save_rerolls or builtin_game(name).is_learned)
        ]
    if not names and not chosen:
        names = list(DEFAULT_BUILD)
    for name in names:
        if name not in chosen:
            chosen[name] = _named_game(folder, name, request.force)
    if request.training_games and not any(choice.game.is_learned for choice in chosen.values()):
        raise InputError("--training-games is for a game with columns, such as --game yamb.")
    return list(chosen.values())


def _in_words(game: Game, changes: Changes) -> list[str]:
    on_the_card = [describe_box(game, box) for box in game.rows if box.name in changes.boxes]
    names = {box.name for box in game.rows}
    removed = [f"{name}: removed." for name in dict.fromkeys(changes.boxes) if name not in names]
    bonuses = {"upper_bonus": describe_upper_bonus, "extra_yahtzee": describe_extra_yahtzee}
    has_an_order = game.forced_order or any(column.order for column in game.columns)
    placed = [describe_place(game, box.name) for box in game.rows if has_an_order and box.name in changes.placed]
    return on_the_card + placed + removed + [describe(game) for key, describe in bonuses.items() if key in changes.keys]


def _named_game(folder: Folder, name: str, force: bool) -> Choice:
    """House rules may have the name of a built-in game with columns. If they are built here, they are the game.

    So is a built-in game that was learned under earlier rules, until it is built by force.
    """
    if name in builtin_games() and not (builtin_game(name).is_learned and recall(folder, name)):
        return Choice(builtin_game(name), name)
    stored = _stored_game(folder, name)
    if not is_outdated_builtin(stored):
        return Choice(stored, name)
    if force:
        return Choice(builtin_game(name), name)
    doubt = f"{name} keeps its earlier rules, which pay a Yahtzee bonus on a 0. --force learns it under today's."
    return Choice(stored, name, doubts=[doubt])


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
    from ..store.connection import stored_manifests  # 0.4 s, which a build with nothing to do need not pay

    return stored_manifests(folder)
