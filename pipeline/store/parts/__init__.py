"""The stored parts. Each is declared in its own module; planning, the catalog and `verify` follow this list."""

from .duel import DUEL
from .network import NETWORK, SAMPLE
from .part import Part, Table
from .shared import SHARED_TABLES
from .stats import STATS
from .strategy import STRATEGY
from .targets import TARGETS
from .values import VALUES

PARTS: tuple[Part, ...] = (VALUES, STRATEGY, STATS, TARGETS, DUEL, NETWORK, SAMPLE)  # in the order that they are built

TABLES: dict[str, Table] = {table.name: table for part in PARTS for table in part.tables}
TABLES |= {table.name: table for table in SHARED_TABLES}
MAY_STAY_IN_PARQUET = [*(table.name for table in TABLES.values() if table.large), "cards"]

__all__ = [
    "DUEL",
    "MAY_STAY_IN_PARQUET",
    "NETWORK",
    "PARTS",
    "SAMPLE",
    "STATS",
    "STRATEGY",
    "TABLES",
    "TARGETS",
    "VALUES",
    "Part",
]
