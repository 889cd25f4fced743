"""One built game."""

import json
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..game.rulebook import Rulebook
from ..game.state import State
from ..rules.load import with_todays_titles
from ..store.dialect import literal, read_table_files
from ..store.manifest import Manifest
from ..store.parts import NETWORK, VALUES, Part

if TYPE_CHECKING:
    from ..store.reader import Reader


class GameTables:
    """A game's rules, and the way to its stored tables."""

    def __init__(self, reader: "Reader", manifest: Manifest) -> None:
        self.reader, self.manifest = reader, manifest
        self.name, self.game = manifest.name, with_todays_titles(manifest.game)
        self.rules = Rulebook(self.game)

    @cached_property
    def _slots(self) -> dict[int, dict[int, int]]:
        """For each set of filled upper boxes, the slot of each upper total."""
        uppers = self.rows("select bits, totals, slots from internal.uppers where of_game = :game")
        return {upper["bits"]: dict(zip(upper["totals"], upper["slots"], strict=True)) for upper in uppers}

    @cached_property
    def _upper_bits(self) -> int:
        """The bits of all the upper boxes, which are those of the largest set."""
        return max(self._slots)

    def slot_of(self, state: State) -> int:
        """Return a state's place among the slots of its card, from 0."""
        return self._slots[state.card_id & self._upper_bits][self.game.capped(state.upper_total)]

    def turns_of(self, table: str, turns: Collection[int]) -> str:
        """Return SQL for the rows of some turns, counted from 1, of a table that has a file for each.

        A query of the table's view takes a moment over each row group of every turn, even to skip it.
        """
        names = (f"/{self.name}/{file.name}" for file in self.manifest.files_of(table) if file.piece in turns)
        return read_table_files(names)

    def require(self, *parts: Part) -> None:
        """Raise unless the values, and these other parts, are built and whole."""
        self.reader.require(self.name, NETWORK if self.game.is_learned else VALUES, *parts)

    def require_table(self, table: str) -> None:
        """The same, for a table that the networks of earlier releases lack."""
        self.require()
        if not self.manifest.files_of(table):
            problem = f"the network of {self.name} is from an earlier release, and has no {table} for this"
            raise self.reader.folder.needs_build(problem, self.name, "--force")

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run a small query, in which :game is this game."""
        return self.reader.rows(query, game=self.name, **parameters)

    def quick_rows(self, query: str, **numbers: object) -> list[dict[str, Any]]:
        """Run a small query, with {game} and some numbers written into its text. Parameters take DuckDB a fifth longer.

        A list of numbers is written as a string, which the query must cast. Never pass a user's text.
        """
        texts = {
            name: literal(json.dumps(value)) if isinstance(value, list) else value for name, value in numbers.items()
        }
        return self.reader.rows(query.format(game=literal(self.name), **texts))
