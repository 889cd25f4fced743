"""What it takes to declare a stored part."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

# In the catalog a game's tables also have this column. It is not called `game`, because inside a macro a column
# would capture a caller's argument of the same name.
GAME_COLUMN = "of_game"


class Table(NamedTuple):
    """A stored table. Its Parquet files and its copy in the catalog's schema `internal` both follow this.

    A released table keeps its columns, so that old files stay whole. New facts go in a new table.
    """

    name: str
    row: str  # what one row is
    columns: Mapping[str, str]  # DuckDB types
    large: bool = False  # whether it stays in Parquet, behind a view, and is not copied into the catalog
    shared: bool = False  # whether it belongs to no game
    many_files: bool = False  # if so, its view has DuckDB's `file_index`, and a join on that opens no other file


class Size(NamedTuple):
    """The counts that a game's costs follow from. Each list has an entry for each turn."""

    states: list[int]
    slots: list[int]
    values: list[int]  # the slots, once for each count of saved rerolls
    open_points: list[float]  # the most points to come less the least, on average over the slots
    decisions: int  # in one state: each roll, with each count of rerolls left
    walks: int  # the levels of the lattice that solving the values takes one slot through, over all slots
    value_bytes: int
    most_points: int
    most_need: int


class Tiles(NamedTuple):
    """The size of a duel, which the states do not tell."""

    how_many: int
    chances: int  # in all of them
    largest_bytes: float  # on disk
    memory: float  # bytes, for each one that is being solved


class Cost(NamedTuple):
    doubles_in_memory: float
    bytes_on_disk: float
    walks: float  # its time, in the unit of `Size.walks`
    tiles: Tiles | None = None


class SumCheck(NamedTuple):
    """A query whose every `gap` is 0 if the table is right. It may use :game, and :value for the game's value."""

    table: str
    fault: str
    query: str


class SampleCheck(NamedTuple):
    """A query for the `state_id`s at which the table differs from what the SQL recomputes.

    It reads seeded positions from `sample`. It may use :game, :rerolls for those of a turn, and :rounding for
    the share of a value that its storage may have lost.
    """

    table: str
    query: str
    one_by_one: bool = False  # whether a position's lookup reads much; always so where values stay in Parquet


class GameByGameView(NamedTuple):
    """A public view that is one call of a table macro for each game that has the part."""

    name: str
    macro: str
    row: str
    columns: Mapping[str, str]  # comments


class Part(NamedTuple):
    """Some of a game's tables, which are built, checked and mended as a whole.

    The module of the same name in build/stages/ writes them.
    """

    name: str
    option: str | None  # the option of `rollbook build` that asks for it; None if it is built by default
    tables: tuple[Table, ...]
    scripts: tuple[str, ...]  # the files of queries/ that read them, in the order that the catalog runs them
    cost: Callable[[Size], Cost] | None  # None if it is learned
    checks: tuple[SumCheck | SampleCheck, ...]
    views: tuple[str, ...] = ()  # the public views that have a game's rows only once it has this part
    game_by_game_views: tuple[GameByGameView, ...] = ()
    supports_saved_rolls: bool = False
    supports_adversary: bool = True
    limit: str | None = None  # if its option takes a number, the field of the manifest that says how far it is built
    resumes_from: str | None = None  # the table whose pieces a stopped or mending build need not solve again
    is_slow: bool = False  # whether a build tells its estimate first, however small the game
    runs_on_a_cluster: bool = False
    is_learned: bool = False  # whether it is for the games with columns, which have no other part
