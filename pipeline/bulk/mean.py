"""A running mean with its standard error."""

import math

import numpy as np
from numpy.typing import ArrayLike


class Mean:
    def __init__(self) -> None:
        self._count, self._total, self._squares = 0, 0.0, 0.0

    def add(self, samples: ArrayLike) -> None:
        self._count += np.size(samples)
        self._total += float(np.sum(samples))
        self._squares += float(np.sum(np.square(samples)))

    @property
    def mean(self) -> float:
        return self._total / self._count

    @property
    def standard_error(self) -> float:
        if self._count < 2:
            return math.nan
        variance = max(0, self._squares - self._total * self.mean) / (self._count - 1)
        return math.sqrt(variance / self._count)
