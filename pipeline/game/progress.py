"""A game in progress as bots see it: a position, its legal actions, and a step."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any

from .actions import action_of_play
from .match import Match
from .notation import spell_action


@dataclass(frozen=True)
class Position(Mapping[str, Any]):
    """What a decision depends on. As a mapping, it serves as a row of a batch or as `advise(game=..., **position)`."""

    open_boxes: tuple[str, ...]
    upper_total: int
    yahtzee_scored: bool
    dice: tuple[int, ...]  # ascending
    rerolls: int

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(fields(self))


class GameInProgress:
    """A game with seeded dice. Get one from `Book.new_game`."""

    def __init__(self, match: Match, seed: object) -> None:
        self._match, self._seed = match, seed
        match.throw_seeded(seed)

    @property
    def game(self) -> str:
        return self._match.game.name

    @property
    def position(self) -> Position:
        """The position now. At the end of the game it has no dice."""
        now = self._match.now
        state = now.card.state
        return Position(tuple(state.open_boxes), state.upper_total, state.yahtzee_scored, now.dice, now.rerolls)

    @property
    def legal_actions(self) -> list[str]:
        """The actions that `advise` would list, in tie order."""
        return [spell_action(self._match.game, action) for action in self._match.actions()]

    @property
    def card(self) -> dict[str, int]:
        """The boxes filled with their points, and `yahtzee_bonus` once there is any."""
        return self._match.now.card.entries()

    @property
    def score(self) -> int:
        """The points so far. The upper bonus comes at the end of the game."""
        return self._match.score

    @property
    def over(self) -> bool:
        return self._match.over

    def step(self, action: str | int) -> int:
        """Take an action, or a play, and throw the dice that follow. Return what it added to `score`."""
        match, before = self._match, self.score
        if isinstance(action, Integral):
            match.act(action_of_play(match.game, int(action), match.now.dice))
        else:
            match.act(str(action))
        match.throw_seeded(self._seed)
        return self.score - before
