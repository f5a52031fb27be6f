"""Greedy k-means++: starting centres that are spread over the sample."""

import math

import numpy as np
from numpy.typing import ArrayLike

from boundlab.solvers.inputs import Floats, Ints, Seed, as_array, as_count
from boundlab.solvers.jit import kernel

from .codebooks import as_batch
from .distances import BLOCK, Reals, lay_out
from .scaling import rescaled, safe_exponents
from .sketches import Singles, sketch_of
from .tiles import POINTS, fill_tiles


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
    rows = [seed_rows(x, sketch_of(x), k, rng) for x in rescaled(samples, safe_exponents(samples))]
    centers = np.take_along_axis(samples, np.array(rows)[:, :, None], axis=1)
    return centers.reshape(*X.shape[:-2], k, -1)


def seed_rows(X: Floats, sketch: Singles, k: int, rng: np.random.Generator) -> Ints:
    """The rows that k-means++ chooses: from the sketch, unless its rounding blurs the cells."""
    uniforms = rng.random((k, 2 + int(math.log(k))))
    rows, sharp = _choose(sketch, uniforms)
    return rows if sharp else _choose(X, uniforms)[0]


@kernel()
def _choose(X: Reals, uniforms: Floats) -> tuple[Ints, bool]:
    """The chosen rows, and whether their distortion is well above single precision's rounding."""
    (n, d), (k, tries) = X.shape, uniforms.shape
    chosen, picks = np.empty(k, np.int64), np.empty(tries, np.int64)
    candidates, outcomes = np.empty((tries, d), X.dtype), np.empty((tries, n), X.dtype)
    rows, closest, cumulative = np.arange(n), np.full(n, np.inf, X.dtype), np.arange(1.0, n + 1)
    extent = 1e-15
    for j in range(k):
        for t in range(tries):
            uniform = uniforms[j, t if j else 0]  # the first centre has no rivals
            picks[t] = np.searchsorted(cumulative[:-1], uniform * cumulative[-1])
            for p in range(d):
                candidates[t, p] = X[picks[t], p]
                extent = max(extent, abs(candidates[t, p]))
        best, total = _best_candidate(X, rows, candidates, closest, outcomes), 0.0
        chosen[j] = picks[best]
        for i in range(n):
            closest[i] = outcomes[best, i]
            total += closest[i]
            cumulative[i] = total
    return chosen, d * (1e-5 * extent) ** 2 < total / n < 1e30


@kernel(fastmath={"reassoc"})
def _best_candidate(
    X: Reals, rows: Ints, candidates: Reals, closest: Reals, outcomes: Reals
) -> int:
    """The one that lowers the cost most. ``outcomes[t]`` becomes ``closest`` after candidate t."""
    groups, squares = lay_out(candidates)
    costs = np.zeros(len(candidates))
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        for b in range(0, len(block), POINTS):
            fill_tiles(X, block, b, groups, squares)
        for t in range(len(candidates)):
            before, after, cost = closest[start:], outcomes[t, start:], 0.0
            for b in range(len(block)):
                after[b] = min(before[b], squares[t, b])
                cost += after[b]
            costs[t] += cost
    return int(np.argmin(costs))
