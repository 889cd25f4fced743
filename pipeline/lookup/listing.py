"""Which games there are, built or not."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..errors import InputError, suggest
from ..results import Listing
from ..rules.game import Game
from ..rules.load import builtin_game, with_todays_titles
from ..rules.names import builtin_games
from ..store.folder import Folder
from ..store.manifest import SHARED, Manifest

if TYPE_CHECKING:
    from ..store.reader import Reader


@dataclass(frozen=True)
class GameInfo:
    game: str
    built: bool
    value: float | None  # None until it is built
    boxes: list[str]  # in card order
    title: str
    max_target: int | None  # the highest need that is built
    method: str | None = None  # "learned" for a game with columns, whose value is then only an estimate
    titles: dict[str, str] | None = None  # by language


@dataclass(frozen=True)
class Games(Listing[GameInfo]):
    """The built-in games, and any others that are built, by name."""

    games: list[GameInfo]

    def _items(self) -> list[GameInfo]:
        return self.games


def list_games(reader: "Reader | None") -> Games:
    built = {name: reader.manifest(name) for name in reader.names if name != SHARED} if reader else {}
    games = []
    for name in sorted({*builtin_games(), *built}):
        manifest = built.get(name) or Manifest(name, builtin_game(name))
        boxes = [box.name for box in manifest.game.boxes]
        game = with_todays_titles(manifest.game)
        method, titles = "learned" if game.is_learned else None, dict(game.titles) or None
        games.append(
            GameInfo(name, name in built, manifest.value, boxes, game.title, manifest.max_target, method, titles)
        )
    return Games(games)


def known_games(folder: Folder) -> list[str]:
    return sorted({*builtin_games(), *folder.names()} - {SHARED})


def known_rules(folder: Folder, name: str) -> Game:
    """Return a game's rules without opening the catalog."""
    known = known_games(folder)
    if name in known and (manifest := folder.manifest(name)):
        return manifest.game
    if name in builtin_games():
        return builtin_game(name)
    raise InputError(f"unknown game {name!r}. {suggest(name, known)}")
