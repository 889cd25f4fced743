import random
import resource
import shutil
import subprocess

import duckdb
import pytest
from filelock import FileLock

import rollbook
from tests.support import COMMAND, EVERYTHING, ask, cli, killed, listing, process, steps_of

pytestmark = pytest.mark.slow  # each test builds or opens a folder of its own

RULES = 'name = "{}"\ndice = 2\n[boxes]\nones.face = 1\npair = {{ groups = [2], points = {} }}\n'
ANSWERS = """
    select state_value('mine') as value, (select value from games where game = 'mine') as listed,
        (select sum(hash(state_id, rerolls, dice, action)) from strategy where game = 'mine') as strategy
"""

TELLING_STAGES = ("stage solve", "stage strategy", "stage targets", "stage catalog")  # the others end much as these do


def rules(folder, points, name="mine"):
    (folder / f"{name}-{points}.toml").write_text(RULES.format(name, points))
    return folder / f"{name}-{points}.toml"


def answers(data):
    return ask("sql", ANSWERS, "--data", data)


@pytest.fixture
def old(tmp_path):
    ask("build", "--rules", rules(tmp_path, 0), "--data", tmp_path / "old", *EVERYTHING)
    return tmp_path / "old"


@pytest.mark.parametrize("every_stage", [False, pytest.param(True, marks=pytest.mark.sweep)])
def test_a_build_killed_at_any_step_leaves_the_old_tables_or_the_new(old, tmp_path, every_stage):
    request = ["--rules", rules(tmp_path, 50), *EVERYTHING]
    new = shutil.copytree(old, tmp_path / "new")
    steps = steps_of(*request, "--data", new)
    before, after = answers(old), answers(new)
    assert before != after

    chance, seen = random.Random(7), set()
    kinds = sorted(
        {step for step in steps if step.startswith(("stage", "replace r", "replace m", "replace .", "unlink c"))}
    )
    assert {"stage solve", "stage catalog", "replace rollbook.duckdb", "replace manifest.json"} <= set(kinds)
    if not every_stage:
        kinds = [kind for kind in kinds if not kind.startswith("stage") or kind in TELLING_STAGES]
    for i, kind in enumerate(kinds):
        step = chance.choice([n for n, name in enumerate(steps, 1) if name == kind])
        how = ["SIGKILL", "SIGKILL", "SIGINT", "ENOSPC"][i % 4] if "unlink" not in kind else "SIGKILL"
        data = shutil.copytree(old, tmp_path / f"killed-{i}")
        done = killed(how, step, *request, "--data", data)
        assert done.returncode == {"SIGKILL": -9, "SIGINT": 130, "ENOSPC": 1}[how], (kind, how, done.stderr)
        assert "Traceback" not in done.stderr
        seen.add([before, after].index(answers(data)))
        assert cli("verify", "--data", data).status == 0, (kind, how)
        ask("build", *request, "--data", data)
        assert (answers(data), listing(data)) == (after, listing(new)), (kind, how)
    assert seen == {0, 1}


def test_a_first_build_killed_while_it_makes_the_shared_tables(tmp_path, fresh):
    request, whole = ["--rules", rules(tmp_path, 1)], tmp_path / "whole"
    steps = steps_of(*request, "--data", whole)
    assert killed("SIGKILL", steps.index("stage puzzle") + 3, *request).returncode == -9
    cli("value", "--game", "mine").fails(1, "rollbook build --game mine")
    ask("build", *request)
    assert (answers(fresh), listing(fresh)) == (answers(whole), listing(whole))


def test_the_next_build_does_not_redo_finished_games(tmp_path, fresh):
    request = ["--rules", rules(tmp_path, 1, "first"), "--rules", rules(tmp_path, 1, "second")]
    steps = steps_of(*request, "--data", tmp_path / "count")
    assert killed("SIGKILL", steps.index("replace manifest.json") + 25, *request).returncode == -9
    cli("value", "--game", "first").fails(1, "rollbook build --game first")
    solved = [any(stage["stage"] == "solve" for stage in game["stages"]) for game in ask("build", *request)["games"]]
    assert solved == [False, True]


@pytest.mark.parametrize("limit", [2_000, 300_000], ids=["parquet", "catalog"])
def test_a_write_that_the_system_refuses_harms_nothing(old, tmp_path, limit):
    before = answers(old)
    run = process(
        "build", "--rules", rules(tmp_path, 50), "--game", "upper", "--data", old,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )  # fmt: skip
    run.fails(1, "cannot write", "too large")
    assert answers(old) == before


def test_open_readers_neither_block_a_build_nor_see_a_mixture(old, tmp_path):
    with rollbook.open(old) as book, duckdb.connect(old / "rollbook.duckdb", read_only=True) as shell:
        before = book.value("mine")
        assert process("build", "--rules", rules(tmp_path, 1, "other"), "--data", old).status == 0
        assert book.sql(ANSWERS).to_pylist()[0]["value"] == before
        assert process("build", "--rules", rules(tmp_path, 50), "--data", old).status == 0
        with pytest.raises(rollbook.TablesError, match="files are gone"):
            book.value("mine")
        assert shell.sql("select state_value('mine')").fetchall() == [(before,)]
        with pytest.raises(duckdb.IOException):
            shell.sql(ANSWERS).fetchall()
        with rollbook.open(old) as again:
            assert again.value("mine") > before


def test_a_shell_with_write_access_blocks_nobody(old, tmp_path):
    with duckdb.connect(old / "rollbook.duckdb") as shell:
        shell.execute("create table scratch as select 1")
        assert process("value", "--game", "mine", "--data", old).status == 0
        assert process("build", "--rules", rules(tmp_path, 50), "--data", old).status == 0
        assert process("verify", "--data", old).status == 0
    assert process("verify", "--data", old).status == 0


@pytest.mark.parametrize("read_only", [False, True])
def test_a_catalog_that_this_process_has_open_answers(old, read_only):
    with duckdb.connect(old / "rollbook.duckdb", read_only=read_only) as shell, rollbook.open(old) as book:
        assert [(book.value("mine"),)] == shell.sql("select state_value('mine')").fetchall()


def test_a_catalog_that_cannot_be_read_is_not_called_damaged(old, monkeypatch):
    def refuse(*paths):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(shutil, "copy", refuse)
    with duckdb.connect(old / "rollbook.duckdb"):
        cli("value", "--game", "mine", "--data", old).fails(1, "cannot be read: Permission denied")


def test_two_builds_take_turns(old, tmp_path):
    with FileLock(old / "tables/.rollbook.lock"):
        commands = [[*COMMAND, "build", "--rules", rules(tmp_path, 1, name), "--data", old] for name in "ab"]
        builds = [subprocess.Popen(c, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) for c in commands]
        assert all("Waiting" in build.stderr.readline() for build in builds)
    assert [(build.communicate()[1], build.returncode) for build in builds] == [("", 0), ("", 0)]
    assert [game["game"] for game in ask("verify", "--data", old)["games"]] == ["a", "b", "mine"]


def test_a_build_touches_nothing_that_is_not_its_own(old, tmp_path):
    shutil.copytree(old / "tables/mine", old / "tables/backup")
    for name in ["notes.tmp", "tables/x.parquet", "tables/mine/cards-01.parquet", "tables/upper/manifest.json"]:
        (old / name).parent.mkdir(exist_ok=True)
        (old / name).write_text('{"mine": true}')
    (old / "tables/empty").mkdir()
    theirs = {name for name in listing(old) if "backup" in name or not ("-" in name[-28:] and len(name) > 30)}
    ask("build", "--rules", rules(tmp_path, 50), "--force", "--values-only", "--data", old)
    cli("build", "--game", "upper", "--data", old).fails(2, "manifest.json is not rollbook's")
    assert theirs <= set(listing(old))
    assert [game["game"] for game in ask("verify", "--data", old)["games"]] == ["mine"]
