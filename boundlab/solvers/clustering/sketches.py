"""Nearest centres from a single-precision sketch of the sample, with near ties rechecked.

With u = 2^-24, rounding a point x and a centre c moves their distance r by at most u(|x| + |c|),
the norms taken from the sketch's origin, and the arithmetic by under (d/2 + 3)ur. Since x lies
within r of its nearest centre, that centre's norm and the distances bound the whole error.
"""

import numpy as np
from numpy.typing import NDArray

from boundlab.solvers.inputs import Floats, Ints
from boundlab.solvers.jit import kernel

from .distances import Labels, two_nearest

Singles = NDArray[np.float32]

UNIT = 2.0**-24
SHORTEST, LONGEST = 1e-18, 1e19  # beyond these, a distance's square underflows or overflows
CAUTION = 1 - 1e-10  # shrinks a bound by more than its rounding error in double precision


@kernel()
def sketch_of(X: Floats) -> Singles:
    """The sample in single precision, measured from one of its points, so without its offset."""
    return _rounded(X, X[len(X) // 2])


@kernel()
def _rounded(points: Floats, origin: Floats) -> Singles:
    n, d = points.shape
    rounded = np.empty((n, d + d % 2), np.float32)  # a row must be whole 64-bit words
    for i in range(n):
        rounded[i, -1] = 0
        for p in range(d):
            rounded[i, p] = points[i, p] - origin[p]
    return rounded


@kernel()
def assign(X: Floats, sketch: Singles, rows: Ints, centers: Floats) -> tuple[Labels, Floats]:
    """Each row's nearest centre, and a lower bound on how much farther any other centre is."""
    rounded = _rounded(centers, X[len(X) // 2])
    nearest, first, second = two_nearest(sketch, rows, rounded)
    k, d = rounded.shape
    slack, error = np.zeros(k), (d + 16) * UNIT
    for j in range(k):
        for p in range(d):
            slack[j] += np.float64(rounded[j, p]) ** 2
        slack[j] = 8 * UNIT * np.sqrt(slack[j]) + d * SHORTEST
    gaps, doubtful, count = np.empty(len(rows)), np.empty(len(rows), np.int64), 0
    for b in range(len(rows)):
        gaps[b] = (1 - error) * min(np.sqrt(second[b]), LONGEST) - (1 + error) * np.sqrt(first[b])
    for b in range(len(rows)):
        gaps[b] -= slack[nearest[b]]
        if not gaps[b] > 0:  # NaN too, from coordinates that overflowed
            doubtful[count] = b
            count += 1
    if count:
        exact, least, other = two_nearest(X, rows[doubtful[:count]], centers)
        for c, b in enumerate(doubtful[:count]):
            nearest[b], gaps[b] = exact[c], CAUTION * np.sqrt(other[c]) - np.sqrt(least[c])
    return nearest, gaps
