"""The duel on a Dask cluster: real `dask scheduler` and `dask worker` processes, on this machine's loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import rollbook
from rollbook.store.folder import Folder
from tests.support import COMMAND, SMALL_FILES, ask, cli, rules_options

pytestmark = pytest.mark.slow

BUILD = ["build", *map(str, rules_options(["one-die"])), "--duel", "--values-only"]
TILES, FAULTY_TILE = list(range(1, 10)), 5
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(is_ready):
    deadline = time.monotonic() + 90
    while not is_ready():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), text=True, **options) as child:
        try:
            yield child
        finally:
            child.kill()


@contextmanager
def dask(folder, *arguments, **environment):
    """Lend a process of Dask's, once it is ready."""
    command = [Path(sys.executable).with_name("dask"), *arguments, *ON_LOOPBACK]
    log = folder / f"dask-{os.urandom(4).hex()}.log"
    with log.open("w") as file, running(command, stderr=file, env=os.environ | environment) as child:
        wait_until(lambda: "Registered to" in log.read_text("utf-8") or "Scheduler at" in log.read_text("utf-8"))
        yield child


class Cluster:
    def __init__(self, folder, processes):
        self._folder, self._processes, self._tile_log = folder, processes, folder / "tiles.log"
        self._tile_log.touch()
        card = folder / "scheduler.json"
        self.scheduler = processes.enter_context(dask(folder, "scheduler", "--port", 0, "--scheduler-file", card))
        wait_until(lambda: card.exists() and card.read_text("utf-8").rstrip().endswith("}"))
        self.address = json.loads(card.read_text("utf-8"))["address"]

    def add_worker(self, fault="none"):
        preload = Path(__file__).with_name("watched_worker.py")
        arguments = ["worker", self.address, "--nthreads", 1, "--no-nanny", "--preload", preload]
        return self._processes.enter_context(dask(self._folder, *arguments, FAULT=fault, TILE_LOG=str(self._tile_log)))

    def start_build(self):
        command = [*COMMAND, *BUILD, "--scheduler", self.address]
        return self._processes.enter_context(running(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE))

    def started_tiles(self):
        return sorted(map(int, self._tile_log.read_text("utf-8").split()))


@pytest.fixture
def cluster(fresh, tmp_path):
    with ExitStack() as processes:
        yield Cluster(tmp_path, processes)


@pytest.fixture(scope="module")
def on_threads(tmp_path_factory):
    """The manifest, which has the checksum of every file."""
    folder = tmp_path_factory.mktemp("threads")
    rollbook.build_tables(None, folder, rules=[SMALL_FILES["one-die"]], duel=True, values_only=True)
    return Folder(folder).manifest("one-die")


def errors_of(build):
    """Return a build's exit status, and what it said beside its estimate."""
    news = ("Estimate", "Resuming", "The cluster has no workers")
    _, said = build.communicate(timeout=90)
    return build.returncode, [line for line in said.splitlines() if not line.startswith(news)]


def test_a_worker_killed_mid_tile_costs_that_tile_and_the_bytes_are_those_of_threads(cluster, on_threads):
    doomed, build = cluster.add_worker("dies"), cluster.start_build()
    assert doomed.wait(timeout=90) == -signal.SIGKILL
    assert build.stderr.readline().startswith("Estimate")
    assert build.stderr.readline().startswith("The cluster has no workers left.")
    cluster.add_worker()
    assert errors_of(build) == (0, [])
    assert cluster.started_tiles() == sorted([*TILES, FAULTY_TILE])
    assert Folder().manifest("one-die") == on_threads
    assert ask("verify")["games"][0]["ok"]


def test_a_build_goes_on_after_ctrl_c_a_killed_client_and_a_lost_scheduler(cluster, on_threads):
    cluster.add_worker("stalls")

    def stalled_build():
        tries, build = cluster.started_tiles().count(FAULTY_TILE), cluster.start_build()
        wait_until(lambda: cluster.started_tiles().count(FAULTY_TILE) > tries)
        return build

    build = stalled_build()
    build.send_signal(signal.SIGINT)
    assert errors_of(build) == (130, ["Error: interrupted."])

    stalled_build().kill()

    build = stalled_build()
    cluster.scheduler.kill()
    status, (error,) = errors_of(build)
    assert status == 1 and f"the scheduler at {cluster.address} was lost" in error

    assert cluster.started_tiles() == [1, 2, 3, 4, 5, 5, 5]
    assert "5 of 9 tiles are left" in cli(*BUILD).err
    assert Folder().manifest("one-die") == on_threads


def test_a_cluster_that_is_not_fit_is_refused_before_any_work(cluster, fresh, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("rollbook.build.duel.cluster.PATIENCE", 2)
        cli(*BUILD, "--scheduler", cluster.address).fails(2, "has no workers", f"dask worker {cluster.address}")
    for fault, words in {
        "is older": ["has rollbook 0.0.1", f"this build has {rollbook.__version__}"],
        "lacks rollbook": ["has no rollbook"],
        "lacks the folder": ["cannot see", fresh],
    }.items():
        worker = cluster.add_worker(fault)
        cli(*BUILD, "--scheduler", cluster.address).fails(2, "the worker at tcp://127.0.0.1:", *words)
        worker.kill()
    assert list(fresh.rglob("*.parquet")) == []


@pytest.mark.parametrize("listens", [False, True])
def test_a_scheduler_that_does_not_answer_is_named(fresh, monkeypatch, listens):
    monkeypatch.setattr("rollbook.build.duel.cluster.PATIENCE", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        cli(*BUILD, "--scheduler", address).fails(2, f"no Dask scheduler answered at {address}")
    assert list(fresh.rglob("*.parquet")) == []


@pytest.mark.parametrize("address", ["", " ", "tcp://127.0.0.1", "tcp://127.0.0.1:port", "ftp://127.0.0.1:1"])
def test_what_is_no_address_is_refused(fresh, address):
    cli(*BUILD, "--scheduler", address).fails(2, "tcp://HOST:8786")


def test_a_scheduler_is_for_a_duel(fresh):
    cli("build", "--scheduler", "tcp://HOST:PORT").fails(2, "--duel")
