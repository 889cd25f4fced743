"""Stage `duel`: the game for two, from the last half-turn to the first. A half-turn's tiles are solved side by side."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from ...interrupts import interruptible
from ...store.editor import Editor
from ...store.parquet import PartWriter, by_column
from ...store.parts import DUEL
from ..duel.crew import Crew, run_all, threads
from ..duel.task import TileTask, load_kernel
from ..duel.tiling import Tiling, chances_in
from ..job import Job
from ..report import Countdown


def build(job: Job, writer: PartWriter) -> None:
    writer.files += job.solved(DUEL)
    with job.stage("states"):
        tiling = Tiling(job.model)
    if writer.files:
        left = tiling.count - len(writer.files)
        job.report.say(f"Resuming {job.manifest.name}: {left} of {tiling.count} tiles are left to solve.")
    if not job.cluster:
        with job.stage("compile"):
            interruptible(partial(load_kernel, job.model.dice, job.model.outcomes))
    hired = nullcontext(job.cluster) if job.cluster else threads(job.workers.threads)
    with hired as crew, _permit(job.editor) as permit:
        _solve(job, writer, tiling, crew, permit)
    writer.write("tiles", [by_column("tiles", ((tile.number, *tile.key_ranges) for tile in tiling.every_tile()))])


def _solve(job: Job, writer: PartWriter, tiling: Tiling, crew: Crew, permit: Path) -> None:
    name, model = job.manifest.name, job.model
    on_disk = {file.piece: file for file in writer.files}

    def unsolved_tasks(half_turn: int) -> Iterator[TileTask]:
        for tile in tiling.tiles(half_turn):
            if tile.number not in on_disk:
                sources = [on_disk[number] for number in tile.sources]
                yield TileTask(job.editor.folder, name, model.dice, model.outcomes, tile, sources, permit)

    work: dict[int | None, int] = {tile.number: chances_in(tile) for tile in tiling.every_tile()}
    total, done_before = sum(work.values()), sum(work[number] for number in on_disk)
    countdown = Countdown(total, done_before)
    with job.stage("duel", total - done_before) as advance:
        for half_turn in tiling.half_turns:
            for solved in run_all(crew, unsolved_tasks(half_turn)):
                on_disk |= {file.piece: file for file in solved}
                writer.files += solved
                job.checkpoint(writer)

                done = sum(work[file.piece] for file in solved)
                advance(done)
                if job.cost.long:
                    job.report.say(f"{name}: {len(on_disk)} of {tiling.count} tiles; {countdown.after(done)}.")


@contextmanager
def _permit(editor: Editor) -> Iterator[Path]:
    """Lend a file that tasks look for as they work. If the build is killed, the next one clears it away."""
    permit = editor.draft()
    permit.touch()
    try:
        yield permit
    finally:
        permit.unlink(missing_ok=True)
