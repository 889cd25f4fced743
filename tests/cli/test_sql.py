import subprocess
import sys

import pyarrow.parquet as pq
import pytest

import rollbook
from tests.support import KNOWN, ask, cli, posix_only

pytestmark = pytest.mark.usefixtures("data")


@pytest.mark.parametrize(
    "query",
    [
        "copy (select 1) to '{file}'",
        "explain analyze copy (select 1) to '{file}'",
        "explain (analyze) copy (select 1) to '{file}'",
        "with x as (copy (select 1) to '{file}') from x",
        "with x as (/* */ COPY (pivot games on game using count(*)) to '{file}') from x",
        "copy (pivot games on game using count(*)) to '{file}'",
        "select 1; copy (select 1) to '{file}'",
        "export database '{file}'",
        "attach '{file}'",
        "from enable_logging(storage := 'file', storage_path := '{file}')",
        "from query('from enable_' || 'logging()')",
        "create temp table t as select 1",
        "with x as (select 1) insert into internal.keeps select 'a', 1, [1]",
        "set threads = 1",
        "pragma enable_profiling",
        "install httpfs",
        "use memory",
        "with x as (\u00a0copy (select 1) to '{file}') select 1",
        "explain analyze with x as (\u2003copy (select 1) to '{file}') select 1",
        "with x as (copy (select 1) to '{file}') pivot games on game using count(*)",
        "describe with x as (copy (select 1) to '{file}') from x",
        'pivot system.main."Enable_Logging"() on 1 + a using count(*)',
        "call enable_logging()",
    ],
)
def test_a_statement_that_could_write_is_refused(book, tmp_path, query):
    query = query.format(file=tmp_path / "out.csv")
    cli("sql", query).fails(2, "only reads")
    with pytest.raises(rollbook.InputError, match="only reads"):
        book.sql(query)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "query",
    [
        "-- copy; me\nselect 'å; copy (' as \"copy\", 2 as b;",
        "pivot (select game, value from games) on game using max(value)",
        "describe states",
        "summarize rolls",
        "show tables",
        "select max(value) copy from games",
        "-- why\nEXPLAIN ANALYZE pivot rolls on game, len(dice) using count(*) group by probability",
        "explain (format json) select 1",
        "with wide as (pivot boxes on face using count(*)) from wide limit 1",
        "unpivot (select 1 as a, 2 as b) on a, b",
        "from advise('yahtzee', [1, 1, 6, 6, 6], open_boxes := 'fh,sixes')",
        "explain select 1",
        "(select 1) union (select 2)",
    ],
)
def test_a_query_that_reads_is_run(query):
    assert ask("sql", query) and cli("sql", query).out


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("selec 1", "syntax error"),
        ("from statez", "states"),
        ("  ", "empty"),
        ("from advise('yahtzee', [1, 2], 2)", "expected 5 dice"),
        ("from advise('nope', [1, 2, 3, 4, 5], 2)", "nope is not built"),
        ("select count(*) from advise('upper', [1, 2, 3, 4, 5], 2, upper_total := 3)", "upper total of 3"),
        ("select count(*) from adversary([1, 2, 3], [1, 2, 3, 4, 5])", "expected 4 scores"),
        ("select state_id('upper', ['ones'], 1)", "upper total of 1"),
        ("select state_id('nope', ['ones'])", "nope is not built"),
        ("select state_value('nope')", "nope is not built"),
    ],
)
def test_a_failing_query_exits_2(query, words):
    cli("sql", query).fails(2, words)


def test_values_of_every_kind_become_json():
    query = "select 1.5 as a, 'nan'::double as b, [1, 2] as c, date '2026-01-02' as d, 1 as e, 2 as e"
    assert ask("sql", query) == [{"a": 1.5, "b": None, "c": [1, 2], "d": "2026-01-02", "e": 1, "e_1": 2}]
    assert ask("sql", "select 1 where false") == []


def test_a_large_result_shows_its_first_rows_and_counts_the_rest():
    lines = cli("sql", "from states where game = 'upper'").out.splitlines()
    assert len(lines) == 102 and "2,694 more rows" in lines[-1]
    assert len(ask("sql", "from range(25000)")) == 25000


def test_a_query_from_a_windows_file(tmp_path):
    (tmp_path / "q.sql").write_text("select 'kåk' as box;\r\n", "utf-16")
    assert ask("sql", "--file", tmp_path / "q.sql") == [{"box": "kåk"}]


def test_output_is_whole_or_absent_and_never_among_the_tables(data, tmp_path):
    assert cli("sql", "from states where game = 'upper'", "--output", tmp_path / "it's.parquet").status == 0
    cli("sql", "select error('no') from range(9)", "--output", tmp_path / "it's.parquet").fails(2, "no")
    assert [pq.read_table(path).num_rows for path in tmp_path.iterdir()] == [2794]
    cli("sql", "select 1", "--output", data / "tables/upper/new.parquet").fails(2, "among the tables")
    cli("sql", "select 1", "--output", tmp_path / "x.xlsx").fails(2, ".parquet or .csv")
    cli("sql", "select 1", "--output", tmp_path / "no/x.csv").fails(2, "cannot write")


@posix_only
def test_output_does_not_reach_the_tables_through_a_link(data, tmp_path):
    (tmp_path / "link").symlink_to(data / "tables")
    cli("sql", "select 1", "--output", tmp_path / "link/new.csv").fails(2, "among the tables")


def test_text_stays_text_in_csv(tmp_path):
    query = "select '=1+1' as \"@a\", -2 as b, '-3' as c"
    cli("sql", query, "--output", tmp_path / "out.csv")
    assert (
        cli("sql", query, "--format", "csv").out
        == (tmp_path / "out.csv").read_text("utf-8")
        == "'@a,b,c\n'=1+1,-2,-3\n"
    )


def test_an_enum_stays_text_too(tmp_path):
    query = "select '=1+1'::enum('=1+1') as a"
    cli("sql", query, "--output", tmp_path / "out.csv")
    assert cli("sql", query, "--format", "csv").out == (tmp_path / "out.csv").read_text("utf-8") == "a\n'=1+1\n"


def test_a_macro_has_a_whole_turns_rerolls_by_default():
    assert ask("sql", "from advise('yahtzee', [1, 1, 6, 6, 6])") == ask("advise", "11666")["options"]


def test_a_loop_over_rows_may_stop_early(book):
    with book.stream("from strategy") as rows:  # far more than memory holds
        assert len(next(iter(rows))) == 5
    assert book.sql("select 1").num_rows == 1


def test_everything_public_has_a_comment(book):
    query = """
        select view_name from duckdb_views()
        where database_name = 'rollbook' and schema_name = 'main' and comment is null
        union all select function_name from duckdb_functions()
        where database_name = 'rollbook' and schema_name = 'main' and comment is null
    """
    assert book.sql(query).to_pylist() == []


def test_the_catalog_answers_without_rollbook(data, tmp_path):
    program = """
import duckdb, sys
db = duckdb.connect(sys.argv[1], read_only=True)
print(*db.sql('''select value, (select action from advise('yahtzee', [1, 1, 6, 6, 6], 2) where rank = 1),
    (select count(*) from strategy where game = 'upper' and state_id = state_id('upper', ['sixes'], 63))
    from games where game = 'upper' ''').fetchall()[0], 'rollbook' in sys.modules, sep='|')
"""
    out = subprocess.check_output([sys.executable, "-c", program, data / "rollbook.duckdb"], cwd=tmp_path, text=True)
    value, *rest = out.strip().split("|")
    assert (float(value), rest) == (
        pytest.approx(KNOWN["values"]["upper"], abs=1e-9),
        ["keep 6 6 6", "756", "False"],
    )


def test_a_lookup_imports_nothing_of_the_build_side():
    program = "import rollbook, sys; rollbook.open().advise('11666'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not [name for name in modules if name.startswith(("numba", "numpy", "rollbook.build", "rollbook.solver"))]
