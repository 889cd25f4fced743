"""Moved folders, other clients, other terminals, and an installed wheel."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.support import COMMAND, KNOWN, ROOT, ask, cli, process, snapshot

ONE_STATE = "select count(*) as n from strategy where game = 'upper' and state_id = state_id('upper', ['ones'], 40)"


def oldest_client(catalog, query):
    client = Path(sysconfig.get_path("scripts"), "duckdb")
    return subprocess.check_output([client, "-readonly", "-list", "-noheader", catalog, query], text=True, cwd="/")


def test_a_moved_folder_answers_unchanged_and_a_build_links_it_again(fresh, tmp_path):
    ask("build", "--game", "upper")
    not_on_windows = "" if os.name == "nt" else ' "a" *? :c'
    moved = fresh.rename(tmp_path / f"Zoë's dice [1] a=b{not_on_windows}")
    for path in [moved, *moved.rglob("*")]:
        path.chmod(0o555)
    before = snapshot(moved)
    assert ask("sql", ONE_STATE, "--data", moved) == [{"n": 756}]
    assert cli("verify", "--data", moved).status == 0
    assert snapshot(moved) == before
    for path in [moved, *moved.rglob("*")]:
        path.chmod(0o755)
    assert [s["stage"] for s in ask("build", "--game", "upper", "--data", moved)["games"][0]["stages"]] == ["catalog"]
    assert oldest_client(moved / "rollbook.duckdb", ONE_STATE) == "756\n"


OLD_CLIENT_QUERIES = [
    "select string_agg(action || round(value, 5) || method order by rank) from duel('upper', '15566', 2, -5)",
    "select round(duel_value('upper', 7), 5)",
    "select md5(string_agg(action || round(value, 6) order by rerolls, dice)) from widget('yahtzee', 'fours fh', 51)",
    "select sum(points * next_state_id + extra) from endings('yahtzee', '44444', 'fh ls', 63, true)",
    "select md5(string_agg(action order by rerolls, dice)) from strategy_at('yahtzee', 'fours fh', 51)",
    "select string_agg(action || play || round(value, 6) order by rank) from advise('yahtzee', '61616', 2)",
    "select string_agg(action order by rank) from advise('kniffel', [4, 4, 4, 4, 4], 1, ['Fünfer', 'fh'], 9, true)",
    "select string_agg(action order by rank) from advise('yahtzee-adversary', [1, 2, 3, 4, 5], 1)",
    "select string_agg(reroll::varchar order by rank) from adversary([50, 40, 30, 25], [1, 2, 3, 4, 5])",
    "select round(state_value('yatzy', ['ones', 'kåk'], 60), 9)",
    "select string_agg(open_boxes::varchar order by state_id) from states where game = 'yacht' and turn = 2",
    "select count(*) from games, rolls, scores where games.game = rolls.game and rolls.dice = scores.dice",
    "select string_agg(action order by rank) from advise('upper', [1, 1, 6, 6, 6], 2, need := 100)",
    "select exact from odds('yahtzee', 'ls')",
    "select round(sum(probability), 9) from decisions where game = 'upper' and turn = 2 and rerolls = 1",
    ONE_STATE,
]


@pytest.mark.parametrize("query", OLD_CLIENT_QUERIES)
@pytest.mark.every_game
def test_the_oldest_promised_client_gives_the_same_answers(data, book, query):
    assert oldest_client(data / "rollbook.duckdb", query) == f"{book.sql(query)[0][0].as_py()}\n"


def test_the_docs_name_that_client(data):
    version = oldest_client(data / "rollbook.duckdb", "select version()").strip().removeprefix("v")
    assert f"DuckDB {version}" in (ROOT / "docs/data-folder.md").read_text("utf-8")


def test_no_extension_is_fetched(book):
    settings = "select current_setting('autoinstall_known_extensions') or current_setting('autoload_known_extensions')"
    assert book.sql(settings)[0][0].as_py() is False
    cli("sql", "from sqlite_scan('none.db', 't')").fails(2, "extension")


@pytest.mark.parametrize("form", ["table", "json", "csv"])
@pytest.mark.usefixtures("data")
def test_a_closed_pipe_is_not_an_error_message(form):
    command = [*COMMAND, "sql", "from range(300000)", "--max-rows", "300000", "--format", form]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.usefixtures("data")
@pytest.mark.every_game
def test_a_terminal_without_utf8_or_colour(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    run = process("sql", "select aliases from boxes where game = 'yatzy' and box = 'full_house'")
    assert (run.status, run.err) == (0, "") and "fh, k" in run.out and "\x1b" not in run.out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("adv", {"adversary", "advise"}),
        ("value --game small-h", {"small-harsh", "small-highest"}),
        ("value --game yatzy --open ones,t", {"ones,twos", "ones,threes", "ones,two_pairs", "ones,three_of_a_kind"}),
    ],
)
@pytest.mark.usefixtures("data")
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"rollbook {typed}", "COMP_CWORD": str(len(typed.split()))}
    run = process(env=os.environ | words | {"_ROLLBOOK_COMPLETE": "bash_complete"})
    assert {line.partition(",")[2] for line in run.out.splitlines()} == offered


@pytest.mark.slow
def test_the_wheel_works_with_no_checkout_and_an_unwritable_package(tmp_path):
    """The wheel is installed alone; the libraries come from this environment, but not its editable rollbook."""
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "tables", "*.duckdb", "*-info", "node_modules")
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True, capture_output=True
    )
    site = tmp_path / "site"
    zipfile.ZipFile(next(source.glob("dist/*.whl"))).extractall(site)
    shutil.rmtree(source)
    assert (site / "rollbook/py.typed").exists()
    shipped = {path.relative_to(site / "rollbook") for path in (site / "rollbook").rglob("*.*")}
    ours = {p.relative_to(ROOT / "pipeline") for p in (ROOT / "pipeline").rglob("*.*") if "__pycache__" not in p.parts}
    assert ours <= shipped
    (site / "rollbook/solver/kernel/__pycache__").touch()  # a file in the way stops even root from caching there

    home = tmp_path / "home"
    settings = {"HOME": str(home), "PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}

    def installed(*arguments):
        command = [sys.executable, "-S", "-m", "rollbook", *arguments, "--format", "csv"]
        return subprocess.check_output(command, env=settings, cwd=tmp_path, text=True).splitlines()

    installed("build", "--game", "upper")
    assert float(installed("value", "--game", "upper")[1].split(",")[1]) == pytest.approx(KNOWN["values"]["upper"])
    assert len(installed("sql", "--name", "opening_keeps", "--game", "upper")) == 253
    installed("site", "public")
    page = ROOT / "pipeline/web/static"
    assert all((tmp_path / "public" / path.relative_to(page)).exists() for path in page.rglob("*.*"))
    assert list(home.rglob("rollbook/rollbook.duckdb")) and list(home.rglob("*.nbc"))
