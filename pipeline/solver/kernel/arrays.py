"""A game as the kernel sees it: flat arrays. Importing this does not import numba."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

VECTOR_BYTES = 64  # the 462 keeps of five dice then fill 30 kB, and stay in the L1 cache
LANES = 8  # doubles in a vector; it holds twice as many floats

ON_FIRST_ROLL, ON_REROLL, ON_BONUS_ROLL = 1, 2, 4  # when in a turn an outcome can be taken

Precision = type  # np.float64 or np.float32
Floats = NDArray[np.float64]
Reals = NDArray[np.floating[Any]]  # of either precision
Ints = NDArray[np.int64]
Codes = NDArray[np.uint8]  # [slot or game, left * rolls + roll]: the stored code of the action that is taken
Rows = NDArray[np.uint16]  # numbers of rolls, keeps or outcomes; unsigned, so numba adds no wraparound


class Dice(NamedTuple):
    """The lattice of keeps, and who walks it. Keeps are in tie order, so the rolls come first."""

    how_many: int
    larger: Rows  # [keep, face - 1]: that keep with one more die
    chance: Floats  # [roll]: of throwing it with all the dice
    first_choice: int  # this keep and all later ones may be chosen
    keeps_from: int  # a keep's number as an action, less its place among the keeps
    rerolls: int  # in a turn, without saved ones or a bonus roll
    adversary: bool  # whether an adversary chooses the keeps
    saving: bool  # whether unused rerolls are saved
    first_roll_bonus: bool  # whether any outcome is for the first roll only


class Outcomes(NamedTuple):
    """The ways to end a turn, in card order."""

    needs: Ints  # [outcome]: bits that the card must have
    bars: Ints  # [outcome]: bits that it must not have
    when: Ints  # [outcome]: the sum of some of ON_FIRST_ROLL, ON_REROLL and ON_BONUS_ROLL
    box: Ints
    gain: Ints  # [outcome]: points, with any extra bonus
    upper: Ints  # [outcome]: what it adds to the upper total; -1 for a lower box
    step: Rows  # [outcome]: its column in Turn.successors
    zero: NDArray[np.bool_]  # [outcome]: whether it is the 0 that an ordinary roll takes in its box
    start: Ints  # [outcome]: where its rolls start in `rolls`
    rolls: Rows
    special: Rows  # the rolls that follow the rules for an extra Yahtzee
    last_bonus_roll: int  # the mark of a card that has spent them all; 0 in a game that has none


class Uppers(NamedTuple):
    """Upper totals and their slots. The totals that cannot reach the bonus share a slot."""

    total: Ints  # [upper set, slot], padded to whole vectors with the last total
    slot: Ints  # [upper set, total], also past the threshold; -1 where unreachable


class Menu(NamedTuple):
    """Each roll's options, in tie order."""

    outcome_start: Ints  # [roll]: where its part of `outcome` starts
    outcome: Rows
    keep_start: Ints  # [roll]: where its part of `keep` and `mask` starts
    keep: Rows
    mask: Floats  # the keep's stored code; a float, because it is chosen lane by lane
    by_mask: Rows  # [roll, stored code]: the keep
    by_keep: NDArray[np.uint8]  # [roll, keep]: the stored code; 0 if the keep cannot be chosen from the roll


class Turn(NamedTuple):
    """The cards at the start of one turn.

    The turn's values are one flat array. A card's block starts at `offset[card] * levels`, and holds
    `levels` rows (one for each count of saved rerolls) of one value for each slot.
    """

    cards: Ints  # ascending
    upper_set: Ints  # [card]
    offset: Ints  # [card]: the slots of all earlier cards
    successors: NDArray[np.uint32]  # [card, step]: the next turn's card, where the step is legal
    levels: int

    @property
    def size(self) -> int:
        return int(self.offset[-1]) * self.levels

    @property
    def value_starts(self) -> Ints:
        """Where each card's block starts, and then the size."""
        return self.offset * self.levels


class Widgets(NamedTuple):
    """All that it takes to play one turn from any of its states. Every kernel starts with this."""

    dice: Dice
    outcomes: Outcomes
    uppers: Uppers
    turn: Turn
    later: Turn  # the next one


class Chances(NamedTuple):
    """Chances by need, for each slot or pair. Only those that are neither certain nor impossible are held."""

    certain: Ints  # [slot]: needs up to this are always met
    start: Ints  # [slot]: where its chances start, from that of `certain + 1`
    chances: Reals

    def part(self, first: int, last: int) -> "Chances":
        start = self.start[first : last + 1]
        return Chances(self.certain[first:last], start - start[0], self.chances[start[0] : start[-1]])


class Positions(NamedTuple):
    """Positions that are known to be possible, as numbers."""

    card_id: Ints
    total: Ints  # capped at the threshold
    roll: Ints
    rerolls: Ints


class Pairs(NamedTuple):
    """Some movers of a game for two, each against the same opponents. See solver/duel.py."""

    card_ids: Ints  # [mover]
    moves: Ints  # [mover, outcome]: which of the successors it leads to
    opponents: int
    successors: int  # the next half-turn has a pair for each opponent, who then moves, and each of these


class Passes(NamedTuple):
    """The addresses of the machine code for the functions of passes.py."""

    score: int
    score_bonus_roll: int  # only for a game that has some
    offer_bonuses: int  # only for a game that has some
    average: int
    choose: int  # or `force`, if an adversary chooses
    expect: int


class Scratch(NamedTuple):
    """One thread's working memory. `left` is the count of rerolls left. A row of the first five is a vector."""

    rows: Reals  # [keep]: the level that the walk is on
    gains: Reals  # [left * outcomes + outcome]: the worth of ending the turn so; without saving, only for left = 0
    expected: Reals  # [left]: the worth of a turn whose first roll leaves so many rerolls
    worth: Reals  # [left * keeps + keep]: each roll's best option, and then each keep's worth
    codes: Reals  # [left * rolls + roll]: the stored code of the best option
    passes: Passes
    legal: Rows  # the outcomes that the card allows
    bonus_roll: Ints  # one number: 1 if the card has a bonus roll left, and else 0
    leads_to: NDArray[np.uint32]  # [outcome]: the slot, or the pair, that it leads to
    offered: Ints  # one position's actions
    offered_worth: Floats  # what each of them is worth


def vectors(count: int, precision: Precision = np.float64) -> Reals:
    """Return `count` vectors of zeros that start on a cache line."""
    spare = np.zeros((count + 1) * VECTOR_BYTES, np.uint8)
    skip = -spare.ctypes.data % VECTOR_BYTES
    aligned: Reals = spare[skip : skip + count * VECTOR_BYTES].view(precision)
    return aligned.reshape(count, -1)


def padded(size: int, precision: Precision = np.float64) -> NDArray[Any]:
    """Return zeroed room for a turn's values, which a vector may read past the end of."""
    return np.zeros(size + VECTOR_BYTES // np.dtype(precision).itemsize, precision)[:size]
