"""A Parquet file that grows a table at a time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from .paths import Destination

Record = Callable[[pa.Table], None]


@contextmanager
def recording(destination: Destination | None) -> Iterator[Record | None]:
    """Lend a function that adds a table to the file, if there is one to write. The first table sets the columns."""
    if destination is None:
        yield None
        return
    with destination.draft() as draft, ExitStack() as closing:
        file = closing.enter_context(draft.open("wb"))
        writer = None

        def record(table: pa.Table) -> None:
            nonlocal writer
            if writer is None:
                writer = closing.enter_context(pq.ParquetWriter(file, table.schema, compression="zstd"))
            writer.write_table(table)

        yield record
