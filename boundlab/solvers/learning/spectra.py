"""Eigenpairs of a kernel's integral operator, by Nyström's method."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import roots_legendre

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, as_array, as_count
from boundlab.solvers.learning.kernels import Kernel, as_points, cross_gram, gram

NEGATIVE = 1e-9  # an eigenvalue this far below 0, relative to the largest, is no rounding error


@dataclass(frozen=True)
class Spectrum:
    """Decreasing eigenvalues, and eigenfunctions that are orthonormal under the measure."""

    kernel: Kernel
    points: Floats
    eigenvalues: Floats
    coefficients: Floats  # (n, k): each eigenfunction as a sum of the K(points[i], ·)

    def eigenfunctions(self, X: ArrayLike) -> Floats:
        """Their values at m points, as an (m, k) array. Each one's sign is arbitrary."""
        return cross_gram(self.kernel, as_points("X", X), self.points) @ self.coefficients

    def features(self, X: ArrayLike) -> Floats:
        """Mercer's feature map, (m, k): inner products of its rows approximate the kernel."""
        return np.asarray(self.eigenfunctions(X) * np.sqrt(self.eigenvalues))


def nystrom(kernel: Kernel, X: ArrayLike, weights: ArrayLike | None = None) -> Spectrum:
    """The eigenpairs of ``f -> E[kernel(x, ·) f(x)]``, for x drawn from weighted points.

    Eigenvalues that rounding cannot tell from 0 are left out.

    Parameters
    ----------
    kernel : function
        ``kernel(A, B)``, positive semidefinite.
    X : (n, d) or (n,) array
        A sample of the measure, or quadrature nodes such as those of :func:`quantile_rule`.
    weights : (n,) array, optional
        They are scaled to sum to 1, and are equal by default.

    Examples
    --------
    >>> from boundlab.solvers import min_kernel
    >>> nystrom(min_kernel, (np.arange(200) + 0.5) / 200).eigenvalues[:2].round(4)
    array([0.4053, 0.045 ])
    """
    points = as_points("X", X).copy()
    masses = np.ones(len(points)) if weights is None else as_array("weights", weights, 1)
    if len(masses) != len(points) or masses.min() < 0 or not masses.any():
        raise InputError(f"weights must be {len(points)} numbers, none negative and not all 0")
    roots = np.sqrt(masses / masses.sum())[:, None]
    values, vectors = np.linalg.eigh(roots * gram(kernel, points) * roots.T)
    if values[0] < -NEGATIVE * values[-1]:
        raise InputError(f"the kernel is not positive semidefinite: {values[0]:g} is an eigenvalue")
    kept = np.flatnonzero(values > len(values) * np.finfo(float).eps * values[-1])[::-1]
    return Spectrum(kernel, points, values[kept], roots * vectors[:, kept] / values[kept])


def quantile_rule(law: Any, n: int) -> tuple[Floats, Floats]:
    """Nodes and weights for a frozen ``scipy.stats`` law: Gauss-Legendre on its quantiles.

    Examples
    --------
    >>> from scipy.stats import uniform
    >>> nodes, weights = quantile_rule(uniform(0, 3), 2)
    >>> round(float(weights @ nodes**2), 12)
    3.0
    """
    if not hasattr(law, "ppf"):
        raise InputError(f"law must be a one-dimensional scipy.stats law, but is {law!r}")
    nodes, weights = roots_legendre(as_count("n", n, le=10_000))
    return as_array("the law's quantiles", law.ppf((nodes + 1) / 2), 1), weights / 2
