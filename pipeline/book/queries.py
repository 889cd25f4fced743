"""Users' own SQL, and the cookbook."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.sources import Source, opened, read_within
from ..game.arguments import game_name
from ..text import decode
from .base import OpenFolder

if TYPE_CHECKING:
    import pyarrow as pa

    from ..lookup.cookbook import Recipe
    from ..lookup.query import Parameters, Rows

LARGEST_QUERY = 16 << 20  # bytes


class Queries(OpenFolder):
    def sql(
        self,
        query: str | None = None,
        parameters: Parameters = None,
        *,
        file: Source | None = None,
        name: str | None = None,
        game: str | None = None,
    ) -> pa.Table:
        """Run one query that only reads, and return its rows.

        The query is given as text, in a `file`, or by its `name` in the cookbook, whose queries answer for `game`.
        """
        with self.stream(query, parameters, file=file, name=name, game=game) as rows:
            return rows.to_arrow()

    @contextmanager
    def stream(
        self,
        query: str | None = None,
        parameters: Parameters = None,
        *,
        file: Source | None = None,
        name: str | None = None,
        game: str | None = None,
    ) -> Iterator[Rows]:
        """Run a query as `sql` does, and lend its rows for a `with` block without holding them all in memory."""
        from ..lookup.cookbook import find_recipe, parts_read_by
        from ..lookup.query import running

        if sum(source is not None for source in (query, file, name)) != 1:
            raise InputError("give one of query, file and name.")
        if file is not None:
            with opened(file, LARGEST_QUERY) as source:
                query = decode(read_within(source, LARGEST_QUERY))
        if name is not None:
            recipe, tables = find_recipe(name), self._shelf.tables(game)
            tables.require(*parts_read_by(recipe))
            query = recipe.query
        with running(self._shelf.reader(), str(query), parameters, game_name(game)) as rows:
            yield rows

    def cookbook(self) -> list[Recipe]:
        """List the queries that `sql` takes by name."""
        from ..lookup.cookbook import recipes

        return recipes()
