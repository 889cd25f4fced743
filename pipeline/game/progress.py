"""A game in progress as bots see it: a position, its legal actions, and a step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Protocol

from ..errors import InputError
from .actions import Option, action_of_play
from .arguments import Numbers
from .match import Match
from .moment import Moment
from .notation import read_dice, spell_action
from .state import check_unfinished

WITH_COLUMNS = ("card", "dice", "rerolls", "announced", "hand")  # the fields of such a game's position


@dataclass(frozen=True)
class Position(Mapping[str, Any]):
    """What a decision depends on. As a mapping, it serves as a row of a batch or as `advise(game=..., **position)`."""

    open_boxes: tuple[str, ...]
    upper_total: int
    yahtzee_scored: bool
    dice: tuple[int, ...]  # ascending
    rerolls: int
    bonus_rolls: int | None = None  # left as the turn began; in a game that has none, the mapping lacks it

    # In a game with columns, the mapping has these in place of the first three.
    card: str | None = None  # as `--card` takes it
    announced: str | None = None
    hand: bool | None = None  # whether the last throw was of all the dice

    def __getitem__(self, name: str) -> Any:
        return self._known()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known())

    def __len__(self) -> int:
        return len(self._known())

    def _known(self) -> dict[str, Any]:
        if self.card is not None:
            return {name: getattr(self, name) for name in WITH_COLUMNS}
        return {name: value for name, value in vars(self).items() if value is not None}


class Advises(Protocol):
    """Quick lookups for positions that are known to be possible."""

    def options_at(self, now: Moment, /) -> Sequence[Option]: ...


class GameInProgress:
    """A game with seeded dice. Get one from `Book.new_game`."""

    def __init__(self, match: Match, seed: object, load_adviser: Callable[[], Advises]) -> None:
        self._match, self._seed, self._load_adviser = match, seed, load_adviser
        match.throw_seeded(seed)

    def __deepcopy__(self, copied: object) -> "GameInProgress":
        return self.copy()

    def copy(self, seed: int | None = None) -> "GameInProgress":
        """Return a game in the same position that goes on by itself. With a seed, its later dice are other ones."""
        return GameInProgress(self._match.copy(), self._seed if seed is None else seed, self._load_adviser)

    @property
    def game(self) -> str:
        return self._match.game.name

    @property
    def position(self) -> Position:
        """The position now. At the end of the game it has no dice."""
        now = self._match.now
        fields: dict[str, Any] = dict(now.card.state.fields)
        game = self._match.game
        if game.columns:
            fields["card"] = ",".join(f"{name}={points}" for name, points in self.card.items())
            fields["announced"] = None if now.announced is None else game.boxes[now.announced].name
            fields["hand"] = now.hand
        return Position(**fields, dice=now.dice, rerolls=now.rerolls)

    @property
    def legal_actions(self) -> list[str]:
        """The actions that `advise` would list, in tie order."""
        return [spell_action(self._match.game, action) for action in self._match.actions()]

    @property
    def card(self) -> dict[str, int]:
        """The boxes filled with their points, any `yahtzee_bonus`, and `bonus_rolls` once one is spent."""
        return self._match.now.card.entries()

    @property
    def score(self) -> int:
        """The points so far. The upper bonus comes at the end of the game."""
        return self._match.score

    @property
    def over(self) -> bool:
        return self._match.over

    @property
    def options(self) -> list[Option]:
        """What `advise` gives for this position of this game, at the speed of `Book.in_memory`; none at the end."""
        return [] if self.over else list(self._load_adviser().options_at(self._match.now))

    @property
    def best_action(self) -> str:
        """The action of the first of `options`."""
        now = self._match.now
        check_unfinished(now.card.state)
        return self._load_adviser().options_at(now)[0].action

    def step(self, action: str | int, dice: Numbers | None = None) -> int:
        """Take an action, or a play, and return what it added to `score`.

        `dice` is what was thrown next: the whole roll, or just the dice that were not kept. By default it is seeded.
        """
        match, before = self._match, self.score
        if isinstance(action, Integral):
            match.act(action_of_play(match.game, int(action), match.now.dice))
        elif action is None:  # as text it would be read as "keep none"
            raise InputError("an action is text or a number, not None.")
        else:
            match.act(str(action))
        try:
            if dice is not None:
                match.throw_rest(read_dice(dice))
        except InputError:
            match.now = match.history.pop().before  # so that a step which fails changes nothing
            raise
        match.throw_seeded(self._seed)
        return self.score - before
