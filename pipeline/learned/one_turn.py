"""One card's turn, played best for whatever each way of ending it pays: points, or the chance of a goal."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..game.actions import Action, Announcement, Option, play_of_action
from ..game.card import Card
from ..game.encoding import TIE
from ..game.moment import Moment
from ..game.notation import spell_action
from ..results import Method
from ..rules.outcomes import Outcome
from ..solver.kernel.arrays import Floats, Ints
from .kernel.turn import NO_CARD, walk_once
from .layout import NONE
from .model import ColumnModel


class Pays(NamedTuple):
    """What each way of ending a turn is worth."""

    worth: Floats  # [column, entry]
    method: Method
    extra_worth: Floats | float = 1.0  # [column, entry]: of each point of an extra Yahtzee bonus
    earned: int = 0  # what is added to every value


class Walk(NamedTuple):
    """One lane of `Turns`, after a walk."""

    first_rolls: Floats
    kept: Floats
    gains: Floats
    columns: Ints


class Walker:
    """The memory in which turns are walked. Threads may share it."""

    def __init__(self, model: ColumnModel) -> None:
        self.model = model
        self.keep_ids = {keep: number for number, keep in enumerate(model.lattice.keeps)}
        self._turns = model.new_turns(np.float64)
        self._lock = threading.Lock()

    def walk(self, tallies: Ints, pays: Pays, rerolls: int, announced: Sequence[int | None]) -> Iterator[Walk]:
        """Yield a card's walk for each thing that may be announced. The kernel makes one in each lane."""
        lanes = len(self._turns.cards)
        for first in range(0, len(announced), lanes):
            yield from self._walk_side_by_side(tallies, pays, rerolls, announced[first : first + lanes])

    def _walk_side_by_side(
        self, tallies: Ints, pays: Pays, rerolls: int, announced: Sequence[int | None]
    ) -> list[Walk]:
        turns = self._turns
        count = len(announced)
        with self._lock:
            turns.cards[:count] = tallies
            turns.worth[:count] = pays.worth
            turns.extra_worth[:count] = pays.extra_worth
            turns.announced[:] = NO_CARD
            turns.announced[:count] = [NONE if box is None else box for box in announced]
            walk_once(self.model.layout, self.model.outcomes, turns, rerolls)
            rows, kept, gains = (each.astype(np.float64) for each in (turns.rows, turns.kept, turns.gains))
            columns = turns.columns.copy()
        return [Walk(rows[..., lane], kept[..., lane], gains[..., lane], columns[..., lane]) for lane in range(count)]


class Turn:
    def __init__(self, walker: Walker, card: Card, tallies: Ints, pays: Pays) -> None:
        self.model = walker.model
        self.keep_ids = walker.keep_ids
        self.pays = pays
        self._walker = walker
        self._card = card
        self._tallies = tallies
        self._walks: dict[int | None, Walk] = {}

    def walk(self, announced: int | None) -> Walk:
        """Return one walk. The turn's others are made with it, since several cost no more than one."""
        if announced not in self._walks:
            wanted = list(dict.fromkeys([announced, *self._choices]))
            walks = self._walker.walk(self._tallies, self.pays, self._card.state.rerolls, wanted)
            self._walks.update(zip(wanted, walks, strict=True))
        return self._walks[announced]

    @cached_property
    def _choices(self) -> list[int | None]:
        """The boxes that may be announced, and None if the turn may go on without one."""
        card = self._card
        choices: list[int | None] = [*card.game.announced_boxes.intersection(card.fillable())]
        if not Moment.starting_on(card).must_announce:
            choices.append(None)
        return choices

    @cached_property
    def expected(self) -> float:
        """What the turn is worth before its first roll, which takes the best of the walks."""
        chances = self.model.lattice.roll_chance
        best = np.max([self.walk(announced).first_rolls[: len(chances)] for announced in self._choices], axis=0)
        return float(chances @ best) + self.pays.earned

    def worth_of(self, outcome: Outcome) -> float:
        pays = self.pays
        column, row = self.model.game.place_of(outcome.box)
        place = column, self.model.entry_of[row, outcome.points]
        worth = pays.worth[place] + pays.earned
        if outcome.extra:
            worth += outcome.extra * np.broadcast_to(pays.extra_worth, pays.worth.shape)[place]
        return float(worth)

    def values(self, now: Moment) -> dict[Action, float]:
        """Return what each legal action is worth, in tie order."""
        rules = self.model.rules
        earned = self.pays.earned
        outcomes = now.outcomes(rules)
        kept = self.walk(now.announced).kept[now.rerolls - 1] if now.rerolls else np.zeros(0)

        values: dict[Action, float] = {}
        for action in now.actions_beside(outcomes):
            if isinstance(action, Announcement):
                values[action] = float(self.walk(action.box).first_rolls[self.keep_ids[now.dice]]) + earned
            elif isinstance(action, int):
                values[action] = self.worth_of(outcomes[action])
            else:
                values[action] = float(kept[self.keep_ids[action]]) + earned
        return values

    def options(self, now: Moment, dice: Sequence[int] = (), ties: Sequence[Action] = ()) -> dict[Action, Option]:
        """Return every legal option, best first.

        `dice` are the same ones in the order that a play's mask is for. `ties` has the actions in an order that
        settles ties in place of the usual one.
        """
        game = self.model.game
        values = self.values(now)
        rest = {action: values[action] for action in ties or values}
        best = max(rest.values())
        ranked: dict[Action, Option] = {}
        while rest:
            action = best_of(rest)
            value = rest.pop(action)
            play = play_of_action(game, action, dice or now.dice)
            loss = best - value if best - value > TIE else 0.0
            ranked[action] = Option(len(ranked) + 1, spell_action(game, action), play, value, loss)
        return ranked


def best_of(values: dict[Action, float]) -> Action:
    """Return the first action that is as good as any."""
    least = max(values.values()) - TIE
    return next(action for action, value in values.items() if value >= least)
