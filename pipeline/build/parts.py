"""Run the stages that one game's missing parts need."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..kernel.arrays import Floats, padded
from ..store.editor import Editor
from ..store.manifest import STATS, STRATEGY, TARGETS, VALUES, Manifest
from ..store.parquet import PartWriter, read_values
from . import solve
from .model import Model, enumerate_model
from .odds import write_odds
from .plan import Plan
from .report import Report
from .tables import write_rules, write_turn
from .workers import Workers


def build_parts(plan: Plan, editor: Editor, report: Report, threads: int | None) -> Iterator[Manifest]:
    """Write the plan's missing parts, and yield the manifest after each."""
    game = plan.manifest.game
    model = enumerate_model(game, lambda stage: report.stage(game.name, stage))
    with Workers(model.scratch, threads) as workers:
        build = _Build(plan, plan.manifest, model, editor, report, workers)
        parts = {VALUES: build.values, STRATEGY: build.strategy, STATS: build.stats, TARGETS: build.targets}
        for part, stages in parts.items():
            if part in plan.missing:
                writer = PartWriter(editor, game.name, part)
                stages(writer)
                build.manifest = build.manifest.with_part(part, writer.files)
                yield build.manifest


@dataclass
class _Build:
    plan: Plan
    manifest: Manifest
    model: Model
    editor: Editor
    report: Report
    workers: Workers

    def values(self, writer: PartWriter) -> None:
        """Solve from the last turn to the first, holding two turns in memory."""
        model, name = self.model, self.manifest.name
        with self.report.stage(name, "compile"):
            solve.load_kernel(model)
        last = len(model.game.boxes)
        values = solve.final_values(model)
        work = sum(turn.size for turn in model.turns[:last])
        for played in range(last, -1, -1):
            if played < last:
                with self.report.stage(name, "solve", work) as advance:
                    values = solve.solve_turn(model, played, values, self.workers, advance)
            with self.report.stage(name, "write", last + 1) as advance:
                write_turn(writer, model, played, values, self.plan.cost.narrow)
                advance(1)
        with self.report.stage(name, "write", last + 1):
            write_rules(writer, model, float(values[0]))
        with self.report.stage(name, "odds"):
            write_odds(writer, model)
        self.manifest = replace(self.manifest, value=float(values[0]))

    def strategy(self, writer: PartWriter) -> None:
        from . import strategy

        with self.report.stage(self.manifest.name, "compile"):
            strategy.load_kernel(self.model)
        with self.report.stage(self.manifest.name, "strategy", int(self.model.first_state[-1][0])) as advance:
            strategy.write_strategy(writer, self.model, self._stored_values, self.workers, advance)

    def stats(self, writer: PartWriter) -> None:
        from .stats import write_stats

        with self.report.stage(self.manifest.name, "stats", int(self.model.first_state[-1][0])) as advance:
            write_stats(writer, self.model, self._stored_values, advance)

    def targets(self, writer: PartWriter) -> None:
        from .targets import open_needs, write_targets

        with self.report.stage(self.manifest.name, "needs"):
            needs = open_needs(self.model, self.plan.max_target, self.workers)
        with self.report.stage(self.manifest.name, "targets", sum(int(start[-1]) for _, start in needs)) as advance:
            write_targets(writer, self.model, needs, self.workers, advance)
        self.manifest = replace(self.manifest, max_target=self.plan.max_target)

    def _stored_values(self, played: int) -> Floats:
        values = padded(self.model.turns[played].size)
        read_values(self.editor.folder, self.manifest, played + 1, values)
        return values
