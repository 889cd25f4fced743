"""A whole build: plan, make the missing parts, publish the catalog, sweep.

Readers follow the catalog alone. Until it is renamed into place they see the old tables, all still there.
"""

import json
import math
from contextlib import suppress
from typing import Any

from ..errors import TablesError
from ..store.editor import Editor, editing
from ..store.folder import Folder
from ..store.manifest import SHARED, VALUES, Manifest
from ..store.stamp import stamp_for
from .plan import Plan, Request, choose_games, plan_game, recall, served_manifests
from .report import Report


def build(request: Request, folder: Folder, report: Report) -> dict[str, Any]:
    """Build what is asked for and missing. Return each game's value and the stages that ran."""
    games = choose_games(request, folder)
    if not folder.tables.exists():  # a build that is refused leaves no trace
        _plan(request, folder, games)
    with editing(folder, report.say) as editor:
        for name in folder.names():
            if not (request.force and name in games):
                folder.manifest(name)  # refuses a newer format
        plans = _plan(request, folder, games)
        last = plans[-1].manifest.name
        try:
            built = [_build_game(plan, editor, report, request.threads) for plan in plans]
            built.append(_build_shared(editor, report, last))
            editor.sweep(publish(editor, built, report, last, request.force))
        except BaseException:
            with suppress(OSError, TablesError):  # give a full disk its room back
                editor.sweep(list(served_manifests(folder).values()))
            raise
    return {"games": [{"game": m.name, "value": m.value, "stages": report.stages(m.name)} for m in built[:-1]]}


def _plan(request: Request, folder: Folder, games: dict[str, Any]) -> list[Plan]:
    plans = [plan_game(game, label, request, folder) for game, label in games.values()]
    for plan in plans:
        if plan.missing:
            from .estimate import check_affordable

            written = sum(file.bytes for file in plan.solved)
            check_affordable(plan.manifest.game, plan.cost, folder.root, plan.label, written)
    return plans


def _build_game(plan: Plan, editor: Editor, report: Report, threads: int | None) -> Manifest:
    manifest = plan.manifest
    if plan.missing:
        from .workers import default_threads

        if plan.announced:
            report.say(f"Estimate for {manifest.name}, {plan.cost.describe(threads or default_threads())}.")
        with report.stage(manifest.name, "load"):
            from .parts import build_parts

        *_, manifest = build_parts(plan, editor, report, threads)
    if editor.folder.manifest_text(manifest.name) != manifest.to_json():
        editor.commit(manifest)
    editor.folder.checkpoint_path(manifest.name).unlink(missing_ok=True)
    return manifest


def _build_shared(editor: Editor, report: Report, label: str) -> Manifest:
    manifest = editor.folder.manifest(SHARED)
    if manifest is None or editor.folder.faults(SHARED, manifest.files, hash_up_to=math.inf):
        with report.stage(label, "puzzle"):
            from ..store.parquet import PartWriter
            from ..store.schema import LINKED
            from .puzzle import write_puzzle

            writer = PartWriter(editor, SHARED, VALUES)
            write_puzzle(writer)
            for table in (*LINKED, "cards"):
                writer.write(table, [])  # see catalog.parquet_rows
            manifest = Manifest(SHARED).with_part(VALUES, writer.files)
            editor.commit(manifest)
    return manifest


def publish(editor: Editor, built: list[Manifest], report: Report, label: str, force: bool) -> list[Manifest]:
    """Bring the catalog up to date with every whole game in the folder, and return their manifests."""
    folder = editor.folder
    others = [_other_game(editor, name, report) for name in folder.names() if all(name != m.name for m in built)]
    manifests = sorted([*built, *filter(None, others)], key=lambda manifest: manifest.name)
    stamp, old = stamp_for(folder, manifests), folder.read_stamp()
    if force or any(stamp[key] != old.get(key) for key in ("inputs_sha256", "catalog_sha256")):
        with report.stage(label, "catalog"):
            from ..store.catalog import write_catalog

            draft = editor.draft()
            write_catalog(folder, manifests, draft)
            folder.catalog.with_suffix(".duckdb.wal").unlink(missing_ok=True)  # a shell's, for the old catalog
            editor.publish(draft, folder.catalog)
            stamp = stamp_for(folder, manifests)
    if stamp != old:
        editor.write_text(folder.stamp, json.dumps(stamp, indent=1) + "\n")
    return manifests


def _other_game(editor: Editor, name: str, report: Report) -> Manifest | None:
    """Return the manifest of a game that this build was not asked for, if its tables are whole."""
    folder = editor.folder
    manifest = recall(folder, name)
    if manifest is None and not folder.manifest_path(name).exists():
        return None  # only what a killed build left
    faults = folder.faults(name, manifest.files, hash_up_to=0) if manifest else {}
    if manifest and folder.manifest(name) is None:
        editor.commit(manifest)
    if manifest and not faults:
        return manifest
    problem = next(iter(faults.values()), f"{folder.manifest_path(name)} is damaged")
    report.say(f"Warning: {name} is left out of the catalog: {folder.needs_build(problem, name)}")
    return None
