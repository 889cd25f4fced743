"""The opponent of `rollbook play --opponent`, who plays to win."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..game.card import Card
from ..game.match import Match
from .coach import Coach


@dataclass(frozen=True)
class ComputerMove:
    dice: Sequence[int]  # what was thrown
    action: str


class Computer:
    """It moves second, with seeded dice of its own."""

    def __init__(self, coach: Coach, card: Card, seed: int) -> None:
        self._coach, self._seed = coach, f"{seed}/computer"
        self._turns: list[tuple[Card, list[ComputerMove]]] = [(card, [])]  # each card, with the moves that made it

    @property
    def card(self) -> Card:
        return self._turns[-1][0]

    @property
    def last_turn(self) -> list[ComputerMove]:
        return self._turns[-1][1]

    def keep_up_with(self, players_card: Card) -> None:
        """Take a turn if the player has taken one, or take back those that the player has."""
        while len(self.card.filled) > len(players_card.filled):
            self._turns.pop()
        if len(self.card.filled) < len(players_card.filled):
            self._turns.append(self._take_turn(players_card))

    def _take_turn(self, players_card: Card) -> tuple[Card, list[ComputerMove]]:
        match, moves = Match(self._coach.rules, self.card), []
        while match.now.card is self.card:
            match.throw_seeded(self._seed)
            options = self._coach.options_to_win(match.now, players_card) or self._coach.options(match.now)
            moves.append(ComputerMove(match.now.dice, options[0].action))
            match.act(options[0].action)
        return match.now.card, moves
