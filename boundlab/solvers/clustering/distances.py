"""Compiled distances from blocks of points to centres.

They are sums of squared differences. The dot-product form would cancel on far-off data.
"""

import numpy as np

from boundlab.solvers.inputs import Floats, Ints
from boundlab.solvers.jit import kernel

BLOCK = 128  # points handled at once, so that their distances stay in the cache
WIDE = 16  # from this dimension on, vectorise along a point instead of across points


@kernel(fastmath={"reassoc", "contract", "nsz"})
def squared_distances(X: Floats, rows: Ints, centers: Floats, out: Floats) -> None:
    """``out[j, b]`` becomes the squared distance from ``X[rows[b]]`` to centre ``j``."""
    k, d = centers.shape
    for b in range(len(rows)):
        for j in range(k):
            total = 0.0
            for p in range(d):
                total += (X[rows[b], p] - centers[j, p]) ** 2
            out[j, b] = total


@kernel()
def two_nearest(squares: Floats, count: int, nearest: Ints, first: Floats, second: Floats) -> None:
    """For the first ``count`` columns of ``squares``: the best row, and the two least values."""
    for b in range(count):
        nearest[b], first[b], second[b] = 0, squares[0, b], np.inf
    for j in range(1, len(squares)):
        for b in range(count):
            square, least = squares[j, b], first[b]
            nearest[b] = j if square < least else nearest[b]
            second[b] = min(second[b], max(square, least))
            first[b] = min(square, least)


@kernel()
def assign(X: Floats, centers: Floats, labels: Ints) -> float:
    """Write each point's nearest centre into ``labels``, and return the distortion."""
    rows = np.arange(len(X))
    squares, first, second = np.empty((len(centers), BLOCK)), np.empty(BLOCK), np.empty(BLOCK)
    total = 0.0
    for start in range(0, len(X), BLOCK):
        block = rows[start : start + BLOCK]
        squared_distances(X, block, centers, squares)
        two_nearest(squares, len(block), labels[start:], first, second)
        for b in range(len(block)):
            total += first[b]
    return total / len(X)
