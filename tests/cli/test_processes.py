"""What only a real process shows: Ctrl-C, pipes, terminals and full devices."""

import os
import pty
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.support import COMMAND, listing, rules_options

pytestmark = pytest.mark.slow

ENDLESS = "select count(*) from range(10000000000000) as numbers (n) where hash(n) = 1"
PATIENCE = 20  # seconds; far less than the work would take, so that a lost Ctrl-C fails


def started(*command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return psutil.Popen(list(map(str, command)), text=True, **pipes)


def wait_until(child, is_ready):
    deadline = time.monotonic() + 60
    while not is_ready():
        assert child.poll() is None and time.monotonic() < deadline
        time.sleep(0.005)


def check_stops(child):
    child.send_signal(signal.SIGINT)
    try:
        _, err = child.communicate(timeout=PATIENCE)
    finally:
        if child.poll() is None:
            child.kill()
    assert (child.returncode, err) == (130, "Error: interrupted.\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["sql", ENDLESS],
        ["sql", ENDLESS, "--format", "csv"],
        ["sql", "from strategy", "--output", "{folder}/out.parquet"],
        ["simulate", "--games", 10**9, "--output", "{folder}/out.parquet"],
    ],
    ids=["table", "csv", "export", "simulate"],
)
def test_ctrl_c_stops_work_and_leaves_no_draft(data, tmp_path, arguments):
    child = started(*COMMAND, *(str(word).format(folder=tmp_path) for word in arguments))
    wait_until(child, lambda: child.cpu_times().user > 2)
    check_stops(child)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("arguments", [["serve", "--port", 0], ["play"]], ids=["serve", "play"])
def test_ctrl_c_stops_waiting(data, arguments):
    child = started(*COMMAND, *arguments)
    child.stdout.readline()
    check_stops(child)


def test_ctrl_c_stops_a_build_while_it_compiles(fresh, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    child = started(*COMMAND, "build", "--game", "yatzy")
    wait_until(child, lambda: child.cpu_times().user > 1.5)
    check_stops(child)
    assert listing(fresh) == ["tables"]


def test_ctrl_c_stops_a_build_while_it_makes_the_catalog(fresh):
    child = started(*COMMAND, "build", *rules_options(["one-die"]))
    shared, work = fresh / "tables/_shared/manifest.json", fresh / "tables/.rollbook-work"
    wait_until(child, lambda: shared.exists() and any(work.iterdir()))
    check_stops(child)
    assert not work.exists() and not (fresh / "rollbook.duckdb").exists()


def test_ctrl_c_stops_a_query_in_python_and_the_book_goes_on(data):
    program = f"""
import rollbook
book = rollbook.open()
try:
    book.sql({ENDLESS!r})
except KeyboardInterrupt:
    print(book.sql("select 7")[0][0])
"""
    child = started(sys.executable, "-c", program)
    wait_until(child, lambda: child.cpu_times().user > 2)
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=PATIENCE) == ("7\n", "")


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_rows_are_printed_before_the_query_ends(data, form):
    with started(*COMMAND, "sql", "from strategy", "--format", form, "--max-rows", 10**9) as child:
        lines = [child.stdout.readline() for _ in range(3)]
        child.kill()
    assert "keep" in lines[2] or "score" in lines[2]


def test_a_full_device_gets_one_line(data):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*COMMAND, "advise", "11666"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Error: cannot write the output: No space left on device.\n")


def test_a_terminal_gets_no_escape_from_a_file(data, saved):
    ours, theirs = pty.openpty()
    log = saved("id,dice,action\n\x1b[2J,11666,666\n")
    subprocess.run([*COMMAND, "review", log, "--format", "csv"], stdout=theirs, check=True)
    shown = os.read(ours, 4096)
    os.close(ours), os.close(theirs)
    assert b"\\x1b[2J" in shown and b"\x1b" not in shown
