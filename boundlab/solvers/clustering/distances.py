"""Compiled distances from points to centres, in single or double precision.

They are sums of squared differences. The dot-product form would cancel on far-off data.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundlab.solvers.inputs import Ints
from boundlab.solvers.jit import kernel

from .tiles import CENTERS, POINTS, fill_tiles

Reals = NDArray[np.floating[Any]]
Labels = NDArray[np.uint32]

BLOCK = 32 * POINTS  # points handled at once, so that their distances stay in the cache


@kernel(inline="always")
def lay_out(centers: Reals) -> tuple[Reals, Reals]:
    """The centres as `fill_tiles` reads them, padded with infinity, and room for its output."""
    (k, d), depth = centers.shape, 8 // centers.itemsize
    count = (k + CENTERS - 1) // CENTERS
    groups = np.full((count, d // depth, CENTERS, depth), np.inf, centers.dtype)
    for j in range(k):
        for word in range(d // depth):
            for p in range(depth):
                groups[j // CENTERS, word, j % CENTERS, p] = centers[j, word * depth + p]
    return groups, np.empty((count * CENTERS, BLOCK), centers.dtype)


@kernel()
def two_nearest(X: Reals, rows: Ints, centers: Reals) -> tuple[Labels, Reals, Reals]:
    """For the given rows: the first nearest centre, and the two least squared distances."""
    groups, squares = lay_out(centers)
    nearest = np.zeros(len(rows), np.uint32)
    first, second = np.full(len(rows), np.inf, X.dtype), np.full(len(rows), np.inf, X.dtype)
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        for b in range(0, len(block), POINTS):
            fill_tiles(X, block, b, groups, squares)
        labels, firsts, seconds = nearest[start:], first[start:], second[start:]
        for group in range(0, len(centers), CENTERS):
            for b in range(len(block)):
                label, least, other = labels[b], firsts[b], seconds[b]
                for j in range(group, group + CENTERS):
                    square = squares[j, b]
                    label = np.uint32(j) if square < least else label
                    least, other = min(least, square), min(other, max(least, square))
                labels[b], firsts[b], seconds[b] = label, least, other
    return nearest, first, second
