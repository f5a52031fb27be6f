"""The lasso and the elastic net on small correlated designs, in floats and in exact arithmetic."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy as sp
from numpy.random import Generator

from boundlab import Approx, Draw, E, Values, experiment, search, solvers, table, witness
from boundlab.solvers.inputs import Floats

from ...theory.stability.elastic_net import (
    alpha,
    distance,
    fit,
    grouping,
    grouping_as_printed,
    larger,
    lasso_error,
    lasso_selects_one_as_printed,
    lasso_ties,
    other_fit,
    refit,
    refit_error,
    rho,
    rise,
    smaller,
    spread,
    tau,
    theta,
    unique,
    y_norm,
)
from ...theory.stability.symbols import lam

REACH = 9  # standard Gaussian noise exceeds it with probability 2e-19


def exact_elastic_net(X: Any, y: Any, lam: Any, alpha: Any) -> Any:
    """Try each pattern of signs, the sparsest first, until one meets the optimality conditions."""
    p, threshold = X.shape[1], lam * alpha / 2
    curvature, target = sp.Matrix(X.T @ X) + lam * (1 - alpha) * sp.eye(p), sp.Matrix(X.T @ y)
    for signs in sorted(itertools.product((0, 1, -1), repeat=p), key=np.count_nonzero):
        kept, beta = [j for j in range(p) if signs[j]], np.full(p, sp.S.Zero)
        if (block := curvature[kept, kept]).det() == 0:
            continue
        beta[kept] = list(block.inv() * (target - threshold * sp.Matrix(signs))[kept, :])
        slopes = target - curvature * sp.Matrix(beta)
        if tuple(map(sp.sign, beta)) == signs and max(abs(slopes)) <= threshold:
            return beta
    raise AssertionError("some minimiser has independent columns, so one pattern fits")


def designs(draw: Draw) -> Values:
    """Columns that cluster as ``scatter`` shrinks, and a rival's offset from the solution."""
    rows, p = draw.integer("rows", 2, 4), draw.integer("p", 2, 4)
    scatter = draw.real("scatter", 0.01, 2, log=True)
    return {
        "directions": draw.reals("centre", -1, 1, (rows - 1, 1))
        + scatter * draw.reals("columns", -1, 1, (rows - 1, p)),
        "y": draw.reals("y", -3, 3, rows),
        "offset": draw.reals("offset", -1, 1, p),
        lam: draw.real("lam", 0.01, 30, log=True),
        alpha: draw.real("alpha", 0, 0.99),
    }


def unit_columns(directions: Any) -> Any:
    """The inverse of stereographic projection, which keeps rationals rational."""
    squares = (directions**2).sum(axis=0)
    return np.vstack([2 * directions, 1 - squares]) / (1 + squares)


def length(vector: Any) -> Any:
    return sp.sqrt(vector @ vector) if vector.dtype == object else np.linalg.norm(vector)


def solution(directions: Any, y: Any, offset: Any, lam: Any, alpha: Any) -> Values:
    def objective(b: Any) -> Any:
        return (y - X @ b) @ (y - X @ b) + lam * (alpha * abs(b).sum() + (1 - alpha) * b @ b)

    X = unit_columns(directions)
    beta = (exact_elastic_net if X.dtype == object else solvers.elastic_net)(X, y, lam, alpha)
    return {
        rise: objective(beta + offset) - objective(beta),
        distance: length(offset),
        spread: abs(beta[0] - beta[1]),
        rho: np.clip(X[:, 0] @ X[:, 1], -1, 1),
        y_norm: length(y),
    }


one_solution = search(unique, grouping, over=designs, exact=solution, instances=400)(solution)


@search(lasso_ties, over=designs, instances=150)
def copied_columns(directions: Floats, y: Floats, lam: float) -> Values:
    X = unit_columns(directions)
    doubled = np.hstack([X[:, 1::-1], X])
    fits = (design[0] @ solvers.lasso(design, y, lam) for design in (X, doubled))
    return dict(zip((fit, other_fit), fits, strict=True))


def correlated_pair(rho: sp.Expr, weights: Any, lam: sp.Expr, alpha: sp.Expr) -> Values:
    """Two unit columns, and a response that is a weighted sum of them. As ρ < 1, β is unique."""
    X = np.array([[1, rho], [0, sp.sqrt(1 - rho**2)]])
    sizes = abs(exact_elastic_net(X, X @ weights, lam, alpha))
    return {smaller: min(sizes), larger: max(sizes)}


both_kept = witness(
    lasso_selects_one_as_printed, at={rho: 0.99, "weights": [1, 1], lam: 0.1, alpha: 1}
)(correlated_pair)
group_split = witness(grouping_as_printed, at={rho: 0.9, "weights": [1, 0], lam: 1.2, alpha: 0.9})(
    correlated_pair
)


@table(grouping)
def paths(rng: Generator) -> Iterator[Values]:
    """Two groups of three near-copies of a signal, and two columns of noise."""
    groups = np.array([0, 0, 0, 1, 1, 1, 2, 3])
    signals = rng.normal(size=(100, 4))
    X = signals[:, groups] + 0.1 * rng.normal(size=(100, len(groups)))
    X, y = X / np.linalg.norm(X, axis=0), signals @ [0.3, -0.2, 0, 0] + 0.2 * rng.normal(size=100)
    lams = np.geomspace(0.1, 20, 60)
    for share in (1, 0.5):
        for column, path in enumerate(solvers.elastic_net_path(X, y, lams, share).T):
            group = min(groups[column], 2)
            yield {alpha: share, "column": column, "group": group, lam: lams, "beta": path}


def two_steps(y: Floats, threshold: float) -> tuple[Floats, Floats]:
    """The lasso and its refit, in an orthonormal design."""
    X = np.eye(len(y))
    beta = solvers.lasso(X, y, 2 * threshold)
    return beta, solvers.refit(X, y, beta)


def risks(theta: float, tau: float, nodes: int) -> Floats:
    """Gauss-Legendre over the noise, split where the estimates jump. Each node is one column."""
    edges = np.clip([-np.inf, -tau - theta, tau - theta, np.inf], -REACH, REACH)
    places, weights = np.polynomial.legendre.leggauss(nodes)
    halves = np.diff(edges)[:, None] / 2
    noise = (edges[:-1, None] + halves * (places + 1)).ravel()
    masses = (halves * weights).ravel() * np.exp(-(noise**2) / 2) / np.sqrt(2 * np.pi)
    return np.asarray((np.array(two_steps(theta + noise, tau)) - theta) ** 2 @ masses)


@experiment(
    refit, grid={theta: [0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6], tau: 1}, full={tau: [0.5, 1, 2]}
)
def orthonormal_design(theta: float, tau: float) -> Values:
    fine, coarse = risks(theta, tau, 48), risks(theta, tau, 36)
    errors = np.abs(fine - coarse) + 1e-12 * (1 + theta + tau) ** 2
    return dict(zip((E(lasso_error**2), E(refit_error**2)), map(Approx, fine, errors), strict=True))


@table(refit)
def shrinkage(rng: Generator) -> Values:
    truth = np.r_[np.zeros(40), np.linspace(-8, 8, 20)]
    X = rng.normal(size=(300, len(truth))) / np.sqrt(300)
    y = X @ truth + 0.4 * rng.normal(size=300)
    beta = solvers.lasso(X, y, 2)
    return {"truth": truth, "lasso": beta, "refit": solvers.refit(X, y, beta)}
