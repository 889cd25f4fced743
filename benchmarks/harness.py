"""Time two things in turn, and print what was found."""

import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

ROLLBOOK = str(Path(sys.executable).with_name("rollbook"))
BASELINE = "c7b35f9"  # the release that today's times are held to
FIRST_WITH_COLUMNS = "0020cae"
PEER_NAMES = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}
_SCRATCH = tempfile.TemporaryDirectory(prefix="rollbook-bench-")
SCRATCH = Path(_SCRATCH.name)


class Cost(NamedTuple):
    wall: float
    cpu: float
    memory: float = 0  # bytes at the peak, for a process


def timed(work: Callable[[], object]) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return Cost(time.perf_counter() - wall, time.process_time() - cpu)


# A child's peak memory starts from its parent's, so a small process stands between it and the benchmark.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:], stdout=open(sys.argv[1], "wb")).pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def process(*command: object, output: object = os.devnull, **environment: object) -> Cost:
    settings = os.environ | {name: str(value) for name, value in environment.items()}
    figures = subprocess.check_output([sys.executable, "-c", _MEASURE, *map(str, [output, *command])], env=settings)
    wall, cpu, peak = map(float, figures.split())
    return Cost(wall, cpu, peak * (1 if sys.platform == "darwin" else 1024))


def in_turn(rounds: int, *works: Callable[[], Cost]) -> list[Cost]:
    """Run each work once a round, so that all meet the same noise, and return the medians of each."""
    costs = [[work() for work in works] for _ in range(rounds)]
    return [Cost(*map(statistics.median, zip(*column, strict=True))) for column in zip(*costs, strict=True)]


@cache
def built(*options: str) -> Path:
    """Return a data folder built with these options."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    process(ROLLBOOK, "build", "--data", folder, *options)
    return folder


@cache
def installed(commit: str) -> Path:
    """Install a commit of this repository in a folder of its own. It runs on the same libraries."""
    source, target = f"git+{Path(__file__).parent.parent.as_uri()}@{commit}", SCRATCH / commit
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, source], check=True)
    return target


def released(*arguments: object, output: object = os.devnull, commit: str = BASELINE, **environment: object) -> Cost:
    """Run a command of an earlier release."""
    command = sys.executable, "-P", "-m", "rollbook", *arguments
    return process(*command, output=output, PYTHONPATH=installed(commit), **environment)


def called_apart(function: Callable[..., Any], *arguments: object, release: Path | None = None, **settings: str) -> Any:
    """Call a benchmark's function in a new process, which may import a release in place of this checkout."""
    call = f"timing.{function.__name__}(*{arguments!r})"
    script = f"import json, {function.__module__} as timing; print(json.dumps({call}))"
    environment = os.environ | settings | ({"PYTHONPATH": str(release)} if release else {})
    return json.loads(subprocess.check_output([sys.executable, "-c", script], env=environment))


@cache
def built_by_release(*options: str) -> Path:
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    released("build", "--data", folder, *options)
    return folder


def both_releases(rounds: int, *arguments: object) -> tuple[Cost, Cost, Any, Any]:
    """Run a command on Yahtzee's tables, now and in the baseline. Return both costs, and then both answers."""
    ours, theirs = SCRATCH / "ours.json", SCRATCH / "theirs.json"
    command = [*arguments, "--format", "json", "--data"]
    now, before = in_turn(
        rounds,
        lambda: process(ROLLBOOK, *command, built("--game", "yahtzee"), output=ours),
        lambda: released(*command, built_by_release("--game", "yahtzee"), output=theirs),
    )
    return now, before, json.loads(ours.read_bytes()), json.loads(theirs.read_bytes())


def row_beside_release(work: str, now: Cost, before: Cost) -> None:
    ours, theirs = (f"{cost.wall:.1f} s, {cost.memory / 1e6:,.0f} MB" for cost in (now, before))
    row(work, ours, f"{BASELINE} {theirs}", f"{before.wall / now.wall:.2f}x faster")


@cache
def peer(game: str) -> Any:
    import yatzy_solver

    return yatzy_solver.Solver.build(yatzy_solver.Variant(PEER_NAMES[game]))


def agree(what: str, difference: float, tolerance: float = 1e-9) -> None:
    if not difference <= tolerance:
        sys.exit(f"The answers differ: {what}, by {difference}.")


def disk(folder: Path, pattern: str) -> int:
    return sum(path.stat().st_size for path in folder.rglob(pattern))


def row(work: str, ours: str, theirs: str = "", ratio: str = "") -> None:
    print(f"| {work} | {ours} | {theirs} | {ratio} |", flush=True)


def heading() -> None:
    info = Path("/proc/cpuinfo")
    names = [line for line in info.read_text().splitlines() if line.startswith("model name")] if info.exists() else []
    cpu = names[0].partition(":")[2].strip() if names else platform.processor()
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "duckdb", "yatzy-solver"))
    print(f"{cpu}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, {libraries}\n")
    row("Work", "rollbook", "Beside", "Ratio")
    print("|---|---|---|---|")
