"""The length of the soft solution: on small graphs, and on the graphs that make it longest."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import sympy as sp

from boundlab import Approx, Values, experiment, search, table, witness
from boundlab.solvers import soft_harmonic
from boundlab.solvers.inputs import Floats

from ...theory.online import norms
from ...theory.online import symbols as s
from ...theory.online.norms import norm, norm_bound, norm_bound_as_printed, peak, printed_norm, w
from ..common import at
from .algebra import ACCURACY, Array, costs, exact_solution, regularised, rounded, system
from .generators import problem_and_vector, soft_problem

CLIQUE = 48  # nodes
TWO_NODES = {"W": [[0, 1], [1, 0]], "y": [1, 0], s.gamma: 0.1, s.c_u: 0.1}


@search(
    norms.eigenvalue,
    norms.eigenvalue_as_printed,
    norms.stretch_as_printed,
    over=problem_and_vector,
    instances=200,
)
def spectrum(W: Floats, y: Floats, v: Floats, gamma: float, c_u: float) -> Values | None:
    if not v.any():
        return None
    Q, C = regularised(W, gamma), costs(y, c_u)
    S = Q / np.sqrt(np.outer(C, C)) + np.eye(len(y))
    least, most = np.linalg.eigvalsh(S)[[0, -1]]
    scores = soft_harmonic(W, y, gamma=gamma, c_u=c_u)
    values = {
        norms.lambda_m: least,
        norms.lambda_Q: np.linalg.eigvalsh(Q)[0],
        norms.stretch: np.linalg.norm(system(W, y, gamma, c_u) @ scores) / np.linalg.norm(scores),
        norms.symmetric_stretch: np.linalg.norm(S @ v) / np.linalg.norm(v),
    }
    return {key: rounded(x, len(y), most) for key, x in values.items()} | {norms.lambda_C: C.max()}


@witness(norms.eigenvalue_as_printed, norms.stretch_as_printed, at=TWO_NODES)
def two_nodes(W: Array, y: Array, gamma: sp.Expr, c_u: sp.Expr) -> Values:
    A, scores = sp.Matrix(system(W, y, gamma, c_u)), sp.Matrix(exact_solution(W, y, gamma, c_u))
    return {
        norms.lambda_m: min(A.eigenvals()),
        norms.lambda_Q: min(sp.Matrix(regularised(W, gamma)).eigenvals()),
        norms.lambda_C: costs(y, c_u).max(),
        norms.stretch: (A * scores).norm() / scores.norm(),
    }


@witness(norm_bound_as_printed, at=TWO_NODES)
def exact_norms(W: Array, y: Array, gamma: sp.Expr, c_u: sp.Expr) -> Values:
    scores = exact_solution(W, y, gamma, c_u)
    return {norm: sp.sqrt(scores @ scores), peak: abs(scores).max(), s.n_l: np.count_nonzero(y)}


@search(
    norm_bound, norm_bound_as_printed, over=soft_problem, exact=exact_norms.function, instances=400
)
def small_graphs(W: Floats, y: Floats, gamma: float, c_u: float) -> Values:
    scores = soft_harmonic(W, y, gamma=gamma, c_u=c_u)
    return {
        norm: Approx(float(np.linalg.norm(scores)), ACCURACY * np.sqrt(len(y))),
        peak: Approx(abs(scores).max(), ACCURACY),
    }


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
        yield {s.gamma: gamma, s.c_u: c_u, "ratio": found[norm].value / printed}
