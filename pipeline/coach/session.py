"""One game with the coach beside it, as `rollbook play` and the page play it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..game.actions import Option
from ..game.arguments import Numbers
from ..game.card import Card
from ..game.match import Match
from ..game.moment import Moment
from ..game.notation import read_dice, spell_action
from ..game.scorecard import Scorecard, scorecard
from ..goals.answers import DuelOption
from ..valuers.valuer import Valuer, Verdict
from .for_winning import goal_verdict, options_to_win, why_not_to_win
from .log_files import Logs
from .logbook import Logbook, log_text
from .logged_games import ONLY_GAME, LoggedGame
from .review import Review, review


@dataclass(frozen=True)
class ComputerMove:
    dice: Sequence[int]  # what was thrown
    action: str


class Computer:
    """It moves second, with seeded dice of its own."""

    def __init__(self, valuer: Valuer, card: Card, seed: int) -> None:
        self._valuer, self._seed = valuer, f"{seed}/computer"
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
        match, moves = Match(self._valuer.rules, self.card), []
        while match.now.card is self.card:
            match.throw_seeded(self._seed)
            options = options_to_win(self._valuer, match.now, players_card) or self._valuer.options_at(match.now)
            moves.append(ComputerMove(match.now.dice, options[0].action))
            match.act(options[0].action)
        return match.now.card, moves


@dataclass(frozen=True)
class AdversaryMove:
    dice: Sequence[int]  # what was thrown
    kept: Sequence[int]  # what the adversary left lying


@dataclass(frozen=True)
class ComputerSide:
    """How the computer opponent stands."""

    scorecard: Scorecard
    last_turn: list[ComputerMove]
    notice: str | None  # why it plays for the mean until the endgame, if it does


class CoachedGame:
    """A game with hints, verdicts, undo and a log. Get one from `Book.play`.

    With a seed it throws its own dice; without, they are given to `throw`. It moves for an adversary, if any.
    """

    def __init__(
        self, valuer: Valuer, card: Card, seed: int | None, log: Logbook | None, computer_seed: int | None = None
    ) -> None:
        self._valuer, self._match, self._log = valuer, Match(valuer.rules, card), log
        self.seed, self.title = seed, valuer.rules.game.title
        self.adversary_moves: list[AdversaryMove] = []  # those made since the player's last step
        self.last_action: str | None = None  # the player's, as `options` would spell it
        self._known: set[tuple[int, int, bool]] = set()  # the decisions that have been hinted, or made once already
        self._logged = LoggedGame(ONLY_GAME, self._match)
        self._computer = None if computer_seed is None else Computer(valuer, card, computer_seed)
        self._lack = why_not_to_win(valuer, card) if self._computer else None
        self._move_on()

    @property
    def opponent(self) -> ComputerSide | None:
        if not self._computer:
            return None
        theirs = Match(self._valuer.rules, self._computer.card)
        return ComputerSide(scorecard(theirs), self._computer.last_turn, self._lack)

    @property
    def scorecard(self) -> Scorecard:
        return scorecard(self._match)

    @property
    def log(self) -> str:
        """The decisions so far, as CSV that `review` reads."""
        return log_text(self._logged)

    def options(self) -> list[Option]:
        """Return every legal option, best first; none while there are no dice. The log takes this for a hint."""
        now = self._match.now
        if not now.dice:
            return []
        self._known.add(_place_in_the_game(now))
        return list(self._valuer.options_at(now))

    def options_to_win(self) -> list[DuelOption]:
        """Return them by the chance of beating the computer; none without one, or where it plays for the mean."""
        now = self._match.now
        return list(options_to_win(self._valuer, now, self._computer.card)) if self._computer and now.dice else []

    def throw(self, dice: Numbers) -> None:
        """Lay down real dice: the whole roll, or only those that were thrown."""
        match, faces = self._match, read_dice(dice)
        if match.now.dice:
            raise InputError("the dice are thrown already.")
        match.throw_rest(faces)
        self._move_on()

    def act(self, action: str) -> Verdict:
        """Take an action, and return what it cost in points. Against the computer, `review` judges it for winning."""
        to_win = self.options_to_win()
        self._match.act(action)
        decision, place = self._match.history[-1], len(self._match.history) - 1
        self.last_action = spell_action(self._match.game, decision.action)
        verdict, before = self._valuer.verdict(decision), decision.before
        if to_win and (for_winning := goal_verdict(to_win, self.last_action)):
            self._logged.for_a_goal[place] = for_winning
        if _place_in_the_game(before) in self._known:
            self._logged.aided.add(place)
        self._known.add(_place_in_the_game(before))
        self._move_on()
        return verdict

    def undo(self) -> None:
        """Take back the player's last action. Seeded dice stay the same."""
        self._match.undo()
        self._logged.aided.discard(len(self._match.history))
        self._logged.for_a_goal.pop(len(self._match.history), None)
        self._move_on()

    def review(self) -> Review:
        return review(Logs(self._valuer, [self._logged]))

    def _move_on(self) -> None:
        """Throw seeded dice and move for the others, until the player is needed. Then save the log."""
        match = self._match
        self.adversary_moves = []
        if self._computer:
            self._computer.keep_up_with(match.now.card)
        while True:
            if self.seed is not None:
                match.throw_seeded(self.seed)
            thrown = match.now.dice
            if not (thrown and match.now.adversary_moves):
                break
            match.act((self.options_to_win() or self._valuer.options_at(match.now))[0].action)
            self.adversary_moves.append(AdversaryMove(thrown, match.now.kept))
        if self._log:
            self._log.save(self._logged)


def _place_in_the_game(now: Moment) -> tuple[int, int, bool]:
    return now.turn, now.rerolls, now.announced is None
