"""What a card and each option are worth: by the network, or exactly once few boxes are open."""

import threading
from collections.abc import Sequence
from functools import lru_cache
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
from .endgame import endgame_from
from .kernel.foresight import appraise_with_foresight
from .kernel.network import Network
from .kernel.turn import NO_CARD, walk_once
from .layout import NONE
from .model import ColumnModel

REMEMBERED = 64  # cards

Filled = tuple[tuple[int, int], ...]  # each box with its points


class Appraised(NamedTuple):
    tallies: Ints
    value: float  # this and the next leave out the bonuses that are earned already
    worth: Floats  # [column, entry]
    method: Method
    foresight: Floats | None = None  # [column, row]: the part of a learned worth that came of looking a turn ahead


class Walk(NamedTuple):
    """One lane of `Turns`, after a walk."""

    first_rolls: Floats
    kept: Floats
    gains: Floats
    columns: Ints


class Adviser:
    """Threads may share it."""

    def __init__(self, model: ColumnModel, network: Network) -> None:
        self.model = model
        self.network = network
        self.keep_ids = {keep: number for number, keep in enumerate(model.lattice.keeps)}
        self._turns = model.new_turns(np.float64)
        self._games = model.new_games(1, network)
        self._lock = threading.RLock()  # for that memory
        self._card = lru_cache(REMEMBERED)(self._work_out)
        self._walk = lru_cache(REMEMBERED)(self._work_back)

    def warm_up(self) -> None:
        """Compile every kernel that advice takes, so that a build leaves the first question nothing to wait for."""
        last_turn = self._work_out(tuple((box, 0) for box in range(1, len(self.model.game.boxes))))
        self.appraise(last_turn.tallies)
        walk_once(self.model.layout, self.model.outcomes, self._turns, 0)

    def method(self, card: Card) -> Method:
        return "exact" if card.state.finished else self.appraised(card).method

    def value(self, card: Card) -> float:
        """Return the expected points to come at the start of a turn, with every upper bonus."""
        return card.upper_bonus + (0.0 if card.state.finished else self.appraised(card).value)

    def appraised(self, card: Card) -> Appraised:
        """Return what a card and its entries are worth: exactly if that is cheap, and else by the network."""
        return self._card(_key(card))

    def appraise(self, tallies: Ints) -> Appraised:
        """Return what the network says of a card, however few boxes are open.

        Columns with the same rules are sorted first, so it makes no difference which of them holds what.
        """
        model = self.model
        places = self._places_in_order(tallies)
        in_order = np.zeros_like(tallies)
        in_order[places] = tallies
        worth = np.zeros(self._turns.worth.shape[1:])
        errors = np.zeros(len(model.game.boxes))
        with self._lock:
            memory = self._games.active[0, 0], self._games.layers
            value = appraise_with_foresight(model.board, self.network, self._turns, in_order, *memory, worth, errors)

        alike = model.board.readings.alike.tolist()
        keys = [(alike[place], tally) for place, tally in enumerate(in_order.tolist())]
        first_equal = [keys.index(keys[place]) for place in places]
        foresight = errors.reshape(len(tallies), -1)[first_equal]
        return Appraised(tallies, value, worth[first_equal] + foresight[:, model.row_of_entry], "learned", foresight)

    def values(self, now: Moment) -> dict[Action, float]:
        """Return what each legal action is worth, in tie order."""
        rules = self.model.rules
        card = now.card
        appraised = self.appraised(card)
        outcomes = now.outcomes(rules)
        kept = self.walk(card, now.announced).kept[now.rerolls - 1] if now.rerolls else np.zeros(0)
        earned = card.upper_bonus

        values: dict[Action, float] = {}
        for action in now.actions(rules):
            if isinstance(action, Announcement):
                worth = self.walk(card, action.box).first_rolls[self.keep_ids[now.dice]]
            elif isinstance(action, int):
                worth = self.worth_in(appraised, outcomes[action])
            else:
                worth = kept[self.keep_ids[action]]
            values[action] = float(worth) + earned
        return values

    def options(self, now: Moment, dice: Sequence[int] = ()) -> dict[Action, Option]:
        """Return every legal option, best first. `dice` are the same ones in the order that a play's mask is for."""
        game = self.model.game
        rest = self.values(now)
        best = max(rest.values())
        ranked: dict[Action, Option] = {}
        while rest:
            action = best_of(rest)
            value = rest.pop(action)
            play = play_of_action(game, action, dice or now.dice)
            loss = best - value if best - value > TIE else 0.0
            ranked[action] = Option(len(ranked) + 1, spell_action(game, action), play, value, loss)
        return ranked

    def walk(self, card: Card, announced: int | None) -> Walk:
        return self._walk(_key(card), announced)

    def worth_of(self, card: Card, outcome: Outcome) -> float:
        """Return what an outcome gains and leaves, without the bonuses that are earned already."""
        return self.worth_in(self.appraised(card), outcome)

    def worth_in(self, appraised: Appraised, outcome: Outcome) -> float:
        """The same on a card that has been appraised."""
        column, row = self.model.game.place_of(outcome.box)
        return float(appraised.worth[column, self.model.entry_of[row, outcome.points]]) + outcome.extra

    def _places_in_order(self, tallies: Ints) -> list[int]:
        """Return the place that each column takes, once those with the same rules are sorted by their tallies."""
        alike = self.model.board.readings.alike.tolist()
        keys = tallies.tolist()
        places = list(range(len(alike)))
        for first in set(alike):
            group = [column for column in range(len(alike)) if alike[column] == first]
            for place, column in zip(group, sorted(group, key=keys.__getitem__), strict=True):
                places[column] = place
        return places

    def _work_out(self, filled: Filled) -> Appraised:
        tallies = self.model.tallies_of(dict(filled))
        if endgame := endgame_from(self.model, tallies):
            with self._lock:
                return Appraised(tallies, *endgame.solve(self._turns), "exact")
        return self.appraise(tallies)

    def _work_back(self, filled: Filled, announced: int | None) -> Walk:
        """The kernel walks a card in each lane. Here only the first has one."""
        model = self.model
        turns = self._turns
        card = self._card(filled)
        with self._lock:
            turns.cards[0] = card.tallies
            turns.worth[0] = card.worth
            turns.announced[:] = NO_CARD
            turns.announced[0] = NONE if announced is None else announced
            walk_once(model.layout, model.outcomes, turns, model.game.rerolls_with(len(model.game.boxes) - len(filled)))
            worths = (each[..., 0].astype(np.float64) for each in (turns.rows, turns.kept, turns.gains))
            first_rolls, kept, gains = worths
            return Walk(first_rolls, kept, gains, turns.columns[..., 0].copy())


def best_of(values: dict[Action, float]) -> Action:
    """Return the first action in tie order that is as good as any."""
    least = max(values.values()) - TIE
    return next(action for action, value in values.items() if value >= least)


def _key(card: Card) -> Filled:
    return tuple(card.filled.items())
