"""Greedy k-means++: starting centres that are spread over the sample."""

import math

import numpy as np
from numpy.typing import ArrayLike

from boundlab.solvers.inputs import Floats, Ints, Seed, as_array, as_count
from boundlab.solvers.jit import kernel

from .codebooks import as_batch
from .distances import BLOCK, squared_distances
from .scaling import rescaled, safe_exponents


def kmeans_plus_plus(X: ArrayLike, k: int, *, seed: Seed = 0) -> Floats:
    """Choose ``k`` of the points as starting centres.

    Each is the best of a few candidates, drawn in proportion to their squared distance from the
    centres so far.

    Parameters
    ----------
    X : (n, d) or (R, n, d) array
    k : int, at most n
    seed : int or numpy.random.Generator

    Returns
    -------
    (k, d) or (R, k, d) array

    Examples
    --------
    >>> sorted(kmeans_plus_plus([[1], [1], [1], [5]], 2).ravel().tolist())
    [1.0, 5.0]
    """
    X = as_array("X", X, 2, 3)
    k, rng = as_count("k", k, le=X.shape[-2]), np.random.default_rng(seed)
    samples = as_batch(X)
    rows = [seed_rows(sample, k, rng) for sample in rescaled(samples, safe_exponents(samples))]
    centers = np.take_along_axis(samples, np.array(rows)[:, :, None], axis=1)
    return centers.reshape(*X.shape[:-2], k, -1)


def seed_rows(X: Floats, k: int, rng: np.random.Generator) -> Ints:
    """The rows that k-means++ chooses from one checked sample."""
    return _seed_rows(X, rng.random((k, 2 + int(math.log(k)))))


@kernel(fastmath={"reassoc", "nsz"})
def _seed_rows(X: Floats, uniforms: Floats) -> Ints:
    (n, d), (k, tries) = X.shape, uniforms.shape
    rows, chosen, picks = np.arange(n), np.empty(k, np.int64), np.empty(tries, np.int64)
    candidates, squares = np.empty((tries, d)), np.empty((tries, BLOCK))
    closest, outcomes, cumulative = np.full(n, np.inf), np.empty((tries, n)), np.arange(1.0, n + 1)
    for j in range(k):
        for t in range(tries):
            target = uniforms[j, t if j else 0] * cumulative[-1]
            picks[t] = np.searchsorted(cumulative, target)
            for p in range(d):
                candidates[t, p] = X[picks[t], p]
        costs = np.zeros(tries)
        for start in range(0, n, BLOCK):
            block = rows[start : start + BLOCK]
            squared_distances(X, block, candidates, squares)
            for t in range(tries):
                for b in range(len(block)):
                    outcomes[t, start + b] = min(closest[start + b], squares[t, b])
                    costs[t] += outcomes[t, start + b]
        best, total = np.argmin(costs), 0.0
        chosen[j] = picks[best]
        for i in range(n):
            closest[i] = outcomes[best, i]
            total += closest[i]
            cumulative[i] = total
    return chosen
