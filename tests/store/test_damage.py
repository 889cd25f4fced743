import json
import re
import shlex
import shutil
from itertools import cycle, product

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rollbook.build.report import Report
from rollbook.build.stages.catalog import publish
from rollbook.store.editor import editing
from rollbook.store.folder import Folder
from rollbook.store.parts import PARTS
from tests.support import EVERYTHING, FULL, SMALL_FILES, ask, cli, rules_options

pytestmark = pytest.mark.slow  # each test builds or opens a folder of its own

GAME = "house"
RULES = """
    name = "house"
    dice = 3
    upper_bonus = { threshold = 10, points = 20 }
    boxes = { sixes.face = 6, pair = { groups = [2], points = 15 }, chance = { any = true, points = "sum" } }
"""
QUERY = f"select count(action) as n, state_value('{GAME}') as value from strategy where state_id < 3"


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine")
    rules = tmp_path_factory.mktemp("rules") / "house.toml"
    rules.write_text(RULES)
    ask("build", "--data", folder, "--rules", rules, *EVERYTHING, "--duel")
    ask("build", "--data", folder, *rules_options(["one-die"]), "--values-only")
    return folder


@pytest.fixture
def copy(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "Zoë's [data] = here")


def flip(path):
    content = bytearray(path.read_bytes())
    for place in range(len(content) // 2, len(content), 4001):
        content[place] ^= 1
    path.write_bytes(content)


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "missing": lambda path: path.unlink(),
    "foreign": lambda path: pq.write_table(pa.table({"a": [1]}), path),
    "flipped": flip,
}


def mend(message):
    """Run the command that a message offers, and return the stages that it ran."""
    program, *arguments = shlex.split(message.split("Run: ")[1])
    assert program == "rollbook"
    return [stage["stage"] for game in ask(*arguments)["games"] for stage in game["stages"]]


def problems(folder):
    run = cli("verify", "--data", folder, "--format", "json")
    found = {game["game"]: game["problems"] for game in json.loads(run.out)["games"] if not game["ok"]}
    assert run.status == bool(found)
    return found


@pytest.mark.parametrize("game", [*FULL, *SMALL_FILES])
@pytest.mark.usefixtures("data")
def test_whole_tables_pass(game):
    assert ask("verify", "--game", game) == {"games": [{"game": game, "ok": True, "problems": []}]}


PATTERNS = [f"{GAME}/cards-02-*", f"{GAME}/strategies-*", f"{GAME}/man*", f"{GAME}/targets-01-*", "_shared/puzzle-*"]
EACH_ONCE = set(zip(PATTERNS, cycle(DAMAGE)))  # the other pairs are left to the sweep


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [pytest.param(*pair, marks=[] if pair in EACH_ONCE else pytest.mark.sweep) for pair in product(PATTERNS, DAMAGE)],
)
def test_a_damaged_file_is_named_and_the_offered_command_mends_it(copy, pattern, damage):
    before = ask("sql", QUERY, "--data", copy)
    (path,) = (copy / "tables").glob(pattern)
    DAMAGE[damage](path)
    found = problems(copy)
    assert list(found) == [path.parent.name] and path.name in found[path.parent.name][0]
    if "cards" in pattern:
        cli("advise", "123", "--game", GAME, "--data", copy).fails(1, path.name)
    if "targets" in pattern:
        cli("value", "--need", 40, "--game", GAME, "--data", copy).fails(1, path.name)
        assert ask("advise", "123", "--game", GAME, "--data", copy)
    if "puzzle" in pattern:
        cli("adversary", "12345", "--data", copy).fails(1, path.name)
    run = cli("sql", QUERY, "--data", copy)
    run.fails(1, path.name)
    assert ("solve" in mend(run.err)) == ("cards" in pattern)
    assert (ask("sql", QUERY, "--data", copy), problems(copy)) == (before, {})


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_catalog_is_made_again_without_solving(copy, damage):
    before = ask("sql", QUERY, "--data", copy)
    DAMAGE[damage](copy / "rollbook.duckdb")
    run = cli("advise", "123", "--game", GAME, "--data", copy)
    run.fails(1, "rollbook build")
    assert GAME in problems(copy)
    assert mend(run.err) == ["catalog"]
    assert ask("sql", QUERY, "--data", copy) == before


def test_an_edited_catalog_is_found_out(copy):
    with duckdb.connect(copy / "rollbook.duckdb") as shell:
        shell.execute(f"update internal.cards set state_values = [1] where of_game = '{GAME}' and turn = 4")
    assert mend(problems(copy)[GAME][0]) == ["catalog"]
    assert problems(copy) == {}


@pytest.mark.parametrize(
    ("table", "column", "spoil"),
    [
        ("cards", "state_values", lambda values: [value + 1e-6 for value in values]),
        pytest.param("transitions", "probability", lambda chance: chance * 1.000001, marks=pytest.mark.sweep),
        ("targets", "chances", lambda chances: [0.99 * chance for chance in chances]),
        ("duels", "chances", lambda chances: [0.99 * chance for chance in chances]),
        pytest.param("visits", "probability", lambda chance: chance * 1.000001, marks=pytest.mark.sweep),
        pytest.param("distribution", "score", lambda score: score + 1, marks=pytest.mark.sweep),
        ("strategies", "actions", lambda actions: actions[::-1]),
    ],
)
def test_wrong_numbers_with_right_checksums_fail_the_mathematics(copy, table, column, spoil):
    folder = Folder(copy)
    manifest = folder.manifest(GAME)
    old = manifest.files_of(table)[min(2, len(manifest.files_of(table)) - 1)]
    with folder.path(GAME, old).open("rb") as file:
        rows = pq.read_table(file)
    spoilt = pa.array(map(spoil, rows[column].to_pylist()), rows[column].type)
    with editing(folder, print) as editor:
        pq.write_table(rows.set_column(rows.column_names.index(column), column, spoilt), draft := editor.draft())
        new = editor.add_table(draft, GAME, old.part, table, old.piece, old.rows)
        (part,) = (part for part in PARTS if part.name == old.part)
        editor.commit(manifest.with_part(part, [new if file == old else file for file in manifest.files_in(part)]))
        publish(editor, [], Report(), GAME, force=True)
    found = problems(copy)
    assert list(found) == [GAME] and table in found[GAME][0]
    mend(found[GAME][0])
    assert problems(copy) == {}


def test_one_damaged_game_does_not_stop_the_others(copy):
    next(copy.glob(f"tables/{GAME}/cards-*")).unlink()
    assert ask("value", "--game", "one-die", "--data", copy)
    run = cli("build", "--game", "one-die", "--data", copy)
    assert run.status == 0 and f"{GAME} is left out" in run.err and GAME in problems(copy)
    mend(run.err)
    assert problems(copy) == {}


def test_a_newer_format_is_refused_by_name(copy):
    path = copy / "tables" / GAME / "manifest.json"
    path.write_text(text := re.sub(r'"format_version": \d+', '"format_version": 99', path.read_text("utf-8")))
    for command in (["value", "--game", GAME], ["build", "--game", GAME], ["build", "--game", "one-die"]):
        cli(*command, "--data", copy).fails(1, "format version 99", "Upgrade")
    assert "format version 99" in problems(copy)[GAME][0] and path.read_text("utf-8") == text
