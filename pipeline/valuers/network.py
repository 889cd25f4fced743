"""The valuer of a game that is learned: its network, and an exact endgame for the last turns."""

from dataclasses import replace
from functools import cache

import pyarrow as pa
from numpy.typing import DTypeLike

from ..bulk import by_card
from ..bulk.grading import Matrix
from ..bulk.simulate import Simulation
from ..files.recording import Record
from ..game.actions import Action
from ..game.card import Card
from ..game.match import Decision
from ..game.moment import Moment
from ..game.notation import spell_action
from ..game.progress import Advises
from ..game.situation import Situation
from ..goals.goal import Worth
from ..goals.need import ForANeed
from ..goals.question import Question, moment_of
from ..goals.winning import ToWin
from ..learned import endgame, race
from ..learned.adviser import Adviser
from ..learned.chances import Forecaster
from ..learned.explain import Explainer
from ..learned.kernel.network import Network
from ..learned.model import ColumnModel
from ..learned.one_turn import Turn, best_of
from ..learned.readings import Reading
from ..learned.variance import variance_network
from ..lookup.advise import Ending, Throw
from ..lookup.built_game import GameTables
from ..lookup.frames import with_column
from ..lookup.stats import Stats, stored_sample
from ..results import Method
from ..store.parquet import read_network
from ..store.parts import SAMPLE
from ..store.parts.network import GRAIN, SAMPLED_GAMES
from . import network_games
from .valuer import Ranked, Sampling, SeededGames, Valuer, Verdict

GUESS_DIGITS = 5  # that the page gets
VARIANCE_DIGITS = 3


class NetworkValuer(Valuer):
    plays_to_win_from = 12  # as on the page. docs/performance.md says what it might gain before that.

    def __init__(self, tables: GameTables) -> None:
        super().__init__(tables)
        tables.require()
        readings = tables.rows("select * exclude (of_game) from internal.readings where of_game = :game order by all")
        self._model = ColumnModel(tables.rules, (Reading(**row) for row in readings))
        network = self._model.stored_network(*read_network(tables.reader.folder, tables.manifest))
        self.adviser = Adviser(self._model, network)
        self._forecaster = Forecaster(self.adviser, cache(self._load_variance))

    def worth(self, question: Question, saved: int) -> Worth:
        card = _card_of(question.situation)
        goal = question.goal
        if isinstance(goal, ToWin):
            chance, method = self._forecaster.winning_chance(card, _opponents_of(goal))
            return Worth(_as_a_chance(chance), method)
        if isinstance(goal, ForANeed) and goal.settled:
            return Worth(float(goal.settled == "reached"), "exact")
        if isinstance(goal, ForANeed):
            turn = self._turn_for(question)
            return Worth(_as_a_chance(turn.expected), turn.pays.method)
        return Worth(self.adviser.value(card), self.method(card))

    def rank(self, question: Question, throw: Throw, explain: bool) -> Ranked:
        now = moment_of(_card_of(question.situation), throw)
        goal = question.goal
        turn = self._turn_for(question)
        for_points = self.adviser.turn(now.card)
        options = for_points.options(now, throw.dice)
        settled = goal.settled if isinstance(goal, ForANeed) else None
        certainty = float(settled == "reached")
        if settled:
            options = {action: replace(each, value=certainty, loss=0.0) for action, each in options.items()}
        elif goal.aim:
            by_chance = turn.options(now, throw.dice, ties=list(options))
            options = {action: replace(each, value=_as_a_chance(each.value)) for action, each in by_chance.items()}

        endings: dict[str, list[Ending]] = {}
        explainer = Explainer(turn, for_points, now) if explain else None
        for action, option in options.items():
            for end in explainer.endings(action) if explainer else []:
                success = (certainty if settled else end.worth) if goal.aim else None
                name = self.game.boxes[end.box].name
                ending = Ending(name, end.chance, end.points, end.value_left, success, end.written)
                endings.setdefault(option.action, []).append(ending)
        return Ranked(list(options.values()), turn.pays.method, endings)

    def method(self, card: Card) -> Method:
        return self.adviser.method(card)

    def margin(self, card: Card) -> float | None:
        return self.tables.manifest.margin if self.method(card) == "learned" else None

    def verdict(self, decision: Decision) -> Verdict:
        """A review needs only the best option and the one that was played, and naming them all is most of the work."""
        now, action = decision
        values = self._values(now)
        if action not in values:
            return super().verdict(decision)
        best = best_of(values)
        verdict = Verdict(spell_action(self.game, best), values[best], values[action])
        return verdict.found_by(self.method(now.card), self.margin(now.card))

    def before_the_roll(self, card: Card) -> float:
        """Return the mean, over the first roll, of its best option. Unlike a card's value, it looks a turn ahead."""
        return self.adviser.turn(card).expected

    def best_action(self, now: Moment) -> str:
        return spell_action(self.game, best_of(self._values(now)))

    def greedy_action(self, now: Moment) -> str:
        return spell_action(self.game, best_of(self.adviser.greedy_turn(now.card).values(now)))

    def can_simulate(self, games: SeededGames) -> bool:
        return not games.epsilon

    def simulate(self, games: SeededGames, record: Record | None) -> Simulation:
        return network_games.simulate(self.adviser, games, record)

    def stats(self, situation: Situation, is_named: bool, sampling: Sampling) -> Stats:
        if sampling == Sampling() and not situation.state.filled and self.tables.manifest.has(SAMPLE):
            return stored_sample(self.tables)
        games = sampling.games or SAMPLED_GAMES
        return network_games.sampled_stats(self.adviser, _card_of(situation), games, sampling.seed or 0)

    def option_matrix(self, positions: pa.Table, dtype: DTypeLike) -> Matrix:
        return by_card.option_matrix(self.rules, positions, self._values, dtype)

    def best_actions(self, positions: pa.Table) -> pa.Table:
        actions = map(self.best_action, by_card.moments_of(self.rules, positions))
        return with_column(positions, "action", pa.array(actions, pa.string()))

    def grade(self, positions: pa.Table) -> pa.Table:
        verdicts = list(map(self.verdict, by_card.decisions_of(self.rules, positions)))
        graded = with_column(positions, "best", pa.array([each.best for each in verdicts], pa.string()))
        graded = with_column(graded, "loss", pa.array([each.loss for each in verdicts], pa.float64()))
        graded = with_column(graded, "best_value", pa.array([each.value for each in verdicts], pa.float64()))
        return with_column(graded, "method", pa.array([each.method for each in verdicts], pa.string()))

    def for_a_loop(self) -> Advises:
        return self

    def count_for_the_page(self) -> int:
        return self.adviser.network.hidden.size

    def for_the_page(self, scale: int) -> dict[str, object]:
        """web/static/engine/network.js reads this. The hidden weights are whole grains."""
        query = "select * from internal.network where of_game = :game order by input = 'output', input"
        *inputs, output = self.tables.rows(query)
        return {
            "grain": GRAIN,
            "inputs": {
                row["input"]: [row["linear"], *(round(weight / GRAIN) for weight in row["weights"])] for row in inputs
            },
            "output": output["weights"],
            "readings": [(*reading[:-1], round(reading.guess, GUESS_DIGITS)) for reading in self._model.readings],
            "usual_points": self._model.layout.points[self._model.layout.usual_entry].tolist(),
            "margin": self.tables.manifest.margin,
            "variance": {name: round(weight, VARIANCE_DIGITS) for name, weight in self._stored_variance().items()},
            "limits": {
                "most_race_work": race.MOST_WORK,
                "most_work": endgame.MOST_WORK,
                "always_solved": endgame.ALWAYS_SOLVED,
                "most_cards": endgame.MOST_CARDS,
                "most_steps": endgame.MOST_STEPS,
            },
        }

    def _values(self, now: Moment) -> dict[Action, float]:
        return self.adviser.turn(now.card).values(now)

    def _turn_for(self, question: Question) -> Turn:
        """Return the turn as it is played for the goal. One that is settled is played for points."""
        card = _card_of(question.situation)
        goal = question.goal
        if isinstance(goal, ToWin):
            return self._forecaster.to_win(card, _opponents_of(goal))
        if isinstance(goal, ForANeed) and not goal.settled:
            return self._forecaster.for_a_need(card, goal.need)
        return self.adviser.turn(card)

    def _load_variance(self) -> Network:
        self.tables.require_table("variance")
        return variance_network(self._model, self.adviser.network, self._stored_variance())

    def _stored_variance(self) -> dict[str, float]:
        rows = self.tables.rows("select input, weight from internal.variance where of_game = :game order by input")
        return {row["input"]: row["weight"] for row in rows}


def _card_of(situation: Situation) -> Card:
    assert situation.card, "a card with columns is never named by its state"
    return situation.card


def _opponents_of(goal: ToWin) -> tuple[Card, ...]:
    return tuple(opponent.card for opponent in goal.opponents if opponent.card)


def _as_a_chance(figure: float) -> float:
    """Rounding may have taken it just outside."""
    return min(1.0, max(0.0, figure))
