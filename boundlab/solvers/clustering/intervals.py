"""Globally optimal k-means on the line, where the cells are intervals.

The cost of an interval has the Monge property, so some optimal partition into k + 1 cells has
exactly one cut in each (closed) cell of an optimal partition into k. Cells are therefore added one
at a time, each by a dynamic programme over about n states: O(kn log(n/k)) time and O(n) memory.

Every new cell straddles an old cut. Its cost is built outward from that cut out of non-negative
terms alone, so that nothing cancels, whatever the offsets and outliers.
"""

import numpy as np
from numpy.typing import ArrayLike

from boundlab.solvers.inputs import Floats, Ints, as_array, as_count
from boundlab.solvers.jit import kernel

from .codebooks import Clustering
from .scaling import rescaled, safe_exponents
from .weights import as_weights

SCATTER, REACH, LIGHTNESS = range(3)  # the rows of a table of summaries


def kmeans_1d(x: ArrayLike, k: int, *, weights: ArrayLike | None = None) -> Clustering:
    """The ``k`` centres of least weighted mean squared distance to points on the line.

    Parameters
    ----------
    x : (n,) array, or a batch (R, n) of independent samples
    k : int, at most n
        With fewer distinct points than that, the last centre is repeated.
    weights : (n,) or (R, n) array, optional
        Non-negative, with any total.

    Returns
    -------
    Clustering
        Increasing ``centers`` (k,), ``labels`` (n,) and ``distortion``, with a leading axis for
        a batch.

    Examples
    --------
    >>> result = kmeans_1d([5, 0, 3, 2], 2)
    >>> result.centers, result.labels, result.distortion
    (array([1., 4.]), array([1, 0, 1, 0]), 1.0)
    """
    x = as_array("x", x, 1, 2)
    k, samples = as_count("k", k, le=x.shape[-1]), np.atleast_2d(x)
    exponents = safe_exponents(samples)
    samples = rescaled(samples, exponents)
    centers, distortions = np.empty((len(samples), k)), np.empty(len(samples))
    labels = np.empty(samples.shape, np.int64)
    if weights is not None:
        weights = np.atleast_2d(as_weights("weights", weights, x.shape))
    for r, sample in enumerate(samples):
        atoms, masses = _distinct(*_sorted(sample, None if weights is None else weights[r]))
        cuts = add_cells(atoms, masses, np.array([0, len(atoms)]), min(k, len(atoms)))
        distortions[r] = _place_centers(atoms, masses, cuts, centers[r])
        _label(sample, centers[r], labels[r])
    result = Clustering(
        rescaled(centers, -exponents), labels, rescaled(distortions, -2 * exponents)
    )
    return result if x.ndim == 2 else result.trial(0)


def _sorted(x: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    if weights is None:
        return np.sort(x), np.ones(len(x))
    order = np.argsort(x)
    return x[order], weights[order]


@kernel()
def _distinct(x: Floats, w: Floats) -> tuple[Floats, Floats]:
    """Merge equal neighbours and drop weightless points, in place."""
    count = 0
    for i in range(len(x)):
        if count and x[i] == x[count - 1]:
            w[count - 1] += w[i]
        elif w[i] > 0:
            x[count], w[count] = x[i], w[i]
            count += 1
    return x[:count], w[:count]


def add_cells(x: Floats, w: Floats, cuts: Ints, k: int) -> Ints:
    """Grow an optimal partition of increasing points of positive weight to ``k`` cells.

    Cell ``m`` holds the points from ``cuts[m]`` up to, but without, ``cuts[m + 1]``.
    """
    left, right = np.empty((2, 3, len(x) + 1))
    choices = np.empty(len(x) + k + 1, np.int64)
    for _ in range(len(cuts) - 1, k):
        cuts = _add_cell(x, w, cuts, left, right, choices)
    return cuts


@kernel()
def _add_cell(x: Floats, w: Floats, cuts: Ints, left: Floats, right: Floats, choices: Ints) -> Ints:
    """The best partition with one new cut in each old cell.

    Step ``m`` considers the new cell that takes ``a`` points before old cut ``m`` and ``b`` after
    it. ``left[SCATTER, a]`` includes the least cost of everything before that cell.
    """
    k = len(cuts) - 1
    _summarise(x, w, 0, cuts[1], 1, right)
    for m in range(1, k + 1):
        cut, before = cuts[m], cuts[m] - cuts[m - 1]
        after = cuts[m + 1] - cut if m < k else 0
        _summarise(x, w, cut - 1, before, -1, left)
        for a in range(before + 1):
            left[SCATTER, a] += right[SCATTER, before - a]
        _summarise(x, w, cut, after, 1, right)
        gap = x[cut] - x[cut - 1] if after else 0.0
        _join(left, before, right, after, gap, choices[cut + m - 1 :])
    grown, b = np.empty(k + 2, np.int64), 0
    grown[0], grown[k + 1] = 0, len(x)
    for m in range(k, 0, -1):
        grown[m] = cuts[m] - choices[cuts[m] + m - 1 + b]
        b = grown[m] - cuts[m - 1]
    return grown


@kernel(error_model="numpy")
def _summarise(x: Floats, w: Floats, start: int, count: int, step: int, out: Floats) -> None:
    """Describe the runs of 0 to ``count`` points from ``start``, in the direction ``step``.

    A run has a scatter (its summed cost), a reach (from ``x[start]`` to its mean) and a lightness
    (one over its weight). ``lag`` is the distance from the mean to the latest point.
    """
    scatter = reach = lag = weight = 0.0
    out[SCATTER, 0], out[REACH, 0], out[LIGHTNESS, 0] = 0.0, 0.0, np.inf
    for size in range(1, count + 1):
        i = start + (size - 1) * step
        distance = lag + abs(x[i] - x[i - step]) if size > 1 else 0.0
        lightness = 1 / (weight + w[i])
        lag = distance * (weight * lightness)
        reach += distance * (w[i] * lightness)
        scatter += w[i] * distance * lag
        weight += w[i]
        out[SCATTER, size], out[REACH, size], out[LIGHTNESS, size] = scatter, reach, lightness


@kernel(error_model="numpy")
def _join(left: Floats, before: int, right: Floats, after: int, gap: float, choices: Ints) -> None:
    """Give each run on the right its best run on the left, and add that cost to its scatter.

    A longer right run never takes a longer left one. So runs are settled on ever finer grids,
    each searching only between the choices of its two settled neighbours.
    """
    stride = 1
    while 2 * stride <= after + 1:
        stride *= 2
    while stride:
        for b in range(stride - 1, after + 1, 2 * stride):
            least = choices[b + stride] if b + stride <= after else 0
            most = choices[b - stride] if b >= stride else before
            reach, lightness = gap + right[REACH, b], right[LIGHTNESS, b]
            best, choice = np.inf, least
            for a in range(least, most + 1):
                apart = left[REACH, a] + reach
                cost = left[SCATTER, a] + apart * apart / (left[LIGHTNESS, a] + lightness)
                if cost < best:
                    best, choice = cost, a
            choices[b] = choice
            right[SCATTER, b] += best
        stride //= 2


@kernel()
def _place_centers(x: Floats, w: Floats, cuts: Ints, centers: Floats) -> float:
    """Write the cells' means into ``centers``, and return the distortion."""
    cost = total = 0.0
    for m in range(len(cuts) - 1):
        mean = x[cuts[m]]
        for _ in range(2):  # the second pass removes the rounding error of the first
            weight = moment = 0.0
            for i in range(cuts[m], cuts[m + 1]):
                weight += w[i]
                moment += w[i] * (x[i] - mean)
            mean += moment / weight
        for i in range(cuts[m], cuts[m + 1]):
            cost += w[i] * (x[i] - mean) ** 2
        centers[m:] = mean
        total += weight
    return cost / total


@kernel()
def _label(x: Floats, centers: Floats, labels: Ints) -> None:
    """Find each point's first nearest centre by bisection."""
    for i in range(len(x)):
        low, span = 0, len(centers)
        while span > 1:
            probe = low + span // 2
            closer = x[i] - centers[probe - 1] > centers[probe] - x[i]
            low = probe if closer & (centers[probe] > centers[probe - 1]) else low
            span -= span // 2
        labels[i] = low
