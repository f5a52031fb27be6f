"""The lasso and the elastic net: ‖y - Xβ‖² + λ(α‖β‖₁ + (1 - α)‖β‖²), with no intercept.

scikit-learn's coordinate descent proposes the signs. It stalls on correlated columns, so the answer
comes from linear algebra, and is returned only if it meets the optimality conditions.
"""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import cho_factor, cho_solve, svd
from scipy.optimize import nnls

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, as_array, as_number

ROUNDING = 1e-13
NEWCOMERS = 32
MOST_ROUNDS = 200


def elastic_net(X: ArrayLike, y: ArrayLike, lam: float, alpha: float) -> Floats:
    """Minimise ``‖y - Xβ‖² + lam * (alpha * ‖β‖₁ + (1 - alpha) * ‖β‖²)``.

    Where there are many minimisers, ``lam = 0`` gives the shortest and ``alpha = 1`` gives any one.

    Parameters
    ----------
    X : (n, p) array
    y : (n,) array
    lam : float
        At least 0.
    alpha : float
        From 0, for ridge regression, to 1, for the lasso.

    Returns
    -------
    (p,) array
        The coefficients. Those of dropped columns are exactly 0.

    Examples
    --------
    >>> 6 * elastic_net(np.eye(2), [3, 1], lam=1, alpha=0.5)
    array([11.,  3.])
    """
    return np.asarray(elastic_net_path(X, y, [as_number("lam", lam, ge=0)], alpha)[0])


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> Floats:
    """Minimise ``‖y - Xβ‖² + lam * ‖β‖₁``.

    >>> lasso(np.eye(2), [3, 0.5], lam=2)
    array([2., 0.])
    """
    return elastic_net(X, y, lam, 1)


def elastic_net_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike, alpha: float) -> Floats:
    """:func:`elastic_net` for each of ``lams``, in their order, as a (len(lams), p) array.

    >>> elastic_net_path([[1]], [4], [0, 1, 3], alpha=0).ravel()
    array([4., 2., 1.])
    """
    X, y = _as_regression(X, y)
    lams, alpha = as_array("lams", lams, 1), as_number("alpha", alpha, ge=0, le=1)
    if lams.min() < 0:
        raise InputError(f"lams must be at least 0, but holds {lams.min()}")
    path = np.empty((len(lams), X.shape[1]))
    if (smooth := lams * alpha == 0).any():
        path[smooth] = _ridge(X, y, lams[smooth])
    rows = [row for row in np.argsort(-lams) if not smooth[row]]
    for row, guess in zip(rows, _descend(X, y, lams[rows], alpha) if rows else [], strict=True):
        path[row] = _Problem(X, y, lams[row] * alpha / 2, lams[row] * (1 - alpha)).solve(guess)
    return path


def lasso_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Floats:
    """:func:`lasso` for each of ``lams``, in their order, as a (len(lams), p) array.

    >>> lasso_path([[1]], [4], [2, 10]).ravel()
    array([3., 0.])
    """
    return elastic_net_path(X, y, lams, 1)


def refit(X: ArrayLike, y: ArrayLike, beta: ArrayLike, lam: float = 0) -> Floats:
    """Least squares, plus ``lam * ‖β‖²``, on the columns that ``beta`` selects.

    >>> refit(np.eye(2), [3, 0.5], lasso(np.eye(2), [3, 0.5], lam=2))
    array([3., 0.])
    """
    X, y = _as_regression(X, y)
    selected, lam = as_array("beta", beta, 1) != 0, as_number("lam", lam, ge=0)
    if len(selected) != X.shape[1]:
        raise InputError(f"beta has {len(selected)} entries, but X has {X.shape[1]} columns")
    refitted = np.zeros(len(selected))
    refitted[selected] = _ridge(X[:, selected], y, np.array([lam]))[0]
    return refitted


def _as_regression(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    X, y = as_array("X", X, 2), as_array("y", y, 1)
    if len(X) != len(y):
        raise InputError(f"X has {len(X)} rows, but y has {len(y)} entries")
    for name, array in {"X": X, "y": y}.items():
        if (size := max(array.max(), -array.min())) and not 1e-75 < size < 1e75:
            raise InputError(f"the largest entry of {name} must be between 1e-75 and 1e75 in size")
    return np.asfortranarray(X), y


def _ridge(X: Floats, y: Floats, lams: Floats) -> Floats:
    """With the longest columns first, and rank judged column by column, any scales may be mixed."""
    lengths = np.linalg.norm(X, axis=0)
    order = np.argsort(-lengths)
    left, singular, right = svd(X[:, order], full_matrices=False, lapack_driver="gesvd")
    kept = singular > max(X.shape) * np.finfo(float).eps * (np.abs(right) @ lengths[order])
    filters = singular[kept] / (singular[kept] ** 2 + lams[:, None])
    return np.asarray(filters * (y @ left[:, kept]) @ right[kept][:, np.argsort(order)])


def _descend(X: Floats, y: Floats, lams: Floats, alpha: float) -> Floats:
    """Rough solutions for decreasing ``lams``. scikit-learn halves, and averages, the squares."""
    from sklearn.exceptions import ConvergenceWarning  # slow to import, and needed only here
    from sklearn.linear_model import enet_path

    mapped = {"alphas": lams * (2 - alpha) / (2 * len(y)), "l1_ratio": alpha / (2 - alpha)}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        _, path, _ = enet_path(X, y, **mapped, tol=1e-7, precompute=False, check_input=False)
    return np.asarray(path.T)


@dataclass(frozen=True)
class _Problem:
    """β is optimal if ``X'(y - Xβ) - ridge * β`` is in ``threshold`` times the signs of β."""

    X: Floats
    y: Floats
    threshold: float
    ridge: float

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.sqrt(np.einsum("ij,ij->j", self.X, self.X) + self.ridge))

    def solve(self, guess: Floats) -> Floats:
        """Keep the columns in use, add those that most violate their condition, and solve again."""
        beta = self._with_signs_of(guess)
        for _ in range(MOST_ROUNDS):
            if not (violations := self._violations(beta)).any():
                return beta
            working = beta != 0
            worst = np.argsort(-violations)[: NEWCOMERS + working.sum()]
            working[worst[violations[worst] > 0]] = True
            beta = self._on_columns(working)
        raise SolverError("the optimality conditions cannot be met: X is too ill-conditioned")

    def _violations(self, beta: Floats) -> Floats:
        """How far each column's condition fails, beyond what rounding explains."""
        slope = (self.y - self.X @ beta) @ self.X - self.ridge * beta
        excess = np.abs(slope - self.threshold * np.sign(beta)) - self.threshold * (beta == 0)
        noise = ROUNDING * self.lengths * (np.linalg.norm(self.y) + self.lengths @ np.abs(beta))
        return np.asarray(np.maximum(excess - noise, 0))

    def _with_signs_of(self, guess: Floats) -> Floats:
        """The optimum, if the guess has its signs: the conditions are then linear. Otherwise 0."""
        signs, beta = np.sign(guess), np.zeros_like(guess)
        columns = self.X[:, signs != 0]
        curvature = columns.T @ columns + self.ridge * np.eye(columns.shape[1])
        with suppress(np.linalg.LinAlgError):
            target = self.y @ columns - self.threshold * signs[signs != 0]
            beta[signs != 0] = cho_solve(cho_factor(curvature), target)
        return beta if (np.sign(beta) == signs).all() else np.zeros_like(guess)

    def _on_columns(self, working: NDArray[np.bool_]) -> Floats:
        """The optimum over some columns, whatever their rank.

        The fit Xβ is the shortest vector whose residual has no correlation above the threshold,
        and β holds the multipliers of those constraints. Such a least-distance problem is one of
        non-negative least squares.
        """
        columns, lengths, size = self.X[:, working], self.lengths[working], np.linalg.norm(self.y)
        padded = np.vstack([columns, np.sqrt(self.ridge) * np.eye(len(lengths))])
        triangle = np.linalg.qr(padded if self.ridge else columns, mode="r")
        signed = np.vstack([triangle, self.y @ columns / size]) / lengths
        system = np.hstack([signed, -signed])
        system[-1] -= np.tile(self.threshold / (size * lengths), 2)
        shares, _ = nnls(system, np.eye(len(system))[-1], maxiter=100 * len(lengths))
        up, down = np.split(shares / (1 - system[-1] @ shares), 2)
        beta = np.zeros(len(working))
        beta[working] = size * (up - down) / lengths
        return beta
