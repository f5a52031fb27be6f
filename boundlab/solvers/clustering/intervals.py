"""Globally optimal k-means on the line."""

import numpy as np
from numpy.typing import ArrayLike

from boundlab.solvers.inputs import Floats, Ints, as_array, as_count
from boundlab.solvers.jit import kernel

from .codebooks import Clustering
from .cuts import optimal_cuts
from .scaling import rescaled, safe_exponents
from .weights import as_weights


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
        atoms, masses = _sorted(sample, None if weights is None else weights[r])
        distortions[r] = _solve(sample, atoms, masses, centers[r], labels[r])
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
def _solve(sample: Floats, x: Floats, w: Floats, centers: Floats, labels: Ints) -> float:
    """Fill in one trial's centres and labels from its sorted points, and return the distortion."""
    x, w = _distinct(x, w)
    cuts = optimal_cuts(x, w, min(len(centers), len(x)))
    distortion = _place_centers(x, w, cuts, centers)
    _label(sample, centers, labels)
    return distortion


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
        centers[m] = mean
        total += weight
    centers[len(cuts) - 1 :] = mean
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
