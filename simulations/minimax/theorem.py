"""Theorem 1: real estimators, with the mean drawn from the prior of each proof."""

import itertools
import math
from collections.abc import Callable
from functools import partial

import numpy as np
import sympy as sp

from boundlab import Draw, Values, experiment, search, solvers
from boundlab.solvers.inputs import Floats

from ...theory.minimax import theorem
from ...theory.minimax.symbols import d, error, n_l, n_u, s
from ..common import at
from .trials import (
    ON_POINTS,
    ON_STATISTICS,
    WITHIN_THE_BALL,
    bounded_error,
    divergences,
    estimate,
)

# (rng, trials, d) -> a direction of R^(d-1) for each trial, and those that the estimators expect
Prior = Callable[[np.random.Generator, int, int], tuple[Floats, Floats]]


def packing(rng: np.random.Generator, trials: int, d: int) -> tuple[Floats, Floats]:
    """A packing too large to build is turned at random, which makes its points uniform."""
    if d > theorem.LARGEST_PACKING:
        return solvers.random_directions(trials, d - 1, seed=rng), _balanced(d - 1)
    directions = solvers.maximal_packing(d - 1, float(theorem.angle))
    return rng.choice(directions, trials), directions


def cube(rng: np.random.Generator, trials: int, d: int) -> tuple[Floats, Floats]:
    sides = np.array([-1, 1]) / math.sqrt(d - 1)
    drawn = rng.choice(sides, (trials, d - 1))
    if d > theorem.LARGEST_CUBE:
        return drawn, _balanced(d - 1)
    return drawn, np.array([*itertools.product(sides, repeat=d - 1)])


def _balanced(k: int) -> Floats:
    """Two directions with the mean, 0, of a prior that is too large to list."""
    return np.vstack([np.eye(1, k), -np.eye(1, k)])


def risk_under(prior: Prior, radius: sp.Expr) -> Callable[..., Values]:
    def risk(
        rng: np.random.Generator, trials: int, estimator: str, d: int, s: float, n_l: int, n_u: int
    ) -> Values:
        alpha = at(radius, d=d, s=s, n_l=n_l, n_u=n_u) / s
        truth, means = (solvers.cap_packing(psi, s, alpha) for psi in prior(rng, trials, d))
        return {error: bounded_error(estimate(estimator, rng, truth, n_l, n_u, means), truth, s)}

    return risk


LARGE = {
    "estimator": ["centre", *ON_STATISTICS],
    d: 10,
    n_l: 1000,
    n_u: 100_000,
    s: [0.01, 0.03, 0.06, 0.1, 0.15, 0.25, 0.5, 1],
}
PUBLISHED = {d: 20, n_l: 10_000, n_u: 1_000_000, s: np.geomspace(0.005, 1, 16).round(4)}
SMALL = {"estimator": ON_POINTS, s: 0.8, n_l: [1, 4, 16, 64], n_u: 2 * n_l}
risk_experiment = partial(experiment, ranges=WITHIN_THE_BALL, trials=(200, 12_800), batch=200)

on_the_packing = risk_under(packing, theorem.by_fano.best)
on_the_cube = risk_under(cube, theorem.by_assouad.best)
fano, assouad = theorem.lower_bound, theorem.lower_bound_assouad

RISKS = [
    risk_experiment(fano["Theorem 1"], grid=LARGE, full=PUBLISHED)(on_the_packing),
    risk_experiment(fano["Theorem 1, against Bayes's rule"], grid=SMALL | {d: 4})(on_the_packing),
    risk_experiment(assouad["the bound"], grid=LARGE, full=PUBLISHED)(on_the_cube),
    risk_experiment(assouad["against Bayes's rule"], grid=SMALL | {d: 2}, full={d: [2, 5]})(
        on_the_cube
    ),
]


def cubes(draw: Draw) -> Values:
    norm = draw.real("s", 0.01, 1, log=True)
    return {
        d: draw.integer("d", 2, 12),
        s: norm,
        theorem.r: norm * draw.real("alpha", 0.01, 1),
        n_l: draw.integer("n_l", 1, 100),
        n_u: draw.integer("n_u", 0, 10**6),
    }


@search(assouad["neighbouring corners"], over=cubes, instances=200)
def flip_one_sign(d: int, s: float, r: float) -> Values:
    corners = np.ones((2, d - 1))
    corners[1, 0] = -1
    means = solvers.cap_packing(corners / math.sqrt(d - 1), s, r / s)
    return divergences(means[:1], means[1])
