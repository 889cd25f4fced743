"""Moving the network's values towards targets, by Adam's rule."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver.kernel.arrays import Floats, Ints, Reals, Rows
from ...solver.kernel.jit import kernel, piece
from ...solver.kernel.simd import add, fill, load, store
from .network import Network, respond, switch_on

MEAN_DECAY, SQUARE_DECAY = 0.9, 0.999
TINY = 1e-12  # keeps Adam's numbers from becoming subnormal, which is slow

Weights = NDArray[np.float32]  # all of a network's, flat


class Lessons(NamedTuple):
    """Cards, each with the value that it should have."""

    listed: Ints  # [lesson]: how many inputs its card has
    active: Rows  # [lesson, place]: those inputs
    target: Floats


class Adam(NamedTuple):
    weights: Weights
    gradient: Weights
    mean: Weights  # of the recent gradients
    square: Weights  # the mean of their squares
    pace: Weights  # each weight's share of the rate


class Windows(NamedTuple):
    """Runs of neighbouring inputs that take a step together, so that a rare level learns from those beside it."""

    first: Ints  # [window]: its first input
    last: Ints  # [window]: the one after its last
    adam: Adam  # its weights are each window's next step
    steps: Network  # this and the next are the parts of Adam's weights and gradient
    sums: Network


@piece
def _add_gradient(
    network: Network, active: Rows, target: float, most_error: float, layers: Reals, sums: Network
) -> None:
    """Add the direction in which the weights would lessen one card's error."""
    error = target - switch_on(network, active, layers[0]) - respond(network, layers[0])
    pull = np.float32(min(max(error, -most_error), most_error))
    layer = layers[0]
    on_layer = layers[1]
    for vector in range(len(layer)):
        for unit in range(layer.shape[1]):
            sums.output[vector, unit] += pull * max(layer[vector, unit], np.float32(0))
            on_layer[vector, unit] = pull * network.output[vector, unit] * (layer[vector, unit] > 0)
    for each in active:
        sums.linear[each] += pull
        row = sums.hidden[each]
        for vector in range(len(row)):
            store(row, vector, add(load(row, vector), load(on_layer, vector)))


@piece
def _step(adam: Adam, rate: float) -> None:
    """Move every weight, and clear the gradient. All of it is in float32, so that it runs in whole vectors."""
    weights, gradient, mean, square, pace = adam
    single = np.float32
    for place in range(len(weights)):
        slope = gradient[place]
        gradient[place] = 0
        mean[place] += single(1 - MEAN_DECAY) * (slope + single(TINY**2) - mean[place])
        square[place] += single(1 - SQUARE_DECAY) * (slope * slope + single(TINY) - square[place])
        weights[place] += single(rate) * pace[place] * mean[place] / np.sqrt(square[place])


@piece
def _step_together(network: Network, sums: Network, windows: Windows, rate: float) -> None:
    """Move the inputs of each window by one step, along the sum of their gradients."""
    vectors = range(len(network.output))
    for window in range(len(windows.first)):
        together = windows.sums.hidden[window]
        for each in range(windows.first[window], windows.last[window]):
            windows.sums.linear[window] += sums.linear[each]
            own = sums.hidden[each]
            for vector in vectors:
                store(together, vector, add(load(together, vector), load(own, vector)))

    _step(windows.adam, rate)

    for window in range(len(windows.first)):
        step = windows.steps.hidden[window]
        for each in range(windows.first[window], windows.last[window]):
            network.linear[each] += windows.steps.linear[window]
            own = network.hidden[each]
            for vector in vectors:
                store(own, vector, add(load(own, vector), load(step, vector)))
        windows.steps.linear[window] = 0
        for vector in vectors:
            fill(step, vector, 0)


@kernel
def fit(
    network: Network,
    sums: Network,
    adam: Adam,
    windows: Windows,
    lessons: Lessons,
    batches: Ints,
    rates: Floats,
    most_error: float,
    layers: Reals,
) -> None:
    """Take a step for each batch of lessons. `network` and `sums` are the parts of Adam's weights and gradient."""
    for batch in range(len(batches)):
        for lesson in batches[batch]:
            active = lessons.active[lesson, : lessons.listed[lesson]]
            _add_gradient(network, active, lessons.target[lesson], most_error, layers, sums)
        _step_together(network, sums, windows, rates[batch])
        _step(adam, rates[batch])
