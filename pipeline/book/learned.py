"""The answers for a game with columns."""

from ..bulk.mean import Mean
from ..bulk.simulate import Simulation
from ..columns.adviser import Adviser
from ..columns.explain import Explainer
from ..columns.games import play_many
from ..columns.match import ColumnMatch
from ..columns.model import ColumnModel
from ..columns.rulebook import ColumnRulebook
from ..errors import InputError
from ..game.arguments import Numbers, switch
from ..game.card import Card
from ..game.match import Moment
from ..game.notation import read_announced, read_roll
from ..game.situation import check_keywords, is_given
from ..game.state import check_unfinished, read_rerolls, read_saved
from ..goals.answers import Advice, AdvisedOption, Valuation
from ..goals.question import QuestionKeywords, TurnKeywords
from ..lookup.advise import Ending
from ..lookup.built_game import GameTables
from ..store.parquet import read_network

NAMED_IN_WORDS = 8  # open boxes


class LearnedGame:
    def __init__(self, tables: GameTables) -> None:
        assert isinstance(tables.rules, ColumnRulebook)
        self._rules, self._game = tables.rules, tables.game
        model = ColumnModel(tables.rules)
        self.adviser = Adviser(model, model.stored_network(*read_network(tables.reader.folder, tables.manifest)))

    def valuation(self, given: QuestionKeywords, saved: int) -> Valuation:
        card = self._card(given)
        read_saved(card.state, saved)
        value, method = self.adviser.value(card), self.adviser.method(card)
        final, description = card.points + value, self._describe(card)
        return Valuation(
            game=self._game.name, value=value, final=final, method=method, description=description, saved=None
        )

    def advice(
        self, dice: Numbers, rerolls: int | None, roll: int | None, given: TurnKeywords, explain: bool
    ) -> Advice:
        check_keywords(given, TurnKeywords.__annotations__)
        card, faces = self._card(given), read_roll(dice, self._game.dice)
        check_unfinished(card.state)
        now = self._position(card, faces, read_rerolls(card.state, rerolls, roll), given)
        explainer, options = Explainer(self.adviser, now) if explain else None, []
        for action, option in self.adviser.options(now, faces).items():
            ends = explainer.endings(action) if explainer else []
            endings = [
                Ending(self._game.boxes[end.box].name, end.chance, end.points, end.value_left, written=end.written)
                for end in ends
            ]
            options.append(AdvisedOption(**vars(option), final=card.points + option.value, explain=endings or None))

        announced = "" if now.announced is None else f"; {self._game.boxes[now.announced].name} is announced"
        return Advice(
            game=self._game.name,
            dice=faces,
            rerolls=now.rerolls,
            final=options[0].final,
            method=self.adviser.method(card),
            options=options,
            description=self._describe(card) + announced,
            adversary_moves=False,
        )

    def simulate(self, start: Card, count: int, seed: int, threads: int | None) -> Simulation:
        """The network plays every turn, since solving each game's end would take ten times as long."""
        model, scores, without_luck = self.adviser.model, Mean(), Mean()
        so_far = start.points + start.upper_bonus
        for gained, luck in play_many(model, self.adviser.network, model.facts_of(start.filled), count, seed, threads):
            scores.add(so_far + gained)
            without_luck.add(so_far + gained - luck)
        return Simulation(
            game=self._game.name,
            games=count,
            mean=scores.mean,
            standard_error=scores.standard_error,
            seed=seed,
            par=start.points + self.adviser.value(start),
            estimate=without_luck.mean,
            estimate_standard_error=without_luck.standard_error,
            method="learned",
        )

    def _card(self, given: QuestionKeywords) -> Card:
        name = self._game.name
        if is_given(given.get("open_boxes")) or given.get("upper_total") or given.get("yahtzee_scored"):
            raise InputError(
                f"{name} has columns, so give its card: --card {self._game.boxes[0].name}=3, and not --open."
            )
        if any(is_given(given.get(goal)) for goal in ("need", "target", "against")):
            raise InputError(f"{name} has columns, so it is played for the mean: it has no need, target or opponent.")
        if given.get("bonus_rolls"):
            raise InputError(f"{name} has no bonus rolls.")
        entries = given.get("card")
        return self.adviser.match.read_card({} if entries is None else entries)

    def _position(self, card: Card, dice: list[int], rerolls: int, given: TurnKeywords) -> Moment:
        match = ColumnMatch(self._rules, card, rerolls)
        match.throw(dice)
        now = match.now._replace(hand=match.now.is_first_roll or switch("hand", given.get("hand") or False))
        if is_given(announced := given.get("announced")):
            box = read_announced(self._game, str(announced))
            match.check_can_announce(box)
            return now._replace(announced=box)
        if match.must_announce(now) and not now.is_first_roll:
            raise InputError("only boxes that must be announced are open, so say with --announced which one was.")
        return now

    def _describe(self, card: Card) -> str:
        if not card.filled:
            return f"{self._game.name}, empty card"
        boxes = card.state.open_boxes
        named = f"open: {', '.join(boxes) or 'none'}" if len(boxes) <= NAMED_IN_WORDS else f"{len(boxes)} boxes open"
        return f"{self._game.name}, {named}; {card.points} points on the card"
