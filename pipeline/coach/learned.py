"""The coach of a game with columns."""

from typing import TYPE_CHECKING

from ..game.actions import Option
from ..game.card import Card
from ..game.match import Moment
from ..goals.answers import AdvisedOption, DuelOption
from ..lookup.built_game import GameTables
from .coach import Coach

if TYPE_CHECKING:
    from ..columns.adviser import Adviser


class LearnedCoach(Coach):
    def __init__(self, tables: GameTables, adviser: "Adviser") -> None:
        super().__init__(tables)
        self._adviser = adviser

    def par(self, card: Card, saved: int) -> float:
        return card.points + self._adviser.value(card)

    def options(self, now: Moment) -> list[Option]:
        method = self.method(now.card)
        return [AdvisedOption(**vars(option), method=method) for option in self._adviser.options(now).values()]

    def options_to_win(self, now: Moment, against: Card) -> list[DuelOption]:
        return []

    def method(self, card: Card) -> str:
        return self._adviser.method(card)

    def why_not_to_win(self, card: Card) -> str:
        return "The computer plays for the mean, since a game with columns has no chances of winning."
