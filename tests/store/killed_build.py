"""Run `rollbook build`, and at the n-th step die as a crash, Ctrl-C or a full disk would have it.

A step is the start or end of a stage, or a call that writes, renames or deletes a file. With n = 0, list them.
"""

import errno
import os
import signal
import sys
from contextlib import contextmanager

from rollbook.build.report import Report
from rollbook.cli import run

COMPILED = (".nbi", ".nbc")  # numba's cache. Only a first run writes it, so it would shift the later runs' steps.

how, fatal = sys.argv.pop(1), int(sys.argv.pop(1))
steps = []


def step(name):
    steps.append(name)
    if fatal == 0:
        print("step:", name, file=sys.stderr)
    if len(steps) == fatal and how == "ENOSPC":
        raise OSError(errno.ENOSPC, "No space left on device")
    if len(steps) == fatal:
        signal.raise_signal(signal.Signals[how])


def watch(function):
    def watched(*arguments, **options):
        name = os.path.basename(str(arguments[-1]))  # noqa: PTH119
        if not name.endswith(COMPILED):
            step(f"{function.__name__} {name.split('-')[0]}")
        return function(*arguments, **options)

    return watched


@contextmanager
def stage(self, game, name, total=None, timed=Report.stage):
    step(f"stage {name}")
    with timed(self, game, name, total) as advance:
        yield advance
        step(f"stage {name}")


Report.stage = stage
os.replace, os.unlink = watch(os.replace), watch(os.unlink)
run()
