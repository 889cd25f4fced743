"""A game with columns as the kernel sees it: flat arrays. Importing this does not import numba."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.rulebook import Rulebook
from ..rules.card_bits import box_bits
from ..rules.game import Game
from ..rules.outcomes import Outcome
from ..solver.kernel.arrays import Floats, Ints, Rows
from ..solver.kernel.compiler import passed_whole
from ..solver.lattice import Lattice, enumerate_lattice

ALWAYS, FIRST_ROLL, HAND, BEST, ANNOUNCED, ANNOUNCED_OR_HAND = range(6)
ONLY = [None, "first_roll", "hand", "best", "announced", "announced or hand"]
DIFFERENCE, SIGNED, BOTH = range(3)
GAINS = ["difference", "signed", "both"]
NONE = -1  # in place of a row, or of a box that is announced

# A tally is what a column must remember of the turns so far, and a card is an array [column, field] of its tallies.
# Columns that play alike from here on have equal tallies.
FILLED = 0  # its boxes, as the bits of rules/card_bits.py
UPPER = 1  # the upper total, or the cap once no further bonus can be earned
GAP = 2  # what is in the spread's high box less what is in its low one
FACTOR = 3  # what is in the spread's times box, or else 1; 0 once the spread can neither gain nor set a limit
SPOILT = 4  # 1 if the Yahtzee box holds 0, in a game where that matters
TALLY_FIELDS = 5

THROWS_AS_GOOD_AS_A_TURN = 8  # the best of so many single throws is about what a turn for one box makes

# The network reads an upper total, a gap and a factor each as one of some levels. readings.py says which.
UPPER_LEVELS = range(-15, 16)
GAP_LEVELS = range(-4, 20)
FACTOR_LEVELS = range(1, 7)


@passed_whole
class Layout(NamedTuple):
    """The card. An entry is a row with some points that it can hold."""

    times: Ints  # [column]
    downward: Ints  # [column]: the rows that are filled from the top down, as bits
    upward: Ints  # [column]: those that are filled from the bottom up
    only: Ints  # [column]
    every_row: int  # as bits
    upper_bits: int
    upper_rows: Ints  # the same, from the top. A set of them has bit i for the i-th.
    high: int  # this and the next two are the rows of the spread
    low: int
    factor: int
    gain: int  # of the spread
    yahtzee: int  # the row that is spoilt by a 0
    first_entry: Ints  # [row], and one more. A row's first entry is 0.
    points: Ints  # [entry]
    best: Ints  # [row]: all that it scores in a column that takes only the best
    typical: Ints  # [row]: roughly what it gets
    usual_entry: Ints  # [row]: the one nearest to that
    most_upper: Ints  # [set of upper rows]: the most that they can hold together
    tier: Ints  # [upper total]: how many thresholds it has reached
    bonus: Ints  # [upper total]


@passed_whole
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


@passed_whole
class Menu(NamedTuple):
    """What can be done with each roll."""

    dice: int
    larger: Rows  # [keep, face - 1]
    first_outcome: Ints  # [roll], and one more
    outcome: Rows
    first_keep: Ints  # [roll], and one more
    keep: Rows  # in tie order
    kept_dice: Ints  # [keep]: how many


@passed_whole
class Inputs(NamedTuple):
    """The number of each input of the network. Input 0 stands for none, and has no weights."""

    turns: Ints  # [open boxes]
    open: Ints  # [column, row]
    filled: Ints  # [column, filled boxes]
    upper: Ints  # [column, tier, open upper boxes - 1, level]
    gap: Ints  # [column, which are filled: high, low or both, level]
    factor: Ints  # [column, level]
    spoilt: Ints  # [column]


def lay_out(rules: Rulebook) -> Layout:
    game = rules.game
    high, low, factor = (*game.spread, NONE, NONE, NONE)[:3]
    rows = range(len(game.rows))
    upper_rows = [row for row in rows if game.rows[row].face]
    thresholds = [threshold for threshold, _ in game.upper_bonuses]
    totals = range(game.cap + 1)

    first_entry = _starts(rules.row_points)
    typical = [round(float(chances_in_a_turn(rules, row) @ rules.row_points[row])) for row in rows]
    usual = [np.abs(np.array(rules.row_points[row]) - typical[row]).argmin() for row in rows]
    most_upper = [sum(rules.row_points[row][-1] for row in among) for among in sets_of(upper_rows)]
    return Layout(
        times=np.array([column.times for column in game.columns]),
        downward=_ordered_rows(game, step=1),
        upward=_ordered_rows(game, step=-1),
        only=np.array([ONLY.index(column.only) for column in game.columns]),
        every_row=box_bits(rows),
        upper_bits=box_bits(upper_rows),
        upper_rows=np.array(upper_rows, np.int64),
        high=high,
        low=low,
        factor=factor,
        gain=GAINS.index(game.spread_gain),
        yahtzee=game.yahtzee_box if game.yahtzee_box is not None and game.remembers_yahtzee else NONE,
        first_entry=first_entry,
        points=np.concatenate(rules.row_points),
        best=np.array(rules.best_points),
        typical=np.array(typical),
        usual_entry=first_entry[:-1] + usual,
        most_upper=np.array(most_upper),
        tier=np.searchsorted(thresholds, totals, side="right").astype(np.int64),
        bonus=np.array(list(map(game.upper_bonus, totals))),
    )


def sets_of(rows: list[int]) -> list[list[int]]:
    """Return every set of some rows, each at the place whose bit i says that it has the i-th."""
    return [[row for place, row in enumerate(rows) if bits >> place & 1] for bits in range(1 << len(rows))]


def _ordered_rows(game: Game, step: int) -> Ints:
    """Return for each column the rows of its run in one direction, as bits."""
    runs = ([run for run in game.runs_of(column) if len(run) > 1 and run.step == step] for column in game.columns)
    return np.array([box_bits(chain(*own)) for own in runs])


def chances_in_a_turn(
    rules: Rulebook, row: int, worth: Floats | None = None, throws: int = THROWS_AS_GOOD_AS_A_TURN
) -> Floats:
    """Return roughly the chance of each of a row's entries, in a turn that is played for that row.

    `worth` says how good each entry is. By default that goes by its points. The turn is the best of so many throws.
    """
    points = np.array(rules.row_points[row])
    if worth is None:
        worth = points if rules.game.counts_itself(row) or row != rules.game.spread[1] else -points
    entry_of_roll = np.searchsorted(points, np.array(rules.by_timing[-1].scoring.scores)[:, row])
    in_one_throw = np.bincount(entry_of_roll, enumerate_lattice(rules.game.dice).roll_chance, len(points))

    worst_first = np.argsort(worth, kind="stable")
    no_better = np.cumsum(in_one_throw[worst_first]) ** throws
    chances = np.zeros(len(points))
    chances[worst_first] = np.diff(no_better, prepend=0)
    return chances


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
    game = rules.game
    names = ["none"]
    columns = range(len(game.columns))

    def numbered(kind: str, *axes: range) -> NDArray[np.int64]:
        shape = tuple(map(len, axes))
        first = len(names)
        for place in np.ndindex(shape):
            names.append(" ".join([kind, *(str(axis[at]) for axis, at in zip(axes, place, strict=True))]))
        return np.arange(first, len(names)).reshape(shape)

    with_a_spread = columns if game.spread else range(0)
    open_uppers = range(1, 1 + sum(box.face > 0 for box in game.rows))
    inputs = Inputs(
        turns=numbered("turns", range(len(game.boxes) + 1)),
        open=numbered("open", columns, range(len(game.rows))),
        filled=numbered("filled", columns, range(len(game.rows) + 1)),
        upper=numbered("upper", columns, range(len(game.upper_bonuses)), open_uppers, UPPER_LEVELS),
        gap=numbered("gap", with_a_spread, range(1, 4), GAP_LEVELS),
        factor=numbered("factor", with_a_spread, FACTOR_LEVELS),
        spoilt=numbered("spoilt", columns if game.remembers_yahtzee else range(0)),
    )
    return inputs, names
