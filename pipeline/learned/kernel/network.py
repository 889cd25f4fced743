"""The network: what a card is worth. queries/network.sql and the page's engine/network.js are its twins.

A card switches some inputs on. Its value is a guess at its bonuses and spreads, plus those inputs' linear weights, plus
one layer of rectified units. A next card differs in a few inputs, so its layer is this one's with a few rows swapped.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver.kernel.arrays import Floats, Ints, Reals, Rows
from ...solver.kernel.compiler import passed_whole
from ...solver.kernel.jit import inline, kernel, piece
from ...solver.kernel.simd import add, fill, load, multiply, rectify, store, subtract, total
from ..layout import NONE, Inputs, Layout, Menu, Outcomes
from ..readings import HAS_HIGH, HAS_LOW, Readings
from .sheet import Tally, count, fillable, has, is_barred, is_same, open_boxes, open_uppers, tally_of, write


@passed_whole
class Board(NamedTuple):
    """All that the kernel knows of a game: its rules, and how its network reads a card."""

    layout: Layout
    outcomes: Outcomes
    menu: Menu
    inputs: Inputs
    readings: Readings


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


@inline  # LLVM finds it too large to inline, and as a call it slows play by two thirds
def read_column(
    layout: Layout, inputs: Inputs, readings: Readings, column: int, tally: Tally
) -> tuple[PointInputs, float]:
    """Return the inputs for a column's points, and the guess at what its bonuses and its spread will gain."""
    upper = gap = factor = 0
    guess = 0.0
    if tally.upper < len(layout.bonus) - 1:
        still_open = open_uppers(layout.upper_rows, tally.filled)
        level = readings.upper_level[still_open, tally.upper]
        upper = inputs.upper[column, layout.tier[tally.upper], count(still_open) - 1, level]
        guess = readings.upper_guess[still_open, tally.upper]

    if tally.factor:
        which = HAS_HIGH * has(tally.filled, layout.high) + HAS_LOW * has(tally.filled, layout.low)
        place = tally.gap - readings.least_gap
        points = tally.factor if layout.factor != NONE and has(tally.filled, layout.factor) else 0
        if which:
            gap = inputs.gap[column, which - 1, readings.gap_level[column, which, place]]
        if points:
            factor = inputs.factor[column, readings.factor_level[column, points]]
        guess += readings.gap_guess[column, which, place] * readings.factor_guess[column, points]

    spoilt = inputs.spoilt[column] if tally.spoilt else 0
    return PointInputs(upper, gap, factor, spoilt), layout.times[column] * guess


@piece
def list_inputs(layout: Layout, inputs: Inputs, readings: Readings, card: Ints, active: Rows) -> tuple[int, float]:
    """List the inputs that a card switches on. Return how many they are, and the guess.

    Each is written whether it is on or not, and then counted only if it is, which is quicker than a branch.
    """
    active[0] = inputs.turns[open_boxes(layout, card)]
    listed = 1
    guesses = 0.0
    for column in range(len(card)):
        tally = tally_of(card, column)
        (upper, gap, factor, spoilt), guess = read_column(layout, inputs, readings, column, tally)
        guesses += guess
        for each in (inputs.filled[column, count(tally.filled)], upper, gap, factor, spoilt):
            active[listed] = each
            listed += each != 0
        for row in range(len(layout.best)):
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


@piece
def swap(network: Network, off: int, on: int, source: Reals, layer: Reals) -> float:
    """Set the layer to another with one input switched off and one on. Return what the linear term gains."""
    lost, gained = network.hidden[off], network.hidden[on]
    for vector in range(len(layer)):
        store(layer, vector, add(load(source, vector), subtract(load(gained, vector), load(lost, vector))))
    return float(network.linear[on]) - float(network.linear[off])


@piece
def respond(network: Network, layer: Reals) -> float:
    sums = multiply(rectify(load(layer, 0)), load(network.output, 0))
    for vector in range(1, len(layer)):
        sums = add(sums, multiply(rectify(load(layer, vector)), load(network.output, vector)))
    return float(total(sums))


class Appraisal(NamedTuple):
    value: float
    guess: float  # the part of it that the readings give
    listed: int  # how many inputs are on


@piece
def appraise(board: Board, network: Network, card: Ints, active: Rows, layers: Reals, worth: Floats) -> Appraisal:
    """List a card's inputs in `active`, and set `worth[column, entry]` to each entry's gain and what it leaves.

    `layers` is room for three: that of the card, that with one more box in a column, and that with a certain box.
    """
    layout, _, _, inputs, readings = board
    own = layers[0]
    in_column = layers[1]
    in_box = layers[2]
    listed, guesses = list_inputs(layout, inputs, readings, card, active)
    plain = guesses + switch_on(network, active[:listed], own)
    turns = open_boxes(layout, card)

    for column in range(len(card)):
        rows = fillable(layout, card, column)
        if not rows:
            continue
        tally = tally_of(card, column)
        own_inputs, guess = read_column(layout, inputs, readings, column, tally)
        filled = count(tally.filled)
        for_column = plain - guess + swap(network, inputs.turns[turns], inputs.turns[turns - 1], own, in_column)
        for_column += swap(
            network, inputs.filled[column, filled], inputs.filled[column, filled + 1], in_column, in_column
        )

        for row in range(len(layout.best)):
            if not has(rows, row):
                continue
            linear = for_column + swap(network, inputs.open[column, row], 0, in_column, in_box)
            held = own_inputs  # those that are on in `in_box`
            last = tally
            response = later = 0.0
            for entry in range(layout.first_entry[row], layout.first_entry[row + 1]):
                if is_barred(layout, column, tally, row, layout.points[entry]):
                    continue
                after, gain = write(layout, tally, row, layout.points[entry])
                if turns > 1 and not is_same(after, last):  # most lower boxes leave one card, whatever their points
                    wanted, later_guess = read_column(layout, inputs, readings, column, after)
                    has_changed = entry == layout.first_entry[row]
                    for place in range(len(wanted)):
                        if wanted[place] != held[place]:
                            linear += swap(network, held[place], wanted[place], in_box, in_box)
                            has_changed = True
                    if has_changed:
                        response = respond(network, in_box)
                    held = wanted
                    last = after
                    later = later_guess + linear + response
                worth[column, entry] = layout.times[column] * gain + later
    return Appraisal(plain + respond(network, own), guesses, listed)


@kernel
def appraise_once(board: Board, network: Network, card: Ints, active: Rows, layers: Reals, worth: Floats) -> float:
    """`appraise`, for Python. It returns the card's value."""
    return appraise(board, network, card, active, layers, worth).value
