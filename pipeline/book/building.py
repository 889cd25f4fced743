"""The two calls that need no open book: building tables, and comparing rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError, blaming, warn
from ..files.paths import Destination, PathName, user_path
from ..game.arguments import Names, game_name, game_names, read_threads, whole_between
from ..rules.names import builtin_games
from ..store.folder import Folder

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
    training_games: int | None = None,
) -> Build:
    """Solve games and store their tables, as `rollbook build` does. Only what is missing or damaged is built.

    With no games and no `rules` files, it builds upper and yahtzee. Progress goes to stderr.
    `scheduler` is the address of a Dask cluster that solves the duel. A dry run only gives each game's `estimate`.
    A game with columns is learned, from so many `training_games`.
    """
    from ..build.report import reporting
    from ..build.request import Request
    from ..build.run import build, rehearse

    if scheduler is not None and not duel:
        raise InputError("--scheduler is for the tiles of a duel, so it needs --duel.")
    request = Request(
        games=tuple(game_names(games)),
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
        training_games=None if training_games is None else whole_between("training_games", training_games, 1, 10**9),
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


if TYPE_CHECKING:
    from ..comparison import Comparison, Variant
    from ..rules.game import Game
    from ..rules.settings import Setting, Varied


def compare(
    games: Names | None = None,
    data_dir: PathName | None = None,
    *,
    rules: PathName | Iterable[PathName] = (),
    set: Varied = (),
    plot: PathName | None = None,
) -> Comparison:
    """Solve some games and rules files in memory, once for each setting, as `rollbook compare` does.

    `set` is text such as "upper_bonus.threshold=55..70", a list of those, or a mapping from a key to its values.
    `plot` is a .png or .svg file. No tables are needed or stored; `data_dir` only gives built house rules their names.
    """
    from ..build.report import reporting
    from ..comparison import compare_variants
    from ..files.plot import draw_comparison, new_figure
    from ..rules.settings import read_settings

    folder, files, settings = Folder(data_dir), rules_files(rules), read_settings(set)
    names = game_names(games) or ([] if files else [game_name(None)])
    destination = None if plot is None else Destination(plot, folder.protected, ".png", ".svg")
    if destination:  # what would stop the picture is told before the work
        destination.check_writable()
        figure = new_figure()

    sources: list[str | Path] = [*names, *files]
    variants = [variant for source in sources for variant in _variants(folder, source, settings)]
    with reporting() as report, report.stage("compare", "solve", len(variants)) as advance:
        comparison = compare_variants(variants, advance)
    comparison = replace(comparison, warnings=list(_idle_keys(comparison.rows, settings)) or None)
    warn(comparison.warnings)
    if destination:
        with destination.draft() as draft:
            draw_comparison(figure, draft, comparison.rows)
    return comparison


def _idle_keys(rows: list[Variant], settings: list[Setting]) -> Iterator[str]:
    """Say which keys have several values that all give one result. The rows go by game, and then by setting."""
    for first in range(0, len(rows), len(settings)):
        own_rows = rows[first : first + len(settings)]
        for key in settings[0].values:
            others = [str({**setting.values, key: None}) for setting in settings]
            results = {(other, row.mean, row.sd) for other, row in zip(others, own_rows, strict=True)}
            if len(results) == len({*others}) < len(settings):
                yield f"{key} changes nothing in {own_rows[0].game}: every value of it gives the same scores."


def _variants(folder: Folder, source: str | Path, settings: list[Setting]) -> list[tuple[Game, str | None]]:
    from ..lookup.listing import known_rules
    from ..rules.load import Changes, house_game, varied_game

    changes = Changes()
    game = house_game(source, changes) if isinstance(source, Path) else known_rules(folder, source)
    warn(changes.doubts)
    if not settings[0].values:
        return [(game, None)]
    if isinstance(source, str) and source not in builtin_games():
        raise InputError(f"to vary the house rules {source}, give their file with --rules.")

    variants = []
    for setting in settings:
        with blaming(f"{game.name} with {setting.text}"):
            variants.append((varied_game(source, setting.keys), setting.text))
    return variants
