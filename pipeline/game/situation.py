"""What a player tells us before asking: a state, perhaps the whole card, and what they are playing for."""

from typing import NamedTuple

from ..errors import InputError
from .arguments import Names, whole
from .card import Card, Entries, read_card
from .rulebook import Rulebook
from .state import State, read_state


class Situation(NamedTuple):
    state: State
    card: Card | None = None  # known when the state was named by its card
    need: int | None = None  # play for the best chance of so many more points; None plays for the mean

    def final(self, value: float) -> float | None:
        """Return the expected final score, if the card's points are known and the value is in points."""
        return self.card.points + value if self.card and self.need is None else None

    def describe(self) -> str:
        """Say how the situation was understood."""
        state, game = self.state, self.state.game
        if state.filled:
            facts = [f"open: {', '.join(state.open_boxes) or 'none'}"]
            if game.bonus:
                facts.append(f"upper total {state.upper_total} of {game.threshold}")
            if game.remembers_yahtzee and game.yahtzee_box in state.filled:
                facts.append("Yahtzee scored" if state.yahtzee_scored else "Yahtzee box holds 0")
            if self.card:
                facts.append(f"{self.card.points} points on the card")
        else:
            facts = ["empty card"]
        if self.need is not None:
            facts.append(f"need {self.need} more")
        return f"{game.name}, {'; '.join(facts)}"


class Given(NamedTuple):
    """A situation as a caller gives it, before it is read."""

    open_boxes: Names | None = None
    upper_total: int | None = None
    yahtzee_scored: bool = False
    card: Entries | None = None
    need: int | None = None
    target: int | None = None  # a final score; without a card, that of a new game


def read_situation(rules: Rulebook, given: Given) -> Situation:
    need = None if given.need is None else whole("need", given.need)
    if given.card is None and given.target is None:
        upper_total = 0 if given.upper_total is None else given.upper_total
        return Situation(read_state(rules, given.open_boxes, upper_total, given.yahtzee_scored), need=need)

    names_a_state = given.open_boxes is not None or given.upper_total or given.yahtzee_scored
    if given.target is not None and (need is not None or (names_a_state and given.card is None)):
        raise InputError("a target is a final score, so it takes a card and no need.")
    if names_a_state:
        raise InputError("give either the card, or the open boxes with the upper total and Yahtzee; not both.")
    card = read_card(rules, {} if given.card is None else given.card)
    if given.target is not None:
        need = whole("target", given.target) - card.points
    return Situation(card.state, card, need)
