"""Check the tables: first the files, then the catalog's copies of them, then the mathematics."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import RollbookError, TablesError
from ..results import Listing
from ..store.catalog import parquet_rows, stays_in_parquet
from ..store.folder import Folder
from ..store.manifest import SHARED, Manifest
from ..store.parts import PARTS, TABLES
from ..store.parts.part import SampleCheck, SumCheck
from ..store.parts.shared import SHARED_CHECKS
from ..store.reader import Reader

SEED = 20_260_101
STATES_PER_TURN = 16
TOLERANCE = 1e-9
FLOAT32_ROUNDING = 2.0**-24  # the share of a value that a large game with saved rolls may lose in storage


@dataclass(frozen=True)
class GameCheck:
    game: str  # `_shared` for the tables that games share
    ok: bool
    problems: list[str]  # each with the command that mends it


@dataclass(frozen=True)
class Verification(Listing[GameCheck]):
    """A check of each game, and one of the shared tables if they are at fault."""

    games: list[GameCheck]

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.games)

    def _items(self) -> list[GameCheck]:
        return self.games


def verify(folder: Folder, games: Sequence[str]) -> Verification:
    """Check these games, or all, as they are on disk now. A catalog that does not open is a problem of each."""
    try:
        reader = Reader(folder)
    except TablesError as error:
        if not any(folder.manifest_path(name).exists() for name in folder.names()):
            raise
        return _verify(folder, None, games, catalog_problems=[str(error)])
    with reader:
        for name in games:
            reader.manifest(name)  # it must be built
        return _verify(folder, reader, games, catalog_problems=[])


def _verify(folder: Folder, reader: Reader | None, games: Sequence[str], catalog_problems: list[str]) -> Verification:
    served = reader.names if reader else []
    checks = []
    for name in [*(games or sorted({*folder.names(), *served} - {SHARED})), SHARED]:
        try:
            problems = _problems(folder, reader if name in served else None, name)
        except TablesError as error:
            problems = [str(error)]
        # A game that a killed build finished, or only began, is not served and does no harm.
        is_listed = name != SHARED and (name in served or reader is None)
        if problems or is_listed:
            problems += catalog_problems
            checks.append(GameCheck(name, not problems, problems))
    return Verification(checks)


def _problems(folder: Folder, reader: Reader | None, name: str) -> list[str]:
    """Return the problems that the first failing step finds. `reader` is None for a game that is not served."""

    def with_cure(faults: Sequence[str], *options: str) -> list[str]:
        return [str(folder.needs_build(fault, name, *options)) for fault in faults]

    if (faults := _check_files(folder, reader, name)) or reader is None:
        return with_cure(faults)
    manifest = reader.manifest(name)
    try:
        if faults := list(_check_copies(reader, manifest)):
            return with_cure(faults)
        faults = list(_check_mathematics(reader, manifest))
    except RollbookError as error:  # the files are whole, so a query that fails is the catalog's fault
        cause = str(error).split(". Run:")[0].rstrip(".")
        return with_cure([f"{folder.catalog} fails a check ({cause})"])
    return with_cure(faults, "--force", *_options_that_built(manifest))  # whole files with wrong contents


def _options_that_built(manifest: Manifest) -> Iterator[str]:
    for part in filter(manifest.has, PARTS):
        if part.option:
            yield part.option
        if part.limit:
            yield str(manifest.limit_of(part))
    if manifest.training_games:
        yield from ("--training-games", str(manifest.training_games))


def _check_files(folder: Folder, reader: Reader | None, name: str) -> list[str]:
    """Hash the files that the game's manifest names, and those that the catalog serves, which may be older."""
    on_disk = folder.manifest(name)
    files = [*(on_disk.files if on_disk else ()), *(reader.manifest(name).files if reader else ())]
    faults = list(folder.faults(name, dict.fromkeys(files)).values())
    if on_disk is None and (reader or folder.manifest_path(name).exists()):
        faults.append(f"{folder.manifest_path(name)} is missing or damaged")
    return faults


def _check_copies(reader: Reader, manifest: Manifest) -> Iterator[str]:
    own_rows = "" if manifest.name == SHARED else "where of_game = :game"
    for table in sorted({file.table for file in manifest.files if file.rows}):
        columns = ", ".join(f'"{column}"' for column in TABLES[table].columns)
        digest = "0" if stays_in_parquet(manifest, table) else f"sum(hash({columns}))"
        summary = f"select count(*) as row_count, {digest} as digest from"
        (copy,) = reader.rows(f"{summary} internal.{table} {own_rows}", game=manifest.name)
        (source,) = reader.rows(f"{summary} ({parquet_rows(manifest, table)})")
        if copy != source or source["row_count"] != sum(file.rows for file in manifest.files_of(table)):
            yield f"{reader.folder.catalog} differs from {_files(reader, manifest, table)}"
    if manifest.name == SHARED:
        _read_every_block(reader)


def _read_every_block(reader: Reader) -> None:
    """Read every table of the catalog's file, which makes DuckDB check every block's checksum."""
    database = reader.file_database
    listing = "select table_name from duckdb_tables() where database_name = :database and schema_name = 'internal'"
    for row in reader.rows(listing, database=database):
        reader.rows(f'select max(hash(t)) from {database}.internal."{row["table_name"]}" as t')


def _check_mathematics(reader: Reader, manifest: Manifest) -> Iterator[str]:
    games_checks = [check for part in filter(manifest.has, PARTS) for check in part.checks]
    for check in SHARED_CHECKS if manifest.name == SHARED else games_checks:
        files = _files(reader, manifest, check.table)
        if isinstance(check, SumCheck):
            rows = reader.rows(check.query, game=manifest.name, value=manifest.value)
            if not all(abs(row["gap"]) <= TOLERANCE for row in rows):
                yield f"{check.fault} in {files}"
        elif (state := _first_wrong_state(reader, manifest, check)) is not None:
            yield f"state {state} in {files} is not what the SQL recomputes"


def _first_wrong_state(reader: Reader, manifest: Manifest, check: SampleCheck) -> int | None:
    game, large = manifest.game, stays_in_parquet(manifest, "cards")
    one_by_one = check.one_by_one or large  # each lookup then reads little of a large table
    draw = "from internal.sample_positions(:game, :per_turn, :seed)"
    sample = reader.rows(draw, game=game.name, per_turn=1 if one_by_one else STATES_PER_TURN, seed=SEED)
    query = f"with sample as (select unnest(:sample, max_depth := 2)) {check.query}"
    rounding = FLOAT32_ROUNDING if large and game.save_rerolls else 0
    for positions in [[position] for position in sample] if one_by_one else [sample]:
        if wrong := reader.rows(query, game=game.name, sample=positions, rounding=rounding):
            return int(wrong[0]["state_id"])
    return None


def _files(reader: Reader, manifest: Manifest, table: str) -> Path:
    """Return the path of a table's file, or a pattern for its files."""
    files = manifest.files_of(table)
    path = reader.folder.path(manifest.name, files[0])
    return path if len(files) == 1 else path.with_name(f"{table}-*.parquet")
