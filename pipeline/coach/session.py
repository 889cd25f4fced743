"""One game with the coach beside it, as `rollbook play` and the page play it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..files.export import Destination
from ..game.actions import Option
from ..game.arguments import Numbers
from ..game.card import Card
from ..game.match import Match
from ..game.notation import read_dice
from ..game.scorecard import Scorecard, scorecard
from .coach import Coach, Verdict
from .log import ONLY_GAME, log_text
from .review import Review, review


@dataclass(frozen=True)
class AdversaryMove:
    dice: Sequence[int]  # what was thrown
    kept: Sequence[int]  # what the adversary left lying


class CoachedGame:
    """A game with hints, verdicts, undo and a log. Get one from `Book.play`.

    With a seed it throws its own dice; without, they are given to `throw`. It moves for an adversary, if any.
    """

    def __init__(self, coach: Coach, card: Card, seed: int | None, log: Destination | None) -> None:
        self._coach, self._match, self._log = coach, Match(coach.rules, card), log
        self.seed, self.title = seed, coach.rules.game.title
        self.adversary_moves: list[AdversaryMove] = []  # those made since the player's last step
        self._move_on()

    @property
    def scorecard(self) -> Scorecard:
        return scorecard(self._match)

    @property
    def log(self) -> str:
        """The decisions so far, as CSV that `review` reads."""
        return log_text(self._match)

    def options(self) -> list[Option]:
        """Return every legal option, best first; none while there are no dice."""
        return list(self._coach.options(self._match.now)) if self._match.now.dice else []

    def throw(self, dice: Numbers) -> None:
        """Lay down real dice: the whole roll, or only those that were thrown."""
        match, faces = self._match, read_dice(dice)
        if match.now.dice:
            raise InputError("the dice are thrown already.")
        match.throw_rest(faces)
        self._move_on()

    def act(self, action: str) -> Verdict:
        """Take an action, and return what the coach says of it."""
        self._match.act(action)
        verdict = self._coach.verdict(self._match.history[-1])
        self._move_on()
        return verdict

    def undo(self) -> None:
        """Take back the player's last action. Seeded dice stay the same."""
        self._match.undo()
        self._move_on()

    def review(self) -> Review:
        return review(self._coach, {ONLY_GAME: self._match})

    def _move_on(self) -> None:
        """Throw seeded dice and move for the adversary, until the player is needed. Then save the log."""
        match = self._match
        self.adversary_moves = []
        while True:
            if self.seed is not None:
                match.throw_seeded(self.seed)
            thrown = match.now.dice
            if not (thrown and match.now.adversary_moves):
                break
            match.act(self.options()[0].action)
            self.adversary_moves.append(AdversaryMove(thrown, match.now.kept))
        if self._log:
            with self._log.draft() as draft:
                draft.write_text(self.log, "utf-8")
