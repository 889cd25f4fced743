"""A whole build: plan, make the missing parts, publish the catalog, sweep.

Readers follow the catalog alone. Until it is renamed into place they see the old tables, all still there.
The solver and its libraries take a second to load, so they are imported only once something is missing.
"""

from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import InputError, TablesError
from ..rules.describe import describe_columns
from ..store.editor import Editor, editing
from ..store.folder import Folder
from ..store.manifest import SHARED, Manifest
from ..store.parts import MAY_STAY_IN_PARQUET, NETWORK, SAMPLE
from ..store.parts.network import TRAINING_GAMES
from .choose import Choice, choose_games, served_manifests
from .plan import Plan, plan_game
from .report import Report
from .request import Build, GameBuild, Request
from .stages.catalog import publish

if TYPE_CHECKING:
    from .duel.crew import Crew
    from .estimate import Estimate


def build(request: Request, folder: Folder, report: Report) -> Build:
    """Build what is asked for and missing."""
    choices = choose_games(request, folder)
    if not folder.tables.exists():  # a build that is refused leaves no trace
        _plan(choices, request, folder)
    with editing(folder, report.say) as editor:
        _refuse_newer_formats(folder, replaced={choice.game.name for choice in choices if request.force})
        plans = _plan(choices, request, folder)
        last_game = choices[-1].game.name
        try:
            with _cluster(request, [plan for plan, _ in plans], editor, report) as cluster:
                games = [_build_game(plan, cost, editor, report, request.threads, cluster) for plan, cost in plans]
            shared = _build_shared(editor, report, last_game)
            served = publish(editor, [*games, shared], report, last_game, request.force)
            editor.sweep(served)
        except BaseException:
            with suppress(OSError, TablesError):  # give a full disk its room back
                editor.sweep(list(served_manifests(folder).values()))
            raise
    built = [GameBuild(game.name, game.par, report.stages(game.name), margin=game.margin) for game in games]
    return _with_house_rules(built, choices)


def rehearse(request: Request, folder: Folder) -> Build:
    """Return what a build would cost, and change nothing."""
    from .estimate import dry_run_estimate, estimate_plan

    choices, games = choose_games(request, folder), []
    for choice in choices:
        plan = plan_game(choice, request, folder)
        cost = dry_run_estimate(plan, estimate_plan(plan, request), folder) if plan.missing else None
        games.append(GameBuild(plan.manifest.name, plan.manifest.value, [], cost))
    return _with_house_rules(games, choices)


def _with_house_rules(games: list[GameBuild], choices: list[Choice]) -> Build:
    """Add how the rules files were understood."""
    described = [
        replace(
            game,
            changed_boxes=choice.changed_boxes,
            columns=describe_columns(choice.game) or None,
            method="learned" if choice.game.is_learned else None,
        )
        for game, choice in zip(games, choices, strict=True)
    ]
    return Build(described, [doubt for choice in choices for doubt in choice.doubts] or None)


def _refuse_newer_formats(folder: Folder, replaced: set[str]) -> None:
    for name in folder.names():
        if name not in replaced:
            folder.manifest(name)


def _plan(choices: list[Choice], request: Request, folder: Folder) -> list[tuple[Plan, "Estimate | None"]]:
    """Return each game's plan, with its cost if there is anything to do."""
    plans = [plan_game(choice, request, folder) for choice in choices]
    return [(plan, _affordable_cost(plan, request, folder) if plan.missing else None) for plan in plans]


def _affordable_cost(plan: Plan, request: Request, folder: Folder) -> "Estimate":
    from .estimate import check_loses_no_long_work, estimate_plan, refusal

    if not request.force:
        check_loses_no_long_work(plan, folder)
    cost = estimate_plan(plan, request)
    if reason := refusal(plan, cost, folder.root):
        raise InputError(reason)
    return cost


def _cluster(
    request: Request, plans: list[Plan], editor: Editor, report: Report
) -> AbstractContextManager["Crew | None"]:
    if request.scheduler is None or not any(part.runs_on_a_cluster for plan in plans for part in plan.missing):
        return nullcontext()
    from .duel.cluster import cluster  # Dask is an extra

    return cluster(request.scheduler, editor, report.say)


def _build_game(
    plan: Plan, cost: "Estimate | None", editor: Editor, report: Report, threads: int | None, cluster: "Crew | None"
) -> Manifest:
    manifest = plan.manifest
    if not cost and (learned_from := manifest.training_games or TRAINING_GAMES) < TRAINING_GAMES:
        report.say(f"{manifest.name} learned from only {learned_from:,} games. --force learns from {TRAINING_GAMES:,}.")
    if cost and manifest.training_games:
        with report.stage(manifest.name, "load"):
            from .stages.network import learn
            from .stages.sample import take_sample

        if NETWORK in plan.missing:
            manifest = learn(manifest, cost, editor, report, threads)
        if SAMPLE in plan.missing:
            manifest = take_sample(manifest, editor, report, threads)
    elif cost:
        with report.stage(manifest.name, "load"):
            from .job import build_parts

        manifest = build_parts(plan, cost, editor, report, threads, cluster)
    if editor.folder.manifest_text(manifest.name) != manifest.to_json():
        editor.commit(manifest)
    editor.folder.checkpoint_path(manifest.name).unlink(missing_ok=True)
    return manifest


def _build_shared(editor: Editor, report: Report, counts_with: str) -> Manifest:
    manifest = editor.folder.manifest(SHARED)
    lacks_a_table = manifest and not all(map(manifest.files_of, MAY_STAY_IN_PARQUET))  # an earlier release's
    if manifest is None or lacks_a_table or editor.folder.faults(SHARED, manifest.files):
        with report.stage(counts_with, "puzzle"):
            from .stages.puzzle import build_shared

            manifest = build_shared(editor)
            editor.commit(manifest)
    return manifest
