"""Advice looks one turn further than play does: a next card is worth its own exact turn over the network's values.

Most of the network's error is the same for all the entries of a box. So it is found for one of them, and mended in all.
"""

from ...solver.kernel.arrays import Floats, Ints, Reals, Rows
from ...solver.kernel.jit import kernel, piece
from ..layout import NONE, Layout
from .network import Board, Network, appraise
from .sheet import fill_box, fillable, has, is_barred, open_boxes, put_tally, tally_of
from .turn import Turns, expect_turns


@piece
def _next_box(layout: Layout, card: Ints, last: int) -> int:
    """Return the first box after `last` that may be filled, or else NONE."""
    rows = len(layout.best)
    for box in range(last + 1, len(card) * rows):
        if has(fillable(layout, card, box // rows), box % rows):
            return box
    return NONE


@piece
def _lay_down_after(board: Board, card: Ints, box: int, later: Ints) -> None:
    """Set `later` to a card with the usual points in one more box."""
    layout = board.layout
    for column in range(len(card)):
        put_tally(later, column, tally_of(card, column))
    column, row = divmod(box, len(layout.best))
    points = layout.points[layout.usual_entry[row]]
    fill_box(
        layout, later, column, row, 0 if is_barred(layout, column, tally_of(card, column), row, points) else points
    )


@kernel
def appraise_with_foresight(
    board: Board, network: Network, turns: Turns, card: Ints, active: Rows, layers: Reals, worth: Floats, errors: Floats
) -> float:
    """Return a card's value and set `worth`, as `appraise` does. Set `errors[box]` to what its entries are short by."""
    layout = board.layout
    value = appraise(board, network, card, active, layers, worth).value
    still_open = open_boxes(layout, card) - 1
    if still_open == 0:
        return value
    rerolls = board.outcomes.rerolls if still_open > 1 else board.outcomes.last_rerolls

    box = _next_box(layout, card, NONE)
    while box != NONE:
        first = box
        lane_count = 0
        while box != NONE and lane_count < len(turns.cards):
            later = turns.cards[lane_count]
            _lay_down_after(board, card, box, later)
            errors[box] = -appraise(board, network, later, active, layers, turns.worth[lane_count]).value
            box = _next_box(layout, card, box)
            lane_count += 1

        expect_turns(layout, board.outcomes, turns, rerolls, lane_count)
        for lane in range(lane_count):
            errors[first] += turns.expected[0, lane]
            first = _next_box(layout, card, first)
    return value
