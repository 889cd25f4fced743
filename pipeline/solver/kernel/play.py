"""Whole turns, played with seeded dice."""

import hashlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import LANES, Ints, Scratch, Widgets
from .jit import kernel, piece
from .positions import Queue, list_options, prepare, side_of, starts_a_vector
from .simd import fill
from .ties import first_best
from .widget import outcome_in, which_roll

STRIDE = np.uint64(0x9E3779B97F4A7C15)  # what each draw adds to the state of SplitMix64
DRAWS = 2.0**53  # how many numbers a draw can give
DRAWS_PER_GAME = 1 << 16  # games start so far apart in one sequence of draws, which is far more than any uses
UNDECIDED = -1.0


def seeded_dice(ids: Ints, seed: object) -> NDArray[np.uint64]:
    """Return the state of the dice with which each of a seed's games starts."""
    start = np.frombuffer(hashlib.sha256(str(seed).encode()).digest()[:8], "<u8")
    states: NDArray[np.uint64] = start + ids.astype(np.uint64) * np.uint64(DRAWS_PER_GAME) * STRIDE
    return states


class Games(NamedTuple):
    """Games in progress, in the order of the turn's queue, so that each thread goes through memory of its own."""

    number: Ints  # [game]: its row in a `Log`
    random: NDArray[np.uint64]  # [game]: the state of its dice
    saved: Ints  # [game]: rerolls
    outcome: Ints  # [game]: how its last turn ended


class Log(NamedTuple):
    """The decisions of some games. If they are not wanted, there is room for none.

    Otherwise a game has room for a decision after each ordinary roll. Saving a reroll moves one, and adds none.
    """

    decided: Ints  # [number]: decisions so far
    decisions: NDArray[np.int16]  # [number, decision]: turns played, roll, rerolls left, action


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
    widgets: Widgets,
    queue: Queue,
    played: int,
    games: Games,
    epsilon: float,
    log: Log,
    scratch: Scratch,
    first: int,
    last: int,
) -> None:
    """Play one turn of each game: the best option, or a share `epsilon` of the time any legal one.

    Many games come to the same position, so `scratch.codes` remembers the best option of each.
    """
    dice, outcomes, best = widgets.dice, widgets.outcomes, scratch.codes
    rolls, keeps = len(dice.chance), len(dice.larger)
    for game in range(first, last):
        if starts_a_vector(queue, game, first):
            prepare(widgets, queue, game, scratch)
            for position in range((queue.most_rerolls[game] + 1) * rolls):
                fill(best, position, UNDECIDED)
        lane, card_id = queue.slot[game] % LANES, widgets.turn.cards[queue.card[game]]
        held = keeps - 1  # no dice yet
        for left in range(queue.rerolls[game], -1, -1):
            while held >= rolls:  # throw one more die, until the keep is a whole roll
                held = dice.larger[held, draw(games.random, game) % 6]
            position = left * rolls + held
            is_random = draw(games.random, game) < epsilon * DRAWS
            if is_random or best[position, lane] == UNDECIDED:
                count = list_options(dice, outcomes, queue.menu, card_id, lane, held, left, scratch)
                best[position, lane] = scratch.offered[first_best(scratch.offered_worth, 0, count, side_of(dice, left))]
            chosen = scratch.offered[draw(games.random, game) % count] if is_random else int(best[position, lane])

            if log.decisions.shape[1]:
                number = games.number[game]
                record = log.decisions[number, log.decided[number]]
                record[0], record[1], record[2], record[3] = played, held, left, chosen
                log.decided[number] += 1
            if chosen <= outcomes.box[-1]:
                when = which_roll(dice, left, scratch.bonus_roll[0])
                games.outcome[game] = outcome_in(outcomes, queue.menu, card_id, when, held, chosen)
                games.saved[game] = left if dice.saving else 0
                break
            held = chosen - dice.keeps_from
