"""Comparing rules from Python."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, blaming
from ..files.export import Destination, PathName
from ..game.arguments import Names, game_name, items
from ..rules.names import builtin_games
from ..store.folder import Folder
from .base import warn
from .building import rules_files

if TYPE_CHECKING:
    from ..rules.game import Game
    from ..rules.settings import Setting, Varied
    from ..variants import Comparison, Variant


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
    from ..files.plot import draw_comparison, new_figure
    from ..rules.settings import read_settings
    from ..variants import compare_variants

    folder, files, settings = Folder(data_dir), rules_files(rules), read_settings(set)
    names = items("games", games or ()) or ([] if files else [game_name(None)])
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
    from ..lookup.games import known_rules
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
