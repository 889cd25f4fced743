"""Changing a data folder safely.

A file is written in the work folder, flushed, and renamed into place. A table's name holds its checksum,
so new tables never overwrite different old ones, and old ones are swept only when the catalog has let go.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import TablesError, cause_of, may_be_held_open
from .folder import Folder, sha256
from .manifest import File, Manifest

PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds; a lookup or a virus scanner holds a file only for a moment


class Editor:
    """The one writer of a data folder. Get it from `editing`."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def draft(self) -> Path:
        """Return an unused path in the work folder."""
        return self.folder.work / os.urandom(8).hex()

    def publish(self, draft: Path, path: Path) -> None:
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        path.parent.mkdir(exist_ok=True)
        try:
            draft.replace(path)
        except OSError as error:
            if not may_be_held_open(error):
                raise
            self._replace_open_file(draft, path)

    def _replace_open_file(self, draft: Path, path: Path) -> None:
        """Windows will not write over a file that DuckDB has open, but lets it be moved, and its reader follows it."""
        aside = self.draft()
        _move_when_free(path, aside)
        try:
            _move_when_free(draft, path)
        except BaseException:
            aside.replace(path)
            raise

    def add_table(self, draft: Path, name: str, part: str, table: str, piece: int | None, rows: int) -> File:
        digest = sha256(draft)
        stem = table if piece is None else f"{table}-{piece:02}"
        file = File(part, table, piece, f"{stem}-{digest[:16]}.parquet", rows, draft.stat().st_size, digest)
        self.publish(draft, self.folder.path(name, file))
        return file

    def write_text(self, path: Path, text: str) -> None:
        """Replace a file. Whatever was renamed into its folder earlier reaches the disk first."""
        draft = self.draft()
        draft.write_text(text, "utf-8")
        _sync_folder(path.parent)
        self.publish(draft, path)
        _sync_folder(path.parent)

    def commit(self, manifest: Manifest) -> None:
        self.write_text(self.folder.manifest_path(manifest.name), manifest.to_json())

    def checkpoint(self, unfinished: Manifest) -> None:
        self.write_text(self.folder.checkpoint_path(unfinished.name), unfinished.to_json())

    def sweep(self, served: list[Manifest]) -> None:
        """Delete the table files that no manifest, checkpoint or catalog names."""
        folder = self.folder
        for name in folder.names():
            manifest = folder.manifest(name)
            if manifest is None and folder.manifest_path(name).exists():
                continue  # damaged: there is no telling which files it named
            holders = [manifest, folder.checkpoint(name), *(each for each in served if each.name == name)]
            named = {file.name for holder in holders if holder for file in holder.files}
            for path in folder.table_files(name):
                if path.name not in named:
                    with suppress(PermissionError):  # held open on Windows; a later build gets it
                        path.unlink()
            with suppress(OSError):  # it goes only if it is empty
                (folder.tables / name).rmdir()


@contextmanager
def editing(folder: Folder, say: Callable[[str], None]) -> Iterator[Editor]:
    """Wait for any other build to end, and clear what a killed one left in the work folder."""
    try:
        folder.tables.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.lock)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            say(f"Another build is using {folder.root}. Waiting for it to end.")
            lock.acquire()
        try:
            shutil.rmtree(folder.work, ignore_errors=True)
            folder.work.mkdir(exist_ok=True)  # on Windows, a file that is still open may have kept it
            yield Editor(folder)
        finally:
            shutil.rmtree(folder.work, ignore_errors=True)
            lock.release()
    except OSError as error:
        place = error.filename if may_be_held_open(error) and error.filename else folder.root
        raise TablesError(f"cannot write to {place}: {cause_of(error)} No table was harmed.") from None


def _move_when_free(source: Path, target: Path) -> None:
    for pause in PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _sync_folder(path: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and does not need to
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
