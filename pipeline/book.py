"""The Python API: one object over a data folder. A method imports what it uses, so opening is quick."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from .errors import InputError
from .lookup import advice
from .lookup.advice import Option
from .lookup.arguments import Names, Numbers, game_name, whole
from .lookup.query import Parameters, running
from .lookup.state import name_state
from .store.folder import Folder
from .store.reader import Reader

if TYPE_CHECKING:
    from .bulk.evaluate import Evaluation, Policy
    from .play.progress import GameInProgress


class Book:
    """The built tables, as they were when opened. Use it in a `with` block. Threads may share it.

    `game` defaults to ROLLBOOK_GAME, and then to yahtzee. A state is named by `open_boxes`, `upper_total`
    and `yahtzee_scored`, or by `card`, the boxes filled with their points; by default it is the empty card.
    """

    def __init__(self, data_dir: str | os.PathLike[str] | None = None) -> None:
        self._reader = Reader(Folder(data_dir))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._reader.close()

    def value(
        self,
        game: str | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        card: str | Mapping[str, int] | None = None,
        saved: int = 0,
        need: int | None = None,
    ) -> float:
        """Return the expected points still to come, upper bonus included, at the start of a turn.

        With `need`, return the best chance of at least that many more points.
        """
        state = name_state(self._reader, game, open_boxes, upper_total, yahtzee_scored, card, need)
        return advice.value(self._reader, state, saved)

    def advise(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        game: str | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        card: str | Mapping[str, int] | None = None,
        need: int | None = None,
    ) -> list[Option]:
        """Return every legal option, best first. `rerolls` defaults to all of a turn's."""
        state = name_state(self._reader, game, open_boxes, upper_total, yahtzee_scored, card, need)
        return advice.advise(self._reader, state, dice, rerolls)

    def optimal_action_and_score(
        self, dice: Numbers, rerolls: int | None = None, game: str | None = None, **state: Any
    ) -> tuple[int, float]:
        """Return the best option's play and value. It takes what `advise` takes."""
        best = self.advise(dice, rerolls, game, **state)[0]
        return best.play, best.value

    def reroll_dice(self, scores: Numbers, dice: Numbers) -> list[int]:
        """Return the indices of the dice that an adversary should make you reroll.

        `scores` is what a Yahtzee, a large straight, a small straight and a full house are worth.
        """
        return list(advice.adversary(self._reader, scores, dice)[0]["reroll"])

    def best_actions(self, positions: Any, game: str | None = None) -> Any:
        """Return a table of positions as an Arrow table, in the same order, with the column `action` added."""
        from .lookup.batches import best_actions

        return best_actions(self._reader, game_name(game), positions)

    def actions(self, game: str | None = None) -> list[str]:
        """Return every action of a game, in tie order. These are the columns of `option_values`."""
        from .lookup.actions import every_action

        return every_action(self._reader.game(game_name(game)))

    def option_values(self, positions: Any, game: str | None = None, dtype: Any = "float64") -> Any:
        """Return a numpy matrix with a row for each position and a column for each action; NaN where illegal.

        Given a list or iterator of tables, or a RecordBatchReader, return an iterator of a matrix for each.
        """
        from .bulk.grading import option_values

        return option_values(self._reader, game_name(game), positions, dtype)

    def grade(self, positions: Any, game: str | None = None) -> Any:
        """Return a table of positions that has the column `action`, with `best`, `loss` and `best_value` added."""
        from .bulk.grading import grade

        return grade(self._reader, game_name(game), positions)[0]

    def new_game(self, game: str | None = None, seed: int | None = None) -> "GameInProgress":
        """Start a game. The same seed and actions give the same dice."""
        from .play.progress import GameInProgress, Match, Rulebook

        rules = self._reader.remembered(Rulebook, game_name(game))
        return GameInProgress(Match(rules), os.urandom(8).hex() if seed is None else whole("seed", seed))

    def evaluate(self, policy: "Policy", games: int = 1000, seed: int = 0, game: str | None = None) -> "Evaluation":
        """Play a policy, a function from the game in progress to an action, and estimate its expected score."""
        from .bulk.evaluate import evaluate

        if not callable(policy) or whole("games", games) < 1:
            raise InputError("evaluate takes a function and at least one game.")
        return evaluate(self._reader, game_name(game), policy, int(games), whole("seed", seed))

    def sql(self, query: str, parameters: Parameters = None) -> Any:
        """Run one query that only reads, and return its rows as a pyarrow.Table."""
        with running(self._reader, query, parameters) as result:
            return result.to_arrow_table()
