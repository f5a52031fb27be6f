"""Tikhonov regularisation: mean loss + λ‖f‖², over a kernel's space, with no free intercept.

At the optimum f = Σ u_i K(x_i, ·)/(2λn), where the pull u_i is minus the loss's slope at x_i. The
solvers find the pulls, from Q = K/(2λn).
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, Ints, as_number
from boundlab.solvers.jit import kernel as compiled
from boundlab.solvers.learning.kernels import Kernel, as_points, cross_gram, gram
from boundlab.solvers.learning.losses import (
    HINGE,
    LOGISTIC,
    LossName,
    as_examples,
    logistic_loss,
    pull,
)

ROUNDING = 1e-14
SWEEPS = 30
MOST_ROUNDS = 300


@dataclass(frozen=True)
class KernelExpansion:
    """``f = Σ coefficients[i] K(points[i], ·)``, within ``error`` of the optimum in K's norm."""

    kernel: Kernel
    points: Floats
    coefficients: Floats
    fitted: Floats  # f at the points
    error: Floats

    def predict(self, X: ArrayLike) -> Floats:
        """f at (m, d) or (m,) points: shape (m,), or (R, m) for a batch."""
        targets = as_points("X", X)
        values = np.empty((*self.error.shape, len(targets)))
        for r in np.ndindex(self.error.shape):
            values[r] = cross_gram(self.kernel, targets, self.points[r]) @ self.coefficients[r]
        return values


def tikhonov(
    X: ArrayLike, y: ArrayLike, lam: float, kernel: Kernel, *, loss: LossName = "square"
) -> KernelExpansion:
    """Minimise ``mean(loss(f(x), y)) + lam * ‖f‖²``. scikit-learn's ``alpha`` is ``n * lam``.

    Parameters
    ----------
    X : (n, d) or (n,) array, or a batch (R, n, d)
    y : (n,) or (R, n) array
        +1 or -1 for the hinge and logistic losses.
    lam : float
        Positive.
    kernel : function
        ``kernel(A, B)``, which must be positive semidefinite.
    loss : "square", "hinge" or "logistic"

    Examples
    --------
    >>> from boundlab.solvers import linear_kernel
    >>> tikhonov([1, 1, 1, 1], [1, 1, 1, 1], 1, linear_kernel).predict([1])
    array([0.5])
    """
    points, labels, number = as_examples(X, y, loss)
    lam = as_number("lam", lam, gt=0)
    scale = 1 / (2 * lam * labels.shape[-1])
    solve = {"square": _square, "hinge": _hinge, "logistic": _logistic}[loss]
    pulls, fitted, gaps = np.empty_like(labels), np.empty_like(labels), np.empty(labels.shape[:-1])
    for r in np.ndindex(gaps.shape):
        Q = scale * gram(kernel, points[r])
        pulls[r] = solve(Q, labels[r])
        fitted[r] = Q @ pulls[r]
        gaps[r] = _gap(number, Q, labels[r], pulls[r], fitted[r])
    if not np.isfinite(gaps).all():
        raise SolverError("the solution overflows: rescale the data, or raise lam")
    # The objective is λ-strongly convex, so its gap bounds the distance to the optimum.
    return KernelExpansion(kernel, points.copy(), scale * pulls, fitted, np.sqrt(gaps / lam))


def _square(Q: Floats, y: Floats) -> Floats:
    return _solve_shifted(Q, 0.5, y)


def _hinge(Q: Floats, y: Floats) -> Floats:
    """Sweeps find which pulls are strictly between their limits, and Newton's method sets those."""
    pulls = np.zeros_like(y)
    for _ in range(MOST_ROUNDS):
        if _sweep(HINGE, Q, y, pulls, _orders(len(y))):
            return pulls
        _settle_margin(Q, y, pulls)
    raise SolverError("the hinge solver did not converge: raise lam, or check the kernel")


def _settle_margin(Q: Floats, y: Floats, pulls: Floats) -> None:
    """Move the free examples toward margin 1, and fix each pull that meets a limit on the way."""
    free = np.flatnonzero((pulls != 0) & (pulls != y))
    shortfall = y[free] - Q[free] @ pulls
    while len(free):
        block = Q[np.ix_(free, free)]
        step = _solve_shifted(block, ROUNDING * block.trace(), shortfall)
        limits = np.where(step * y[free] > 0, y[free], 0)
        room = np.divide(limits - pulls[free], step, out=np.ones_like(step), where=step != 0)
        first = room.argmin()
        step *= min(1, room[first])
        pulls[free] += step
        if room[first] >= 1:
            return
        pulls[free[first]] = limits[first]
        free, shortfall = np.delete(free, first), np.delete(shortfall - block @ step, first)


def _logistic(Q: Floats, y: Floats) -> Floats:
    """Sweeps suffice unless λ is small. Damped Newton steps then finish the work."""

    def objective(pulls: Floats) -> float:
        fitted = Q @ pulls
        return float(logistic_loss(fitted, y).sum() + pulls @ fitted / 2)

    pulls = np.zeros_like(y)
    if _sweep(LOGISTIC, Q, y, pulls, _orders(len(y))):
        return pulls
    pulls = min(pulls, np.zeros_like(y), key=objective)
    for _ in range(MOST_ROUNDS):
        shares = expit(-y * (Q @ pulls))
        misfit, root = y * shares - pulls, np.sqrt(shares * (1 - shares))
        if np.abs(misfit).max() <= (noise := _noise(Q, pulls)):
            return pulls
        step = misfit - root * _solve_shifted(root * Q * root[:, None], 1, root * (Q @ misfit))
        ceiling = objective(pulls) + noise * len(y)
        while objective(pulls + step) > ceiling:
            step /= 2
        pulls = pulls + step
    raise SolverError("the logistic solver did not converge: raise lam, or check the kernel")


def _solve_shifted(Q: Floats, shift: float, target: Floats) -> Floats:
    shifted = Q.copy()
    shifted.flat[:: len(Q) + 1] += shift
    try:
        factor = cho_factor(shifted.T, lower=True, overwrite_a=True, check_finite=False)
    except np.linalg.LinAlgError:
        raise InputError("the kernel is not positive semidefinite, or lam is too small") from None
    return np.asarray(cho_solve(factor, target, check_finite=False))


@lru_cache(maxsize=8)
def _orders(n: int) -> Ints:
    """Shuffled sweeps converge far sooner than cyclic ones. The optimum does not depend on them."""
    return np.random.default_rng(0).permuted(np.tile(np.arange(n), (SWEEPS, 1)), axis=1)


@compiled()
def _sweep(loss: int, Q: Floats, y: Floats, pulls: Floats, orders: Ints) -> bool:
    """Dual coordinate ascent: renew each pull in turn. Says whether they came to rest."""
    fitted = np.zeros(len(y))
    for i in range(len(y)):
        _add_row(fitted, Q, i, pulls[i])
    for order in orders:
        largest = 0.0
        for i in order:
            renewed = pull(loss, fitted[i] - Q[i, i] * pulls[i], y[i], Q[i, i])
            largest = max(largest, abs(renewed - pulls[i]) * (1 + Q[i, i]))
            _add_row(fitted, Q, i, renewed - pulls[i])
            pulls[i] = renewed
        if largest <= _noise(Q, pulls):
            return True
    return False


@compiled()
def _add_row(total: Floats, Q: Floats, i: int, weight: float) -> None:
    if weight:
        for j in range(len(total)):
            total[j] += weight * Q[i, j]


@compiled()
def _noise(Q: Floats, pulls: Floats) -> float:
    """How far rounding can move a fitted value."""
    largest, total = 0.0, 0.0
    for i in range(len(pulls)):
        largest, total = max(largest, Q[i, i]), total + abs(pulls[i]) * Q[i, i] ** 0.5
    return float(ROUNDING * (1 + largest**0.5 * total))


@compiled(fastmath={"reassoc"})
def _gap(loss: int, Q: Floats, y: Floats, pulls: Floats, fitted: Floats) -> float:
    """How far the objective can be above its minimum, by a duality gap or a gradient's norm."""
    n, total = len(y), 0.0
    if loss == HINGE:
        for i in range(n):
            shortfall = 1 - y[i] * fitted[i]
            total += max(shortfall, 0.0) - y[i] * pulls[i] * shortfall
        return abs(total) / n + _noise(Q, pulls)
    misfit = np.empty(n)
    for i in range(n):
        misfit[i] = pull(loss, fitted[i], y[i], 0.0) - pulls[i]
    for i in range(n):
        for j in range(n):
            total += misfit[i] * Q[i, j] * misfit[j]
    return abs(total) / (2 * n)
