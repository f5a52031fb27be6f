"""k-means by Lloyd's algorithm, with restarts."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Ints, Seed, as_array, as_count

from .arguments import as_batch, as_generator
from .codebooks import Clustering
from .runs import best_runs
from .scaling import rescaled, safe_exponents
from .seeding import seed_rows

MOST_NUMBERS = 2**20  # in the starts that are drawn at once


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
    rng = as_generator(seed)
    if init is None:
        exponents = safe_exponents(samples)
        parts = _seeded_runs(rescaled(samples, exponents), k, restarts, max_iter, rng)
        centers, labels, distortions = map(np.concatenate, zip(*parts, strict=True))
    else:
        starts = _as_starts(init, X, k)
        exponents = safe_exponents(samples, starts)
        starts = rescaled(starts, exponents)[:, None]
        centers, labels, distortions = best_runs(rescaled(samples, exponents), starts, max_iter)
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


def _seeded_runs(
    samples: Floats, k: int, restarts: int, max_iter: int, rng: np.random.Generator
) -> Iterator[tuple[Floats, Ints, Floats]]:
    size = max(1, MOST_NUMBERS // (restarts * k * samples.shape[2]))
    for first in range(0, len(samples), size):
        part = samples[first : first + size]
        starts = part[np.arange(len(part))[:, None, None], seed_rows(part, k, restarts, rng)]
        yield best_runs(part, starts, max_iter)
