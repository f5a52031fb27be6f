"""Optimal transport on the line, which matches equal quantiles."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundlab.solvers.inputs import Floats, Ints

from .compiling import entry, inner

SENSITIVITY = 1e5  # the most that the cost may magnify its levels' rounding errors


def line_cost(x: Floats, a: Floats, y: Floats, b: Floats) -> float:
    """The squared W2 between points ``x`` and ``y`` with positive weights ``a`` and ``b``."""
    (x, a), (y, b) = _sorted(x, a), _sorted(y, b)
    cost, variation = _rounded_cost(x, a, y, b, np.empty(len(x)), np.empty(len(y)))
    return cost if variation <= SENSITIVITY * cost else _exact_cost(x, a, y, b)


def _sorted(x: Floats, weights: Floats) -> tuple[Floats, Floats]:
    if weights.min() == weights.max():
        return np.sort(x), np.ones(len(x))
    order = np.argsort(x)
    return x[order], weights[order]


@entry
def _rounded_cost(
    x: Floats, a: Floats, y: Floats, b: Floats, x_levels: Floats, y_levels: Floats
) -> tuple[float, float]:
    """The cost, and the total variation of the squared gap between the quantile functions."""
    _fill_levels(a, x_levels)
    _fill_levels(b, y_levels)
    i = j = 0
    cost = variation = level = previous = 0.0
    while True:
        square, reached = (x[i] - y[j]) * (x[i] - y[j]), min(x_levels[i], y_levels[j])
        cost += (reached - level) * square
        variation += abs(square - previous)
        level, previous = reached, square
        if i + j == len(x) + len(y) - 2:
            return cost, variation
        x_moves = (j == len(y) - 1) | ((x_levels[i] <= y_levels[j]) & (i < len(x) - 1))
        i, j = i + x_moves, j + 1 - x_moves


@inner()
def _fill_levels(weights: Floats, levels: Floats) -> None:
    """Cumulative shares. Compensated sums keep each within a few roundings."""
    total = lost = 0.0
    for i in range(len(weights)):
        before, total = total, total + weights[i]
        lost += (max(before, weights[i]) - total) + min(before, weights[i])
        levels[i] = total + lost
    for i in range(len(weights)):
        levels[i] /= total + lost


def _exact_cost(x: Floats, a: Floats, y: Floats, b: Floats) -> float:
    """With whole numbers for the levels, whose rounding an outlier would magnify."""
    x_levels, y_levels = _whole_levels(a), _whole_levels(b)
    levels = np.concatenate([x_levels * y_levels[-1:], y_levels * x_levels[-1:]])
    order = np.argsort(levels, kind="stable")[:-1]
    masses = np.diff(levels[order], prepend=0) / levels[-1]
    from_x = order < len(x)
    i: Ints = np.cumsum(from_x) - from_x
    j = np.arange(len(order)) - i
    return float(masses @ (x.take(i, mode="clip") - y[j]) ** 2)


def _whole_levels(weights: Floats) -> NDArray[Any]:
    """Exact integers proportional to the cumulative weights."""
    if weights.min() == weights.max():
        return np.arange(1, len(weights) + 1)
    fractions, exponents = np.frexp(weights)
    integers = np.ldexp(fractions, 53).astype(np.int64).astype(object)
    return np.cumsum(integers << (exponents - exponents.min()))
