"""Which coordinates a penalised codebook keeps."""

import itertools
from collections.abc import Iterator
from functools import partial

import numpy as np
import sympy as sp
from numpy.random import Generator

from boundlab import Approx, Draw, Values, experiment, search, solvers, table
from boundlab.solvers.inputs import Floats, Ints, as_count, as_number

from ...theory.quantization import selection as theory
from ...theory.quantization import symbols as s
from ...theory.quantization.selection import (
    CLUSTERS,
    DIMENSION,
    INFORMATIVE,
    discarded_variables,
    lasso_threshold,
    variable_selection,
)
from .laws import Atoms, losses
from .transport import exact_codebook


def small_laws(draw: Draw) -> Values:
    k = as_count("k", draw.integer("k", 1, 3), le=5)
    size, d = k + draw.integer("extra_atoms", 0, 2), as_count("d", draw.integer("d", 1, 3), le=6)
    return {
        "X": draw.reals("X", -1, 1, (as_count("the number of atoms", size, ge=k, le=8), d)),
        "k": k,
        "lam": draw.real("lam", 0.05, 1.5),
        "C": draw.real("C", 0.5, 2),
    }


def least_distortion(X: Floats, k: int, kept: Floats) -> float:
    """The least distortion of codebooks that are 0 outside the ``kept`` coordinates."""
    discarded = np.mean(X**2, axis=0) @ (1 - kept)
    return float(solvers.exact_kmeans(X * kept, k).distortion + discarded)


def marginal(x: Floats, k: int) -> Values:
    optimum = solvers.kmeans_1d(x, k).distortion
    return {theory.sigma2: np.mean(x**2), theory.variance: x.var(), theory.R_p: optimum}


@search(discarded_variables["kept coordinates"], over=small_laws, instances=200)
def best_support(X: Floats, k: int, lam: float, C: float) -> Values | None:
    """The kept coordinate that has least to gain, in the minimiser over all supports."""
    supports = np.array(list(itertools.product([0.0, 1.0], repeat=X.shape[1])))
    best = min(supports, key=lambda kept: 3 * least_distortion(X, k, kept) + C * lam**2 * sum(kept))
    kept = [marginal(x, k) for x in X.T[best > 0]]
    return min(kept, key=lambda values: values[theory.sigma2] - values[theory.R_p], default=None)


def exact_first_coordinate(X: Floats, k: int) -> Values:
    masses = np.full(len(X), sp.Rational(1, len(X)))
    whole, first, rest = (
        losses(points, exact_codebook(points, masses, int(k))) @ masses
        for points in (X, X[:, :1], X[:, 1:])
    )
    sigma2 = X[:, 0] ** 2 @ masses
    return {theory.harm: sigma2 + rest - whole, theory.sigma2: sigma2, theory.R_p: first}


@search(
    discarded_variables["the harm of discarding"],
    over=small_laws,
    exact=exact_first_coordinate,
    instances=300,
)
def first_coordinate(X: Floats, k: int) -> Values:
    every = np.ones(X.shape[1])
    harm = least_distortion(X, k, np.append(0, every[1:])) - least_distortion(X, k, every)
    return marginal(X[:, 0], k) | {theory.harm: Approx(harm, 1e-13)}


@experiment(discarded_variables["the variance would not do"], grid={"spread": [0.1, 0.2, 0.4, 0.8]})
def off_centre(spread: float) -> Values:
    first = 1 + as_number("spread", spread, ge=0, le=0.9) * np.array([-1, 1, -1, 1])
    return dict(first_coordinate(np.column_stack([first, [-1, -1, 1, 1]]), 2))


def errors(support: Ints, informative: int) -> tuple[int, int]:
    """The noise coordinates kept and the informative ones missed. The informative come first."""
    noise = int(np.sum(support >= informative))
    return noise, informative - (len(support) - noise)


threshold = sp.lambdify([theory.M_inf, s.k, s.d, s.n], theory.threshold, "math")


@experiment(
    lasso_threshold,
    grid={s.n: [100, 400], s.d: [32, 64], theory.M_inf: 1},
    full={s.n: [100, 400, 1600], s.d: [32, 128]},
    trials=(200, 3200),
)
def bounded_noise(rng: Generator, n: int, d: int, M_inf: float) -> Values:
    informative, k = 8, 2
    as_count("n times d", n * d, le=10**7)
    X = M_inf * rng.choice([-1.0, 1.0], (n, d))
    X[:, :informative] = X[:, :1]
    level = threshold(M_inf, k, d, n)
    start = solvers.kmeans(X, k, restarts=3, seed=rng).centers
    full, low = solvers.group_lasso_path(X, k, [level, level / 4], init=start)
    noise, missed = errors(full.support, informative)
    noise_low, _ = errors(low.support, informative)
    return {theory.noise: noise, theory.missed: missed, theory.noise_low: noise_low, s.k: k}


def mixture() -> Atoms:
    """The means and masses of the slide's four Gaussians.

    Its risk is the mixture's excess. The means are nearly ten standard deviations apart, so the
    points that stray into another cell change that by less than 1e-5.
    """
    first = np.arange(INFORMATIVE, INFORMATIVE - DIMENSION, -1).clip(0) / 10
    means = np.array([first, 0 * first, -first, first * (-1) ** np.arange(DIMENSION)])
    return Atoms(means, np.array([0.3, 0.2, 0.2, 0.3]))


def mixture_sample(rng: Generator, n: int) -> tuple[Floats, Floats]:
    """A sample, and its k-means codebook. One start in five ends in a poor local optimum."""
    law, X = mixture(), rng.standard_normal((as_count("n", n, le=10**5), DIMENSION))
    X[:, :INFORMATIVE] += rng.choice(law.points[:, :INFORMATIVE], n, p=law.masses)
    return X, solvers.kmeans(X, CLUSTERS, restarts=10, seed=rng).centers


def level(name: str, n: int) -> float:
    return float(sp.S(theory.LEVELS[name]).subs(s.n, n))


@experiment(variable_selection, grid={s.n: 5000}, full={s.n: [5000, 10_000]}, trials=(36, 576))
def four_gaussians(rng: Generator, n: int) -> Values:
    X, start = mixture_sample(rng, n)
    lasso = partial(solvers.group_lasso_kmeans, X, CLUSTERS, init=start)
    fits = {
        "plain": lasso(level("plain", n)),
        "adaptive": lasso(level("adaptive", n), adaptive=True),
        "tuned": solvers.tuned_group_lasso(X, CLUSTERS, init=start, seed=rng),
    }
    values: Values = {theory.kmeans: mixture().risk(start)}
    for name, fit in fits.items():
        noise, missed = errors(fit.support, INFORMATIVE)
        values[name] = mixture().risk(fit.centers)
        values |= {f"{name}_errors": noise + missed, f"{name}_missed": missed}
    return values


@table(variable_selection)
def lasso_paths(rng: Generator) -> Iterator[Values]:
    """On one sample, the norm of each informative coordinate and of the five loudest others."""
    n = 5000
    X, start = mixture_sample(rng, n)
    loudest = INFORMATIVE + np.argsort(-np.linalg.norm(start[:, INFORMATIVE:], axis=0))[:5]
    shown = np.append(np.arange(INFORMATIVE), loudest)
    for name, span in {"plain": (3e-3, 4), "adaptive": (1e-4, 30)}.items():
        adaptive, lams, fixed = name == "adaptive", np.geomspace(*span, 40), level(name, n)
        tuned = solvers.tuned_group_lasso(X, CLUSTERS, adaptive=adaptive, init=start, seed=rng)
        for fit in solvers.group_lasso_path(X, CLUSTERS, lams, adaptive=adaptive, init=start):
            yield {
                "weights": name,
                "lam": fit.lam,
                "coordinate": shown,
                "norm": np.linalg.norm(fit.centers[:, shown], axis=0).round(5),
                "fixed": fixed,
                "tuned": tuned.lam,
                "tuned_kept": len(tuned.support),
            }
