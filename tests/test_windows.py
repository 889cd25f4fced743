"""What Windows does differently: it locks open files, leaves `*` to the program, and has code pages.

These run on every system. Off Windows, a fixture plays its part in refusing to replace a file.
"""

import json
import os
from pathlib import Path
from urllib.request import urlopen

import pytest

import rollbook
from tests.support import ask, cli, process, serving

RULES = 'name = "mine"\ndice = 1\nrerolls = 0\n[boxes]\nchance = {{ any = true, points = {} }}\n'
LOG = "player,dice,action\n{},11666,666\n"


@pytest.fixture
def build(fresh, tmp_path):
    """A function that builds a game which is worth so many points."""

    def run(points):
        rules = tmp_path / "mine.toml"
        rules.write_text(RULES.format(points))
        return cli("build", "--rules", rules)

    assert run(1).status == 0
    return run


@pytest.fixture
def lock(monkeypatch):
    """A function that locks a file as Windows does. DuckDB lets a file be moved while it is open, and others do not."""
    real_replace = os.replace

    def hold(path, can_be_moved):
        def replace(source, target):
            is_written_over = Path(target) == path and path.exists()
            if is_written_over or (Path(source) == path and not can_be_moved):
                raise PermissionError(13, "Access is denied", str(source))
            real_replace(source, target)

        if os.name != "nt":
            monkeypatch.setattr("rollbook.errors.LOCKS_OPEN_FILES", True)
            monkeypatch.setattr("os.replace", replace)

    monkeypatch.setattr("rollbook.store.editor.PAUSES", (0,))
    return hold


def value():
    return ask("value", "--game", "mine")["value"]


def test_a_build_goes_through_while_a_book_is_open(build, fresh, lock):
    with rollbook.open() as book:
        assert book.value(game="mine") == pytest.approx(1)
        lock(fresh / "rollbook.duckdb", can_be_moved=True)
        for points in (2, 3):
            assert build(points).status == 0
            assert value() == pytest.approx(points)
        assert book.outdated


def test_a_server_answers_from_a_build_that_ran_beside_it(build, fresh):
    with serving(fresh, "--game", "mine") as address:

        def served():
            with urlopen(f"{address}api/value") as answer:
                return json.load(answer)["value"]

        with urlopen(f"{address}app.js") as script:
            assert script.headers.get_content_type() == "text/javascript"
        assert served() == pytest.approx(1)
        assert build(2).status == 0
        assert served() == pytest.approx(2)


def test_a_file_that_cannot_be_moved_is_named_and_nothing_is_lost(build, fresh, lock, monkeypatch):
    catalog, real_replace = fresh / "rollbook.duckdb", os.replace
    lock(catalog, can_be_moved=False)
    with catalog.open("rb"):
        build(2).fails(1, catalog, "close it")
    assert value() == pytest.approx(1)

    monkeypatch.setattr("os.replace", real_replace)
    finished = build(2)
    assert "catalog" in finished.out and "solve" not in finished.out
    assert value() == pytest.approx(2)


def test_an_output_that_is_open_in_a_spreadsheet_is_kept(data, tmp_path, lock):
    output = tmp_path / "out.csv"
    output.write_text("mine")
    lock(output, can_be_moved=False)
    with output.open():
        cli("sql", "select 1", "--output", output).fails(2, "out.csv", "close it")
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == ["mine"]


def test_a_pattern_stands_for_its_files(data, tmp_path):
    folder = tmp_path / "logs [old]"
    folder.mkdir()
    for name in ("game10.csv", "game2.csv", "notes.txt", "~$game2.csv"):
        (folder / name).write_text(LOG.format(Path(name).stem))

    def players(pattern):
        return [game["player"] for game in ask("review", folder / pattern)["games"]]

    assert players("*.csv") == ["game2", "game10"]
    assert players("game?.csv") == ["game2"]
    cli("review", folder / "*.xlsx").fails(2, "*.xlsx", "no file")


def test_redirected_csv_is_utf8(data, saved, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    run = process("review", saved("id,dice,action\n李,11666,666\n王,11666,666\n"), "--format", "csv")
    assert [line[0] for line in run.out.splitlines()[1:]] == ["李", "王"]


@pytest.mark.parametrize("form", ["table", "csv"])
def test_redirected_output_is_utf8(data, saved, monkeypatch, form):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    log = saved(LOG.format("Đuro") + "李,11666,666\n")
    run = process("review", log, "--format", form)
    assert "Đuro" in run.out and "李" in run.out
