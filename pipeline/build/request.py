"""What a build is asked for, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..results import Listing
from ..rules.game import Game
from ..store.parts import SAMPLE, STATS, VALUES, Part


@dataclass(frozen=True)
class Request:
    games: tuple[str, ...]
    every_game: bool
    rules: tuple[Path, ...]
    force: bool
    values_only: bool
    part_options: Mapping[str, int | None]  # the value of each `Part.option`
    threads: int | None
    scheduler: str | None  # the address of a Dask cluster for the duel
    training_games: int | None = None

    def wants(self, part: Part, game: Game) -> bool:
        if part in (STATS, SAMPLE):  # one option asks for either
            return bool(self.part_options["--stats"]) and part.is_learned == game.is_learned
        if part.option is not None:
            return bool(self.part_options[part.option])
        if part.is_learned or game.is_learned:
            return part.is_learned and game.is_learned
        if part is VALUES:
            return True
        return not self.values_only and (part.supports_saved_rolls or not game.save_rerolls)

    def limit_of(self, part: Part) -> int:
        """Return how far a part is to go, or 0 if its option takes no number."""
        return (self.part_options[part.option] or 0) if part.option and part.limit else 0


@dataclass(frozen=True)
class StageTime:
    stage: str
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class BuildEstimate:
    """What a game's missing parts would cost. `values` counts a duel's chances, if it has one to solve."""

    parts: list[str]
    dropped_parts: list[str]  # that are built now and would go, under --force or with other rules
    values: int
    core_hours: float
    memory_bytes: int
    disk_bytes: int
    tiles: int | None  # this and the next three are for a duel
    solved_tiles: int | None  # by an earlier build; the other figures include them
    largest_tile_bytes: int | None
    tile_memory_bytes: int | None  # what a thread or a worker holds for the largest
    refusal: str | None  # why this machine could not build it


@dataclass(frozen=True)
class GameBuild:
    game: str
    value: float | None  # None only in a dry run, for a game that is not solved yet
    stages: list[StageTime]  # none if it was up to date; stages that games share count with the last game
    estimate: BuildEstimate | None = None  # in a dry run, unless the game is up to date
    changed_boxes: list[str] | None = None  # for a rules file, what each box, bonus or joker that it changes means
    columns: list[str] | None = None  # what each column means, in a game that has some
    method: str | None = None  # "learned", in such a game, whose value is what its player was measured to score
    margin: float | None = None  # in such a game, the loss below which its figures cannot tell two plays apart


@dataclass(frozen=True)
class Build(Listing[GameBuild]):
    """What `build_tables` did."""

    games: list[GameBuild]
    warnings: list[str] | None = None  # what is doubtful in the rules files

    def _items(self) -> list[GameBuild]:
        return self.games
