"""Write a result to a file that the user names: whole or not at all, and never among the tables."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from ..errors import InputError
from ..store.dialect import literal
from ..store.folder import Folder
from .text import FORMULA, NUMBER, as_text


@contextmanager
def replacing(path: Path, folder: Folder, *suffixes: str) -> Iterator[Path]:
    """Lend a path to write to, and move it to `path` if all goes well. It must have one of `suffixes`, if any."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}.")
    target = path.expanduser().resolve()
    if target == folder.catalog or target.is_relative_to(folder.tables.resolve()):
        raise InputError(f"{path} is among the tables, which only a build may write. Choose another place.")
    draft = target.with_name(f".rollbook-{os.urandom(6).hex()}{path.suffix.lower()}")
    try:
        draft.touch()
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}.") from None


def export(result: duckdb.DuckDBPyRelation, path: Path, folder: Folder) -> None:
    """Stream a query's rows to Parquet or CSV."""
    with replacing(path, folder, ".parquet", ".csv") as draft:
        if draft.suffix == ".parquet":
            result.write_parquet(str(draft), compression="zstd", use_tmp_file=False)
        else:
            columns = enumerate(zip(result.columns, result.types, strict=True), 1)
            cells = ", ".join(f"{_cell(f'#{i}', str(kind))} as {_header(name)}" for i, (name, kind) in columns)
            result.project(cells).write_csv(str(draft), header=True, use_tmp_file=False)


def _cell(column: str, kind: str) -> str:
    if kind != "VARCHAR":
        return column
    risky = f"regexp_matches({column}, {literal(FORMULA.pattern)})"
    return f"if({risky} and not regexp_full_match({column}, {literal(NUMBER.pattern)}), '''' || {column}, {column})"


def _header(name: str) -> str:
    return '"' + as_text(name).replace('"', '""') + '"'
