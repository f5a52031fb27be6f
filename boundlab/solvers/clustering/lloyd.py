"""k-means by Lloyd's algorithm.

The iterates are the textbook's. Three things make them cheap: a point is looked at again only when
the centres have moved enough to change its label, that look is in single precision where this
decides, and only points that change cell touch the sums.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Ints, Seed, as_array, as_count
from boundlab.solvers.jit import kernel

from .codebooks import Clustering, as_batch
from .scaling import rescaled, safe_exponents
from .seeding import seed_rows
from .sketches import CAUTION, Singles, assign, sketch_of

Run = tuple[Floats, Ints, float]  # centres, labels and distortion


def kmeans(
    X: ArrayLike,
    k: int,
    *,
    init: ArrayLike | None = None,
    max_iter: int = 100_000,
    restarts: int | None = None,
    seed: Seed = 0,
) -> Clustering:
    """The best of several Lloyd runs, each continued until its labels stop changing.

    The result is a local optimum. A tie goes to the first centre, and a centre without points
    stays where it is.

    Parameters
    ----------
    X : (n, d) array, or a batch (R, n, d) of independent samples
    k : int, at most n
    init : (k, d) or (R, k, d) array, optional
        Make one run from these centres, in place of the restarts.
    max_iter : int
        The most times that a run moves its centres.
    restarts : int, optional
        The number of runs from k-means++ starts. The default is 10, or ``400 // n`` if that is
        more: tiny samples trap Lloyd's algorithm often, and cost little.
    seed : int or numpy.random.Generator

    Returns
    -------
    Clustering
        ``centers`` (k, d), ``labels`` (n,) and ``distortion``, with a leading axis for a batch.

    Examples
    --------
    >>> kmeans([[0], [2], [3], [5]], 2).distortion
    1.0
    """
    X = as_array("X", X, 2, 3)
    samples = as_batch(X)
    n = samples.shape[1]
    k, max_iter = as_count("k", k, le=n), as_count("max_iter", max_iter, ge=0, le=1e18)
    restarts = max(10, 400 // n) if restarts is None else as_count("restarts", restarts)
    if init is None:
        exponents, rng = safe_exponents(samples), np.random.default_rng(seed)
        runs = [_best_run(x, k, restarts, max_iter, rng) for x in rescaled(samples, exponents)]
    else:
        starts = _as_starts(init, X, k)
        exponents = safe_exponents(samples, starts)
        pairs = zip(rescaled(samples, exponents), rescaled(starts, exponents), strict=True)
        runs = [_run(x, sketch_of(x), start, max_iter) for x, start in pairs]
    centers, labels, distortions = map(np.array, zip(*runs, strict=True))
    result = Clustering(
        rescaled(centers, -exponents), labels, rescaled(distortions, -2 * exponents)
    )
    return result if X.ndim == 3 else result.trial(0)


def _as_starts(init: ArrayLike, X: Floats, k: int) -> Floats:
    """One codebook for each trial."""
    init, shape = as_array("init", init, 2, 3), (*X.shape[:-2], k, X.shape[-1])
    if init.shape not in (shape, shape[-2:]):
        raise InputError(f"init must have shape {shape}, but has shape {init.shape}")
    return as_batch(np.broadcast_to(init, shape).copy())


def _best_run(X: Floats, k: int, restarts: int, max_iter: int, rng: np.random.Generator) -> Run:
    sketch = sketch_of(X)
    runs = (_run(X, sketch, X[seed_rows(X, sketch, k, rng)], max_iter) for _ in range(restarts))
    return min(runs, key=lambda run: run[2])


@kernel()
def _run(X: Floats, sketch: Singles, centers: Floats, max_iter: int) -> Run:
    """One run, which overwrites ``centers``.

    ``drift[j]`` adds up how much another centre can have gained on centre ``j`` (Hamerly's bound).
    The label of point ``i`` holds until its cell's drift reaches ``safe[i]``.
    """
    n, (k, d) = len(X), centers.shape
    labels, safe, rows, due = np.full(n, -1), np.empty(n), np.arange(n), n
    sums, counts, drift = np.zeros((k, 2, d)), np.zeros(k), np.zeros(k)
    for iteration in range(max_iter + 1):
        nearest, gaps = assign(X, sketch, rows[:due], centers)
        changed = False
        for b in range(due):
            i, j = np.uint64(rows[b]), nearest[b]  # unsigned indices skip a test for wrapping
            safe[i] = CAUTION * drift[j] + gaps[b]
            if j != labels[i]:
                if iteration:
                    _add(sums, counts, labels[i], X, i, -1.0)
                _add(sums, counts, j, X, i, 1.0)
                labels[i], changed = j, True
        if not changed or iteration == max_iter:
            break
        _move_centers(centers, sums, counts, drift)
        due = 0
        for row in range(n):
            rows[np.uint64(due)] = row
            due += drift[np.uint64(labels[row])] >= safe[row]
    return centers, labels, _distortion(X, centers, labels)


@kernel(inline="always")
def _add(sums: Floats, counts: Floats, j: Any, X: Floats, i: Any, sign: float) -> None:
    """Add or remove a point. The sum keeps its rounding error, so an outlier leaves no trace."""
    counts[j] += sign
    for p in range(X.shape[1]):
        before, term = sums[j, 0, p], sign * X[i, p]
        after = before + term
        absorbed = after - before
        sums[j, 0, p] = after
        sums[j, 1, p] += (before - (after - absorbed)) + (term - absorbed)


@kernel()
def _move_centers(centers: Floats, sums: Floats, counts: Floats, drift: Floats) -> None:
    """Move each centre to its cell's mean. Its drift grows by its step and the longest other."""
    k, d = centers.shape
    steps, longest, runner_up = np.zeros(k), 0.0, 0.0
    for j in range(k):
        if counts[j]:
            for p in range(d):
                mean = _quotient(sums[j, 0, p], sums[j, 1, p], counts[j])
                steps[j] += (mean - centers[j, p]) ** 2
                centers[j, p] = mean
        steps[j] = np.sqrt(steps[j])
        longest, runner_up = max(longest, steps[j]), max(runner_up, min(longest, steps[j]))
    for j in range(k):
        drift[j] += steps[j] + (runner_up if steps[j] == longest else longest)


@kernel(inline="always")
def _quotient(high: float, low: float, count: float) -> float:
    """``(high + low) / count``, so closely that the mean of equal points is that point."""
    rough = (high + low) / count
    spread = rough * (2.0**27 + 1)
    rough = spread - (spread - rough)  # its leading 26 bits, whose product with count is exact
    return rough + ((high - rough * count) + low) / count


@kernel(fastmath={"reassoc"})
def _distortion(X: Floats, centers: Floats, labels: Ints) -> float:
    total = 0.0
    for i, j in enumerate(labels):
        for p in range(X.shape[1]):
            total += (X[i, p] - centers[j, p]) ** 2
    return total / len(X)
