"""The building of one game's missing parts: what its stages share, and the loop that runs them."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from ..game.rulebook import Rulebook
from ..machine import default_threads
from ..solver.kernel.arrays import Floats, Scratch, padded
from ..solver.lattice import enumerate_lattice
from ..solver.model import Model, enumerate_model
from ..solver.workers import Advance, Workers
from ..store.editor import Editor
from ..store.manifest import File, Manifest
from ..store.parquet import PartWriter, read_values
from ..store.parts import Part
from .estimate import Estimate
from .plan import Plan
from .report import Report


def build_model(rules: Rulebook, report: Report) -> Model:
    """Return a game's model. The lattice and the scoring are cached, so asking for them first times them apart."""
    game = rules.game
    with report.stage(game.name, "rolls"):
        enumerate_lattice(game.dice)
    with report.stage(game.name, "scores"):
        _ = rules.scoring
    with report.stage(game.name, "states"):
        return enumerate_model(rules)


if TYPE_CHECKING:
    from .duel.crew import Crew


@dataclass
class Job:
    plan: Plan
    cost: Estimate
    manifest: Manifest  # grows with each part; a stage sets the facts that it finds, such as the value
    rules: Rulebook
    model: Model
    editor: Editor
    report: Report
    workers: Workers[Scratch]
    cluster: "Crew | None"  # where the tiles of a duel are solved, if not on threads

    def stage(self, name: str, total: int | None = None) -> AbstractContextManager[Advance]:
        return self.report.stage(self.manifest.name, name, total)

    def solved(self, part: Part) -> list[File]:
        """Return the files of a part that an earlier build left whole."""
        return [file for file in self.plan.solved if file.part == part.name]

    def checkpoint(self, writer: PartWriter) -> None:
        """Note the files that are written so far, so that a build which is killed can go on from them."""
        noted = Manifest(self.manifest.name, self.model.game, files=tuple(self.plan.solved))
        self.editor.checkpoint(noted.with_part(writer.part, writer.files))

    def stored_values(self, played: int, unlisted: Sequence[File] = ()) -> Floats:
        """Read a turn's values from the manifest's files, or from those that it does not list yet."""
        manifest = Manifest(self.manifest.name, files=tuple(unlisted)) if unlisted else self.manifest
        values = padded(self.model.turns[played].size)
        read_values(self.editor.folder, manifest, played + 1, values)
        return values


def build_parts(
    plan: Plan, cost: Estimate, editor: Editor, report: Report, threads: int | None, cluster: "Crew | None"
) -> Manifest:
    """Write the plan's missing parts, and return the manifest that lists them."""
    name = plan.manifest.name
    with report.stage(name, "load"):
        stages = [import_module(f"{__package__}.stages.{part.name}") for part in plan.missing]
    if cost.long or any(part.is_slow for part in plan.missing):
        sharing_the_work = None if cluster else (threads or default_threads())
        report.say(f"Estimate for {name}, {cost.describe(sharing_the_work)}.")
    rules = Rulebook(plan.manifest.game)
    model = build_model(rules, report)
    with Workers(model.scratch, threads) as workers:
        job = Job(plan, cost, plan.manifest, rules, model, editor, report, workers, cluster)
        for part, stage in zip(plan.missing, stages, strict=True):
            writer = PartWriter(editor, name, part)
            stage.build(job, writer)
            job.manifest = job.manifest.with_part(part, writer.files)
    return job.manifest
