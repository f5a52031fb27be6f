"""Greedy k-means++: starting centres that are spread over the sample."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from boundlab.solvers.inputs import Floats, Ints, Seed, as_array, as_count

from .arguments import as_batch, as_generator
from .compiling import entry, inline, inner
from .scaling import rescaled, safe_exponents
from .sketches import (
    BLOCK,
    Sketch,
    blank_sketch,
    exact_square,
    sketch_centers,
    sketch_points,
    sketch_squares,
)


class _Round(NamedTuple):
    """The candidates for one centre."""

    picks: Ints
    candidates: Floats
    costs: Floats
    outcomes: Floats  # for each candidate, what ``closest`` would become
    closest: Floats  # each point's squared distance to the centres so far
    cumulative: Floats
    rows: Ints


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
    k, samples = as_count("k", k, le=X.shape[-2]), as_batch(X)
    rows = seed_rows(rescaled(samples, safe_exponents(samples)), k, 1, as_generator(seed))
    return np.take_along_axis(samples, rows[:, 0, :, None], axis=1).reshape(*X.shape[:-2], k, -1)


def seed_rows(samples: Floats, k: int, restarts: int, rng: np.random.Generator) -> Ints:
    """The rows (R, restarts, k) that k-means++ chooses."""
    (trials, n, d), tries = samples.shape, 2 + int(math.log(k))
    uniforms = rng.random((trials, restarts, k, tries))
    chosen = np.empty((trials, restarts, k), np.int64)
    candidates = np.empty(tries, np.int64), np.empty((tries, d)), np.empty(tries)
    scratch = _Round(*candidates, np.empty((tries, n)), np.empty(n), np.empty(n), np.arange(n))
    _choose_all(samples, uniforms, blank_sketch(n, d, tries), scratch, chosen)
    return chosen


@entry
def _choose_all(
    samples: Floats, uniforms: Floats, sketch: Sketch, scratch: _Round, chosen: Ints
) -> None:
    """Choose from the sketch, and again from the sample itself if rounding blurred the cells."""
    for r in range(len(samples)):
        sketch_points(sketch, samples[r])
        for s in range(chosen.shape[1]):
            for exact in (False, True):
                if _choose(samples[r], uniforms[r, s], sketch, scratch, exact, chosen[r, s]):
                    break


@inner()
def _choose(
    X: Floats, uniforms: Floats, sketch: Sketch, scratch: _Round, exact: bool, chosen: Ints
) -> bool:
    """Fill in ``chosen``, and say whether its distortion is well above the sketch's rounding."""
    picks, candidates, costs, outcomes, closest, cumulative, _ = scratch
    for i in range(len(X)):
        closest[i], cumulative[i] = np.inf, i + 1
    blur = total = 0.0
    for j in range(len(chosen)):
        for t in range(len(picks)):
            picks[t] = _draw(cumulative, uniforms[j, t if j else 0])  # the first has no rivals
            for p in range(X.shape[1]):
                candidates[t, p] = X[picks[t], p]
        _try_candidates(X, sketch, scratch, exact)
        best, total = 0, 0.0
        for t in range(len(picks)):
            best, blur = t if costs[t] < costs[best] else best, max(blur, sketch.slack[t])
        chosen[j] = picks[best]
        for i in range(len(X)):
            closest[i] = outcomes[best, i]
            total += closest[i]
            cumulative[i] = total
    return 20 * blur < math.sqrt(total / len(X)) < 1e15


@inline
def _draw(cumulative: Floats, uniform: float) -> int:
    low, high = 0, len(cumulative) - 1
    while low < high:
        middle = (low + high) // 2
        if cumulative[middle] < uniform * cumulative[-1]:
            low = middle + 1
        else:
            high = middle
    return low


@inner(fastmath={"reassoc"})
def _try_candidates(X: Floats, sketch: Sketch, scratch: _Round, exact: bool) -> None:
    _, candidates, costs, outcomes, closest, _, rows = scratch
    sketch_centers(sketch, X, candidates)
    for start in range(0, len(X), BLOCK):
        block = rows[start : start + BLOCK]
        sketch_squares(sketch, block)
        for t in range(len(costs)):
            before, after, cost = closest[start:], outcomes[t, start:], costs[t] if start else 0.0
            for b in range(len(block)):
                square = exact_square(X, block[b], candidates, t) if exact else sketch.squares[t, b]
                after[b] = min(before[b], square)
                cost += after[b]
            costs[t] = cost
