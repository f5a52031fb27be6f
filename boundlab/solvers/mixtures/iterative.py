"""The estimators that need the points themselves: EM, self-training and Bayes's rule."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, as_count
from boundlab.solvers.jit import kernel
from boundlab.solvers.mixtures.model import as_sample, gmm_log_likelihood

_TOLERANCE = 1e-9  # on a step, relative to the estimate's length
_MEDIAN_STEPS = 100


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
        known, unlabelled = labels @ points, np.ascontiguousarray(points[labels == 0].T)
        thetas.append(known / np.count_nonzero(labels))
        if not _settle(thetas[-1], known, unlabelled, n, soft, max_iter):
            raise SolverError(f"the estimate has not settled after {max_iter} rounds")
    return np.reshape(thetas, (*X.shape[:-2], d))


@kernel(fastmath=True)
def _settle(
    theta: Floats, known: Floats, unlabelled: Floats, n: int, soft: bool, max_iter: int
) -> bool:
    """Update ``theta`` in place. ``known`` is the labelled sum, and ``unlabelled`` is (d, n_u)."""
    d, n_u = unlabelled.shape
    labels = np.empty(n_u)
    for _ in range(max_iter):
        for i in range(n_u):
            labels[i] = 0
        for j in range(d):
            for i in range(n_u):
                labels[i] += theta[j] * unlabelled[j, i]
        for i in range(n_u):
            labels[i] = _tanh(labels[i]) if soft else np.sign(labels[i])
        moved = length = 0.0
        for j in range(d):
            total = known[j]
            for i in range(n_u):
                total += labels[i] * unlabelled[j, i]
            moved += (total / n - theta[j]) ** 2
            theta[j] = total / n
            length += theta[j] ** 2
        if moved <= _TOLERANCE**2 * length:
            return True
    return False


@kernel()
def _tanh(x: float) -> float:
    """Three times quicker than the library's, and as good in absolute terms."""
    decay = math.exp(-2 * abs(x))
    return math.copysign((1 - decay) / (1 + decay), x)
