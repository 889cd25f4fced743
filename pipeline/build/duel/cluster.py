"""A crew that is a Dask cluster. Dask places the tasks, and runs again those of a worker that dies."""

import hashlib
import logging
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from ... import __version__
from ...errors import InputError, TablesError
from ...interrupts import in_background
from ...store.editor import Editor
from ...store.manifest import File
from .crew import Crew
from .task import TileTask


@cache
def this_release() -> str:
    """Say which rollbook this is. Checkouts of different commits can have one version, so the code counts too."""
    sources = sorted(path.read_text("utf-8") for path in Path(__file__).parents[2].rglob("*.py"))
    return f"{__version__} ({hashlib.sha256(''.join(sources).encode()).hexdigest()[:8]})"


try:
    import distributed
except ImportError:
    raise InputError("--scheduler needs Dask. Run: pip install 'distributed>=2025.4'") from None

PATIENCE = 10  # seconds, for the scheduler to answer, and then for its first worker to join
LOOK_EVERY, REMIND_EVERY = 2, 60  # seconds, while the cluster has no worker


@contextmanager
def cluster(address: str, editor: Editor, say: Callable[[str], None]) -> Iterator[Crew]:
    """Lend the cluster at an address, once all of it is found fit to work in the editor's folder."""
    lost = (CancelledError, distributed.comm.CommClosedError, distributed.client.ClosedClientError)
    no_tracebacks = distributed.utils.silence_logging_cmgr(logging.CRITICAL)  # Dask logs what it also raises
    with no_tracebacks, _connect(address) as client:
        try:
            _check_scheduler(client, address)
            _check_workers(client, address, editor)
            with _watching_for_workers(client, address, say):
                yield partial(client.get_executor(pure=False).submit, _run_tile, this_release())
        except distributed.KilledWorker:
            raise _stopped("a tile killed every worker that tried it; they may need more memory") from None
        except lost:
            raise _stopped(f"the scheduler at {address} was lost") from None


@contextmanager
def _watching_for_workers(client: Any, address: str, say: Callable[[str], None]) -> Iterator[None]:
    """Tell the user whenever the build waits because the last worker has gone."""
    ended = threading.Event()

    def watch() -> None:
        remind_at = 0.0
        with suppress(Exception):  # if the scheduler is lost, the build itself says so
            while not ended.wait(LOOK_EVERY):
                if client.nthreads():
                    remind_at = 0.0
                elif time.monotonic() >= remind_at:
                    say(f"The cluster has no workers left. Waiting for one to join. Run: dask worker {address}")
                    remind_at = time.monotonic() + REMIND_EVERY

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _connect(address: str) -> Any:
    """Dask's own timeout does not cover a port that accepts the connection and then says nothing."""
    try:
        distributed.comm.get_address_host_port(address)
    except (TypeError, ValueError):
        raise InputError(f"--scheduler needs an address such as tcp://HOST:8786, got {address!r}.") from None
    client: Future[Any] = Future()
    in_background(partial(distributed.Client, address, timeout=PATIENCE, set_as_default=False), client)
    try:
        return client.result(PATIENCE)
    except OSError:
        raise InputError(
            f"no Dask scheduler answered at {address}. Give the address that it prints after 'Scheduler at'."
        ) from None
    except Exception as error:  # another kind of server, say, or TLS without certificates
        raise InputError(f"cannot use {address} as a Dask scheduler: {error}") from None


def _check_scheduler(client: Any, address: str) -> None:
    """A scheduler unpacks the tasks that it passes on, so it needs the same code as the workers."""
    try:
        release = client.run_on_scheduler(this_release)
    except (ImportError, AttributeError) as error:
        release = error
    _check_release(f"the scheduler at {address}", release, this_release())


def _check_workers(client: Any, address: str, editor: Editor) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise InputError(f"the scheduler at {address} has no workers. Run: dask worker {address}") from None
    for worker, release in client.run(this_release, on_error="return").items():
        if isinstance(release, OSError):
            raise InputError(f"the worker at {worker} does not answer.")
        _check_release(f"the worker at {worker}", release, this_release())

    sign = editor.draft()
    sign.touch()
    for worker, fault in client.run(_folder_fault, sign).items():
        if fault:
            raise InputError(
                f"the worker at {worker} {fault} {editor.folder.root}. "
                "Every worker needs the data folder at that same path, to read and to write."
            )


def _check_release(who: str, theirs: str | Exception, ours: str) -> None:
    """`theirs` is an error where the code that tells the release is not there to run."""
    if theirs != ours:
        has = f"rollbook {theirs}" if isinstance(theirs, str) else "no rollbook, or an older one"
        raise InputError(f"{who} has {has}, and this build has {ours}. Install the same version everywhere.")


def _stopped(cause: str) -> TablesError:
    return TablesError(f"{cause}. The same command goes on from the tiles that are solved.")


def _folder_fault(sign: Path) -> str | None:
    """Runs on a worker. `sign` is a file that the build has just made."""
    try:
        sign.stat()
    except OSError:
        return "cannot see"
    try:
        tempfile.TemporaryFile(dir=sign.parent).close()
    except OSError:
        return "cannot write to"
    return None


def _run_tile(release: str, task: TileTask) -> File:
    """Runs on a worker, which may have joined since the others were checked."""
    _check_release(f"the worker at {distributed.get_worker().address}", this_release(), release)
    return task.run()
