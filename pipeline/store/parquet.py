"""Write and read the Parquet files of one part of a game's tables."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from ..solver.kernel.arrays import Chances, Floats, Ints, Reals
from .editor import Editor
from .folder import Folder
from .manifest import File, Manifest
from .parts import TABLES, Part

Columns = dict[str, Any]  # for each column, a list, a numpy array or an Arrow array

_ARROW = {
    "blob": pa.binary(),
    "boolean": pa.bool_(),
    "integer": pa.int32(),
    "bigint": pa.int64(),
    "decimal(38,0)": pa.decimal128(38, 0),
    "float": pa.float32(),
    "double": pa.float64(),
    "varchar": pa.string(),
}
_KEYS = (
    "card_id",
    "state_id",
    "first_state",
    "turn",
    "mover_key",
    "waiter_key",
)  # sorted, so that a lookup skips most row groups


def _arrow_type(name: str) -> pa.DataType:
    return pa.list_(_arrow_type(name[:-2])) if name.endswith("[]") else _ARROW[name]


def lists(starts: Ints, values: NDArray[Any]) -> pa.ListArray:
    """Return a list column without copying: row i holds `values[starts[i] : starts[i + 1]]`."""
    return pa.ListArray.from_arrays(pa.array(starts - starts[0], pa.int32()), values[starts[0] : starts[-1]])


def by_column(table: str, rows: Iterable[tuple[Any, ...]]) -> Columns:
    """Turn rows, whose cells are in the order of the table's columns, into those columns."""
    return dict(zip(TABLES[table].columns, zip(*rows, strict=True), strict=True))


class PartWriter:
    """Writes the files of one part, and lists them for the manifest."""

    def __init__(self, editor: Editor, name: str, part: Part) -> None:
        self.editor, self.name, self.part = editor, name, part
        self.files: list[File] = []

    def write(self, table: str, groups: Iterable[Columns], piece: int | None = None, **types: str) -> None:
        """Write a file with a row group for each of `groups`. `types` narrows a column's declared type."""
        kinds = {**TABLES[table].columns, **types}
        schema = pa.schema({column: _arrow_type(kind) for column, kind in kinds.items()})
        draft, rows = self.editor.draft(), 0
        with draft.open("wb") as file, pq.ParquetWriter(file, schema, **_packing(kinds)) as writer:
            for group in groups:
                batch = pa.record_batch([_column(group[field.name], field.type) for field in schema], schema=schema)
                writer.write_batch(batch)
                rows += len(batch)
        self.files.append(self.editor.add_table(draft, self.name, self.part.name, table, piece, rows))


def _packing(kinds: dict[str, str]) -> dict[str, Any]:
    """Return the options that make a file quick to write, small, and quick to look one key up in."""
    keys = [column for column in kinds if column in _KEYS]
    floats = [f"{column}.list.element" for column, kind in kinds.items() if kind in ("float[]", "double[]")]
    return {
        "compression": "zstd",
        "compression_level": 1,
        "use_dictionary": False,
        "column_encoding": dict.fromkeys(keys, "DELTA_BINARY_PACKED") | dict.fromkeys(floats, "BYTE_STREAM_SPLIT"),
        "write_statistics": keys,
        "data_page_size": 4 << 20,
        "store_schema": False,
    }


def _column(values: Any, kind: pa.DataType) -> pa.Array:
    return values.cast(kind) if isinstance(values, pa.Array) else pa.array(values, kind)


def read_targets(folder: Folder, manifest: Manifest, turn: int) -> Chances:
    """Return the stored targets of one turn, counted from 1, slot by slot."""
    (file,) = (file for file in manifest.files_of("targets") if file.piece == turn)
    cards = pq.read_table(folder.path(manifest.name, file), partitioning=None)
    certain, starts, chances = (
        cards[column].combine_chunks().flatten().to_numpy() for column in ("certain", "starts", "chances")
    )
    counts = np.diff(starts)
    last_of_each_card = np.cumsum(cards["starts"].combine_chunks().value_lengths().to_numpy()) - 1
    start = np.concatenate([[0], np.cumsum(np.delete(counts, last_of_each_card[:-1]), dtype=np.int64)])
    return Chances(certain.astype(np.int64), start, np.array(chances))


def read_network(folder: Folder, manifest: Manifest) -> tuple[list[str], Reals, Reals]:
    """Return the stored inputs' names, their linear weights, and all their other weights in a row."""
    (file,) = manifest.files_of("network")
    with pq.ParquetFile(folder.path(manifest.name, file)) as source:
        names, linear, weights = source.read().columns
    return names.to_pylist(), linear.to_numpy(), weights.combine_chunks().flatten().to_numpy()


def read_rows(folder: Folder, manifest: Manifest, table: str) -> list[dict[str, Any]]:
    """Return the whole of a small table."""
    (file,) = manifest.files_of(table)
    with pq.ParquetFile(folder.path(manifest.name, file)) as source:
        rows: list[dict[str, Any]] = source.read().to_pylist()
    return rows


def read_values(folder: Folder, manifest: Manifest, turn: int, out: Floats) -> None:
    """Fill a flat array with the stored values of one turn, counted from 1."""
    (file,) = (file for file in manifest.files_of("cards") if file.piece == turn)
    start = 0
    with pq.ParquetFile(folder.path(manifest.name, file)) as source:
        for batch in source.iter_batches(batch_size=4096, columns=["state_values"]):
            values = batch.column(0).flatten().to_numpy()
            out[start : start + len(values)] = values
            start += len(values)
    assert start == len(out), "the stored values do not fit the rules"
