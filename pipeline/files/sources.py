"""Open what a user names as a file: a path, a pipe, `-` for standard input, or a file that is open already."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ..errors import InputError, blaming

Source = str | os.PathLike[str] | IO[bytes]


def user_path(name: str | os.PathLike[str]) -> Path:
    """Return a path with `~` for a home folder written out. `~a.csv` is just a name, which Path would raise for."""
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"a file or folder is given by its path, not by {name!r}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111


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
