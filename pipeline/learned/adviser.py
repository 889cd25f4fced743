"""What a card and each of its entries are worth in points: by the network, or exactly once that is cheap."""

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..game.card import Card
from ..results import Method
from ..solver.kernel.arrays import Floats, Ints
from .endgame import endgame_from
from .kernel.foresight import appraise_with_foresight
from .kernel.network import Board, Network, appraise_once
from .model import ColumnModel
from .multipliers import Multipliers
from .one_turn import Pays, Turn, Walker

REMEMBERED = 64  # cards


class Appraised(NamedTuple):
    tallies: Ints
    value: float  # this and the next leave out the bonuses that are earned already
    worth: Floats  # [column, entry]
    method: Method
    foresight: Floats | None = None  # [column, row]: the part of a learned worth that came of looking a turn ahead


class Adviser:
    """Threads may share it."""

    def __init__(self, model: ColumnModel, network: Network) -> None:
        self.model = model
        self.network = network
        self.walker = Walker(model)
        self._multipliers = Multipliers(model)
        self._turns = model.new_turns(np.float64)
        self._games = model.new_games(1, network)
        self._lock = threading.Lock()  # for that memory
        self.appraised = lru_cache(REMEMBERED)(self._appraised)
        self.turn = lru_cache(REMEMBERED)(self._turn)
        self.greedy_turn = lru_cache(REMEMBERED)(self._greedy_turn)

    def warm_up(self) -> None:
        """Compile every kernel that advice takes, so that a build leaves the first question nothing to wait for."""
        game = self.model.game
        last_turn = Card(game, dict.fromkeys(range(1, len(game.boxes)), 0))
        self.appraise(self.appraised(last_turn).tallies)
        self.turn(last_turn).walk(None)

    def method(self, card: Card) -> Method:
        return "exact" if card.state.finished else self.appraised(card).method

    def value(self, card: Card) -> float:
        """Return the expected points to come at the start of a turn, with every upper bonus."""
        return card.upper_bonus + (0.0 if card.state.finished else self.appraised(card).value)

    def turn_over(self, appraised: Appraised, card: Card) -> Turn:
        """Return a card's turn, played for points."""
        pays = Pays(appraised.worth, appraised.method, earned=card.upper_bonus)
        return Turn(self.walker, card, appraised.tallies, pays)

    def _greedy_turn(self, card: Card) -> Turn:
        """Return it played for its own points. A box of a spread counts for what the spread is then likely to gain."""
        board = self.model.board
        no_bonuses = board.readings._replace(upper_guess=np.zeros_like(board.readings.upper_guess))
        tallies = self.model.tallies_of(card.filled)
        _, worth = self._ask(board._replace(readings=no_bonuses), self._silent(), tallies)
        return Turn(self.walker, card, tallies, Pays(worth, "learned"))

    def appraise(self, tallies: Ints) -> Appraised:
        """Return what the network says of a card, however few boxes are open."""
        model = self.model
        in_order, places = self._sorted(tallies)
        worth = np.zeros(self._turns.worth.shape[1:])
        errors = np.zeros(len(model.game.boxes))
        with self._lock:
            memory = self._games.active[0, 0], self._games.layers
            value = appraise_with_foresight(model.board, self.network, self._turns, in_order, *memory, worth, errors)
        foresight = errors.reshape(len(tallies), -1)[places]
        worth = worth[places] + foresight[:, model.row_of_entry]
        self._multipliers.put_in_order(tallies, worth)
        return Appraised(tallies, value, worth, "learned", foresight)

    def response(self, network: Network, tallies: Ints) -> tuple[float, Floats]:
        """Return what another network with the same inputs says of a card, and of the card that each entry leaves."""
        in_order, places = self._sorted(tallies)
        value, worth = self._ask(self.model.board, network, in_order)
        guess, gains_and_guesses = self._ask(self.model.board, self._silent(), in_order)
        return value - guess, (worth - gains_and_guesses)[places]

    def _appraised(self, card: Card) -> Appraised:
        """Return what a card and its entries are worth: exactly if that is cheap, and else by the network."""
        tallies = self.model.tallies_of(card.filled)
        if endgame := endgame_from(self.model, tallies):
            with self._lock:
                return Appraised(tallies, *endgame.solve(self._turns), "exact")
        return self.appraise(tallies)

    def _turn(self, card: Card) -> Turn:
        return self.turn_over(self.appraised(card), card)

    def _silent(self) -> Network:
        """Return a network that adds nothing."""
        hidden, linear, output = self.network
        return Network(hidden, np.zeros_like(linear), self.model.no_output(output))

    def _ask(self, board: Board, network: Network, tallies: Ints) -> tuple[float, Floats]:
        worth = np.zeros(self._turns.worth.shape[1:])
        with self._lock:
            value = appraise_once(board, network, tallies, self._games.active[0, 0], self._games.layers, worth)
        return value, worth

    def _sorted(self, tallies: Ints) -> tuple[Ints, list[int]]:
        """Sort the columns that have the same rules, so that it makes no difference which of them holds what.

        Return the card, and for each column the first place that then has its tally.
        """
        alike = self.model.board.readings.alike.tolist()
        keys = tallies.tolist()
        in_order = list(keys)
        for first in set(alike):
            group = [column for column in range(len(alike)) if alike[column] == first]
            for place, key in zip(group, sorted(keys[column] for column in group), strict=True):
                in_order[place] = key
        labelled = list(zip(alike, in_order, strict=True))
        return np.array(in_order), [labelled.index(column) for column in zip(alike, keys, strict=True)]
