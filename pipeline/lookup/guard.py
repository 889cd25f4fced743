"""Users' SQL may only read."""

import re
from itertools import pairwise

import duckdb

from ..errors import InputError

_READING = {"select", "from", "with", "values", "table", "describe", "desc", "show", "summarize", "("}
_PIVOTS = {"pivot", "unpivot", "pivot_wider", "pivot_longer"}
_WRITING = {"copy", "insert", "update", "delete", "merge", "truncate", "create", "export"}
# Functions that a select may call, but that change settings, write files or run SQL given as text.
_ACTING = re.compile(
    r"(enable|disable)_(logging|profiling)|(force_)?checkpoint|truncate_duckdb_logs|write_log"
    r"|\w+_external_resource\w*|\w+_grammar_extension|query|json_execute_serialized_sql"
)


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
