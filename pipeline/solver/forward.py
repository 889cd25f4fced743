"""The rest of a game of optimal play, carried forward from one state: how often each state and each score comes up."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..interrupts import interruptible
from ..rules.conditions import ONE_TURN, box_bit
from .kernel.arrays import Floats
from .kernel.forward import Flow, Reach, carry_cards
from .model import Model, Place
from .workers import Advance, spans

STATES_PER_STEP = 20_000
UNREACHABLE = -1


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
    reach = _unreached(model, start, start.played)
    slot = model.turns[start.played].offset[start.card] + start.slot
    reach.visits[reach.first_state[start.card] + start.rank], reach.scores[reach.row[slot], 0], reach.top[slot] = (
        1,
        1,
        0,
    )
    visits = [reach.visits]
    for played in range(start.played, turns):
        then = _unreached(model, start, played + 1)
        _play_turn(model, played, values(played + 1), Flow(model.ranks, reach, then, tally[played]), advance)
        reach = then
        visits.append(reach.visits)

    bonuses = values(turns)[reach.row != UNREACHABLE]  # all that is still to come on a finished card
    bonus_chance = min(1.0, float(reach.scores[bonuses > 0].sum()))
    fillings = (_filling(model, box, tally) for box in range(turns))
    return Future(
        visits, _with_bonuses(reach, bonuses), bonus_chance, [each for each in fillings if any(each.turn_chances)]
    )


def forward_memory(model: Model, start: Place) -> int:
    """Return the most bytes that `run_forward` holds: the scores of two turns, and a few numbers for each state."""
    later_turns = range(start.played, len(model.turns))
    scores = [int(_may_be_reached(model, start, played).sum()) * _width(model, start, played) for played in later_turns]
    two_turns = max(map(sum, pairwise([0, *scores])))
    return 8 * (two_turns + 2 * model.state_count)


def _play_turn(model: Model, played: int, later: Floats, flow: Flow, advance: Advance | None) -> None:
    """Carry the chances through one turn. This runs on one thread, since many cards add to each next one."""
    carry = partial(carry_cards, model.widgets(played), later, model.menu, flow)
    scratch, first_state = model.scratch(), flow.now.first_state
    for first, last in spans(first_state, STATES_PER_STEP):
        interruptible(partial(carry, scratch, first, last))
        if advance:
            advance(int(first_state[last] - first_state[first]))


def _unreached(model: Model, start: Place, played: int) -> Reach:
    """Return room for a turn's chances. Only the slots that the start may lead to get a row of scores."""
    first_state = model.first_state[played] - model.first_state[played][0]
    has_row = _may_be_reached(model, start, played)
    return Reach(
        first_state=first_state,
        visits=np.zeros(first_state[-1]),
        row=np.where(has_row, np.cumsum(has_row) - 1, UNREACHABLE),
        scores=np.zeros((has_row.sum(), _width(model, start, played))),
        top=np.full(len(has_row), -1),
    )


def _may_be_reached(model: Model, start: Place, played: int) -> NDArray[np.bool_]:
    """Say for each slot of a turn whether its card has all that the starting card has."""
    turn, marks = model.turns[played], model.turns[start.played].cards[start.card] % ONE_TURN
    return np.repeat(turn.cards & marks == marks, np.diff(turn.offset))


def _width(model: Model, start: Place, played: int) -> int:
    """Return one more than the most points that can have been gained from the start to a turn."""
    outcomes, card_id = model.outcomes, model.turns[start.played].cards[start.card]
    open_boxes = [box for box in range(len(model.game.boxes)) if not card_id & box_bit(box)]
    best_gains = sorted((int(outcomes.gain[outcomes.box == box].max()) for box in open_boxes), reverse=True)
    return 1 + sum(best_gains[: played - start.played])


def _with_bonuses(finished: Reach, bonuses: Floats) -> Floats:
    """Add each finished slot's upper bonus to its scores, and sum over the slots."""
    width = finished.scores.shape[1]
    chances = np.zeros(width + int(bonuses.max()))
    for scores, bonus in zip(finished.scores, bonuses.astype(int), strict=True):
        chances[bonus : bonus + width] += scores
    return chances.clip(0, 1)  # a sum of chances can round to just over 1


def _filling(model: Model, box: int, tally: Floats) -> BoxFilling:
    points = np.array([outcome.points for outcome in model.scoring.outcomes])
    extra = np.array([outcome.extra for outcome in model.scoring.outcomes])
    in_this_box = np.where(model.outcomes.box == box, tally, 0)
    by_outcome, by_turn = in_this_box.sum(axis=0), in_this_box.sum(axis=1)
    mean, zero_chance, extra_mean = (float(by_outcome @ figure) for figure in (points, points == 0, extra))
    return BoxFilling(box, mean, min(1.0, zero_chance), extra_mean, by_turn.clip(0, 1).tolist())
