"""A game for two, solved in memory from one position: only the pairs and the needs that it can lead to."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..game.state import State
from ..machine import MOST_ON_THE_SPOT
from ..rules.outcomes import Outcome
from .duel import ILLEGAL, Layer, Needs, drawn, for_the_other, layers_of, successors, undecided, unsolved
from .kernel.arrays import LANES, Chances, Ints, Pairs
from .model import Model
from .workers import Workers

MOST_WORK = 4e8  # vectors of needs, times the keeps and the rolls of a turn: about a second on two cores
ALWAYS_OPEN = 3  # boxes; with so few, an endgame may take
ALWAYS_FACTOR = 50  # so many times that, which only a card with boxes of thousands of points comes near
CHANCES_PER_TASK = 100_000  # about a tenth of a second
BYTES_PER_CHANCE = 40  # of the largest half-turn: its own chances, the next one's, and the indices that mirror them
MOST_SLOTS = 20_000  # of one player's turn; with more, even counting the work would be slow


class Solved(NamedTuple):
    value: float  # the mover's chance of winning
    payoffs: dict[Outcome, float]  # the same once an outcome is taken, for each that the card allows


class _Reach(NamedTuple):
    """A layer, with the least and the most that a player can have gained on the way to each slot."""

    layer: Layer
    least_gained: Ints
    most_gained: Ints


class _HalfTurn(NamedTuple):
    pairs: Pairs
    needs: Needs
    moves_again: bool  # whether the next half-turn is the mover's too, because the other has finished


class Endgame:
    def __init__(self, model: Model, half_turns: list[_HalfTurn], need: int) -> None:
        self._model, self._half_turns, self._need = model, half_turns, need

    @property
    def work(self) -> int:
        vectors = sum(int((-(-each.needs.counts // LANES)).sum()) for each in self._half_turns)
        return vectors * _work_of_a_vector(self._model)

    @property
    def memory(self) -> int:
        """The most bytes that solving it holds."""
        return BYTES_PER_CHANCE * max(int(each.needs.counts.sum()) for each in self._half_turns)

    def solve(self) -> Solved:
        from .kernel.duel import duel_pairs  # numba takes 0.5 s to load, and counting the work does not need it

        model = self._model
        *earlier, last = self._half_turns
        now = then = drawn(last.needs, np.float64)
        with Workers(model.scratch) as workers:
            for half_turn in reversed(earlier):
                then = now if half_turn.moves_again else for_the_other(now)
                now = unsolved(half_turn.needs, np.float64)
                task = partial(duel_pairs, model.dice, model.outcomes, half_turn.pairs, then, now)
                workers.run(task, now.start, CHANCES_PER_TASK)
        first_moves = self._half_turns[0].pairs.moves[0].tolist()
        payoffs = {
            outcome: _chance(then, move, self._need - outcome.gain)
            for outcome, move in zip(model.scoring.outcomes, first_moves, strict=True)
            if move != ILLEGAL
        }
        return Solved(_chance(now, 0, self._need), payoffs)


def small_endgame(
    model: Model, mover: State, opponent: State, lead: int, most_work: float = MOST_WORK
) -> Endgame | None:
    """Return the endgame from a position, or None if it is too much work."""
    most_work *= ALWAYS_FACTOR if len(mover.open_boxes) <= ALWAYS_OPEN else 1
    mine, theirs = _reachable_slots(model, mover), _reachable_slots(model, opponent)
    if mine is None or theirs is None:
        return None
    fewest_pairs = sum(len(my) * len(their) for my, their in zip(reversed(mine), reversed(theirs), strict=False))
    if fewest_pairs * _work_of_a_vector(model) > most_work:
        return None
    endgame = Endgame(model, list(_half_turns(_reaches(model, mine), _reaches(model, theirs), -lead)), -lead)
    return endgame if endgame.work <= most_work and endgame.memory <= MOST_ON_THE_SPOT else None


def _work_of_a_vector(model: Model) -> int:
    return len(model.lattice.keeps) * (model.game.most_rerolls + 1)


def _reachable_slots(model: Model, state: State) -> list[Ints] | None:
    """Return the slots that a state can lead to in each turn from its own, or None if there are too many."""
    place = model.place_of(state)
    slots_by_turn = [np.array([model.turns[place.played].offset[place.card] + place.slot])]
    for played in range(place.played, len(model.game.boxes)):
        if len(slots_by_turn[-1]) > MOST_SLOTS:
            return None
        reached = successors(model, played, slots_by_turn[-1])
        slots_by_turn.append(np.flatnonzero(np.bincount(reached[reached != ILLEGAL])))
    return slots_by_turn


def _reaches(model: Model, slots_by_turn: list[Ints]) -> list[_Reach]:
    first, *later = layers_of(model, slots_by_turn)
    reaches = [_Reach(first, np.zeros(1, np.int64), np.zeros(1, np.int64))]
    for layer in later:
        before = reaches[-1]
        slot, outcome = np.nonzero(before.layer.moves != ILLEGAL)
        reached, gain = before.layer.moves[slot, outcome], model.outcomes.gain[outcome]
        least, most = np.full(len(layer.keys), np.iinfo(np.int64).max), np.zeros(len(layer.keys), np.int64)
        np.minimum.at(least, reached, before.least_gained[slot] + gain)
        np.maximum.at(most, reached, before.most_gained[slot] + gain)
        reaches.append(_Reach(layer, least, most))
    return reaches


def _half_turns(moving: list[_Reach], waiting: list[_Reach], need: int) -> Iterator[_HalfTurn]:
    """Yield the half-turns in the order of play. In the last, both cards are finished."""
    while True:
        movers, opponents = moving[0], waiting[0]
        possible = Needs(
            lowest=need - np.subtract.outer(movers.most_gained, opponents.least_gained).ravel(),
            highest=need - np.subtract.outer(movers.least_gained, opponents.most_gained).ravel(),
        )
        moving = moving[1:]
        next_slots = len(moving[0].layer.keys) if moving else 0
        pairs = Pairs(movers.layer.card_ids, movers.layer.moves, len(opponents.layer.keys), next_slots)
        moves_again = len(waiting) == 1 and len(moving) > 1
        yield _HalfTurn(pairs, undecided(movers.layer, opponents.layer).within(possible), moves_again)
        if not moving:
            return
        if not moves_again:
            moving, waiting, need = waiting, moving, -need


def _chance(chances: Chances, pair: int, need: int) -> float:
    if need <= chances.certain[pair]:
        return 1.0
    place = chances.start[pair] + need - chances.certain[pair] - 1
    return min(1.0, float(chances.chances[place])) if place < chances.start[pair + 1] else 0.0
