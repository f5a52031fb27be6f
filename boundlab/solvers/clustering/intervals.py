"""Globally optimal k-means on the line."""

import numpy as np
from numpy.typing import ArrayLike

from boundlab.solvers.inputs import Floats, Ints, as_array, as_count

from .arguments import as_batch, as_weights
from .codebooks import Clustering
from .compiling import entry, inline, inner
from .cuts import blank_tables, optimal_cuts
from .scaling import rescaled, safe_exponents

WEIGHTLESS = 2.0**-1000  # relative to the heaviest point; one over less could overflow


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
    k, samples = as_count("k", k, le=x.shape[-1]), as_batch(x[..., None])[..., 0]
    exponents = safe_exponents(samples)
    samples = rescaled(samples, exponents)
    centers, distortions = np.empty((len(samples), k)), np.empty(len(samples))
    labels = np.empty(samples.shape, np.int64)
    if weights is None:
        atoms, masses = np.sort(samples), np.ones((1, x.shape[-1]))
    else:
        order = np.argsort(samples)
        atoms = np.take_along_axis(samples, order, axis=1)
        masses = np.take_along_axis(
            np.atleast_2d(as_weights("weights", weights, x.shape)), order, 1
        )
    scratch = np.empty(x.shape[-1]), *blank_tables(x.shape[-1], k)
    _solve_all(samples, atoms, masses, scratch, centers, labels, distortions)
    result = Clustering(
        rescaled(centers, -exponents), labels, rescaled(distortions, -2 * exponents)
    )
    return result if x.ndim == 2 else result.trial(0)


@entry
def _solve_all(
    samples: Floats,
    atoms: Floats,
    masses: Floats,
    scratch: tuple[Floats, Ints, Floats, Ints],
    centers: Floats,
    labels: Ints,
    distortions: Floats,
) -> None:
    """``atoms`` are the sorted samples. One row of ``masses`` may serve every trial."""
    merged, cuts, tables, choices = scratch
    for r in range(len(samples)):
        count = _merge(atoms[r], masses[r % len(masses)], merged)
        x, w, k = atoms[r, :count], merged[:count], min(centers.shape[1], count)
        optimal_cuts(x, w, k, cuts, tables, choices)
        distortions[r] = _place_centers(x, w, cuts[: k + 1], centers[r])
        _label(samples[r], centers[r], labels[r])


@inner()
def _merge(x: Floats, w: Floats, merged: Floats) -> int:
    """Merge equal neighbours and drop weightless points, in place. Count those that are left."""
    count, latest = 0, np.inf
    for i in range(len(x)):
        if x[i] == latest:
            merged[count - 1] += w[i]
        elif w[i] > WEIGHTLESS:
            latest = x[i]
            x[np.uint64(count)], merged[np.uint64(count)] = latest, w[i]
            count += 1
    return count


@inline
def _place_centers(x: Floats, w: Floats, cuts: Ints, centers: Floats) -> float:
    """Write the cells' means into ``centers``, and return the distortion."""
    cost = total = 0.0
    for m in range(len(cuts) - 1):
        points, weights = x[cuts[m] : cuts[m + 1]], w[cuts[m] : cuts[m + 1]]
        mean = 0.0
        for _ in range(2):  # the second pass removes the rounding error of the first
            weight, pull, _ = _moments(points, weights, mean)
            mean += pull / weight
        weight, _, square = _moments(points, weights, mean)
        centers[m], cost, total = mean, cost + square, total + weight
    for m in range(len(cuts) - 1, len(centers)):
        centers[m] = centers[m - 1]
    return cost / total


@inner(fastmath={"reassoc"})
def _moments(x: Floats, w: Floats, about: float) -> tuple[float, float, float]:
    weight = pull = square = 0.0
    for i in range(len(x)):
        offset = x[i] - about
        weight += w[i]
        pull += w[i] * offset
        square += w[i] * offset * offset
    return weight, pull, square


@inner()
def _label(x: Floats, centers: Floats, labels: Ints) -> None:
    """Find each point's first nearest centre by bisection, all the points in step."""
    for i in range(len(x)):
        labels[i] = 0
    span = len(centers)
    while span > 1:
        half = span // 2
        for i in range(len(x)):
            low, high = (
                centers[np.uint64(labels[i] + half - 1)],
                centers[np.uint64(labels[i] + half)],
            )
            labels[i] += half * ((x[i] - low > high - x[i]) & (high > low))
        span -= half
