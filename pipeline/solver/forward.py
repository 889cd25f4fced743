"""The rest of a game of optimal play, carried forward from one state: how often each state and each score comes up."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..interrupts import interruptible
from .kernel.arrays import Floats
from .kernel.forward import Flow, Reach, carry_cards
from .model import Model, Place
from .workers import Advance, spans

STATES_PER_STEP = 20_000


class BoxFilling(NamedTuple):
    box: int
    mean: float
    zero_chance: float
    extra_mean: float  # of the extra Yahtzee bonus earned there
    turn_chances: list[float]  # of filling it in each turn


class Future(NamedTuple):
    visits: list[Floats]  # for each turn from the first that is played, the chance of each of its states
    scores: Floats  # [points]: the chance of exactly so many to come, upper bonus included
    bonus_chance: float
    boxes: list[BoxFilling]  # those that are open


def run_forward(model: Model, values: Callable[[int], Floats], start: Place, advance: Advance | None = None) -> Future:
    """`values(played)` gives the values of one turn."""
    turns = len(model.game.boxes)
    tally = np.zeros((turns, len(model.scoring.outcomes)))  # the chance of each outcome in each turn
    reach = _unreached(model, start.played, most_points=0)
    slot = model.turns[start.played].offset[start.card] + start.slot
    reach.visits[reach.first_state[start.card] + start.rank], reach.scores[slot, 0], reach.top[slot] = 1, 1, 0
    visits = [reach.visits]
    for played in range(start.played, turns):
        reach = _play_turn(model, played, values(played + 1), reach, tally[played], advance)
        visits.append(reach.visits)

    bonuses = values(turns)  # all that is still to come on a finished card
    bonus_chance = float(reach.scores[bonuses > 0].sum())
    fillings = (_filling(model, box, tally) for box in range(turns))
    return Future(
        visits, _with_bonuses(reach, bonuses), bonus_chance, [each for each in fillings if any(each.turn_chances)]
    )


def _play_turn(model: Model, played: int, later: Floats, now: Reach, tally: Floats, advance: Advance | None) -> Reach:
    """Return how play arrives at the next turn. This runs on one thread, since many cards add to each next one."""
    then = _unreached(model, played + 1, now.top.max() + model.outcomes.gain.max())
    carry = partial(carry_cards, model.widgets(played), later, model.menu, Flow(model.ranks, now, then, tally))
    scratch = model.scratch()
    for first, last in spans(now.first_state, STATES_PER_STEP):
        interruptible(partial(carry, scratch, first, last))
        if advance:
            advance(int(now.first_state[last] - now.first_state[first]))
    return then


def _unreached(model: Model, played: int, most_points: int) -> Reach:
    """The system gives these zeros memory only once they are written, so states that are not reached cost little."""
    first_state, slots = model.first_state[played] - model.first_state[played][0], model.turns[played].size
    return Reach(first_state, np.zeros(first_state[-1]), np.zeros((slots, most_points + 1)), np.full(slots, -1))


def _with_bonuses(finished: Reach, bonuses: Floats) -> Floats:
    """Add each finished slot's upper bonus to its scores, and sum over the slots."""
    width = finished.scores.shape[1]
    chances = np.zeros(width + int(bonuses.max()))
    for scores, bonus in zip(finished.scores, bonuses.astype(int), strict=True):
        chances[bonus : bonus + width] += scores
    return chances


def _filling(model: Model, box: int, tally: Floats) -> BoxFilling:
    points = np.array([outcome.points for outcome in model.scoring.outcomes])
    extra = np.array([outcome.extra for outcome in model.scoring.outcomes])
    in_this_box = np.where(model.outcomes.box == box, tally, 0)
    by_outcome, by_turn = in_this_box.sum(axis=0), in_this_box.sum(axis=1)
    mean, zero_chance, extra_mean = (float(by_outcome @ figure) for figure in (points, points == 0, extra))
    return BoxFilling(box, mean, zero_chance, extra_mean, by_turn.tolist())
