"""The network: what a card is worth. queries/network.sql and the page's engine/network.js are its twins.

A card switches some inputs on. Its value is a guess at its unfinished spreads, plus those inputs' linear weights, plus
one layer of rectified units. A next card differs in a few inputs, so its layer is this one's with a few rows swapped.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver.kernel.arrays import Floats, Ints, Reals, Rows
from ...solver.kernel.jit import inline, kernel, piece
from ...solver.kernel.simd import add, fill, load, multiply, rectify, store, subtract, total
from ..layout import LEAST_GAP, MOST_FACTOR, MOST_GAP, MOST_LEAD, Inputs, Layout
from .sheet import Tally, count, fillable, has, is_same, open_boxes, sum_over, tally_of, write


class Network(NamedTuple):
    hidden: NDArray[np.float32]  # [input, vector, unit]
    linear: NDArray[np.float32]  # [input]
    output: NDArray[np.float32]  # [vector, unit]


class PointInputs(NamedTuple):
    """The inputs of a column that depend on its points. Each may be 0, for none."""

    upper: int
    gap: int
    factor: int
    spoilt: int


@inline
def read_column(layout: Layout, inputs: Inputs, column: int, tally: Tally) -> tuple[PointInputs, int]:
    """Return a column's by_points, and what its spread would gain if the open boxes got their typical points."""
    upper = gap = factor = guess = 0
    if tally.upper < len(layout.bonus) - 1:
        still_open, tier = layout.upper_rows & ~tally.filled, layout.tier[tally.upper]
        lead = tally.upper + sum_over(still_open, layout.par) - layout.thresholds[tier]
        if still_open:
            upper = inputs.upper[column, tier, count(still_open) - 1, min(max(lead, -MOST_LEAD), MOST_LEAD) + MOST_LEAD]

    if tally.factor:
        has_high, has_low = has(tally.filled, layout.high), has(tally.filled, layout.low)
        likely_gap = tally.gap + (0 if has_high else layout.typical[layout.high])
        likely_gap -= 0 if has_low else layout.typical[layout.low]
        if has_high or has_low:
            gap = inputs.gap[column, has_high + 2 * has_low - 1, min(max(likely_gap, LEAST_GAP), MOST_GAP) - LEAST_GAP]
        if has(tally.filled, layout.factor):
            factor = inputs.factor[column, min(tally.factor, MOST_FACTOR) - 1]
        guess = max(likely_gap, 0) * (tally.factor if factor else layout.typical[layout.factor])
    return PointInputs(upper, gap, factor, inputs.spoilt[column] if tally.spoilt else 0), layout.times[column] * guess


@piece
def list_inputs(layout: Layout, inputs: Inputs, card: Ints, active: Rows) -> tuple[int, int]:
    """List the inputs that a card switches on. Return how many they are, and the guess at its spreads."""
    active[0] = inputs.turns[open_boxes(layout, card)]
    listed, guesses = 1, 0
    for column in range(len(card)):
        tally = tally_of(card, column)
        by_points, guess = read_column(layout, inputs, column, tally)
        guesses += guess
        for each in (
            inputs.filled[column, count(tally.filled)],
            by_points.upper,
            by_points.gap,
            by_points.factor,
            by_points.spoilt,
        ):
            active[listed] = each
            listed += each != 0
        for row in range(len(layout.most)):
            active[listed] = inputs.open[column, row]
            listed += not has(tally.filled, row)
    return listed, guesses


@piece
def switch_on(network: Network, active: Rows, layer: Reals) -> float:
    """Set the layer to the sum of some inputs' weights, and return their linear term."""
    for vector in range(len(layer)):
        fill(layer, vector, 0)
    linear = 0.0
    for each in active:
        linear += network.linear[each]
        for vector in range(len(layer)):
            store(layer, vector, add(load(layer, vector), load(network.hidden[each], vector)))
    return linear


@inline
def swap(network: Network, off: int, on: int, source: Reals, layer: Reals) -> float:
    """Set the layer to another with one input switched off and one on. Return what the linear term gains."""
    lost, gained = network.hidden[off], network.hidden[on]
    for vector in range(len(layer)):
        store(layer, vector, add(load(source, vector), subtract(load(gained, vector), load(lost, vector))))
    return float(network.linear[on]) - float(network.linear[off])


@inline
def respond(network: Network, layer: Reals) -> float:
    sums = multiply(rectify(load(layer, 0)), load(network.output, 0))
    for vector in range(1, len(layer)):
        sums = add(sums, multiply(rectify(load(layer, vector)), load(network.output, vector)))
    return float(total(sums))


class Appraisal(NamedTuple):
    value: float
    guess: int  # the part of it that is the guess at the spreads
    listed: int  # how many inputs are on


@piece
def appraise(
    layout: Layout, inputs: Inputs, network: Network, card: Ints, active: Rows, layers: Reals, worth: Floats
) -> Appraisal:
    """List a card's inputs in `active`, and set `worth[column, entry]` to each entry's gain and what it leaves.

    `layers` is room for three.
    """
    own, in_column, in_box = layers[0], layers[1], layers[2]
    listed, guesses = list_inputs(layout, inputs, card, active)
    plain = guesses + switch_on(network, active[:listed], own)
    turns = open_boxes(layout, card)

    for column in range(len(card)):
        rows, tally = fillable(layout, card, column), tally_of(card, column)
        if not rows:
            continue
        by_points, guess = read_column(layout, inputs, column, tally)
        filled = inputs.filled[column, count(tally.filled) :]
        for_column = plain - guess + swap(network, inputs.turns[turns], inputs.turns[turns - 1], own, in_column)
        for_column += swap(network, filled[0], filled[1], in_column, in_column)

        for row in range(len(layout.most)):
            if not has(rows, row):
                continue
            linear = for_column + swap(network, inputs.open[column, row], 0, in_column, in_box)
            held, last, later = by_points, tally, 0.0
            for entry in range(layout.first_entry[row], layout.first_entry[row + 1]):
                after, gain = write(layout, tally, row, layout.points[entry])
                if turns > 1 and not is_same(after, last):  # most lower boxes leave one card, whatever their points
                    wanted, later_guess = read_column(layout, inputs, column, after)
                    for place in range(len(wanted)):
                        if wanted[place] != held[place]:
                            linear += swap(network, held[place], wanted[place], in_box, in_box)
                    held, last, later = wanted, after, later_guess + linear + respond(network, in_box)
                worth[column, entry] = layout.times[column] * gain + later
    return Appraisal(plain + respond(network, own), guesses, listed)


@kernel
def appraise_card(
    layout: Layout, inputs: Inputs, network: Network, card: Ints, active: Rows, layers: Reals, worth: Floats
) -> float:
    """`appraise`, for Python."""
    return appraise(layout, inputs, network, card, active, layers, worth).value
