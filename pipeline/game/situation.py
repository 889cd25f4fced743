"""What a player tells us before asking: a state, perhaps the whole card, and what they are playing for."""

from typing import Any, Literal, NamedTuple

from ..errors import InputError, suggest
from ..rules.conditions import YAHTZEE_SCORED
from .arguments import Names, whole
from .card import Card, Entries, read_card
from .opponents import Against, Rival, read_rivals
from .rulebook import Rulebook
from .state import State, read_state

Settled = Literal["reached", "out_of_reach"]


class Situation(NamedTuple):
    state: State
    card: Card | None = None  # known when the state was named by its card
    need: int | None = None  # play for the best chance of so many more points; None plays for the mean
    settled: Settled | None = None  # when no play can change whether the need is met
    rivals: tuple[Rival, ...] = ()  # play for the best chance of beating them all

    def final(self, value: float) -> float | None:
        """Return the expected final score, if the card's points are known and the value is in points."""
        return self.card.points + value if self.card and self.need is None else None

    def describe(self) -> str:
        """Say how the situation was understood."""
        state, game = self.state, self.state.game
        if state.filled:
            facts = [f"open: {', '.join(state.open_boxes) or 'none'}"]
            if game.bonus:
                facts.append(f"upper total {state.upper_total} of {game.next_threshold(state.upper_total)}")
            if game.remembers_yahtzee and game.yahtzee_box in state.filled:
                name = next((box.after for box in game.boxes if box.after), "Yahtzee")
                facts.append(f"{name} scored" if state.yahtzee_scored else f"{name} box holds 0")
            if self.card:
                facts.append(f"{self.card.points} points on the card")
        else:
            facts = ["empty card"]
        if self.settled == "reached":
            facts.append("the target is reached")
        elif self.settled == "out_of_reach":
            facts.append(f"{self.need} more is out of reach")
        elif self.need is not None:
            facts.append(f"need {self.need} more")
        facts += [rival.describe() for rival in self.rivals]
        return f"{game.name}, {'; '.join(facts)}"


class Given(NamedTuple):
    """A situation as a caller gives it, before it is read."""

    open_boxes: Names | None = None
    upper_total: int | None = None
    yahtzee_scored: bool = False
    card: Entries | None = None
    need: int | None = None
    target: int | None = None  # a final score; without a card, that of a new game
    against: Against | None = None

    @property
    def names_a_state(self) -> bool:
        return self.card is not None or self.open_boxes is not None or bool(self.upper_total or self.yahtzee_scored)

    @staticmethod
    def by_keywords(keywords: dict[str, Any]) -> "Given":
        for name in keywords.keys() - set(Given._fields):
            raise TypeError(f"unexpected keyword argument {name!r}. {suggest(name, Given._fields)}")
        return Given(**keywords)


def read_situation(rules: Rulebook, given: Given) -> Situation:
    situation = _read_as_given(rules, given)
    state, need = situation.state, situation.need
    if given.against is not None and (rivals := read_rivals(rules, given.against, state, situation.card)):
        if need is not None:
            raise InputError("play either against an opponent, or for a need or target; not both.")
        return situation._replace(rivals=rivals)
    if need is not None and need <= rules.game.upper_bonus(state.upper_total):
        return situation._replace(settled="reached")
    if need is not None and need > _most_to_come(rules, state):
        return situation._replace(settled="out_of_reach")
    return situation


def _most_to_come(rules: Rulebook, state: State) -> int:
    """Return the points still to come if every open box took its best. Jokers may not allow quite all of that."""
    game = rules.game
    yahtzee_is_lost = game.yahtzee_box in state.filled and not state.yahtzee_scored
    best_gain, best_upper = dict.fromkeys(range(len(game.boxes)), 0), dict.fromkeys(range(len(game.boxes)), 0)
    for outcome in rules.scoring.outcomes:
        is_ruled_out = outcome.bars & state.card_id or (yahtzee_is_lost and outcome.needs & YAHTZEE_SCORED)
        if not is_ruled_out:
            best_gain[outcome.box] = max(best_gain[outcome.box], outcome.gain)
            best_upper[outcome.box] = max(best_upper[outcome.box], outcome.upper)
    return sum(best_gain.values()) + game.upper_bonus(state.upper_total + sum(best_upper.values()))


def _read_as_given(rules: Rulebook, given: Given) -> Situation:
    need = None if given.need is None else whole("need", given.need)
    if given.card is None and given.target is None:
        upper_total = 0 if given.upper_total is None else given.upper_total
        return Situation(read_state(rules, given.open_boxes, upper_total, given.yahtzee_scored), need=need)

    has_open_boxes = given.open_boxes is not None or given.upper_total or given.yahtzee_scored
    if given.target is not None and (need is not None or (has_open_boxes and given.card is None)):
        raise InputError("a target is a final score, so it takes a card and no need.")
    if has_open_boxes:
        raise InputError("give either the card, or the open boxes with the upper total and Yahtzee; not both.")
    card = read_card(rules, {} if given.card is None else given.card)
    if given.target is not None:
        need = whole("target", given.target) - card.points
    return Situation(card.state, card, need)
