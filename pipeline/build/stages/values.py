"""Stages `solve` and `write`: each turn's values, from the last turn to the first, and the game's small tables."""

from dataclasses import asdict, replace

import numpy as np

from ...solver import solve
from ...solver.kernel.arrays import Floats
from ...solver.model import Model
from ...solver.workers import spans
from ...store.parquet import Columns, PartWriter, by_column, lists
from ...store.parts import STRATEGY, TABLES, VALUES
from ..job import Job
from ..report import Countdown
from . import strategy
from .odds import write_odds

VALUES_PER_GROUP = 200_000  # a lookup decodes one row group for each open box


def build(job: Job, writer: PartWriter) -> None:
    with job.stage("compile"):
        _load_kernel(job)
    writer.files += job.solved(VALUES)
    _solve_turns(job, writer)
    with job.stage("write", len(job.model.turns)):
        value = float(job.stored_values(0, writer.files)[0])
        _write_rules(writer, job.model, value)
    with job.stage("odds"):
        write_odds(writer, job.rules)
    job.manifest = replace(job.manifest, value=value)


def _load_kernel(job: Job) -> None:
    """Load the solver's kernel. If the strategy comes next, a spare core compiles that stage's kernel meanwhile."""
    if STRATEGY in job.plan.missing:
        with strategy.compiling_its_kernel(job.model, job.workers.threads):
            solve.load_kernel(job.model)
    else:
        solve.load_kernel(job.model)


def _solve_turns(job: Job, writer: PartWriter) -> None:
    """Solve and write the turns that are not yet on disk. Two are in memory at a time."""
    model, name, turns = job.model, job.manifest.name, len(job.model.game.boxes)
    on_disk = {file.piece - 1 for file in writer.files if file.piece}  # a file counts turns from 1
    unsolved = [played for played in reversed(range(turns)) if played not in on_disk]
    if on_disk:
        job.report.say(f"Resuming {name}: {len(unsolved)} of {turns} turns are left to solve.")

    def write(played: int, values: Floats) -> None:
        with job.stage("write", turns + 1 - len(on_disk)) as advance:
            _write_turn(writer, model, played, values, job.cost.narrow)
            advance(1)

    values = solve.final_values(model)
    if turns not in on_disk:
        write(turns, values)
    work = sum(model.turns[played].size for played in unsolved)
    countdown = Countdown(work)
    for played in unsolved:
        later = job.stored_values(played + 1, writer.files) if played + 1 in on_disk else values
        with job.stage("solve", work) as advance:
            values = solve.solve_turn(model, played, later, job.workers, advance)
        del later  # writing needs memory too
        write(played, values)
        if job.cost.resumable:
            job.checkpoint(writer)
            job.report.say(f"{name}: turn {played + 1} is solved; {countdown.after(model.turns[played].size)}.")


def _write_turn(writer: PartWriter, model: Model, played: int, values: Floats, narrow: bool) -> None:
    """Write one turn's values.

    With `narrow` they are stored as float32, and rounded in place too, so that a resumed build gives the same bits.
    """
    turn = model.turns[played]
    starts = turn.value_starts

    def group(first: int, last: int) -> Columns:
        stored = values[starts[first] : starts[last]].astype(np.float32 if narrow else np.float64, copy=False)
        values[starts[first] : starts[last]] = stored
        return {
            "card_id": turn.cards[first:last],
            "turn": np.full(last - first, played + 1),
            "upper_set": turn.upper_set[first:last],
            "first_state": model.first_state[played][first:last],
            "width": np.diff(turn.offset[first : last + 1]),
            "state_values": lists(starts[first : last + 1] - starts[first], stored),
        }

    groups = (group(*span) for span in spans(starts, VALUES_PER_GROUP))
    writer.write("cards", groups, played + 1, state_values="float[]" if narrow else "double[]")


def _write_rules(writer: PartWriter, model: Model, value: float) -> None:
    game, lattice, scoring = model.game, model.lattice, model.scoring
    by_name = asdict(game) | {
        "value": value,
        "states": model.state_count,
        "remembers_yahtzee": game.remembers_yahtzee,
        "first_choice": model.dice.first_choice,
    }
    rows_by_table: dict[str, list[tuple[object, ...]]] = {
        "game": [tuple(by_name[column] for column in TABLES["game"].columns)],
        "boxes": [(index, box.name, box.aliases, box.face or None) for index, box in enumerate(game.boxes)],
        "keeps": list(enumerate(lattice.keeps)),
        "scores": [(roll, box, points) for roll, row in enumerate(scoring.scores) for box, points in enumerate(row)],
        "outcomes": [(*outcome, rolls) for outcome, rolls in scoring.outcomes.items()],
        "uppers": [(number, upper.bits, upper.totals, upper.slots) for number, upper in enumerate(model.upper_sets)],
    }
    if game.tiers:
        rows_by_table["tiers"] = list(game.tiers)
    for table, rows in rows_by_table.items():
        writer.write(table, [by_column(table, rows)])
    links = {"roll_id": lattice.roll, "keep_id": lattice.keep, "probability": lattice.chance, "mask": lattice.mask}
    writer.write("transitions", [links])
