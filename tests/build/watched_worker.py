"""For `dask worker --preload`: note each tile that the worker starts in TILE_LOG, and give it the fault in FAULT."""

import os
import signal
import sys
import time
from pathlib import Path

from rollbook.build.duel import cluster
from rollbook.build.duel.task import TileTask

FAULTY_TILE = 5
fault = os.environ["FAULT"]


def watched_groups(task, groups=TileTask._groups):
    with Path(os.environ["TILE_LOG"]).open("a") as log:
        print(task.tile.number, file=log)
    yield from groups(task)
    if task.tile.number == FAULTY_TILE and fault == "dies":  # with the tile's file begun, and not finished
        os.kill(os.getpid(), signal.SIGKILL)
    while task.tile.number == FAULTY_TILE and fault == "stalls":
        task._check_permit()
        time.sleep(0.01)


def stat_without_the_folder(path, stat=Path.stat, **options):
    if path.is_relative_to(os.environ["ROLLBOOK_DATA"]):
        raise FileNotFoundError(path)
    return stat(path, **options)


def dask_setup(worker):
    TileTask._groups = watched_groups
    if fault == "is older":
        cluster.__version__ = "0.0.1"
    if fault == "lacks rollbook":
        sys.modules.update({name: None for name in sys.modules if name.startswith("rollbook")})
    if fault == "lacks the folder":
        Path.stat = stat_without_the_folder
