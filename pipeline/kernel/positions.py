"""Single positions, many at a time: their options' worths, and whole turns played with seeded dice.

An action is a number here: a box, or the number of boxes plus a keep. Positions arrive sorted by card and slot,
so that those which share a vector share one walk of the lattice.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..store.encoding import TIE
from .arrays import LANES, Dice, Floats, Ints, Menu, Outcomes, Scratch, Turn, Uppers
from .jit import kernel, piece
from .options import value_options
from .widget import find_legal

STRIDE = np.uint64(0x9E3779B97F4A7C15)  # what each draw adds to the state of SplitMix64


class Queue(NamedTuple):
    """One turn's positions or games, sorted by card and slot."""

    row: Ints  # where its results go
    card: Ints  # in the turn's cards
    slot: Ints  # in the card's slots
    rerolls: Ints  # left; the most that any position needs, of those that share its vector, is in `most_rerolls`
    most_rerolls: Ints


class Verdicts(NamedTuple):
    best: Ints  # [row]: the first action that ties with the best
    value: Floats  # [row]: the best worth
    played: Floats  # [row]: the worth of the action played; NaN if it is illegal


class Games(NamedTuple):
    """Games in progress. A game has room for every decision, since saving a reroll does not add one."""

    random: NDArray[np.uint64]  # [game]: the state of its dice
    saved: Ints  # [game]: rerolls
    outcome: Ints  # [game]: how its last turn ended
    decided: Ints  # [game]: decisions so far
    decisions: NDArray[np.int16]  # [game, decision]: turns played, roll, rerolls left, action


@piece
def prepare(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats,
    queue: Queue, i: int, first: int, scratch: Scratch,
) -> None:  # fmt: skip
    """Walk the lattice for the i-th of the queue, unless the one before it shares its vector."""
    card, start = queue.card[i], queue.slot[i] - queue.slot[i] % LANES
    if i == first or card != queue.card[i - 1] or start > queue.slot[i - 1]:
        legal = scratch.legal[: find_legal(outcomes, turn.cards[card], scratch.legal)]
        value_options(
            dice, outcomes, uppers, turn, later, later_values, card, start, queue.most_rerolls[i], legal, scratch
        )


@piece
def list_options(
    dice: Dice, outcomes: Outcomes, menu: Menu, card: int, lane: int, roll: int, left: int, scratch: Scratch
) -> int:
    """List a position's options in tie order in `scratch.offered` and `scratch.worths`, and return how many.

    An outcome is listed as its own number, and a keep as -1 - keep.
    """
    count, gains = 0, scratch.gains[left * dice.saving * len(outcomes.box) :]
    if not (dice.adversary and left > 0):
        for o in menu.outcome[menu.outcome_start[roll] : menu.outcome_start[roll + 1]]:
            scratch.offered[count], scratch.worths[count] = o, gains[o, lane]
            count += card & (outcomes.needs[o] | outcomes.bars[o]) == outcomes.needs[o]
    if left > 0:
        for keep in menu.keep[menu.keep_start[roll] : menu.keep_start[roll + 1]]:
            scratch.offered[count], scratch.worths[count] = (
                -1 - keep,
                scratch.worth[left * len(dice.larger) + keep, lane],
            )
            count += 1
    return count


@piece
def first_best(worths: Floats, best: float) -> int:
    place = 0
    while abs(worths[place] - best) > TIE:
        place += 1
    return place


@piece
def action_of(outcomes: Outcomes, offered: int) -> int:
    return outcomes.box[offered] if offered >= 0 else outcomes.box[-1] - offered  # type: ignore[no-any-return]


@kernel
def judge_positions(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats, menu: Menu,
    queue: Queue, rolls: Ints, played: Ints, verdicts: Verdicts, matrix: NDArray[Any],
    scratch: Scratch, first: int, last: int,
) -> None:  # fmt: skip
    """Write each position's verdict and, if `matrix` has rows, its worth for each box and each keep allowed."""
    keeps, boxes = len(dice.larger), outcomes.box[-1] + 1
    for i in range(first, last):
        prepare(dice, outcomes, uppers, turn, later, later_values, queue, i, first, scratch)
        row, lane, left = queue.row[i], queue.slot[i] % LANES, queue.rerolls[i]
        count = list_options(dice, outcomes, menu, turn.cards[queue.card[i]], lane, rolls[row], left, scratch)
        best = scratch.worth[left * keeps + rolls[row], lane]
        verdicts.best[row] = action_of(outcomes, scratch.offered[first_best(scratch.worths, best)])
        verdicts.value[row], verdicts.played[row] = best, math.nan
        if played[row] == boxes + rolls[row] and left > 0 and not dice.adversary:  # every die is kept
            verdicts.played[row] = scratch.worth[(left - 1) * keeps + rolls[row], lane]
        for column in range(matrix.shape[1]):
            matrix[row, column] = math.nan
        for option in range(count):
            action = action_of(outcomes, scratch.offered[option])
            if action == played[row]:
                verdicts.played[row] = scratch.worths[option]
            if len(matrix):
                matrix[row, action if action < boxes else action - dice.first_choice] = scratch.worths[option]


@piece
def draw(random: NDArray[np.uint64], game: int) -> int:
    """Return a game's next 53 random bits, by SplitMix64."""
    random[game] += STRIDE
    z = random[game]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(11)))


@kernel
def play_turns(
    dice: Dice, outcomes: Outcomes, uppers: Uppers, turn: Turn, later: Turn, later_values: Floats, menu: Menu,
    queue: Queue, played: int, epsilon: float, games: Games, scratch: Scratch, first: int, last: int,
) -> None:  # fmt: skip
    """Play one turn of each game: the best option, or a share `epsilon` of the time any legal one."""
    for i in range(first, last):
        prepare(dice, outcomes, uppers, turn, later, later_values, queue, i, first, scratch)
        game, lane, held = queue.row[i], queue.slot[i] % LANES, len(dice.larger) - 1
        for left in range(queue.rerolls[i], -1, -1):
            while held >= len(dice.chance):
                held = dice.larger[held, draw(games.random, game) % 6]
            count = list_options(dice, outcomes, menu, turn.cards[queue.card[i]], lane, held, left, scratch)
            place = first_best(scratch.worths, scratch.worth[left * len(dice.larger) + held, lane])
            if draw(games.random, game) < epsilon * 2.0**53:
                place = draw(games.random, game) % count
            chosen, record = scratch.offered[place], games.decisions[game, games.decided[game]]
            record[0], record[1], record[2], record[3] = played, held, left, action_of(outcomes, chosen)
            games.decided[game] += 1
            if chosen >= 0:
                games.outcome[game], games.saved[game] = chosen, left * dice.saving
                break
            held = -1 - chosen
