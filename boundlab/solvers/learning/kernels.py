"""Kernels. Like scikit-learn's, each maps (n, d) and (m, d) points to an (n, m) matrix."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from scipy.special import bernoulli

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, as_array, as_count, as_number

Kernel = Callable[[Floats, Floats], ArrayLike]

MOST_ENTRIES = 12_000**2
ASYMMETRY = 1e-9
FEW_COORDINATES = 8
COMPACT = 5  # length scales from the centre, within which inner products lose nothing that counts


def linear_kernel(A: ArrayLike, B: ArrayLike) -> Floats:
    """The inner product.

    >>> linear_kernel([[1, 2]], [[3, 4]])
    array([[11.]])
    """
    A, B = _pair(A, B)
    return A @ B.T


def gaussian_kernel(A: ArrayLike, B: ArrayLike, length: float = 1.0) -> Floats:
    """``exp(-|a - b|² / (2 length²))``.

    >>> gaussian_kernel([0], [0, 2], length=2).round(3)
    array([[1.   , 0.607]])
    """
    length = as_number("length", length, ge=1e-150, le=1e150)
    exponent = _squared_distances(*_pair(A, B), length)
    exponent *= -0.5 / length**2
    return np.exp(exponent, out=exponent)


def min_kernel(A: ArrayLike, B: ArrayLike) -> Floats:
    """``min(a, b)`` on the positive half-line: the covariance of Brownian motion.

    >>> min_kernel([1, 3], [2])
    array([[1.],
           [2.]])
    """
    A, B = _pair(A, B)
    if A.shape[1] > 1 or min(A.min(), B.min()) < 0:
        raise InputError("min_kernel needs points with one coordinate, which is at least 0")
    return np.minimum(A, B.T)


def sobolev_kernel(A: ArrayLike, B: ArrayLike, order: int = 1) -> Floats:
    """The kernel of functions of period 1, with squared norm ``(∫f)² + ∫(f^(order))²``.

    >>> 12 * sobolev_kernel([0], [0, 0.5])
    array([[13. , 11.5]])
    """
    A, B = _pair(A, B)
    if A.shape[1] > 1:
        raise InputError("sobolev_kernel needs points with one coordinate")
    degree = 2 * as_count("order", order, le=10)
    polynomial = [math.comb(degree, j) * number for j, number in enumerate(bernoulli(degree))]
    values = np.polyval(polynomial, np.abs(A - B.T) % 1)
    return np.asarray(1 - (-1) ** order * values / math.factorial(degree))


def as_points(name: str, value: ArrayLike, *ndims: int) -> Floats:
    """Points as rows. A flat list holds points with one coordinate each."""
    points = as_array(name, value, 1, 2, *ndims)
    return points[:, None] if points.ndim == 1 else points


def cross_gram(kernel: Kernel, A: Floats, B: Floats) -> Floats:
    """A kernel's values between two sets of points."""
    if not callable(kernel):
        raise InputError(f"kernel must be a function of two sets of points, but is {kernel!r}")
    if len(A) * len(B) > MOST_ENTRIES:
        raise InputError(f"a kernel matrix may have {MOST_ENTRIES:,} entries: use fewer points")
    values = as_array("the kernel's result", kernel(A, B), 2)
    if values.shape != (len(A), len(B)):
        raise InputError(f"the kernel must return shape {len(A), len(B)}, not {values.shape}")
    return values


def gram(kernel: Kernel, points: Floats) -> Floats:
    """A kernel's matrix on one set of points."""
    K = cross_gram(kernel, points, points)
    diagonal, probe = K.diagonal(), np.sqrt(np.arange(len(K)))
    # Comparing K with its transpose on one vector is far quicker than entry by entry.
    skew = np.abs(K @ probe - probe @ K).max()
    if diagonal.min() < 0 or skew > ASYMMETRY * diagonal.max() * probe.sum():
        raise InputError("the kernel must be symmetric and positive semidefinite")
    return K


def _squared_distances(A: Floats, B: Floats, length: float) -> Floats:
    """By one matrix product, where that is quicker and cancellation cannot hurt."""
    if A.shape[1] > FEW_COORDINATES:
        left, right = (points - A.mean(axis=0) for points in (A, B))
        a, b = (np.einsum("ij,ij->i", points, points) for points in (left, right))
        if max(a.max(), b.max()) <= (COMPACT * length) ** 2:
            left, right = np.c_[left, a, np.ones(len(a))], np.c_[-2 * right, np.ones(len(b)), b]
            squares = left @ right.T
            return np.asarray(np.maximum(squares, 0, out=squares))
    return np.asarray(cdist(A, B, "sqeuclidean"))


def _pair(A: ArrayLike, B: ArrayLike) -> tuple[Floats, Floats]:
    A, B = as_points("A", A), as_points("B", B)
    if A.shape[1] != B.shape[1]:
        raise InputError(f"the points have {A.shape[1]} and {B.shape[1]} coordinates")
    return A, B
