"""Run the stages that one game's missing parts need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..kernel.arrays import Floats, padded
from ..store.editor import Editor
from ..store.manifest import STATS, STRATEGY, TARGETS, VALUES, File, Manifest
from ..store.parquet import PartWriter, read_values
from . import solve
from .model import Model, enumerate_model
from .odds import write_odds
from .plan import Plan
from .report import Countdown, Report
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
        model, name = self.model, self.manifest.name
        with self.report.stage(name, "compile"):
            solve.load_kernel(model)
        writer.files += self.plan.solved
        self._solve_turns(writer)
        with self.report.stage(name, "write", len(model.turns)):
            value = float(self._stored_values(0, writer.files)[0])
            write_rules(writer, model, value)
        with self.report.stage(name, "odds"):
            write_odds(writer, model)
        self.manifest = replace(self.manifest, value=value)

    def _solve_turns(self, writer: PartWriter) -> None:
        """Solve and write the turns that are not yet on disk, from the last to the first. Two are in memory."""
        model, name, last = self.model, self.manifest.name, len(self.model.game.boxes)
        done = {file.turn for file in writer.files}
        wanted = [played for played in range(last, -1, -1) if played + 1 not in done]
        if done:
            self.report.say(f"Resuming {name}: {len(wanted) - (last in wanted)} of {last} turns are left to solve.")
        work = sum(model.turns[played].size for played in wanted if played < last)
        countdown, values = Countdown(work), padded(0)
        for played in wanted:
            if played == last:
                values = solve.final_values(model)
            else:
                if played + 2 in done:
                    values = self._stored_values(played + 1, writer.files)
                with self.report.stage(name, "solve", work) as advance:
                    values = solve.solve_turn(model, played, values, self.workers, advance)
            with self.report.stage(name, "write", len(wanted)) as advance:
                write_turn(writer, model, played, values, self.plan.cost.narrow)
                advance(1)
            if self.plan.resumable and played < last:
                self.editor.checkpoint(Manifest(name, model.game, files=tuple(writer.files)))
                self.report.say(f"{name}: turn {played + 1} is solved; {countdown.after(model.turns[played].size)}.")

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

    def _stored_values(self, played: int, unlisted: Sequence[File] = ()) -> Floats:
        """Read a turn's values from the manifest's files, or from those that it does not list yet."""
        manifest = replace(self.manifest, files=tuple(unlisted)) if unlisted else self.manifest
        values = padded(self.model.turns[played].size)
        read_values(self.editor.folder, manifest, played + 1, values)
        return values
