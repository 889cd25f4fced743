"""The files that a user names.

One to read is a path, a pipe, `-` for standard input, or a file that is open already. One to write is written whole or
not at all, and never among the tables.
"""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ..errors import InputError, blaming, cause_of

Source = str | os.PathLike[str] | IO[bytes]


def user_path(name: str | os.PathLike[str]) -> Path:
    """Return a path with `~` for a home folder written out. `~a.csv` is just a name."""
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"a file or folder is given by its path, not by {name!r}.")
    path = Path(name)
    is_a_bare_name = len(path.parts) == 1 and path.name != "~"
    if is_a_bare_name:  # Windows would take ~a.csv for the home folder of a user called a.csv
        return path
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextmanager
def opened(source: Source, most_bytes: int) -> Iterator[IO[bytes]]:
    """Lend a file that can be read twice, and put its name in front of any error. A pipe is read into memory."""
    with ExitStack() as stack:
        if not isinstance(source, str | os.PathLike):
            if not (hasattr(source, "seekable") and isinstance(source.read(0), bytes)):
                raise InputError("a file is given by its path, or opened for reading bytes.")
            file: IO[bytes] = source
        elif os.fspath(source) == "-":
            stack.enter_context(blaming("standard input"))
            file = sys.stdin.buffer
        else:
            stack.enter_context(blaming(source))
            file = stack.enter_context(user_path(source).open("rb"))
        yield file if file.seekable() and file.tell() == 0 else io.BytesIO(read_within(file, most_bytes))


def read_within(file: IO[bytes], most_bytes: int) -> bytes:
    """Return the rest of a file, unless it is larger than the limit."""
    chunks, size = [], 0
    while chunk := file.read(1 << 20):
        chunks.append(chunk)
        size += len(chunk)
        if size > most_bytes:
            raise too_large(most_bytes)
    return b"".join(chunks)


def too_large(most_bytes: int) -> InputError:
    return InputError(f"the file is larger than the limit of {most_bytes >> 20:,} MB; split it.")


PathName = str | os.PathLike[str]


class Destination:
    """A path to write to. `protected` has the files and folders that only a build may write."""

    def __init__(self, path: PathName, protected: Sequence[Path], *suffixes: str) -> None:
        self._target, self.path = user_path(path).resolve(), Path(path)
        self.suffix = self.path.suffix.lower()
        if suffixes and self.suffix not in suffixes:
            raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}.")
        if any(self._target.is_relative_to(place.resolve()) for place in protected):
            raise InputError(f"{path} is among the tables, which only a build may write. Choose another place.")
        if self._target.exists() and not self._target.is_file():
            raise InputError(f"{path} is not a regular file, and would be replaced by one. Choose another name.")

    @property
    def holds_something(self) -> bool:
        return self._target.exists() and self._target.stat().st_size > 0

    def check_writable(self) -> None:
        """Raise now what writing would raise, before some long work whose result would be lost."""
        if not os.access(self._target.parent, os.W_OK):
            reason = "Permission denied" if self._target.parent.exists() else "No such file or directory"
            raise InputError(f"cannot write {self.path}: {reason}.")

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """Lend a path to write to, and move it into place if all goes well."""
        draft = self._target.with_name(f".rollbook-{os.urandom(6).hex()}{self.suffix}")
        try:
            draft.touch()
            try:
                yield draft
                draft.replace(self._target)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {cause_of(error)}") from None
