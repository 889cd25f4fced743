"""Building tables from Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..files.export import PathName
from ..files.sources import user_path
from ..game.arguments import Names, items, whole_between
from ..store.folder import Folder
from .base import read_threads, warn

if TYPE_CHECKING:
    from ..build.request import Build

MOST_TARGET = 10**6


def build_tables(
    games: Names | None = None,
    data_dir: PathName | None = None,
    *,
    all: bool = False,
    rules: PathName | Iterable[PathName] = (),
    force: bool = False,
    values_only: bool = False,
    stats: bool = False,
    max_target: int | None = None,
    duel: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    dry_run: bool = False,
) -> Build:
    """Solve games and store their tables, as `rollbook build` does. Only what is missing or damaged is built.

    With no games and no `rules` files, it builds upper and yahtzee. Progress goes to stderr.
    `scheduler` is the address of a Dask cluster that solves the duel. A dry run only gives each game's `estimate`.
    """
    from ..build.report import reporting
    from ..build.request import Request
    from ..build.run import build, rehearse

    if scheduler is not None and not duel:
        raise InputError("--scheduler is for the tiles of a duel, so it needs --duel.")
    request = Request(
        games=tuple(items("games", games or ())),
        every_game=all,
        rules=rules_files(rules),
        force=force,
        values_only=values_only,
        part_options={
            "--stats": stats,
            "--duel": duel,
            "--max-target": None if max_target is None else whole_between("max_target", max_target, 1, MOST_TARGET),
        },
        threads=read_threads(threads),
        scheduler=scheduler,
    )
    if dry_run:
        built = rehearse(request, Folder(data_dir))
    else:
        with reporting() as report:
            built = build(request, Folder(data_dir), report)
    warn(built.warnings)
    return built


def rules_files(rules: PathName | Iterable[PathName]) -> tuple[Path, ...]:
    is_several = isinstance(rules, Iterable) and not isinstance(rules, str | Mapping)
    given: Any = rules if is_several else [rules]
    return tuple(map(user_path, given))
