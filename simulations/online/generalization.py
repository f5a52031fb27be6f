"""Replacing one label, and the gap between the errors on all points and on the labels."""

from functools import lru_cache

import numpy as np
import sympy as sp

from boundlab import Approx, Draw, Values, experiment, search
from boundlab.solvers import gaussian_graph, soft_harmonic
from boundlab.solvers.inputs import Floats

from ...theory.online import symbols as s
from ...theory.online.generalization import (
    change,
    gap,
    loss_change,
    printed_gap,
    stability,
    transduction,
    trivial_gap,
)
from ..common import at
from ..graphs.datasets import Dataset, dataset
from .algebra import ACCURACY, Array, exact_solution, largest_eigenvalue
from .generators import soft_problem

REPLACEMENTS = 12


@lru_cache(maxsize=4)
def similarity_graph(data: str, size: int) -> tuple[Dataset, Floats, float]:
    """A dataset, its weights, and λ_M(L)."""
    sample = dataset(data, size)
    W = gaussian_graph(sample.points, sample.bandwidth)
    return sample, W, largest_eigenvalue(W)


@experiment(
    stability["printed bound"],
    stability["sharp form"],
    grid={"data": ["moons", "digits"], s.gamma: [0.1, 1, 10, 100, 1000], s.n_l: 16, s.c_u: 0.1},
    full={"data": ["moons", "roll", "digits"], s.gamma: [10 ** (i / 2) for i in range(-4, 9)]},
)
def swapped_labels(data: str, n_l: int, gamma: float, c_u: float) -> Values:
    """Label the first points, and swap the last of those for each of the next few."""
    sample, W, lambda_M = similarity_graph(data, n_l + 150)
    nodes = np.tile(np.arange(n_l), (REPLACEMENTS + 1, 1))
    nodes[:, -1] += np.arange(REPLACEMENTS + 1)
    scores = soft_harmonic(W, sample.reveal(nodes), gamma=gamma, c_u=c_u)
    return {change: Approx(np.ptp(scores, axis=0).max(), 2 * ACCURACY), s.lambda_M: lambda_M}


def replacement(draw: Draw) -> Values:
    """A second labelling, which loses one label and gains one, perhaps on the same node."""
    problem = soft_problem(draw)
    other = problem["y"].copy()
    other[draw.integer("leaving", 0, problem["n_l"] - 1)] = 0
    entering = draw.choice("entering", np.flatnonzero(other == 0).tolist())
    other[entering] = draw.choice("label", (-1, 1))
    return problem | {"other": other}


def exact_change(W: Array, y: Array, other: Array, gamma: sp.Expr, c_u: sp.Expr) -> Values:
    before, after = (exact_solution(W, labels, gamma, c_u) for labels in (y, other))
    return {change: abs(after - before).max()}


@search(stability["sharp form"], over=replacement, exact=exact_change, instances=300)
def score_change(W: Floats, y: Floats, other: Floats, gamma: float, c_u: float) -> Values:
    before, after = soft_harmonic(W, [y, other], gamma=gamma, c_u=c_u)
    return {change: Approx(abs(after - before).max(), 2 * ACCURACY)}


@search(stability["printed bound"], over=replacement, instances=200)
def change_and_spectrum(W: Floats, y: Floats, other: Floats, gamma: float, c_u: float) -> Values:
    return {**score_change(W, y, other, gamma, c_u), s.lambda_M: largest_eigenvalue(W)}


@experiment(stability["not for the loss"])
def flipped_label(gamma: float = 1, c_u: float = 0.9) -> Values:
    W = np.array([[0, 1e-3], [1e-3, 0]])
    losses = (soft_harmonic(W, [[1, 0], [-1, 0]], gamma=gamma, c_u=c_u)[:, 0] - 1) ** 2
    return {
        loss_change: losses[1] - losses[0],
        s.lambda_M: largest_eigenvalue(W),
        s.n_l: 1,
        s.gamma: gamma,
        s.c_u: c_u,
    }


def sampled_gaps(
    rng: np.random.Generator, trials: int, data: str, N: int, n_l: int, gamma: float, c_u: float
) -> Floats:
    """R - R̂ for labels drawn independently, so with replacement."""
    sample, W, _ = similarity_graph(data, N)
    nodes = rng.integers(N, size=(trials, n_l))
    losses = (soft_harmonic(W, sample.reveal(nodes), gamma=gamma, c_u=c_u) - sample.classes) ** 2
    return np.asarray(losses.mean(axis=1) - np.take_along_axis(losses, nodes, 1).mean(axis=1))


@experiment(
    transduction["printed bound"],
    grid={
        s.n_l: [8, 16, 32, 64, 128],
        s.gamma: s.n_l**1.5,
        "data": "moons",
        s.N: 200,
        s.c_u: 0.1,
        s.delta: 0.05,
    },
    full={s.n_l: [8, 16, 32, 64, 128, 256], "data": ["moons", "roll", "digits"], s.N: 350},
    trials=(400, 12_800),
)
def random_labels(
    rng: np.random.Generator,
    trials: int,
    data: str,
    N: int,
    n_l: int,
    gamma: float,
    c_u: float,
    delta: float,
) -> Values:
    *_, lambda_M = similarity_graph(data, N)
    values = {s.n_l: n_l, s.gamma: gamma, s.c_u: c_u, s.delta: delta, s.lambda_M: lambda_M}
    return {
        gap: sampled_gaps(rng, trials, data, N, n_l, gamma, c_u),
        s.lambda_M: lambda_M,
        "Delta_T": at(printed_gap, values),
        "trivial": at(trivial_gap, values),
    }


@experiment(
    transduction["true size"],
    grid={s.gamma: [1, 10, 100, 1000, 10_000], s.n_l: 32, s.N: 100, s.c_u: 0.1, "data": "moons"},
    full={"data": ["moons", "roll", "digits"], s.n_l: [8, 32, 128], s.N: 350},
    trials=(100, 12_800),
)
def growing_regulariser(
    rng: np.random.Generator, trials: int, data: str, N: int, n_l: int, gamma: float, c_u: float
) -> Values:
    return {gap: sampled_gaps(rng, trials, data, N, n_l, gamma, c_u)}


def classified_graph(draw: Draw) -> Values:
    """A problem, and the true class of every node."""
    problem = soft_problem(draw)
    hidden = 2 * draw.integers("classes", 0, 1, len(problem["y"])) - 1
    return problem | {"classes": np.where(problem["y"], problem["y"], hidden)}


def _gap(scores: Array, y: Array, classes: Array) -> Values:
    losses = (scores - classes) ** 2
    return {gap: losses.mean() - losses[y != 0].mean()}


def exact_gap(W: Array, y: Array, classes: Array, gamma: sp.Expr, c_u: sp.Expr) -> Values:
    return _gap(exact_solution(W, y, gamma, c_u), y, classes)


@search(transduction["sharp form"], over=classified_graph, exact=exact_gap, instances=300)
def worst_gap(W: Floats, y: Floats, classes: Floats, gamma: float, c_u: float) -> Values:
    return _gap(soft_harmonic(W, y, gamma=gamma, c_u=c_u), y, classes)
