"""What a player tells us of their game before asking: a state, and perhaps the whole card."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ..errors import InputError, suggest
from .card import Card, Entries
from .card_text import read_card
from .rulebook import Rulebook
from .state import State, StateFields, read_spent, read_state

NAMED_IN_WORDS = 8  # open boxes, of a card with columns


class SituationKeywords(StateFields, total=False):
    """A state is named by its fields or by its card, and is the empty card if neither is given."""

    card: Entries | None


class Situation(NamedTuple):
    state: State
    card: Card | None = None  # known when the state was named by its card

    @staticmethod
    def of(card: Card) -> "Situation":
        return Situation(card.state, card)

    @property
    def points(self) -> int:
        """The points on the card, as far as they are known."""
        return self.card.points if self.card else 0

    def describe(self, *more_remarks: str) -> str:
        """Say how the situation was understood."""
        return f"{self.state.game.name}, {'; '.join([*self._remarks(), *more_remarks])}"

    def _remarks(self) -> list[str]:
        state, game = self.state, self.state.game
        if not state.filled:
            return ["empty card"]
        remarks = [f"open: {', '.join(state.open_boxes) or 'none'}"]
        if game.columns:  # the state says too little of such a card
            boxes = remarks[0] if len(state.open_boxes) <= NAMED_IN_WORDS else f"{len(state.open_boxes)} boxes open"
            return [boxes, f"{self.points} points on the card"]
        if game.bonus:
            remarks.append(f"upper total {state.upper_total} of {game.next_threshold(state.upper_total)}")
        if game.remembers_yahtzee and game.yahtzee_box in state.filled:
            name = next((box.after for box in game.boxes if box.after), "Yahtzee")
            remarks.append(f"{name} scored" if state.yahtzee_scored else f"{name} box holds 0")
        if game.bonus_rolls:
            remarks.append(f"bonus rolls left: {state.bonus_rolls}")
        if self.card:
            remarks.append(f"{self.card.points} points on the card")
        return remarks


def is_given(value: object) -> bool:
    """Whether a keyword says anything. Callers pass on those that were left out as None, false or empty."""
    return value is not None and value is not False and value not in ((), [])


def check_keywords(given: Mapping[str, object], known: Collection[str]) -> None:
    """Refuse a keyword that is not known, as Python does for a function without `**`."""
    for name in given:
        if name not in known:
            raise TypeError(f"unexpected keyword argument {name!r}. {suggest(name, known)}")


def names_fields(given: StateFields) -> bool:
    """Whether the keywords name a state other than by its card. The bonus rolls may go with either."""
    return given.get("open_boxes") is not None or bool(given.get("upper_total") or given.get("yahtzee_scored"))


def read_situation(rules: Rulebook, given: SituationKeywords) -> Situation:
    entries = given.get("card")
    if rules.game.columns:
        if names_fields(given):
            example = f"--card {rules.game.boxes[0].name}=3"
            raise InputError(f"{rules.game.name} has columns, so give its card: {example}, and not --open.")
        entries = {} if entries is None else entries
    if entries is None:
        fields: dict[str, Any] = {name: value for name, value in given.items() if name in StateFields.__annotations__}
        fields["upper_total"] = 0 if given.get("upper_total") is None else given["upper_total"]
        return Situation(read_state(rules, **fields))
    if names_fields(given):
        raise InputError("give either the card, or the open boxes with the upper total and Yahtzee; not both.")
    bonus_rolls = given.get("bonus_rolls")
    card = read_card(rules, entries, bonus_rolls)
    if bonus_rolls is not None and card.bonus_rolls_spent != read_spent(rules.game, bonus_rolls):
        raise InputError(f"bonus_rolls is {bonus_rolls}, but the card says {card.state.bonus_rolls or 0}.")
    return Situation.of(card)
