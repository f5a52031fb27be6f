"""The symmetric mixture of two Gaussians: y is +1 or -1 at random, and x ~ N(y theta, I)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Seed, as_array, as_count

MOST_NUMBERS = 50_000_000  # in one array
_LARGEST = 1e50  # sums of squares, and their squares, stay finite


def as_vectors(name: str, value: ArrayLike, *ndims: int) -> Floats:
    vectors = as_array(name, value, *ndims)
    if max(vectors.max(), -vectors.min()) > _LARGEST:
        raise InputError(f"{name} must have entries of size at most {_LARGEST:g}")
    return vectors


def as_sample(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    X, y = as_vectors("X", X, 2, 3), as_array("y", y, 1, 2)
    if y.shape != X.shape[:-1]:
        raise InputError(f"y must have shape {X.shape[:-1]}, a label for each point, not {y.shape}")
    if (y != np.sign(y)).any():
        raise InputError("y must hold +1, -1, or 0 for an unlabelled point")
    return X, y


def require_room(what: str, *shape: int) -> None:
    if math.prod(shape) > MOST_NUMBERS:
        raise InputError(f"{what} of shape {shape} would hold more than {MOST_NUMBERS:,} numbers")


def sample_gmm(theta: ArrayLike, n_l: int, n_u: int, *, seed: Seed = 0) -> tuple[Floats, Floats]:
    """Draw ``n_l`` labelled points and then ``n_u`` unlabelled ones.

    Parameters
    ----------
    theta : (d,) or (R, d)
        The mean of the class +1, or one for each of R trials.

    Returns
    -------
    X : (n_l + n_u, d) or (R, n_l + n_u, d)
        At most 50 million numbers.
    y : (n_l + n_u,) or (R, n_l + n_u)
        +1 or -1, and 0 for an unlabelled point.

    Examples
    --------
    >>> X, y = sample_gmm([1, 0], 2, 3)
    >>> X.shape, abs(y)
    ((5, 2), array([1., 1., 0., 0., 0.]))
    """
    theta, rng = as_vectors("theta", theta, 1, 2), np.random.default_rng(seed)
    n_l, n_u = as_count("n_l", n_l, ge=0), as_count("n_u", n_u, ge=0)
    shape = (*theta.shape[:-1], as_count("n_l + n_u", n_l + n_u), theta.shape[-1])
    require_room("a sample", *shape)
    y = rng.choice([-1.0, 1.0], shape[:-1])
    X = rng.standard_normal(shape)
    X += y[..., None] * theta[..., None, :]
    y[..., n_l:] = 0
    return X, y


def gmm_log_likelihood(X: ArrayLike, y: ArrayLike, means: ArrayLike) -> Floats:
    """The log-likelihood of each of some means, less that of the mean 0.

    Parameters
    ----------
    X : (n, d) or (R, n, d)
    y : (n,) or (R, n)
        +1, -1, or 0 for an unlabelled point.
    means : (M, d)

    Returns
    -------
    (M,) or (R, M)

    Examples
    --------
    >>> gmm_log_likelihood([[2.0]], [1], [[1.0], [-1.0]])
    array([ 1.5, -2.5])
    """
    (X, y), means = as_sample(X, y), as_vectors("means", means, 2)
    if means.shape[1] != X.shape[-1]:
        raise InputError(f"means have {means.shape[1]} coordinates, but X has {X.shape[-1]}")

    def log_ratio(mean: Floats) -> Floats:
        scores = X @ mean
        terms = np.where(y == 0, _log_cosh(scores), y * scores) - mean @ mean / 2
        return np.asarray(terms.sum(axis=-1))

    return np.stack([log_ratio(mean) for mean in means], axis=-1)


def _log_cosh(x: Floats) -> Floats:
    size = np.abs(x)
    return np.asarray(size + np.log1p(np.expm1(-2 * size) / 2))
