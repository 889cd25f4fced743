"""Single positions, many at a time: what each of their options is worth.

Positions arrive sorted by card and slot, so that those which share a vector share one walk of the lattice.
"""

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ...game.encoding import KEEP_ALL
from .arrays import LANES, Dice, Floats, Ints, Menu, Outcomes, Scratch, Widgets
from .jit import kernel, piece
from .ties import first_best, rank
from .widget import EVERY_OPTION, is_offered, take_card, value_outcomes, walk, which_roll


class Queue(NamedTuple):
    """One turn's positions or games, sorted by card and slot, and what it takes to value their options."""

    later_values: Floats
    menu: Menu
    row: Ints  # where its results go
    card: Ints  # in the turn's cards
    slot: Ints  # in the card's slots
    rerolls: Ints  # left
    most_rerolls: Ints  # of all the positions that share its vector


class Verdicts(NamedTuple):
    best: Ints  # [row]: the first action that ties with the best
    value: Floats  # [row]: the best worth
    played: Floats  # [row]: the worth of the action played; NaN if it is illegal


class Judging(NamedTuple):
    """What is asked about each position, and where the answers go."""

    roll: Ints  # [row]
    played: Ints  # [row]: an action, KEEP_ALL or NO_ACTION
    verdicts: Verdicts
    matrix: NDArray[Any]  # [row, action]; it has no rows if it is not wanted


@piece
def starts_a_vector(queue: Queue, i: int, first: int) -> bool:
    """Say whether the i-th of the queue needs a walk of its own, since the one before it is in another vector."""
    first_slot = queue.slot[i] - queue.slot[i] % LANES
    return bool(i == first or queue.card[i - 1] != queue.card[i] or queue.slot[i - 1] < first_slot)


@piece
def prepare(widgets: Widgets, queue: Queue, i: int, scratch: Scratch) -> None:
    """Walk the lattice for the vector that holds the i-th of the queue."""
    card, first_slot = queue.card[i], queue.slot[i] - queue.slot[i] % LANES
    legal = scratch.legal[: take_card(widgets.outcomes, widgets.turn.cards[card], scratch)]
    value_outcomes(widgets, queue.later_values, card, first_slot, legal, scratch.gains)
    walk(widgets.dice, widgets.outcomes, queue.most_rerolls[i], EVERY_OPTION, scratch)


@piece
def list_options(
    dice: Dice, outcomes: Outcomes, menu: Menu, card_id: int, lane: int, roll: int, left: int, scratch: Scratch
) -> int:
    """List a position's actions in tie order in `scratch.offered` and `.offered_worth`, and return how many."""
    count, when = 0, which_roll(dice, left, scratch.bonus_roll[0])
    gains = scratch.gains[left * len(outcomes.box) :] if dice.saving else scratch.gains
    for outcome in menu.outcome[menu.outcome_start[roll] : menu.outcome_start[roll + 1]]:
        if is_offered(outcomes, outcome, card_id, when):
            scratch.offered[count] = outcomes.box[outcome]
            scratch.offered_worth[count] = gains[outcome, lane]
            count += 1
    if left > 0:
        for keep in menu.keep[menu.keep_start[roll] : menu.keep_start[roll + 1]]:
            scratch.offered[count] = keep + dice.keeps_from
            scratch.offered_worth[count] = scratch.worth[left * len(dice.larger) + keep, lane]
            count += 1
    return count


@piece
def side_of(dice: Dice, left: int) -> float:
    """Return -1 where the adversary moves, for whom less is better, and else 1."""
    return -1.0 if dice.adversary and left > 0 else 1.0


@kernel
def judge_positions(widgets: Widgets, queue: Queue, judging: Judging, scratch: Scratch, first: int, last: int) -> None:
    """Write each position's verdict, and its row of the matrix."""
    dice, outcomes, verdicts, matrix = widgets.dice, widgets.outcomes, judging.verdicts, judging.matrix
    keeps = len(dice.larger)
    for i in range(first, last):
        if starts_a_vector(queue, i, first):
            prepare(widgets, queue, i, scratch)
        row, lane, left = queue.row[i], queue.slot[i] % LANES, queue.rerolls[i]
        roll, played = judging.roll[row], judging.played[row]
        count = list_options(dice, outcomes, queue.menu, widgets.turn.cards[queue.card[i]], lane, roll, left, scratch)
        best = first_best(scratch.offered_worth, 0, count, side_of(dice, left))
        verdicts.value[row] = scratch.worth[left * keeps + roll, lane]
        verdicts.best[row] = scratch.offered[best]

        keeps_every_die = played == KEEP_ALL and left > 0 and not dice.adversary
        verdicts.played[row] = scratch.worth[(left - 1) * keeps + roll, lane] if keeps_every_die else math.nan
        for column in range(matrix.shape[1]):
            matrix[row, column] = math.nan
        for option in range(count):
            action, worth = scratch.offered[option], scratch.offered_worth[option]
            if action == played:
                verdicts.played[row] = worth
            if len(matrix):
                matrix[row, action] = worth


@kernel
def value_position(
    widgets: Widgets, later_values: Floats, menu: Menu, card: int, slot: int, roll: int, left: int, scratch: Scratch
) -> tuple[int, float]:
    """Rank one position's actions in `scratch.offered`, with their worths in `.offered_worth`.

    Return how many there are, and the best worth. The first action may only tie with that.
    """
    dice, outcomes, card_id = widgets.dice, widgets.outcomes, widgets.turn.cards[card]
    legal = scratch.legal[: take_card(outcomes, card_id, scratch)]
    value_outcomes(widgets, later_values, card, slot - slot % LANES, legal, scratch.gains)
    walk(dice, outcomes, left, EVERY_OPTION, scratch)
    count = list_options(dice, outcomes, menu, card_id, slot % LANES, roll, left, scratch)
    rank(scratch.offered, scratch.offered_worth, count, side_of(dice, left))
    return count, scratch.worth[left * len(dice.larger) + roll, slot % LANES]
