"""The players whom the mover is up against. queries/duel.sql has the same checks for SQL."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import InputError, blaming
from ..rules.game import Game
from .arguments import Names, whole_between
from .card import Card, Entries
from .card_text import read_card
from .rulebook import Rulebook
from .state import State, read_state

MOST_LEAD = 10**9
MOST_OPPONENTS = 100


@dataclass(frozen=True)
class Opponent:
    """An opponent who is named by their state, for `against=`. With no open boxes, or "none", they have finished.

    `lead` is the mover's points less theirs, upper bonuses left out.
    """

    open_boxes: Names | None
    upper_total: int = 0
    yahtzee_scored: bool = False
    lead: int = 0
    bonus_rolls: int | None = None  # left; by default all of them


Against = Entries | Opponent | Iterable[Entries | Opponent]


class KnownOpponent(NamedTuple):
    """An opponent, once they are known to be possible."""

    state: State
    lead: int  # the mover's
    card: Card | None = None  # in a game with columns, of which the state says too little

    @staticmethod
    def of(card: Card, movers_points: int) -> "KnownOpponent":
        return KnownOpponent(card.state, movers_points - card.points, card if card.game.columns else None)

    def describe(self) -> str:
        gap = "level" if self.lead == 0 else f"{abs(self.lead)} {'ahead of' if self.lead > 0 else 'behind'}"
        boxes = "who has finished" if self.state.finished else f"with {len(self.state.open_boxes)} open"
        return f"{gap}{' with' if self.lead == 0 else ''} an opponent {boxes}"


def check_allows_opponents(game: Game) -> None:
    if game.save_rerolls:
        raise InputError(f"play against an opponent does not support the saved rolls of {game.name}.")


def read_opponents(rules: Rulebook, against: Against, state: State, card: Card | None) -> tuple[KnownOpponent, ...]:
    """Read the opponents of a mover, whose `card` is None if only their state is known."""
    given = list(against) if isinstance(against, Iterable) and not isinstance(against, str | Mapping) else [against]
    if given:
        check_allows_opponents(rules.game)
    if len(given) > MOST_OPPONENTS:
        raise InputError(f"there are {len(given)} opponents, and the limit is {MOST_OPPONENTS}.")
    opponents = []
    for number, opponent in enumerate(given, 1):
        with blaming("the opponent" if len(given) == 1 else f"opponent {number}"):
            opponents.append(_read_opponent(rules, opponent, state, card))
            _check_turn(state, opponents[-1].state)
    return tuple(opponents)


def _read_opponent(rules: Rulebook, opponent: Entries | Opponent, state: State, card: Card | None) -> KnownOpponent:
    if isinstance(opponent, Opponent):
        if rules.game.columns:
            raise InputError(
                f"{rules.game.name} has columns, so a lead says too little: give their card with --against. "
                "If they have finished, you may give one more than their score as --target."
            )
        has_finished = isinstance(opponent.open_boxes, str) and opponent.open_boxes.strip().lower() == "none"
        open_boxes = [] if has_finished else opponent.open_boxes
        theirs = read_state(rules, open_boxes, opponent.upper_total, opponent.yahtzee_scored, opponent.bonus_rolls)
        return KnownOpponent(theirs, whole_between("the lead", opponent.lead, -MOST_LEAD, MOST_LEAD))
    if card is None and state.filled:
        raise InputError("a card gives a lead only beside your own card. Give both cards, or open boxes and a lead.")
    their_card = read_card(rules, opponent)
    return KnownOpponent.of(their_card, card.points if card else 0)


def _check_turn(mover: State, opponent: State) -> None:
    ahead = len(opponent.filled) - len(mover.filled)
    if ahead not in (0, 1) and not opponent.finished:
        raise InputError(
            f"they have filled {len(opponent.filled)} of the boxes and the mover {len(mover.filled)}. "
            "An opponent must have filled as many, or one more, or all."
        )
