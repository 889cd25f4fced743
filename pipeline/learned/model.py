"""A game with columns, ready for the kernel: its arrays, the shape of its network, and memory to work in."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.rulebook import Rulebook
from ..interrupts import interruptible
from ..solver.kernel.arrays import Ints, Precision, Reals, vectors
from ..solver.kernel.passes import Offers
from ..solver.lattice import enumerate_lattice
from ..solver.scratch import plain_passes
from .kernel.games import WRITTEN_FIELDS, Games
from .kernel.network import Board, Network
from .kernel.sheet import write_all
from .kernel.training import Weights
from .kernel.turn import Turns
from .layout import FACTOR, NONE, TALLY_FIELDS, UPPER, lay_out, list_menu, list_outcomes, number_inputs
from .readings import Reading, as_arrays, new_readings

OUTPUT = "output"
UNITS_PER_VECTOR = 16
INPUTS_PER_COLUMN = 5  # that can be on at once, besides its open boxes


class ColumnModel:
    def __init__(self, rules: Rulebook, readings: Iterable[Reading] | None = None) -> None:
        """`readings` are those of a stored network. Without them, it is for a new one."""
        self.rules = rules
        self.game = rules.game
        self.lattice = enumerate_lattice(rules.game.dice)
        self.layout = lay_out(rules)
        self.outcomes, self._outcomes_by_roll = list_outcomes(rules, self.layout)
        self.menu = list_menu(self.lattice, self._outcomes_by_roll)
        self.inputs, self.input_names = number_inputs(rules)
        self.readings = new_readings(rules, self.layout) if readings is None else list(readings)
        self.board = Board(
            self.layout, self.outcomes, self.menu, self.inputs, as_arrays(rules, self.layout, self.readings)
        )
        self.row_of_entry = np.repeat(np.arange(len(self.game.rows)), np.diff(self.layout.first_entry))
        entries = zip(self.row_of_entry.tolist(), self.layout.points.tolist(), strict=True)
        self.entry_of = {row_and_points: entry for entry, row_and_points in enumerate(entries)}
        self.most_active = 2 + len(self.game.boxes) + INPUTS_PER_COLUMN * len(self.game.columns)

    def empty_tallies(self) -> Ints:
        card = np.zeros((len(self.game.columns), TALLY_FIELDS), np.int64)
        card[:, FACTOR] = self.layout.high != NONE
        most_upper = self.layout.most_upper[-1]
        card[:, UPPER] = 0 if self.game.upper_bonus(most_upper) > self.game.upper_bonus(0) else self.game.cap
        return card

    def tallies_of(self, filled: Mapping[int, int]) -> Ints:
        """Return the card that has these points in its boxes."""
        card = self.empty_tallies()
        write_all(self.layout, card, np.array([*filled], np.int64), np.array([*filled.values()], np.int64))
        return card

    def new_weights(self, units: int, inputs: int | None = None) -> Weights:
        """Return zeros for all the weights of a network, which by default has this game's inputs."""
        inputs = inputs or len(self.input_names)
        count = (inputs + 1) * units + inputs
        return vectors(count // UNITS_PER_VECTOR + 1, np.float32).reshape(-1)[:count]

    def network_in(self, weights: Weights, inputs: int | None = None) -> Network:
        """Return the parts of some weights. They share its memory."""
        inputs = inputs or len(self.input_names)
        layers = weights[:-inputs].reshape(inputs + 1, -1, UNITS_PER_VECTOR)
        return Network(hidden=layers[:-1], linear=weights[-inputs:], output=layers[-1])

    def no_output(self, like: Reals) -> NDArray[np.float32]:
        """Return zeros for the output's weights, aligned as the kernel needs them."""
        return self.network_in(self.new_weights(like.size, 1), 1).output

    def columns_of(self, network: Network) -> dict[str, Any]:
        """Return a network as it is stored: a row for each input, and a last one for the output."""
        weights = np.concatenate([network.hidden[1:], network.output[None]]).reshape(len(self.input_names), -1)
        return {
            "input": [*self.input_names[1:], OUTPUT],
            "linear": [*network.linear[1:], 0.0],
            "weights": list(weights),
        }

    def stored_network(self, names: list[str], linear: Reals, weights: Reals) -> Network:
        """Return the network that those columns hold. `weights` are flat."""
        by_row = weights.reshape(len(names), -1, UNITS_PER_VECTOR)
        network = self.network_in(self.new_weights(by_row[0].size))
        rows = {name: row for row, name in enumerate(names)}
        order = [rows[name] for name in self.input_names[1:]]
        network.hidden[1:] = by_row[order]
        network.linear[1:] = linear[order]
        network.output[:] = by_row[rows[OUTPUT]]
        return network

    def new_turns(self, precision: Precision) -> Turns:
        rolls = len(self.lattice.rolls)
        keeps = len(self.lattice.keeps)
        outcomes = self.outcomes
        chances = vectors(rolls, precision)
        chances[:] = self.lattice.roll_chance[:, None]
        lanes = chances.shape[1]
        score, average, choose = interruptible(partial(plain_passes, self._offers(), self.game.dice, precision))
        return Turns(
            cards=np.zeros((lanes, len(self.game.columns), TALLY_FIELDS), np.int64),
            worth=np.zeros((lanes, len(self.game.columns), len(self.layout.points))),
            extra_worth=np.ones((lanes, len(self.game.columns), len(self.layout.points))),
            announced=np.zeros(lanes, np.int64),
            gains=_vectors((outcomes.timings, 2, len(outcomes.row)), precision),
            columns=np.zeros((outcomes.timings, 2, len(outcomes.row), lanes), np.int64),
            rows=vectors(keeps, precision),
            kept=_vectors((max(1, outcomes.rerolls, outcomes.last_rerolls), keeps), precision),
            boxes=_vectors((2, rolls), precision),
            by_hand=vectors(rolls, precision),
            best=vectors(rolls, precision),
            expected=vectors(1, precision),
            chances=chances,
            score=score,
            average=average,
            choose=choose,
        )

    def new_games(self, lanes: int, network: Network) -> Games:
        turns = len(self.game.boxes)
        throws = 1 + max(self.outcomes.rerolls, self.outcomes.last_rerolls)
        layer = len(network.output)
        return Games(
            random=np.zeros(lanes, np.uint64),
            begins_at=np.zeros(lanes, np.int64),
            gained=np.zeros(lanes, np.int64),
            luck=np.zeros((turns, lanes, throws)),
            rolls=np.zeros((turns, lanes, throws), np.int64),
            keeps=np.zeros((turns, lanes, throws), np.int64),
            written=np.zeros((turns, lanes, WRITTEN_FIELDS), np.int64),
            error=np.zeros((turns, lanes)),
            learned=np.zeros((turns, lanes)),
            listed=np.zeros((turns, lanes), np.int64),
            active=np.zeros((turns, lanes, self.most_active), np.uint16),
            layers=_vectors((3, layer), np.float32),
            faces=np.zeros((lanes, throws, self.game.dice), np.int64),
            ending=np.zeros((lanes, 3), np.int64),
        )

    def _offers(self) -> Offers:
        """No roll is offered a 0 that it does not score, since fewer points may be worth more.

        The outcomes that most rolls share come first, so that many rolls' lists begin alike.
        """
        shared_by = np.bincount(self.menu.outcome).tolist()
        lists = tuple(
            tuple(sorted(outcomes, key=lambda outcome: (-shared_by[outcome], outcome)))
            for outcomes in self._outcomes_by_roll
        )
        return Offers(zeros=(), special=frozenset(), others=lists, first_roll_only=())


def _vectors(shape: tuple[int, ...], precision: Precision) -> Reals:
    return vectors(int(np.prod(shape)), precision).reshape(*shape, -1)
