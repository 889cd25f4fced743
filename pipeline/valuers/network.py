"""The valuer of a game that is learned: its network, and an exact endgame for the last turns."""

from ..bulk.mean import Mean
from ..bulk.simulate import Simulation
from ..files.recording import Record
from ..game.card import Card
from ..game.match import Decision
from ..game.moment import Moment
from ..game.notation import spell_action
from ..goals.goal import Worth
from ..goals.question import Question
from ..learned import endgame
from ..learned.adviser import Adviser, best_of
from ..learned.explain import Explainer
from ..learned.games import play_many
from ..learned.model import ColumnModel
from ..learned.readings import Reading
from ..lookup.advise import Ending, Throw
from ..lookup.built_game import GameTables
from ..results import Method
from ..store.parquet import read_network
from ..store.parts.network import GRAIN
from .valuer import Ranked, SeededGames, Valuer, Verdict

GUESS_DIGITS = 5  # that the page gets


class NetworkValuer(Valuer):
    def __init__(self, tables: GameTables) -> None:
        super().__init__(tables)
        tables.require()
        readings = tables.rows("select * exclude (of_game) from internal.readings where of_game = :game order by all")
        self._model = ColumnModel(tables.rules, (Reading(**row) for row in readings))
        network = self._model.stored_network(*read_network(tables.reader.folder, tables.manifest))
        self.adviser = Adviser(self._model, network)

    def worth(self, question: Question, saved: int) -> Worth:
        card = _card_of(question)
        return Worth(self.adviser.value(card), self.method(card))

    def rank(self, question: Question, throw: Throw, explain: bool) -> Ranked:
        now = _moment_of(_card_of(question), throw)
        options = self.adviser.options(now, throw.dice)
        endings = {}
        if explain:
            explainer = Explainer(self.adviser, now)
            for action, option in options.items():
                endings[option.action] = [
                    Ending(self.game.boxes[end.box].name, end.chance, end.points, end.value_left, written=end.written)
                    for end in explainer.endings(action)
                ]
        return Ranked(list(options.values()), self.method(now.card), endings)

    def method(self, card: Card) -> Method:
        return self.adviser.method(card)

    def margin(self, card: Card) -> float | None:
        return self.tables.manifest.margin if self.method(card) == "learned" else None

    def verdict(self, decision: Decision) -> Verdict:
        """A review needs only the best option and the one that was played, and naming them all is most of the work."""
        now, action = decision
        values = self.adviser.values(now)
        if action not in values:
            return super().verdict(decision)
        best = best_of(values)
        how_sure = self.method(now.card), self.margin(now.card)
        return Verdict(spell_action(self.game, best), values[best], values[action], *how_sure)

    def simulate(self, games: SeededGames, record: Record | None) -> Simulation:
        """The network plays every turn, since solving each game's end would take ten times as long."""
        if games.epsilon or record:
            self.game.check_has_exact_tables("--epsilon" if games.epsilon else "--output")
        start = games.start
        so_far = start.points + start.upper_bonus
        tallies = self._model.tallies_of(start.filled)
        scores = Mean()
        without_luck = Mean()
        played = play_many(self._model, self.adviser.network, tallies, games.count, games.seed, games.threads)
        for gained, luck, _ in played:
            scores.add(so_far + gained)
            without_luck.add(so_far + gained - luck)
        return Simulation(
            game=self.game.name,
            games=games.count,
            mean=scores.mean,
            standard_error=scores.standard_error,
            seed=games.seed,
            par=start.points + self.adviser.value(start),
            estimate=without_luck.mean,
            estimate_standard_error=without_luck.standard_error,
            method="learned",
        )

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
            "limits": {
                "most_work": endgame.MOST_WORK,
                "always_solved": endgame.ALWAYS_SOLVED,
                "most_cards": endgame.MOST_CARDS,
                "most_steps": endgame.MOST_STEPS,
            },
        }


def _card_of(question: Question) -> Card:
    card = question.situation.card
    assert card, "a card with columns is never named by its state"
    return card


def _moment_of(card: Card, throw: Throw) -> Moment:
    start = Moment.starting_on(card)
    now = start.after_unseen_rerolls(start.rerolls - throw.rerolls).thrown(throw.dice)
    return now._replace(announced=throw.announced, hand=now.is_first_roll or throw.hand)
