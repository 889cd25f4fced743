"""Users' SQL may only read. It is judged on DuckDB's own parse tree, by a list of what is allowed.

A read-only database is not enough, since `copy` still overwrites files. Nor is a statement's type: with a `copy`
inside its `with`, it still counts as a select.
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, StatementType

from ..errors import InputError
from ..store.dialect import offline_database

MOST_PIVOT_WORDS = 2_000  # judging a pivot without an `in` list parses the query once for each word

_READING_NODES = {"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"}
_READING_TABLE_FUNCTIONS = re.compile(
    r"range|generate_series|unnest|repeat(_row)?|glob|summary|histogram(_values)?|query_table|json_(each|tree)"
    r"|sniff_csv|pg_timezone_names|icu_calendar_names|test_(all|vector)_types|which_secret"
    r"|(read|parquet|duckdb|pragma)_\w+"
)
# A scalar function may only compute. DuckDB marks those with side effects, and of them these leave nothing behind.
_HARMLESS_EFFECTS = re.compile(r"random|uuid\w*|gen_random_uuid|error|stats|vector_type|currval|current_\w+")
# It does not mark those that take SQL as text. They may plan it, and planning `export database` makes a folder.
_TAKES_SQL = re.compile(r"(^|_)(sql|plan|execute)(_|$)")
_ONLY_PARSES_SQL = ("json_serialize_sql", "json_deserialize_sql")

_EXPLAIN = re.compile(r"explain(\s+analy[sz]e\b|\s*\((\s*(analy[sz]e|format\s+\w+)\s*,?)+\))?", re.IGNORECASE)
_END_OF_A_WORD = re.compile(r"(?<=\S)(?=[\s,);]|\Z)")


def reading_query(session: DuckDBPyConnection, query: str) -> str:
    """Return the query to run, or raise if it could do anything but read."""
    statements = session.extract_statements(query)  # a syntax error comes first, in DuckDB's words
    if not statements:
        raise InputError("the query is empty.")
    explain, body = _split_explain(query)
    for node in _nodes(_parse_tree(session, body)):
        kind = node.get("type")
        if isinstance(kind, str) and kind.endswith("_NODE") and kind not in _READING_NODES:
            raise _refusal(kind.split("_")[0].lower())
        if kind == "TABLE_FUNCTION":
            _check_table_function(node["function"].get("function_name", "").lower())
        elif isinstance(name := node.get("function_name"), str) and name.lower() in _functions_that_act():
            raise _refusal(name.lower())
    return f"{explain} {body}" if explain else body


def _refusal(what: str) -> InputError:
    return InputError(f"sql runs one query that only reads, so {what} is not allowed.")


def _split_explain(query: str) -> tuple[str, str]:
    """Return a leading `explain` with its options, and the query that it explains. Only a select has a parse tree."""
    starts = (start for start, kind in duckdb.tokenize(query) if kind != duckdb.token_type.comment)
    after_comments = query.encode()[next(starts, 0) :].decode(errors="ignore").lstrip()  # DuckDB counts bytes
    explain = _EXPLAIN.match(after_comments)
    return (explain[0], after_comments[explain.end() :]) if explain else ("", query)


def _parse_tree(session: DuckDBPyConnection, query: str) -> Any:
    kind = _statement_type(session, query)
    if kind == StatementType.MULTI:
        query = _with_pivots_listed(session, query)
        kind = _statement_type(session, query)
    if kind == StatementType.MULTI:
        raise _refusal("this statement (if it is a pivot, give it a list of values: on x in (1, 2))")
    if kind != StatementType.SELECT:
        raise _refusal(kind.name.lower().replace("_", " "))
    ((text,),) = session.execute("select json_serialize_sql(?, skip_null := true)", [query]).fetchall()
    try:
        tree = json.loads(text)
    except RecursionError:
        raise InputError("the query is nested too deeply.") from None
    if tree["error"]:
        raise _refusal("this statement")
    return tree


def _statement_type(session: DuckDBPyConnection, query: str) -> StatementType:
    statements = session.extract_statements(query)
    if len(statements) != 1:
        raise InputError("sql runs one query that only reads, and this is several statements.")
    return statements[0].type


def _with_pivots_listed(session: DuckDBPyConnection, query: str) -> str:
    """Return a query to judge in place of one with a pivot that finds its own values, which has no parse tree.

    `in (null)` is added wherever DuckDB's parser takes it. That gives every pivot a list, and hides nothing: it goes
    only before a space, comma, bracket or semicolon, so it splits no name and opens or closes no string or comment.
    """
    places = [match.start() for match in _END_OF_A_WORD.finditer(query)]
    if len(places) > MOST_PIVOT_WORDS:
        raise InputError(
            f"a query with a pivot has at most {MOST_PIVOT_WORDS:,} words, unless the pivot lists its values."
        )
    for place in reversed(places):
        longer = f"{query[:place]} in (null){query[place:]}"
        try:
            session.extract_statements(longer)
        except duckdb.Error:
            continue
        query = longer
    return query


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    waiting = [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            yield part
            waiting.extend(part.values())
        elif isinstance(part, list):
            waiting.extend(part)


def _check_table_function(name: str) -> None:
    """Of DuckDB's table functions, allow only those that read. Any other name is a macro of the catalog, or nothing."""
    if not _READING_TABLE_FUNCTIONS.fullmatch(name) and name in _duckdbs_functions():
        raise _refusal(name)


@cache
def _duckdbs_functions() -> frozenset[str]:
    query = "select function_name from duckdb_functions() where function_type in ('table', 'table_macro')"
    with offline_database() as empty:
        return frozenset(name.lower() for (name,) in empty.execute(query).fetchall())


@cache
def _functions_that_act() -> frozenset[str]:
    """Return those of DuckDB's scalar functions that do more than compute."""
    query = """
        select function_name, bool_or(has_side_effects) from duckdb_functions()
        where function_type = 'scalar' group by function_name
    """
    with offline_database() as empty:
        functions = empty.execute(query).fetchall()

    def only_computes(name: str, has_side_effects: bool) -> bool:
        if has_side_effects:
            return bool(_HARMLESS_EFFECTS.fullmatch(name))
        return name in _ONLY_PARSES_SQL or not _TAKES_SQL.search(name)

    return frozenset(name.lower() for name, has_side_effects in functions if not only_computes(name, has_side_effects))
