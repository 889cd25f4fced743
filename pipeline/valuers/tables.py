"""The valuer of a game that is solved. It asks the goal what each outcome pays, and has the SQL work the turn out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from ..errors import InputError
from ..game.card import Card
from ..game.match import Decision
from ..game.moment import Moment
from ..game.progress import Advises
from ..game.situation import Situation
from ..goals.goal import Worth
from ..goals.question import Question
from ..lookup.advise import Throw, explain_options, rank_options
from ..lookup.built_game import GameTables
from ..lookup.stats import Stats, stored_stats
from ..rules.card_bits import ONE_TURN
from ..store.parts import STATS
from .valuer import Ranked, Sampling, SeededGames, Valuer, Verdict

if TYPE_CHECKING:
    import pyarrow as pa
    from numpy.typing import DTypeLike

    from ..bulk.grading import Matrix
    from ..bulk.simulate import Simulation
    from ..files.recording import Record
    from ..in_memory.loaded import LoadedGame

MOST_IN_SQL = 100  # decisions; for more, loading the kernel is quicker than a lookup for each


class TableValuer(Valuer):
    def __init__(
        self, tables: GameTables, load_game: Callable[[], "LoadedGame"], load_adviser: Callable[[], Advises]
    ) -> None:
        super().__init__(tables)
        self._load_game = load_game
        self._load_adviser = load_adviser

    def worth(self, question: Question, saved: int) -> Worth:
        return question.goal.worth(self.tables, question.situation, saved)

    def rank(self, question: Question, throw: Throw, explain: bool) -> Ranked:
        state = question.situation.state
        chances, method = question.goal.payoffs(self.tables, question.situation)
        self.tables.require()
        options = rank_options(self.tables, state, throw, chances)
        if chances and len(distinct := set(chances.values())) == 1:
            (chance,) = distinct  # every outcome pays this, so every option is worth exactly this, with no rounding
            options = [replace(option, value=chance, loss=0.0) for option in options]
        endings = explain_options(self.tables, state, throw, chances) if explain else {}
        return Ranked(options, method, endings)

    def method(self, card: Card) -> None:
        return None

    def expected_final(self, start: Moment) -> float:
        """Most games of a long log start from the empty card, which needs no lookup."""
        return super().expected_final(start) if start.card.filled else self.tables.manifest.par

    def verdicts(self, decisions: Sequence[Decision]) -> Iterator[Verdict]:
        if len(decisions) <= MOST_IN_SQL:
            return super().verdicts(decisions)
        loaded = self._load_game()
        found = zip(*loaded.judge_decisions(decisions), strict=True)
        return (Verdict(loaded.action_names[best], float(value), float(played)) for best, value, played in found)

    def simulate(self, games: SeededGames, record: "Record | None") -> "Simulation":
        loaded = self._load_game()
        from ..bulk.simulate import simulate  # numba and pyarrow: 0.6 s

        return simulate(loaded, games.start, games.count, games.seed, games.epsilon, games.threads, record)

    def stats(self, situation: Situation, is_named: bool, sampling: Sampling) -> Stats:
        if sampling != Sampling():
            raise InputError(f"the statistics of {self.game.name} are exact, so they take no --games or --seed.")
        if situation.state.filled or (is_named and not self.tables.manifest.has(STATS)):
            from ..in_memory.stats_from_card import stats_from

            return stats_from(self._load_game(), situation)
        return stored_stats(self.tables)

    def option_matrix(self, positions: "pa.Table", dtype: "DTypeLike") -> "Matrix":
        from ..bulk.grading import option_matrix

        return option_matrix(self._load_game(), positions, dtype)

    def best_actions(self, positions: "pa.Table") -> "pa.Table":
        from ..lookup.batches import best_actions

        return best_actions(self.tables, positions)

    def grade(self, positions: "pa.Table") -> "pa.Table":
        from ..bulk.grading import grade_legal

        return grade_legal(self._load_game(), positions)

    def for_a_loop(self) -> Advises:
        return self._load_adviser()

    def count_for_the_page(self) -> int:
        query = "select sum(width * (1 + (turn - 1) * :saved)) as count from internal.cards where of_game = :game"
        self.tables.require()
        (row,) = self.tables.rows(query, saved=self.game.most_saved(1))
        return int(row["count"])

    def for_the_page(self, scale: int) -> dict[str, object]:
        """web/static/engine/tables.js reads this."""
        rows = self.tables.rows
        cards = rows("select card_id, state_values from internal.cards where of_game = :game order by card_id")
        rounded = [round(value * scale) for card in cards for value in card["state_values"]]
        return {
            "scale": scale,
            "uppers": rows("select bits, totals, slots from internal.uppers where of_game = :game order by 1"),
            "cards": [card["card_id"] % ONE_TURN for card in cards],
            "counts": [len(card["state_values"]) for card in cards],
            "steps": [
                value - before for before, value in pairwise([0, *rounded])
            ],  # neighbours are alike, so these pack
        }
