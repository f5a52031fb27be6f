"""The quadratic Wasserstein distance between two point clouds."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, as_array

from .arguments import as_weights
from .quantiles import line_cost
from .scaling import rescaled, safe_exponents

MOST_PAIRS = 50_000_000  # the simplex needs about 50 bytes for each
TOLERANCE = 1e-9  # on the dual gap, relative to the cost
DUST = 1e-12  # a share of a point's mass that can come from rounding alone


def wasserstein2(
    X: ArrayLike,
    Y: ArrayLike,
    *,
    x_weights: ArrayLike | None = None,
    y_weights: ArrayLike | None = None,
) -> float:
    """W2, not its square, between two weighted point clouds.

    On the line it is exact, by sorting. Above, the network simplex finds a plan whose marginals
    and dual gap are then checked; `SolverError` is raised if they do not certify the value.

    Parameters
    ----------
    X : (n, d) or (n,) array
    Y : (m, d) or (m,) array
        For d > 1, n * m may be at most 50 million.
    x_weights, y_weights : (n,) and (m,) arrays, optional
        Non-negative; each is normalised to sum to one.

    Examples
    --------
    >>> wasserstein2([0, 1], [3, 4])
    3.0
    """
    X, a = _as_cloud("X", X, "x_weights", x_weights)
    Y, b = _as_cloud("Y", Y, "y_weights", y_weights)
    if X.shape[1] != Y.shape[1]:
        raise InputError(f"X has dimension {X.shape[1]}, but Y has dimension {Y.shape[1]}")
    exponents = safe_exponents(X[None], Y[None])
    X, Y = rescaled(X, exponents), rescaled(Y, exponents)
    cost = line_cost(X[:, 0], a, Y[:, 0], b) if X.shape[1] == 1 else _simplex_cost(X, a, Y, b)
    return float(rescaled(np.sqrt([cost]), -exponents)[0])


def _as_cloud(
    name: str, points: ArrayLike, weights_name: str, weights: ArrayLike | None
) -> tuple[Floats, Floats]:
    """The ``(n, d)`` points of positive weight, and their weights."""
    points = as_array(name, points, 1, 2)
    points = points.reshape(len(points), -1)
    if weights is None:
        return points, np.ones(len(points))
    weights = as_weights(weights_name, weights, (len(points),))
    return points[weights > 0], weights[weights > 0]


def _simplex_cost(X: Floats, a: Floats, Y: Floats, b: Floats) -> float:
    """Solve with the costs capped ever lower, until a plan is certified.

    The simplex resolves costs only relative to the largest, which an outlier makes huge. A cap
    removes that, and a lower bound for the capped problem is one for the true problem too.
    """
    from scipy.spatial.distance import cdist

    if len(X) * len(Y) > MOST_PAIRS:
        raise InputError(f"{len(X)} x {len(Y)} points exceed the limit of {MOST_PAIRS:,} pairs")
    costs = cdist(X, Y, "sqeuclidean")
    a, b = a * math.fsum(b), b * math.fsum(a)  # equal totals; whole numbers if unweighted
    cap = largest = costs.max()
    if largest == 0:
        return 0.0
    while True:
        i, j, flows, bound, misplaced = _solve(a, b, np.minimum(costs, cap) / cap)
        cost = flows @ costs[i, j]
        if abs(cost - max(bound * cap, 0)) + misplaced * largest <= TOLERANCE * cost:
            return float(cost)
        cap, previous = 4 * costs[i, j].max(), cap
        if not 0 < cap < previous / 2:
            raise SolverError(
                "no transport plan passed the checks of its marginals and dual gap: "
                "the weights or distances may span too many orders of magnitude"
            )


def _solve(a: Floats, b: Floats, costs: Floats) -> tuple[Any, Any, Floats, float, float]:
    """Solve for total mass one.

    Return the plan's rows, columns and flows, a lower bound on the optimum, and the mass by which
    the plan misses its marginals.
    """
    import ot  # slow to import, so only this path pays for it

    unit = 2.0 ** -math.frexp(a.sum())[1]  # POT expects masses of order one
    a, b = a * unit, b * unit
    with warnings.catch_warnings(action="ignore"):  # the checks decide, not POT's status
        plan, log = ot.emd(a, b, costs, numItermax=10**10, log=True)
    i, j = np.nonzero(plan > 0)
    real = plan[i, j] > DUST * np.minimum(a[i], b[j])
    i, j = i[real], j[real]
    flows = plan[i, j] / a.sum()
    misplaced = _misplaced(i, flows, a / a.sum()) + _misplaced(j, flows, b / b.sum())
    v = (costs - log["u"][:, None]).min(axis=0)  # potentials that are feasible by construction
    u = (costs - v).min(axis=1)
    rounding = np.finfo(float).eps * (abs(u[i]) + abs(v[j]))
    return i, j, flows, flows @ (u[i] + v[j] - rounding), misplaced


def _misplaced(ends: Any, flows: Floats, masses: Floats) -> float:
    errors = abs(np.bincount(ends, flows, len(masses)) - masses)
    return float(errors[errors > 10 * DUST * masses].sum())
