"""Globally optimal k-means on a few points in any dimension, by dynamic programming on subsets."""

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Ints, as_array, as_count

from .arguments import as_weights
from .codebooks import Clustering, nearest_centers
from .compiling import entry, inner
from .scaling import rescaled, safe_exponents

MOST_POINTS = 18  # the time grows as k * 3^n


def exact_kmeans(X: ArrayLike, k: int, *, weights: ArrayLike | None = None) -> Clustering:
    """The ``k`` centres of least weighted mean squared distance to at most 18 points.

    With a law's masses as weights it gives the optimal codebook. With the counts of a sample
    from that law it is the empirical risk minimiser, at a cost free of the sample's size.

    Parameters
    ----------
    X : (n, d) array
    k : int, at most n
        A centre is repeated if fewer are enough.
    weights : (n,) array, or a batch (R, n) of weightings, optional
        Non-negative, with any total.

    Returns
    -------
    Clustering
        ``centers`` (k, d), ``labels`` (n,) and ``distortion``, with a leading axis for a batch.

    Examples
    --------
    >>> exact_kmeans([[0, 0], [0, 1], [4, 0], [4, 1]], 2).distortion
    0.25
    """
    X = as_array("X", X, 2)
    if len(X) > MOST_POINTS:
        raise InputError(f"X has {len(X)} points, but exact k-means takes at most {MOST_POINTS}")
    k = as_count("k", k, le=len(X))
    given = np.ones(len(X)) if weights is None else as_array("weights", weights, 1, 2)
    masses = np.atleast_2d(as_weights("weights", given, (*given.shape[:-1], len(X))))
    masses = np.ascontiguousarray(masses / masses.sum(axis=1, keepdims=True))
    exponents = safe_exponents(X[None])
    scaled = rescaled(X, exponents)
    squares = ((scaled[:, None] - scaled) ** 2).sum(axis=2)
    cells, costs = np.zeros(masses.shape, np.int64), np.empty(len(masses))
    tables = np.zeros((k + 1, 1 << len(X))), np.zeros((k, 1 << len(X)), np.int64)
    _best_partitions(squares, masses, *tables, cells, costs)
    centers = _centroids(X, masses, cells, k)
    labels = nearest_centers(X, centers).labels
    result = Clustering(centers, labels, rescaled(costs, -2 * exponents))
    return result if given.ndim == 2 else result.trial(0)


def _centroids(X: Floats, masses: Floats, cells: Ints, k: int) -> Floats:
    """The mean of each cell. A weightless cell borrows the members of the heaviest point's."""
    members = masses[:, None, :] * (cells[:, None, :] == np.arange(k)[:, None])
    trials = np.arange(len(masses))
    spare = members[trials, cells[trials, masses.argmax(axis=1)], None]
    members = np.where(members.any(axis=2, keepdims=True), members, spare)
    return np.asarray(members / members.sum(axis=2, keepdims=True) @ X)


@entry
def _best_partitions(
    squares: Floats, masses: Floats, best: Floats, first: Ints, cells: Ints, costs: Floats
) -> None:
    """For each weighting, fill in every point's cell and the least cost. A subset is a bit mask.

    ``best[j, s]`` is the least cost of subset ``s`` in ``j + 1`` cells or fewer, and
    ``first[j, s]`` is then the cell of its lowest point. The last row of ``best`` is scratch.
    """
    (trials, n), k = masses.shape, len(first)
    everything = (1 << n) - 1
    for trial in range(trials):
        _cell_costs(squares, masses[trial], best[k], best[0])
        for j in range(1, k):
            # The first cell takes point 0, so the later ones need only the even masks.
            for subset in range(everything if j == k - 1 else 2, everything + 1, 2):
                others = rest = subset & (subset - 1)
                least, choice = best[0, subset], subset
                while rest:
                    cost = best[0, subset - rest] + best[j - 1, rest]
                    if cost < least:
                        least, choice = cost, subset - rest
                    rest = (rest - 1) & others
                best[j, subset], first[j, subset] = least, choice
        costs[trial], left = best[k - 1, everything], everything
        for j in range(k - 1, 0, -1):
            for i in range(n):
                cells[trial, i] += j * (first[j, left] >> i & 1)
            left -= first[j, left]


@inner()
def _cell_costs(squares: Floats, masses: Floats, totals: Floats, costs: Floats) -> None:
    """The cost of each subset as one cell, from pairwise distances, so that nothing cancels."""
    for i in range(len(masses)):
        for subset in range(1 << i):
            pull = 0.0
            for other in range(i):
                pull += (subset >> other & 1) * masses[other] * squares[i, other]
            grown = subset + (1 << i)
            total = totals[grown] = totals[subset] + masses[i]
            if total > 0:
                costs[grown] = totals[subset] / total * costs[subset] + masses[i] / total * pull
            else:
                costs[grown] = 0.0
