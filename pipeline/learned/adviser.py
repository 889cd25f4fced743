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
from .kernel.network import Network, appraise_card
from .kernel.turn import NO_CARD, walk_once
from .layout import NONE
from .model import ColumnModel

REMEMBERED = 64  # cards

Filled = tuple[tuple[int, int], ...]  # each box with its points


class Appraised(NamedTuple):
    tally: Ints
    value: float  # this and the next leave out the bonuses that are earned already
    worth: Floats  # [column, entry]
    method: Method


class Walk(NamedTuple):
    """One lane of `Turns`, after a walk."""

    first_rolls: Floats
    kept: Floats
    gains: Floats
    columns: Ints


class Adviser:
    """Threads may share it."""

    def __init__(self, model: ColumnModel, network: Network) -> None:
        self.model, self.network = model, network
        self.keep_ids = {keep: number for number, keep in enumerate(model.lattice.keeps)}
        self._turns, self._games = model.new_turns(np.float64), model.new_games(1, network)
        self._lock = threading.RLock()  # for that memory
        self._card = lru_cache(REMEMBERED)(self._work_out)
        self._walk = lru_cache(REMEMBERED)(self._work_back)

    def warm_up(self) -> None:
        """Compile every kernel that advice takes, so that a build leaves the first question nothing to wait for."""
        last_turn = self._work_out(tuple((box, 0) for box in range(1, len(self.model.game.boxes))))
        self.appraise(last_turn.tally)
        walk_once(self.model.layout, self.model.outcomes, self._turns, 0)

    def method(self, card: Card) -> Method:
        return "exact" if card.state.finished else self._card(_key(card)).method

    def value(self, card: Card) -> float:
        """Return the expected points to come at the start of a turn, with every upper bonus."""
        return card.upper_bonus + (0.0 if card.state.finished else self._card(_key(card)).value)

    def appraise(self, tally: Ints) -> Appraised:
        """Return what the network says of a card, however few boxes are open."""
        (layout, _, _, inputs), games, worth = self.model.board, self._games, np.zeros(self._turns.worth.shape[1:])
        with self._lock:
            value = appraise_card(layout, inputs, self.network, tally, games.active[0, 0], games.layers, worth)
        return Appraised(tally, value, worth, "learned")

    def options(self, now: Moment, dice: Sequence[int] = ()) -> dict[Action, Option]:
        """Return every legal option, best first. `dice` are the same ones in the order that a play's mask is for."""
        outcomes = now.outcomes(self.model.rules)
        rest = {}
        kept = self.walk(now.card, now.announced).kept
        for action in now.actions(self.model.rules):
            if isinstance(action, Announcement):
                worth = self.walk(now.card, action.box).first_rolls[self.keep_ids[now.dice]]
            elif isinstance(action, int):
                worth = self.worth_of(now.card, outcomes[action])
            else:
                worth = kept[now.rerolls - 1, self.keep_ids[action]]
            rest[action] = float(worth) + now.card.upper_bonus

        ranked: dict[Action, Option] = {}
        game, best = self.model.game, max(rest.values())
        while rest:  # each rank goes to the first in tie order that is as good as any
            least = max(rest.values()) - TIE
            action = next(each for each, value in rest.items() if value >= least)
            value = rest.pop(action)
            play = play_of_action(game, action, dice or now.dice)
            loss = best - value if best - value > TIE else 0.0
            ranked[action] = Option(len(ranked) + 1, spell_action(game, action), play, value, loss)
        return ranked

    def walk(self, card: Card, announced: int | None) -> Walk:
        return self._walk(_key(card), announced)

    def worth_of(self, card: Card, outcome: Outcome) -> float:
        """Return what an outcome gains and leaves, without the bonuses that are earned already."""
        column, row = self.model.game.place_of(outcome.box)
        entry = self.model.layout.first_entry[row] + self.model.rules.row_points[row].index(outcome.points)
        return float(self._card(_key(card)).worth[column, entry]) + outcome.extra

    def _work_out(self, filled: Filled) -> Appraised:
        tally = self.model.tallies_of(dict(filled))
        if endgame := endgame_from(self.model, tally):
            with self._lock:
                return Appraised(tally, *endgame.solve(self._turns), "exact")
        appraised = self.appraise(tally)
        self._straighten(appraised.worth)
        return appraised

    def _straighten(self, worth: Floats) -> None:
        """Make each further point in an upper box worth at least itself, as it truly is.

        The network learns every upper total by itself, and knows the rare ones least well. So a box's middle entry
        stands, and the others give outcome.
        """
        game, layout = self.model.game, self.model.layout
        for row, points in enumerate(self.model.rules.row_points):
            if game.rows[row].face:
                own, middle = worth[:, layout.first_entry[row] : layout.first_entry[row + 1]], len(points) // 2
                steps = np.outer(layout.times, np.diff(points))
                for entry in range(middle + 1, len(points)):
                    own[:, entry] = np.maximum(own[:, entry], own[:, entry - 1] + steps[:, entry - 1])
                for entry in reversed(range(middle)):
                    own[:, entry] = np.minimum(own[:, entry], own[:, entry + 1] - steps[:, entry])

    def _work_back(self, filled: Filled, announced: int | None) -> Walk:
        model, turns, card = self.model, self._turns, self._card(filled)
        with self._lock:
            turns.cards[0], turns.worth[0], turns.announced[:] = card.tally, card.worth, NO_CARD
            turns.announced[0] = NONE if announced is None else announced
            walk_once(model.layout, model.outcomes, turns, model.game.rerolls_with(len(model.game.boxes) - len(filled)))
            first_rolls, kept, gains = (
                each[..., 0].astype(np.float64) for each in (turns.rows, turns.kept, turns.gains)
            )
            return Walk(first_rolls, kept, gains, turns.columns[..., 0].copy())


def _key(card: Card) -> Filled:
    return tuple(card.filled.items())
