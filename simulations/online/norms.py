"""The length of the soft solution: on small graphs, and on the graphs that make it longest."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import sympy as sp

from boundlab import experiment, search, table
from boundlab.solvers import soft_harmonic
from boundlab.solvers.inputs import Floats

from ...theory.online import symbols as s
from ...theory.online.norms import norm, norm_bound, norm_bound_as_printed, peak, printed_norm, w
from ..graphs.generators import Values
from .algebra import Array, at, exact_solution
from .generators import soft_problem

CLIQUE = 48  # nodes


def exact_norms(W: Array, y: Array, gamma: sp.Expr, c_u: sp.Expr) -> Values:
    scores = exact_solution(W, y, gamma, c_u)
    return {norm: sp.sqrt(scores @ scores), peak: abs(scores).max()}


@search(norm_bound, norm_bound_as_printed, over=soft_problem, exact=exact_norms, instances=400)
def small_graphs(W: Floats, y: Floats, gamma: float, c_u: float) -> Values:
    scores = soft_harmonic(W, y, gamma=gamma, c_u=c_u)
    return {norm: np.linalg.norm(scores), peak: abs(scores).max()}


@experiment(
    norm_bound["sharp"],
    grid={w: [1e-4, 1e-3, 0.01, 0.1, 1, 10, 100], s.gamma: [0.02, 0.2, 2], s.c_u: 0.05},
)
def heavy_clique(w: float, gamma: float, c_u: float) -> Values:
    rho = (gamma + c_u) / (gamma + 1)
    n_l = max(1, round(CLIQUE * rho / max(rho, 1 - rho)))
    y = (np.arange(CLIQUE) < n_l).astype(float)
    return {**small_graphs(w * (1 - np.eye(CLIQUE)), y, gamma, c_u), s.n_l: n_l}


@table(norm_bound_as_printed)
def overshoot() -> Iterator[Values]:
    """The length on the worst clique, over the printed bound, across the plane of γ and c_u."""
    for gamma, c_u in product(np.linspace(0.02, 1.2, 24), np.linspace(0.02, 0.6, 20)):
        found = heavy_clique(1e6, gamma, c_u)
        printed = at(printed_norm, {s.n_l: found[s.n_l], s.gamma: gamma})
        yield {s.gamma: gamma, s.c_u: c_u, "ratio": found[norm] / printed}
