"""What a build is asked for, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..results import Listing
from ..rules.game import Game
from ..store.parts import VALUES, Part


@dataclass(frozen=True)
class Request:
    games: tuple[str, ...]
    every_game: bool
    rules: tuple[Path, ...]
    force: bool
    values_only: bool
    part_options: Mapping[str, int | None]  # the value of each `Part.option`
    threads: int | None

    def wants(self, part: Part, game: Game) -> bool:
        if part.option is not None:
            return bool(self.part_options[part.option])
        if part is VALUES:
            return True
        return not self.values_only and (part.supports_saved_rolls or not game.save_rerolls)


@dataclass(frozen=True)
class StageTime:
    stage: str
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class GameBuild:
    game: str
    value: float
    stages: list[StageTime]  # none if it was up to date; stages that games share count with the last game


@dataclass(frozen=True)
class Build(Listing[GameBuild]):
    """What `build_tables` did."""

    games: list[GameBuild]

    def _items(self) -> list[GameBuild]:
        return self.games
