"""Write to a file that the user names: whole or not at all, and never among the tables."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from .sources import user_path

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
            raise InputError(f"cannot write {self.path}: {error.strerror}.") from None
