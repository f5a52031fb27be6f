"""Nearest centres from a single-precision sketch of the sample, with near ties rechecked.

Distances are sums of squared differences. The dot-product form would cancel on far-off data.

With u = 2^-24, rounding a point x and a centre c moves their distance r by at most u(|x| + |c|),
the norms taken from the sketch's origin, and the arithmetic by under (d/2 + 3)ur. Since x lies
within r of its nearest centre, that centre's norm and the distances bound the whole error.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundlab.solvers.inputs import Floats, Ints

from .compiling import inline, inner
from .tiles import CENTERS, DEPTH, POINTS, fill_tiles

Singles = NDArray[np.float32]

BLOCK = 32 * POINTS  # points handled at once, so that their distances stay in the cache
UNIT = 2.0**-24
SHORTEST, LONGEST = 1e-18, 1e19  # beyond these, a distance's square underflows or overflows
CAUTION = 1 - 1e-10  # shrinks a bound by more than its rounding error in double precision


class Sketch(NamedTuple):
    """A sample and a codebook, measured from one of the points so as to lose their offset."""

    points: Singles
    groups: Singles  # the centres as `fill_tiles` reads them, padded with infinity
    slack: Floats  # for each centre, the error that rounding it and a nearby point can cause
    squares: Singles  # from each centre to each point of a block


class Found(NamedTuple):
    """For each point of a block, its nearest centre and at least how much farther any other is."""

    nearest: NDArray[np.uint32]
    gaps: Floats
    first: Singles  # the two least squared distances in the sketch
    second: Singles


def blank_sketch(n: int, d: int, k: int) -> Sketch:
    count, chunks = -(-k // CENTERS), -(-d // DEPTH)
    groups = np.zeros((count, chunks, CENTERS, DEPTH), np.float32)
    groups[-1, 0, k - (count - 1) * CENTERS :] = np.inf
    squares = np.empty((count * CENTERS, BLOCK), np.float32)
    return Sketch(np.empty((n, chunks * DEPTH), np.float32), groups, np.empty(k), squares)


def blank_found() -> Found:
    return Found(*(np.empty(BLOCK, kind) for kind in (np.uint32, float, np.float32, np.float32)))


@inner()
def sketch_points(sketch: Sketch, X: Floats) -> None:
    points, origin = sketch.points, X[len(X) // 2]
    for i in range(len(X)):
        for p in range(DEPTH):
            points[i, points.shape[1] - DEPTH + p] = 0
        for p in range(X.shape[1]):
            points[i, p] = X[i, p] - origin[p]


@inner()
def sketch_centers(sketch: Sketch, X: Floats, centers: Floats) -> None:
    origin, d = X[len(X) // 2], X.shape[1]
    for j in range(len(centers)):
        for p in range(d):
            sketch.groups[j // CENTERS, p // DEPTH, j % CENTERS, p % DEPTH] = (
                centers[j, p] - origin[p]
            )
        norm = math.sqrt(exact_square(X, len(X) // 2, centers, j))
        sketch.slack[j] = 8 * UNIT * norm + d * SHORTEST


@inline
def sketch_squares(sketch: Sketch, block: Ints) -> None:
    for b in range(0, len(block), POINTS):
        fill_tiles(sketch.points, block, b, sketch.groups, sketch.squares)


@inner(fastmath={"reassoc"}, forceinline=True)
def exact_square(X: Floats, i: Any, Y: Floats, j: Any) -> float:
    total = 0.0
    for p in range(X.shape[1]):
        difference = X[i, p] - Y[j, p]
        total += difference * difference
    return total


@inline
def assign(sketch: Sketch, X: Floats, block: Ints, centers: Floats, found: Found) -> None:
    """Fill in ``found`` for the rows in ``block``. A tie goes to the first centre."""
    nearest, gaps, first, second = found
    sketch_squares(sketch, block)
    for b in range(len(block)):
        nearest[b], first[b], second[b] = 0, np.inf, np.inf
    for group in range(0, len(centers), CENTERS):
        for b in range(len(block)):
            label, least, other = nearest[b], first[b], second[b]
            for j in range(group, group + CENTERS):
                square = sketch.squares[j, b]
                label = np.uint32(j) if square < least else label
                least, other = min(least, square), min(other, max(least, square))
            nearest[b], first[b], second[b] = label, least, other
    error = (X.shape[1] + 16) * UNIT
    for b in range(len(block)):
        gaps[b] = (1 - error) * min(np.sqrt(second[b]), LONGEST) - (1 + error) * np.sqrt(first[b])
    for b in range(len(block)):
        gaps[b] -= sketch.slack[nearest[b]]
        if not gaps[b] > 0:  # NaN too, from coordinates that overflowed
            nearest[b], gaps[b] = _recheck(X, block[b], centers)


@inner()
def _recheck(X: Floats, i: int, centers: Floats) -> tuple[int, float]:
    label, least, other = 0, np.inf, np.inf
    for j in range(len(centers)):
        square = exact_square(X, i, centers, j)
        label = j if square < least else label
        least, other = min(least, square), min(other, max(least, square))
    return label, CAUTION * math.sqrt(other) - math.sqrt(least)
