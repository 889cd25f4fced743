"""The manual's examples run: `console` blocks as commands, `pycon` as doctests, `sql` as queries."""

import doctest
import re
import shlex
import shutil

import pytest

from rollbook.cli.reference import reference
from tests.support import ROOT, cli

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.every_game
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, book, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    assert page.read_text("utf-8").count("\n$ ") == sum(block.count("$ rollbook ") for block in blocks(page, "console"))
    for example in (text for block in blocks(page, "console") for text in block.split("$ rollbook ")[1:]):
        command, _, expected = example.partition("\n")
        run = cli(*shlex.split(command))
        assert run.status == (2 if expected.startswith("Error: ") else 0), (command, run.err)
        assert doctest.OutputChecker().check_output(expected, run.out + run.err, FLAGS), (command, run.out, run.err)
    for query in blocks(page, "sql"):
        assert len(book.sql(query)) > 0, query
    names = {}
    for source in blocks(page, "python"):
        exec(source, names)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), names, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(session).failed == 0
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_command_reference_is_current():
    assert (ROOT / "docs/cli.md").read_text("utf-8") == reference(), "run: make docs"


def test_every_public_table_and_macro_is_documented(book):
    query = """
        select view_name from duckdb_views() where database_name = 'rollbook' and schema_name = 'main'
        union select function_name from duckdb_functions() where database_name = 'rollbook' and schema_name = 'main'
    """
    page = (ROOT / "docs/database.md").read_text("utf-8")
    assert [name for name in book.sql(query)[0].to_pylist() if f"`{name}(" not in page] == []
