"""The rest of a game, carried forward from one state: how often each state and each score comes up."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..interrupts import interruptible
from .kernel.arrays import Codes, Floats, Ints, vectors
from .kernel.audit import Audit
from .kernel.forward import Flow, Reach, carry_cards
from .model import Model, Place
from .workers import Advance, spans

STATES_PER_STEP = 20_000
COSTLIEST = 10
UNREACHABLE = -1

# Given the turns played, the first and the end of some cards, and the chance of each of their states, a player returns
# a row of actions for each of their slots. The rows of slots that play does not reach are not read.
Choose = Callable[[int, int, int, Floats], Codes]


class BoxFilling(NamedTuple):
    box: int
    mean: float
    zero_chance: float
    extra_mean: float  # of the extra Yahtzee bonus earned there
    turn_chances: list[float]  # of filling it in each turn


class Future(NamedTuple):
    """Points are those still to come, upper bonus included."""

    visits: list[Floats]  # for each turn from the first that is played, the chance of each of its states
    scores: Floats  # [points]: the chance of exactly so many; empty if that was not wanted
    mean: float
    sd: float
    bonus_chance: float
    bonus_mean: float
    boxes: list[BoxFilling]  # those that are open
    audit: Audit


def run_forward(
    model: Model,
    values: Callable[[int], Floats],
    start: Place,
    advance: Advance | None = None,
    choose: Choose | None = None,
    with_scores: bool = True,
    groups: Sequence[int] = (),
) -> Future:
    """Follow a player, or without one the best play. `values(played)` gives the values of one turn.

    The player's costs are told apart by which of some `groups` of boxes have one open.
    """
    turns, outcomes = len(model.game.boxes), len(model.scoring.outcomes)
    tally = np.zeros((turns, outcomes))  # the chance of each outcome in each turn
    audit = Audit(
        costs=np.zeros((turns, 2)),
        worst_costs=np.zeros(COSTLIEST),
        worst=np.zeros((COSTLIEST, 5), np.int64),
        by_choice=no_costs_by_choice(model, groups),
        groups=np.array(groups, np.int64),
        best_codes=vectors(model.no_codes(0).shape[1]),
    )
    met, ended = vectors(model.no_codes(0).shape[1]), vectors(outcomes)
    widths = _score_widths(model, start)

    def unreached(played: int) -> Reach:
        return _unreached(model, played, widths[played] * with_scores)

    reach = unreached(start.played)
    reach.visits[reach.first_state[start.card] + start.rank] = 1
    if with_scores:
        slot = model.turns[start.played].offset[start.card] + start.slot
        reach.scores[reach.start[slot]], reach.top[slot] = 1, 0

    visits = [reach.visits]
    for played in range(start.played, turns):
        flow = Flow(model.ranks, reach, unreached(played + 1), tally[played], met, ended)
        _play_turn(model, played, values(played + 1), flow, choose, audit, advance)
        reach = flow.then
        visits.append(reach.visits)
        del flow  # so that only two turns' scores are held

    bonuses = values(turns)  # all that is still to come on a finished card
    by_state = bonuses[model.state_slots(turns, 0, len(model.turns[turns].cards))]
    bonus_mean = float(reach.visits @ by_state)
    mean = reach.points.sum() + bonus_mean
    mean_square = reach.squares.sum() + 2 * reach.points @ by_state + reach.visits @ by_state**2
    fillings = (_filling(model, box, tally) for box in range(turns))
    return Future(
        visits=visits,
        scores=_with_bonuses(reach, bonuses) if with_scores else np.empty(0),
        mean=float(mean),
        sd=math.sqrt(max(0, mean_square - mean**2)),
        bonus_chance=min(1.0, float(reach.visits[by_state > 0].sum())),
        bonus_mean=bonus_mean,
        boxes=[each for each in fillings if any(each.turn_chances)],
        audit=audit,
    )


def no_costs_by_choice(model: Model, groups: Sequence[int]) -> Floats:
    """Return an empty `Audit.by_choice`."""
    keeps = len(model.lattice.keeps)
    return np.zeros((2 ** len(groups), len(model.scoring.outcomes) + keeps, len(model.game.boxes) + keeps))


def forward_memory(model: Model, start: Place) -> int:
    """Return the most bytes that `run_forward` holds: the scores of two turns, and a few numbers for each state."""
    scores = [int(widths.sum()) for widths in _score_widths(model, start).values()]
    two_turns = max(map(sum, pairwise([0, *scores])))
    return 8 * (two_turns + 3 * model.state_count)


def _play_turn(
    model: Model, played: int, later: Floats, flow: Flow, choose: Choose | None, audit: Audit, advance: Advance | None
) -> None:
    """Carry the chances through one turn. This runs on one thread, since many cards add to each next one."""
    carry = partial(carry_cards, model.widgets(played), later, model.menu, flow)
    scratch, first_state = model.scratch(), flow.now.first_state
    for first, last in spans(first_state, STATES_PER_STEP):
        visits = flow.now.visits[first_state[first] : first_state[last]]
        if visits.any():
            actions = choose(played, first, last, visits) if choose else model.no_codes(0)
            interruptible(partial(carry, actions, audit, scratch, first, last))
        if advance:
            advance(len(visits))


def _unreached(model: Model, played: int, widths: Ints) -> Reach:
    """Return room for a turn's chances, with so many scores for each slot."""
    first_state = model.first_state[played] - model.first_state[played][0]
    start = np.concatenate([[0], np.cumsum(widths)])
    visits, points, squares = (np.zeros(first_state[-1]) for _ in range(3))
    return Reach(first_state, visits, points, squares, start, np.zeros(start[-1]), np.full(len(widths), -1))


def _score_widths(model: Model, start: Place) -> dict[int, Ints]:
    """Return for each turn and slot one more than the most points that lead there from the start; 0 if none do."""
    outcomes, widths = model.outcomes, {}
    most = np.where(np.arange(len(model.turns[start.played].cards)) == start.card, 0, UNREACHABLE)
    for played, turn in enumerate(model.turns[start.played :], start.played):
        widths[played] = np.repeat(most + 1, np.diff(turn.offset))
        if played < len(model.game.boxes):
            is_legal = turn.cards[:, None] & (outcomes.needs | outcomes.bars) == outcomes.needs
            card, outcome = np.nonzero(is_legal & (most[:, None] != UNREACHABLE))
            gained, most = most[card] + outcomes.gain[outcome], np.full(len(model.turns[played + 1].cards), UNREACHABLE)
            np.maximum.at(most, turn.successors[card, outcomes.step[outcome]], gained)
    return widths


def _with_bonuses(finished: Reach, bonuses: Floats) -> Floats:
    """Add each finished slot's upper bonus to its scores, and sum over the slots."""
    chances = np.zeros(int(np.diff(finished.start).max() + bonuses.max()))
    for scores, bonus in zip(np.split(finished.scores, finished.start[1:-1]), bonuses.astype(int), strict=True):
        chances[bonus : bonus + len(scores)] += scores
    return chances.clip(0, 1)  # a sum of chances can round to just over 1


def _filling(model: Model, box: int, tally: Floats) -> BoxFilling:
    points = np.array([outcome.points for outcome in model.scoring.outcomes])
    extra = np.array([outcome.extra for outcome in model.scoring.outcomes])
    in_this_box = np.where(model.outcomes.box == box, tally, 0)
    by_outcome, by_turn = in_this_box.sum(axis=0), in_this_box.sum(axis=1)
    mean, zero_chance, extra_mean = (float(by_outcome @ figure) for figure in (points, points == 0, extra))
    return BoxFilling(box, mean, min(1.0, zero_chance), extra_mean, by_turn.clip(0, 1).tolist())
