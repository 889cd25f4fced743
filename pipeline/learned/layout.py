"""A game with columns as the kernel sees it: flat arrays. Importing this does not import numba."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.rulebook import Rulebook
from ..rules.card_bits import box_bit, box_bits
from ..rules.outcomes import Outcome
from ..solver.kernel.arrays import Ints, Rows
from ..solver.lattice import Lattice, enumerate_lattice

ANY_ORDER, DOWN, UP = range(3)
ALWAYS, FIRST_ROLL, HAND, ANNOUNCED, ANNOUNCED_OR_HAND = range(5)
ORDERS = [None, "down", "up"]
ONLY = [None, "first_roll", "hand", "announced", "announced or hand"]
NONE = -1  # in place of a row, or of a box that is announced

# A tally is what a column must remember of the turns so far, and a card is an array [column, field] of its tallies.
# Columns that play alike from here on have equal tallies.
FILLED = 0  # its boxes, as the bits of rules/card_bits.py
UPPER = 1  # the upper total, or the cap once no further bonus can be earned
GAP = 2  # what is in the spread's high box less what is in its low one
FACTOR = 3  # what is in the spread's times box, or 1 while that is open; 0 once the spread can gain no more
SPOILT = 4  # 1 if the Yahtzee box holds 0, in a game where that matters
TALLY_FIELDS = 5

THROWS_AS_GOOD_AS_A_TURN = 8  # the best of so many single throws is about what a turn for one box makes
MOST_LEAD = 15  # the network does not tell apart upper totals that are further from par,
LEAST_GAP, MOST_GAP = -4, 19  # nor gaps beyond these,
MOST_FACTOR = 6  # nor larger factors


class Layout(NamedTuple):
    """The card. An entry is a row with some points that it can hold."""

    times: Ints  # [column]
    order: Ints  # [column]
    only: Ints  # [column]
    every_row: int  # as bits
    upper_rows: int  # as bits
    high: int  # this and the next two are the rows of the spread
    low: int
    factor: int
    yahtzee: int  # the row that is spoilt by a 0
    first_entry: Ints  # [row], and one more. A row's first entry is 0.
    points: Ints  # [entry]
    most: Ints  # [row]
    typical: Ints  # [row]: roughly what it gets
    par: Ints  # [row]: an upper box's share of the first threshold
    thresholds: Ints  # of the upper bonuses, ascending
    tier: Ints  # [upper total]: how many of those it has reached
    bonus: Ints  # [upper total]


class Outcomes(NamedTuple):
    """The outcomes of one column, row by row, for every timing."""

    first: Ints  # [row], and one more
    row: Ints
    entry: Ints
    extra: Ints
    extra_if_missed: Ints  # in a column where the box takes a 0 whatever the dice
    needs: Ints
    bars: Ints
    when: Ints  # [outcome]: bit t is set if it holds on timing t
    timings: int
    heeds_hand: bool  # whether it matters that all the dice were thrown
    rerolls: int
    last_rerolls: int


class Menu(NamedTuple):
    """What can be done with each roll."""

    dice: int
    larger: Rows  # [keep, face - 1]
    first_outcome: Ints  # [roll], and one more
    outcome: Rows
    first_keep: Ints  # [roll], and one more
    keep: Rows  # in tie order
    kept_dice: Ints  # [keep]: how many


class Inputs(NamedTuple):
    """The number of each input of the network. Input 0 stands for none, and has no weights."""

    turns: Ints  # [open boxes]
    open: Ints  # [column, row]
    filled: Ints  # [column, filled boxes]
    upper: Ints  # [column, tier, open upper boxes - 1, lead + MOST_LEAD]
    gap: Ints  # [column, which are filled: high, low or both, gap - LEAST_GAP]
    factor: Ints  # [column, factor - 1]
    spoilt: Ints  # [column]


def lay_out(rules: Rulebook) -> Layout:
    game = rules.game
    high, low, factor = game.spread or (NONE, NONE, NONE)
    most = np.array([points[-1] for points in rules.row_points])
    most_upper = np.where([box.face > 0 for box in game.rows], most, 0)
    thresholds = [threshold for threshold, _ in game.upper_bonuses]
    totals = range(game.cap + 1)
    return Layout(
        times=np.array([column.times for column in game.columns]),
        order=np.array([ORDERS.index(column.order) for column in game.columns]),
        only=np.array([ONLY.index(column.only) for column in game.columns]),
        every_row=box_bits(range(len(game.rows))),
        upper_rows=sum(box_bit(row) for row, box in enumerate(game.rows) if box.face),
        high=high,
        low=low,
        factor=factor,
        yahtzee=game.yahtzee_box if game.yahtzee_box is not None and game.remembers_yahtzee else NONE,
        first_entry=_starts(rules.row_points),
        points=np.concatenate(rules.row_points),
        most=most,
        typical=np.array([_typical(rules, row, wants_few=row == low) for row in range(len(game.rows))]),
        par=np.rint(game.threshold * most_upper / max(1, most_upper.sum())).astype(np.int64),
        thresholds=np.array(thresholds, np.int64),
        tier=np.searchsorted(thresholds, totals, side="right").astype(np.int64),
        bonus=np.array(list(map(game.upper_bonus, totals))),
    )


def _typical(rules: Rulebook, row: int, wants_few: bool) -> int:
    points = np.array(rules.by_timing[-1].scoring.scores)[:, row]
    worst_first = np.argsort(-points if wants_few else points, kind="stable")
    no_better = np.cumsum(enumerate_lattice(rules.game.dice).roll_chance[worst_first]) ** THROWS_AS_GOOD_AS_A_TURN
    return int(np.rint(np.diff(no_better, prepend=0) @ points[worst_first]))


def _starts(lists: list[list[int]]) -> Ints:
    return np.cumsum([0, *map(len, lists)])


def list_outcomes(rules: Rulebook, layout: Layout) -> tuple[Outcomes, list[list[int]]]:
    """Return the outcomes, and for each roll those that it can take."""
    timings: dict[tuple[Outcome, tuple[int, ...]], int] = defaultdict(int)
    for timing, timely in enumerate(rules.by_timing):
        for outcome, rolls in timely.scoring.outcomes.items():
            timings[outcome, tuple(rolls)] |= 1 << timing
    listed = sorted(timings)
    outcomes = [outcome for outcome, _ in listed]
    by_roll: list[list[int]] = [[] for _ in rules.rolls]
    for number, (_, roll_ids) in enumerate(listed):
        for roll in roll_ids:
            by_roll[roll].append(number)

    game = rules.game
    row = np.array([outcome.box for outcome in outcomes])
    arrays = Outcomes(
        first=np.searchsorted(row, range(len(game.rows) + 1)),
        row=row,
        entry=layout.first_entry[row] + [rules.row_points[each.box].index(each.points) for each in outcomes],
        extra=np.array([outcome.extra for outcome in outcomes]),
        extra_if_missed=np.array([game.extra_with(0, outcome.extra) for outcome in outcomes]),
        needs=np.array([outcome.needs for outcome in outcomes]),
        bars=np.array([outcome.bars for outcome in outcomes]),
        when=np.array([timings[each] for each in listed]),
        timings=len(rules.by_timing),
        heeds_hand=bool(np.isin(layout.only, [HAND, ANNOUNCED_OR_HAND]).any()),
        rerolls=game.rerolls,
        last_rerolls=game.rerolls_with(open_boxes=1),
    )
    return arrays, by_roll


def list_menu(lattice: Lattice, outcomes_by_roll: list[list[int]]) -> Menu:
    is_a_reroll = lattice.mask != 0
    return Menu(
        dice=lattice.dice,
        larger=lattice.larger,
        first_outcome=_starts(outcomes_by_roll),
        outcome=np.concatenate(outcomes_by_roll).astype(np.uint16),
        first_keep=np.searchsorted(lattice.roll[is_a_reroll], range(len(lattice.rolls) + 1)),
        keep=lattice.keep[is_a_reroll].astype(np.uint16),
        kept_dice=np.array(list(map(len, lattice.keeps))),
    )


def number_inputs(rules: Rulebook) -> tuple[Inputs, list[str]]:
    """Return the inputs with their names, by which they are stored. SQL and the page find them by those."""
    game, names = rules.game, ["none"]
    columns = range(len(game.columns))

    def numbered(kind: str, *axes: range) -> NDArray[np.int64]:
        shape, first = tuple(map(len, axes)), len(names)
        for place in np.ndindex(shape):
            names.append(" ".join([kind, *(str(axis[at]) for axis, at in zip(axes, place, strict=True))]))
        return np.arange(first, len(names)).reshape(shape)

    with_a_spread = columns if game.spread else range(0)
    open_uppers = range(1, 1 + sum(box.face > 0 for box in game.rows))
    inputs = Inputs(
        turns=numbered("turns", range(len(game.boxes) + 1)),
        open=numbered("open", columns, range(len(game.rows))),
        filled=numbered("filled", columns, range(len(game.rows) + 1)),
        upper=numbered("upper", columns, range(len(game.upper_bonuses)), open_uppers, range(-MOST_LEAD, MOST_LEAD + 1)),
        gap=numbered("gap", with_a_spread, range(1, 4), range(LEAST_GAP, MOST_GAP + 1)),
        factor=numbered("factor", with_a_spread, range(1, MOST_FACTOR + 1)),
        spoilt=numbered("spoilt", columns if game.remembers_yahtzee else range(0)),
    )
    return inputs, names
