"""Check the tables: first the files, then the catalog's copies of them, then the mathematics."""

import math
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from ..errors import RollbookError, TablesError
from ..store.catalog import parquet_rows, stays_in_parquet
from ..store.folder import Folder
from ..store.manifest import SHARED, STATS, STRATEGY, TARGETS, Manifest
from ..store.reader import Reader
from ..store.schema import stored_columns

SEED = 20_260_101
TOLERANCE = 1e-9
CHANCE_TOLERANCE = 1e-6  # chances are stored as float32
ROUNDING = 2.0**-24  # so are the values of a large game with saved rolls; this share of each may be lost

_SAMPLE = "(select unnest(:sample, recursive := true)) as p"
_STATE = "p.open_boxes, p.upper_total, p.yahtzee_scored"


def verify(folder: Folder, games: tuple[str, ...] = ()) -> list[dict[str, Any]]:
    """Return a verdict for each game, and one for the shared tables if they are at fault."""
    with ExitStack() as stack:
        reader, unopened = None, []
        try:
            reader = stack.enter_context(Reader(folder))
        except TablesError as error:
            if not any(folder.manifest_path(name).exists() for name in folder.names()):
                raise
            unopened = [str(error)]
        served = reader.names if reader else []
        verdicts = []
        for name in [*(games or sorted({*folder.names(), *served} - {SHARED})), SHARED]:
            if reader and name in games:
                reader.manifest(name)  # it must be built
            try:
                problems = _problems(folder, reader if name in served else None, name)
            except TablesError as error:
                problems = [str(error)]
            # A game that a killed build finished, or only began, is not served and does no harm.
            if problems or (name != SHARED and (name in served or unopened)):
                verdicts.append({"game": name, "ok": not (problems or unopened), "problems": problems + unopened})
        return verdicts


def _problems(folder: Folder, reader: Reader | None, name: str) -> list[str]:
    manifests = [folder.manifest(name), reader and reader.manifest(name)]
    files = dict.fromkeys(file for manifest in manifests if manifest for file in manifest.files)
    faults = list(folder.faults(name, files, hash_up_to=math.inf).values())
    if manifests[0] is None and (reader or folder.manifest_path(name).exists()):
        faults.append(f"{folder.manifest_path(name)} is missing or damaged")
    if faults or reader is None:
        return [str(folder.needs_build(fault, name)) for fault in faults]
    manifest = reader.manifest(name)
    try:
        if faults := list(_check_copies(reader, manifest)):
            return [str(folder.needs_build(fault, name)) for fault in faults]
        faults = list(_check_mathematics(reader, manifest))
    except RollbookError as error:  # the files are whole, so a query that fails is the catalog's fault
        cause = str(error).split(". Run:")[0].rstrip(".")
        return [str(folder.needs_build(f"{folder.catalog} fails a check ({cause})", name))]
    # Whole files with wrong contents. Solving again is the only cure.
    parts = ["--stats"] * (STATS in manifest.parts) + ["--max-target", str(manifest.max_target)] * (
        TARGETS in manifest.parts
    )
    return [str(folder.needs_build(fault, name, "--force", *parts)) for fault in faults]


def _check_copies(reader: Reader, manifest: Manifest) -> Iterator[str]:
    mine = "" if manifest.name == SHARED else "where of_game = :game"
    for table in sorted({file.table for file in manifest.files if file.rows}):
        rows = sum(file.rows for file in manifest.files_of(table))
        columns = ", ".join(f'"{column}"' for column in stored_columns(table))
        digest = "0" if stays_in_parquet(manifest, table) else f"sum(hash({columns}))"
        summary = f"select count(*) as row_count, {digest} as digest from"
        (copy,) = reader.rows(f"{summary} internal.{table} {mine}", game=manifest.name)
        (source,) = reader.rows(f"{summary} ({parquet_rows(manifest, table)})")
        if copy != source or source["row_count"] != rows:
            yield f"{reader.folder.catalog} differs from {_files(reader, manifest, table)}"
    if manifest.name == SHARED:  # reading every table makes DuckDB check every block's checksum
        query = "select table_name from duckdb_tables() where database_name = 'rollbook' and schema_name = 'internal'"
        for row in reader.rows(query):
            reader.rows(f'select max(hash(t)) from internal."{row["table_name"]}" as t')


def _check_mathematics(reader: Reader, manifest: Manifest) -> Iterator[str]:
    if manifest.name == SHARED:
        if reader.rows("select kept from internal.puzzle group by kept having sum(throws) != 7776"):
            yield f"the throws in {_files(reader, manifest, 'puzzle')} do not sum to 7,776"
        return
    sums = "select sum(probability) - 1 as gap from internal.transitions where of_game = :game group by keep_id"
    checks = {("transitions", "probabilities do not sum to 1"): sums}
    checks["cards", "the first value is not the game's"] = "select state_value(:game) - :value as gap"
    if STATS in manifest.parts:
        scores = "from score_distribution where game = :game"
        checks["distribution", "probabilities do not sum to 1"] = f"select sum(probability) - 1 as gap {scores}"
        checks["distribution", "the mean is not the value"] = (
            f"select sum(score * probability) - :value as gap {scores}"
        )
        checks["visits", "probabilities do not sum to 1"] = (
            "select sum(probability) - 1 as gap from visits where game = :game group by turn"
        )
        checks["box_stats", "probabilities do not sum to 1"] = (
            "select list_sum(turn_chances) - 1 as gap from box_stats where game = :game"
        )
    for (table, fault), query in checks.items():
        if not all(
            abs(row["gap"]) <= TOLERANCE for row in reader.rows(query, game=manifest.name, value=manifest.value)
        ):
            yield f"{fault} in {_files(reader, manifest, table)}"

    large = stays_in_parquet(manifest, "cards")
    rounding = ROUNDING if large and manifest.game.save_rerolls else 0
    stored = f"state_value(:game, {_STATE}, saved := p.saved)"
    query = f"""
        select p.state_id from {_SAMPLE}, internal.recomputed(:game, p.dice, :rerolls + p.saved, {_STATE}, null)
        where not abs(recomputed - {stored}) <= {TOLERANCE} + {rounding} * recomputed
    """
    yield from _check_sample(reader, manifest, "cards", query, one_by_one=large)
    if TARGETS in manifest.parts:
        query = f"""
            select p.state_id from {_SAMPLE}, internal.recomputed(:game, p.dice, :rerolls, {_STATE}, p.need)
            where not abs(recomputed - state_value(:game, {_STATE}, need := p.need)) <= {CHANCE_TOLERANCE}
        """
        yield from _check_sample(reader, manifest, "targets", query, one_by_one=True)
    if STRATEGY in manifest.parts:
        query = f"""
            with advised as materialized (
                select p.*, best.action from {_SAMPLE}, advise(:game, p.dice, p.rerolls, {_STATE}) as best
                where best.rank = 1
            )
            select advised.state_id from advised
            join internal.places using (rerolls, dice)
            join internal.strategies as stored using (of_game, state_id)
            left join internal.actions on action_key = roll_key + internal.code(stored.actions, places.place)
            where stored.of_game = :game and advised.action is distinct from actions.action
        """
        yield from _check_sample(reader, manifest, "strategies", query, one_by_one=False)


def _check_sample(reader: Reader, manifest: Manifest, table: str, query: str, one_by_one: bool) -> Iterator[str]:
    """Run a query for the sampled states that are wrong. One by one, each reads little of a large table."""
    game = manifest.game
    draw = "from internal.sample_positions(:game, :per_turn, :seed)"
    sample = reader.rows(draw, game=game.name, per_turn=1 if one_by_one else 16, seed=SEED)
    for chunk in [[position] for position in sample] if one_by_one else [sample]:
        if wrong := reader.rows(query, game=game.name, sample=chunk, rerolls=game.rerolls):
            yield f"state {wrong[0]['state_id']} in {_files(reader, manifest, table)} is not what the SQL recomputes"
            return


def _files(reader: Reader, manifest: Manifest, table: str) -> object:
    files = manifest.files_of(table)
    path = reader.folder.path(manifest.name, files[0])
    return path if len(files) == 1 else path.with_name(f"{table}-*.parquet")
