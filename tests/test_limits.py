"""Nothing that is asked is dropped, no chance is beyond 0 to 1, and no work is unbounded."""

import multiprocessing
import os
import shlex
import subprocess

import duckdb
import numba
import pytest
from numba.core.caching import IndexDataCacheFile

import rollbook
from rollbook import machine
from rollbook.build import estimate
from rollbook.solver.kernel.jit import kernel
from rollbook.store import connection
from rollbook.store.dialect import literal
from tests.support import SMALL_FILES, ask, cli, posix_only


def test_an_option_that_is_given_twice_is_warned_of(data):
    run = cli("value", "--game", "upper", "--game", "yahtzee", "--card", "ones=1", "--card", "twos=2")
    assert run.err == "Warning: --game is given 2 times, and only the last is used: yahtzee.\n"


def test_a_chance_is_within_0_and_1(book):
    query = """
        select min(least(value, loss)), max(value) from
            (from duel('upper', '11666', 2, 500) union all from duel('upper', '11666', 2, -500)
            union all select *, null from advise('upper', '11666', need := 0))
    """
    assert list(book.sql(query).to_pylist()[0].values()) == [0, 1]
    assert book.stats("upper", open_boxes="ones", upper_total=63).upper_bonus_chance <= 1


@pytest.mark.parametrize("name", ["lead_worth", "win_or_mean"])
def test_the_cookbook_says_that_a_chance_is_an_estimate(book, name):
    assert set(book.sql(name=name, game="one-die")["method"].to_pylist()) == {"estimate"}


@pytest.mark.parametrize("call", ["json_serialize_plan({})", "({}).JSON_serialize_plan()", "[write_log({})]"])
def test_a_scalar_function_may_only_compute(book, tmp_path, call):
    export = literal(f"export database {literal(tmp_path / 'made')}")
    cli("sql", f"select {call.format(export)}").fails(2, "is not allowed")
    assert not (tmp_path / "made").exists()
    assert len(book.sql("select random(), uuid(), json_serialize_sql('select 1')")) == 1


def test_an_error_from_sql_names_the_data_folder(data, tmp_path, monkeypatch):
    query = "select state_value('yahtzee', need := 200)"
    assert "--data" not in cli("sql", query).err
    monkeypatch.setenv("ROLLBOOK_DATA", str(tmp_path))
    quoted = subprocess.list2cmdline([data]) if os.name == "nt" else shlex.quote(str(data))
    command = f"rollbook build --game yahtzee --max-target 400 --data {quoted}"
    cli("sql", query, "--data", data).fails(2, command)
    with duckdb.connect(data / "rollbook.duckdb", read_only=True) as client, pytest.raises(duckdb.Error) as error:
        client.execute(query).fetchall()
    assert command in str(error.value)


def test_stats_from_a_card_are_counted_first(book, monkeypatch):
    monkeypatch.setattr(machine, "free_memory", lambda: 100e6)
    with pytest.raises(rollbook.InputError, match="too large for this machine: it needs an estimated"):
        book.stats(card="ones=3")
    assert book.stats(open_boxes="ones twos chance").mean == pytest.approx(book.value(open_boxes="ones twos chance"))
    monkeypatch.setattr(machine, "MOST_ON_THE_SPOT", 50e6)
    cli("stats", "--card", "ones=3").fails(2, "too large to work out on the spot", "the limit is 50 MB")


def use_and_close(book, answers):
    with book:
        answers.put(book.value("upper"))


@posix_only
def test_a_book_reopens_in_a_forked_process(data):
    forking = multiprocessing.get_context("fork")
    with rollbook.open() as book:
        before, answers = book.value("upper"), forking.SimpleQueue()
        child = forking.Process(target=use_and_close, args=(book, answers))
        child.start()
        child.join(60)
        assert child.exitcode == 0
        assert answers.get() == before == book.value("upper")


def test_a_kernel_runs_though_its_cache_cannot_be_written(monkeypatch, tmp_path):
    tries = []

    def full_disk(*arguments):
        tries.append(arguments)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(IndexDataCacheFile, "save", full_disk)
    assert kernel(lambda number: number + 1)(1) == 2
    assert len(tries) == 1


@pytest.mark.parametrize("options", [{"rules": [{"name": 1}]}, {"rules": {"name": 1}}, {"rules": 3}, {"data_dir": 3}])
def test_a_path_must_be_one(fresh, options):
    with pytest.raises(rollbook.InputError, match="given by its path"):
        rollbook.build_tables(**options)


@pytest.mark.slow
def test_a_query_that_does_not_fit_ends_in_an_error(data, monkeypatch):
    monkeypatch.setattr(connection, "_MEMORY_LIMIT", "select 100_000_000")
    too_large = "select len(list(range)) from range(1e9::bigint)"
    cli("sql", too_large).fails(2, "does not fit in memory")
    with rollbook.open() as book:
        with pytest.raises(rollbook.InputError, match="does not fit in memory"):
            book.sql(too_large)
        monkeypatch.setattr(machine, "free_memory", lambda: 150e6)
        with pytest.raises(rollbook.InputError, match="result"):
            book.sql("from range(?)", [10**12])


def test_a_query_gets_a_part_of_the_machines_memory(book):
    query = "select parse_formatted_bytes(current_setting('memory_limit'))"
    assert book.sql(query)[0][0].as_py() <= duckdb.sql(query).fetchall()[0][0] / 2


def test_changed_rules_do_not_throw_long_work_away(fresh, saved, monkeypatch):
    rules = SMALL_FILES["one-die"].read_text("utf-8")
    ask("build", "--rules", saved(rules), "--max-target", 20)
    monkeypatch.setattr(estimate, "LONG_BUILD", 0)
    changed = ["build", "--rules", saved("forced_order = true\n" + rules)]
    cli(*changed).fails(2, "have changed", "its targets", "--max-target", "--force")
    assert ask(*changed, "--force")["games"][0]["stages"]
