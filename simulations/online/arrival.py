"""A node's score on arrival, against its score on the whole graph."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import sympy as sp

from boundlab import Draw, Values, experiment, search
from boundlab.solvers import harmonic, soft_harmonic
from boundlab.solvers.inputs import Floats

from ...theory.online import symbols as s
from ...theory.online.arrival import drift, online_error
from .algebra import Array, exact_solution
from .generators import soft_problem


def arriving_graph(draw: Draw) -> Values:
    """Nodes arrive in order, a labelled one first. Node ``t`` is the one that is scored."""
    problem = soft_problem(draw)
    y = problem["y"]
    y[1:] = y[1:][draw.reals("order", 0, 1, len(y) - 1).argsort(kind="stable")]
    return problem | {"t": int(draw.integers("t", 0, len(y) - 1, ()))}


def _drift(solver: Callable[[Array, Array], Array], W: Array, y: Array, t: Any) -> Values:
    seen = slice(t + 1)
    on_arrival = solver(W[seen, seen], y[seen])[-1] if y[seen].any() else 0
    return {drift: (on_arrival - solver(W, y)[t]) ** 2, s.n_l: np.count_nonzero(y)}


def exact_drift(W: Array, y: Array, t: sp.Expr, gamma: sp.Expr, c_u: sp.Expr) -> Values:
    return _drift(partial(exact_solution, gamma=gamma, c_u=c_u), W, y, t)


@search(
    online_error["printed bound"],
    online_error["sharp form"],
    over=arriving_graph,
    exact=exact_drift,
    instances=300,
)
def soft_drift(W: Floats, y: Floats, t: int, gamma: float, c_u: float) -> Values:
    return _drift(partial(soft_harmonic, gamma=gamma, c_u=c_u), W, y, t)


def _path(first: float, second: float) -> Floats:
    return np.array([[0, first, 0], [first, 0, second], [0, second, 0]])


@experiment(online_error["not for the hard solver"])
def hard_drift(gamma: float = 1) -> Values:
    solver = partial(harmonic, gamma=gamma)
    return _drift(solver, _path(100, 10_000), np.array([1, 0, -1]), t=1) | {s.gamma: gamma}


@experiment(online_error["not if normalised"])
def normalised_drift(gamma: float = 1e-3, c_u: float = 1e-3) -> Values:
    solver = partial(soft_harmonic, gamma=gamma, c_u=c_u, normalized=True)
    hub_first = np.ix_([1, 0, 2], [1, 0, 2])
    return _drift(solver, _path(2e-3, 1)[hub_first], np.array([0, 1, 0]), t=0) | {s.gamma: gamma}
