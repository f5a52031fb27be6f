"""The estimators that need the points themselves: EM, self-training and Bayes's rule."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, Ints, as_count
from boundlab.solvers.jit import kernel
from boundlab.solvers.mixtures.model import as_sample, gmm_log_likelihood

_TOLERANCE = 1e-9  # on a step, relative to the estimate's length
_MEDIAN_STEPS = 100
_TILE = 256  # points, which stay in the cache between being labelled and being summed


def gmm_em(X: ArrayLike, y: ArrayLike, *, max_iter: int = 100_000) -> Floats:
    """EM, run from the labelled mean to a stationary point of the likelihood.

    Each round gives an unlabelled x the soft label tanh<theta, x>, and takes the mean of y·x.

    Parameters
    ----------
    X : (n, d) or (R, n, d)
    y : (n,) or (R, n)
        +1, -1, or 0 for an unlabelled point. Each sample needs a label.
    max_iter
        A run that has not settled after this many rounds raises ``SolverError``.

    Returns
    -------
    (d,) or (R, d)

    Examples
    --------
    >>> gmm_em([[1], [-2], [0.3]], [1, 0, 0]).round(3)
    array([1.006])
    """
    return _relabelled_mean(X, y, True, max_iter)


def gmm_self_training(X: ArrayLike, y: ArrayLike, *, max_iter: int = 100_000) -> Floats:
    """As :func:`gmm_em`, with the hard label sign<theta, x>, until the labels stop changing.

    Examples
    --------
    >>> gmm_self_training([[1], [-2], [0.3]], [1, 0, 0]).round(3)
    array([1.1])
    """
    return _relabelled_mean(X, y, False, max_iter)


def gmm_bayes(X: ArrayLike, y: ArrayLike, means: ArrayLike) -> Floats:
    """Bayes's rule for the error |estimate - theta|, when theta is uniform on ``means`` (M, d).

    That is the geometric median of the posterior. A hundred of Weiszfeld's steps bring the
    posterior risk within about 1% of the least. Shapes are as for :func:`gmm_em`.

    Examples
    --------
    >>> gmm_bayes([[0.5]], [1], [[1], [-1]]).round(3)
    array([1.])
    """
    posterior = softmax(gmm_log_likelihood(X, y, means), axis=-1)
    means = np.asarray(means, dtype=np.float64)
    floor = 1e-12 * np.ptp(means, axis=0).max() or 1.0  # keeps a step from dividing by zero
    median = posterior @ means
    for _ in range(_MEDIAN_STEPS):
        gaps = median[..., None, :] - means
        pull = posterior / (np.sqrt(np.einsum("...j,...j", gaps, gaps)) + floor)
        median = pull @ means / pull.sum(axis=-1, keepdims=True)
    return np.asarray(median)


def _relabelled_mean(X: ArrayLike, y: ArrayLike, soft: bool, max_iter: int) -> Floats:
    (X, y), max_iter = as_sample(X, y), as_count("max_iter", max_iter, le=2**62)
    if not y.any(axis=-1).all():
        raise InputError("y must label at least one point in each sample")
    n, d = X.shape[-2:]
    thetas = []
    for points, labels in zip(X.reshape(-1, n, d), y.reshape(-1, n), strict=True):
        known, tiles = labels @ points, _tiles(points, np.flatnonzero(labels == 0))
        thetas.append(known / np.count_nonzero(labels))
        if not _settle(thetas[-1], known, tiles, n, soft, max_iter):
            raise SolverError(f"the estimate has not settled after {max_iter} rounds")
    return np.reshape(thetas, (*X.shape[:-2], d))


def _tiles(points: Floats, rows: Ints) -> Floats:
    """Some points as (tiles, d, width), padded with zeros, which add nothing to any sum."""
    count = len(rows) // _TILE + 1
    width = 32 * math.ceil(len(rows) / count / 32)  # whole vector registers
    tiles = np.zeros((count, points.shape[1], width))
    for tile, own in zip(tiles, np.array_split(rows, count), strict=True):
        tile[:, : len(own)] = points[own].T
    return tiles


@kernel(fastmath=True, error_model="numpy")
def _settle(theta: Floats, known: Floats, tiles: Floats, n: int, soft: bool, max_iter: int) -> bool:
    """Update ``theta`` in place. ``known`` is the labelled sum, and ``tiles`` hold the rest."""
    count, d, width = tiles.shape
    labels, sums = np.empty(width), np.empty(d)
    for _ in range(max_iter):
        for j in range(d):
            sums[j] = known[j]
        for tile in range(count):
            for i in range(width):
                labels[i] = 0
            for j in range(d):
                for i in range(width):
                    labels[i] += theta[j] * tiles[tile, j, i]
            for i in range(width):
                labels[i] = _tanh(labels[i]) if soft else np.sign(labels[i])
            for j in range(d):
                total = 0.0
                for i in range(width):
                    total += labels[i] * tiles[tile, j, i]
                sums[j] += total
        moved = length = 0.0
        for j in range(d):
            moved += (sums[j] / n - theta[j]) ** 2
            theta[j] = sums[j] / n
            length += theta[j] ** 2
        if moved <= _TOLERANCE**2 * length:
            return True
    return False


@kernel(fastmath=True, error_model="numpy")
def _tanh(x: float) -> float:
    """From exp(-2|x|) - 1, by a series and five doublings. Unlike the library's, it vectorises."""
    t, drop = -min(abs(x), 20.0) / 16, 0.0
    for k in range(12):
        drop = (1 + drop) * (t / (12 - k))
    for _ in range(5):
        drop *= 2 + drop
    return math.copysign(drop / (2 + drop), x)
