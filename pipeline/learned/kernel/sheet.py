"""One column of the card: which boxes may be filled, and what filling one does."""

from typing import Any, NamedTuple

from ...rules.card_bits import YAHTZEE_SCORED
from ...solver.kernel.arrays import Ints
from ...solver.kernel.jit import kernel, piece
from ..layout import ANNOUNCED, BEST, BOTH, DIFFERENCE, FACTOR, FILLED, GAP, NONE, SPOILT, UPPER, Layout


class Tally(NamedTuple):
    """A column's tally, as layout.py describes them."""

    filled: int
    upper: int
    gap: int
    factor: int
    spoilt: int


@piece
def tally_of(card: Ints, column: int) -> Tally:
    tally = card[column]
    return Tally(tally[FILLED], tally[UPPER], tally[GAP], tally[FACTOR], tally[SPOILT])


@piece
def put_tally(card: Ints, column: int, tally: Tally) -> None:
    own = card[column]
    own[FILLED], own[UPPER], own[GAP], own[FACTOR], own[SPOILT] = tally


@piece
def is_same(one: Tally, other: Tally) -> bool:
    differs = (one.filled ^ other.filled) | (one.upper ^ other.upper) | (one.spoilt ^ other.spoilt)
    return differs | (one.gap ^ other.gap) | (one.factor ^ other.factor) == 0


@piece
def has(rows: Any, row: Any) -> bool:
    """Say whether a row is among some, which are bits."""
    return bool(rows & (2 << row))


@piece
def count(rows: int) -> int:
    found = 0
    while rows:
        rows &= rows - 1
        found += 1
    return found


@piece
def open_uppers(upper_rows: Ints, filled: int) -> int:
    """Return the set of a column's open upper boxes."""
    still_open = 0
    for place in range(len(upper_rows)):
        still_open |= (~filled >> (upper_rows[place] + 1) & 1) << place
    return still_open


@piece
def fillable(layout: Layout, card: Ints, column: int) -> int:
    return next_rows(layout, column, card[column, FILLED])


@piece
def next_rows(layout: Layout, column: int, filled: int) -> int:
    """Return the rows that a column's order allows after those that are filled."""
    still_open = layout.every_row & ~filled
    downward = still_open & layout.downward[column]
    upward = still_open & layout.upward[column]
    highest = downward & -downward
    lowest = upward & ~(upward >> 1)  # the open rows of a run are next to each other
    return int(still_open & ~(downward | upward) | highest | lowest)


@piece
def is_barred(layout: Layout, column: int, tally: Tally, row: int, points: int) -> bool:
    """Say whether a box takes a 0 in place of some points: they are not its best, or they break its pair's limit."""
    if points == 0:
        return False
    if layout.only[column] == BEST and points != layout.best[row]:
        return True
    if layout.gain != BOTH or tally.gap == 0:
        return False
    return (row == layout.high and tally.gap + points <= 0) or (row == layout.low and tally.gap - points <= 0)


@piece
def open_boxes(layout: Layout, card: Ints) -> int:
    total = 0
    for column in range(len(card)):
        total += count(layout.every_row & ~card[column, FILLED])
    return total


@piece
def must_announce(layout: Layout, card: Ints) -> bool:
    others = 0
    for column in range(len(card)):
        if layout.only[column] < ANNOUNCED:
            others |= layout.every_row & ~card[column, FILLED]
    return others == 0


@piece
def overlaid(layout: Layout, card: Ints) -> int:
    """Return the columns laid over one another, as the conditions of outcomes test them."""
    filled, spoilt = layout.every_row, 0
    for column in range(len(card)):
        filled &= card[column, FILLED]
        spoilt |= card[column, SPOILT]
    is_scored = layout.yahtzee != NONE and has(filled, layout.yahtzee) and not spoilt
    return filled | (YAHTZEE_SCORED if is_scored else 0)


@piece
def write(layout: Layout, before: Tally, row: int, points: int) -> tuple[Tally, int]:
    """Return a column with a box filled, and what its total gains. A bonus counts as soon as it is earned."""
    filled, upper, gap, factor, spoilt = before
    filled |= 2 << row
    is_of_the_pair = row in (layout.high, layout.low)
    gain = 0 if is_of_the_pair and layout.gain != BOTH else points

    if has(layout.upper_bits, row):
        most_to_come = layout.most_upper[open_uppers(layout.upper_rows, filled)]
        upper, bonus = _raise_upper_total(layout.bonus, most_to_come, upper, points)
        gain += bonus

    if factor and (is_of_the_pair or row == layout.factor):
        if row == layout.factor:
            factor = points
        else:
            gap += points if row == layout.high else -points
        has_both = has(filled, layout.high) and has(filled, layout.low)
        gains_nothing = layout.gain == BOTH or gap == 0 or (gap < 0 and layout.gain == DIFFERENCE)
        if points == 0 or (has_both and gains_nothing):
            gap = factor = 0
        elif has_both and (layout.factor == NONE or has(filled, layout.factor)):
            gain += gap * factor
            gap = factor = 0

    if row == layout.yahtzee and points == 0:
        spoilt = 1
    return Tally(filled, upper, gap, factor, spoilt), gain


@piece
def _raise_upper_total(bonus: Ints, most_to_come: int, total: int, points: int) -> tuple[int, int]:
    cap = len(bonus) - 1
    raised = min(total + points, cap)
    can_earn_more = bonus[min(raised + most_to_come, cap)] > bonus[raised]
    return raised if can_earn_more else cap, bonus[raised] - bonus[total]


@piece
def fill_box(layout: Layout, card: Ints, column: int, row: int, points: int) -> int:
    """Fill a box of a card, and return what the card's total gains."""
    after, gain = write(layout, tally_of(card, column), row, points)
    put_tally(card, column, after)
    return int(layout.times[column] * gain)


@kernel
def write_all(layout: Layout, card: Ints, boxes: Ints, points: Ints) -> None:
    """Fill some boxes of a card."""
    for place in range(len(boxes)):
        column, row = divmod(boxes[place], len(layout.best))
        fill_box(layout, card, column, row, points[place])


@kernel
def follow(layout: Layout, columns: Ints, column: int, entries: Ints, rows: Ints, later: Ints, gains: Ints) -> None:
    """Write each of some entries, which are of those rows, in each of some tallies of one column.

    `later` [tally, entry, field] and `gains` [tally, entry] are left as they are where the box may not be filled.
    """
    for tally in range(len(columns)):
        before = tally_of(columns, tally)
        allowed = next_rows(layout, column, before.filled)
        for place in range(len(entries)):
            row = rows[place]
            points = layout.points[entries[place]]
            if has(allowed, row) and not is_barred(layout, column, before, row, points):
                after, gain = write(layout, before, row, points)
                put_tally(later[tally], place, after)
                gains[tally, place] = layout.times[column] * gain
