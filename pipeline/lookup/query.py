"""Users' own SQL: one query that only reads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import duckdb

from ..errors import InputError
from ..store.dialect import literal
from ..store.reader import Reader
from .arguments import encodable

Parameters = Sequence[Any] | Mapping[str, Any] | None

_READING = {"select", "from", "with", "values", "table", "describe", "desc", "show", "summarize", "("}
_PIVOTS = {"pivot", "unpivot", "pivot_wider", "pivot_longer"}
_WRITING = {"copy", "insert", "update", "delete", "merge", "truncate", "create", "export"}
# Functions that a select may call, but that change settings, write files or run SQL given as text.
_ACTING = re.compile(
    r"(enable|disable)_(logging|profiling)|(force_)?checkpoint|truncate_duckdb_logs|write_log"
    r"|\w+_external_resource\w*|\w+_grammar_extension|query|json_execute_serialized_sql"
)


@contextmanager
def running(
    reader: Reader, query: str, parameters: Parameters = None, game: str | None = None
) -> Iterator[duckdb.DuckDBPyRelation]:
    """Lend the query's result, not yet fetched. The query can read `game` as getvariable('game')."""
    reader.require_all()
    query = encodable(query)
    with reader.connection() as connection:
        raw: Any = connection.connection.driver_connection
        raw.extract_statements(query)  # a syntax error comes first, in DuckDB's words
        check_reads_only(query)
        raw.execute(f"set variable game = {'null' if game is None else literal(game)}")
        yield raw.sql(query, params=parameters)


def check_reads_only(query: str) -> None:
    """Judge a query by DuckDB's own tokens.

    A read-only database still lets `copy` overwrite a file, and a statement's type does not tell: a `copy`
    inside `with` counts as a select, and any statement that holds a `pivot` counts as several.
    """
    words = _words(query)
    while words[-1:] == [";"]:
        words.pop()
    if words[:1] == ["explain"]:
        words = words[2:] if words[1:2] in (["analyze"], ["analyse"]) else words[1:]
    if not words:
        raise InputError("the query is empty.")
    if ";" in words:
        raise InputError("sql runs one query that only reads, and this is several statements.")
    refused = [] if words[0] in _READING | _PIVOTS else words[:1]
    for word, following in pairwise(words):
        if word in ("(", ")") and following in _WRITING:
            refused.append(following)
        if following == "(" and _ACTING.fullmatch(word.strip('"')):
            refused.append(word)
    if refused:
        raise InputError(f"sql runs one query that only reads, so {refused[0]} is not allowed.")


def _words(query: str) -> list[str]:
    encoded = query.encode()  # the tokenizer counts bytes
    words = []
    for (start, kind), (end, _) in pairwise([*duckdb.tokenize(query), (len(encoded), None)]):
        token = re.match(r'\w+|"\w+"|.', encoded[start:end].decode(errors="ignore"), re.DOTALL)
        if token and kind != duckdb.token_type.comment:
            words.append(token[0].lower())
    return words
