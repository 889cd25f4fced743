"""What tests share: the known answers, the small games, and ways to run the CLI."""

import io
import json
import os
import subprocess
import sys
import tomllib
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from rollbook import Opponent
from rollbook.cli import invoke
from rollbook.game.rulebook import Rulebook
from rollbook.rules.load import builtin_game, house_game
from rollbook.rules.names import builtin_games
from tests.plain import Plain, PlainDuel, State

ROOT = Path(__file__).parent.parent
KNOWN = tomllib.loads((ROOT / "tests/known/values.toml").read_text("utf-8"))
TIES = tomllib.loads((ROOT / "tests/known/ties.toml").read_text("utf-8"))
CARDS = tomllib.loads((ROOT / "tests/known/cards.toml").read_text("utf-8"))
MISTAKES = tomllib.loads((ROOT / "tests/known/mistakes.toml").read_text("utf-8"))
SMALL_FILES = {path.stem: path for path in sorted((ROOT / "tests/games").glob("*.toml"))}
COLUMN_FILES = {path.stem: path for path in sorted((ROOT / "tests/games/columns").glob("*.toml"))}
SAVING = [name for name, path in SMALL_FILES.items() if house_game(path).save_rerolls]
SMALL = [name for name in SMALL_FILES if name not in SAVING]
FULL = [name for name in builtin_games() if name != "maxi-yatzy" and not builtin_game(name).columns]
WITH_STATS = [name for name in FULL + SMALL if name != "kismet"]  # whose stats take long; `colours` has its rules
MAX_TARGET = 400
EVERYTHING = ["--stats", "--max-target", str(MAX_TARGET)]
COMMAND = [sys.executable, "-m", "rollbook"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no fork or named pipe, and links need a privilege")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def fails(self, status, *words):
        """Check for one line of error that has these words, and nothing on stdout."""
        assert (self.status, self.out) == (status, ""), self
        assert self.err.startswith("Error: ") and self.err.count("\n") == 1, self.err
        assert all(str(word) in self.err for word in words), self.err


def cli(*arguments):
    """Run a command in this process."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = invoke([str(argument) for argument in arguments])
    return Run(status, out.getvalue(), err.getvalue())


def ask(*arguments):
    return cli(*arguments, "--format", "json").json()


def process(*arguments, **options):
    """Run a command in a process of its own."""
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    return Run(done.returncode, done.stdout, done.stderr)


@contextmanager
def serving(data, *options, program=COMMAND):
    """Run `rollbook serve` on a free port of this machine, and lend its address."""
    command = [*program, "serve", "--port", "0", "--data", data, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child.stdout.readline().split()[3]
        finally:
            child.terminate()


def rules_options(names):
    return [word for name in names for word in ("--rules", SMALL_FILES[name])]


def rules_of(name):
    files = SMALL_FILES | COLUMN_FILES
    return house_game(files[name]) if name in files else builtin_game(name)


@cache
def plain(name):
    return Plain(rules_of(name))


@cache
def plain_duel(name):
    return PlainDuel(rules_of(name), Rulebook(rules_of(name)).most_points + 1)


def against(state, lead):
    return Opponent(list(state.open), state.upper, state.scored, lead, state.bonus)


def state_of(row):
    return State(tuple(row["open_boxes"]), row["upper_total"], row["yahtzee_scored"], bonus=row.get("bonus_rolls", 0))


def keywords(state):
    return {
        "open_boxes": list(state.open),
        "upper_total": state.upper,
        "yahtzee_scored": state.scored,
        "bonus_rolls": state.bonus,
    }


def sample_states(book, game, count, seed=1):
    """Some unfinished states, as rows of `states`."""
    query = "from states where game = ? and len(open_boxes) > 0 order by hash(state_id, ?) limit ?"
    return book.sql(query, [game, seed, count]).to_pylist()


def random_dice(random, count):
    """Dice in no order, all alike one time in four so that jokers come up."""
    return [random.randint(1, 6)] * count if random.random() < 0.25 else [random.randint(1, 6) for _ in range(count)]


def check_advice(rows, solver, state, dice, rerolls):
    expected = solver.advise(state, dice, rerolls)
    assert [row["action"] for row in rows] == [action for action, _ in expected]
    assert [row["value"] for row in rows] == pytest.approx([value for _, value in expected], abs=1e-9)
    assert [row["loss"] for row in rows] == pytest.approx([abs(v - expected[0][1]) for _, v in expected], abs=1e-9)
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))


def listing(data):
    return sorted(str(path.relative_to(data)) for path in data.rglob("*") if path.name != ".rollbook.lock")


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def killed(how, step, *arguments):
    script = ROOT / "tests/store/killed_build.py"
    command = [sys.executable, script, how, str(step), "build", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def steps_of(*arguments):
    """Run a build to its end, and return the steps at which `killed` can stop it."""
    lines = killed("SIGKILL", 0, *arguments).stderr.splitlines()
    return [line.removeprefix("step: ") for line in lines if line.startswith("step: ")]
