"""Wasserstein distances between laws and their samples, beside the excess of exact k-means."""

import itertools
import math

import numpy as np
import sympy as sp
from numpy.random import Generator

from boundlab import Approx, Draw, E, Values, experiment, search, solvers, witness
from boundlab.solvers.inputs import Floats, Ints, as_count, as_number

from ...theory.quantization import symbols as s
from ...theory.quantization.transport import (
    W,
    W_pair,
    empirical_wasserstein,
    small_lemma,
    small_lemma_as_printed,
)
from ..common import into_ball
from .laws import Atoms, losses
from .risk import squares

SIGNS = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])


def samples_of_atoms(draw: Draw) -> Values:
    """Any sample of a small law, however unlikely. Masses and counts span several decades."""
    k, d = draw.integer("k", 2, 3), draw.integer("d", 1, 2)
    size = as_count("k", k, le=8) + draw.integer("extra_atoms", 1, 3)
    M = as_number("M", draw.real("M", 1, 2), gt=0)
    return {
        "points": draw.reals("points", -1.5, 1.5, (size, as_count("d", d, le=1000))),
        "masses": draw.reals("masses", 1e-3, 1, size, log=True),
        "counts": draw.reals("counts", 1, 1000, size, log=True).round(),
        "k": k,
        "M": M,
    }


def samples_of_rectangles(draw: Draw) -> Values:
    """Atoms on the corners of two rectangles. A slight change can turn the best codebook round."""
    angles = draw.reals("angles", 0, math.pi / 2, (2, 1, 1))
    return {
        "points": (SIGNS * np.cos(angles - [0, math.pi / 2])).reshape(8, 2),
        "masses": draw.reals("masses", 1e-3, 1, 2, log=True).repeat(4),
        "counts": draw.reals("counts", 1, 1000, 2, log=True).round().repeat(4),
        "k": 2,
        "M": 1,
    }


@search(small_lemma, over=samples_of_atoms, instances=300)
def any_atoms(points: Floats, masses: Floats, counts: Ints, k: int, M: float) -> Values:
    return one_sample(points, masses, counts, k, M)


@search(small_lemma, over=samples_of_rectangles, instances=300)
def rectangles(points: Floats, masses: Floats, counts: Ints, k: int, M: float) -> Values:
    return one_sample(points, masses, counts, k, M)


def one_sample(points: Floats, masses: Floats, counts: Ints, k: int, M: float) -> Values:
    in_ball = M * into_ball(points)
    law = Atoms(in_ball, masses / masses.sum())
    distance = solvers.wasserstein2(in_ball, in_ball, x_weights=masses, y_weights=counts)
    return {s.excess: Approx(float(law.erm_excess(counts, k)), 1e-12 * M**2), W: distance}


def exact_codebook(points: Floats, weights: Floats, k: int) -> Floats:
    """The best codebook for rational points of positive weight, over all their partitions."""

    def centroids(cells: Ints) -> Floats:
        members = np.where(cells == np.unique(cells)[:, None], weights, 0)
        return np.asarray(members @ points / members.sum(axis=1, keepdims=True))

    partitions = (np.array([0, *c]) for c in itertools.product(range(k), repeat=len(points) - 1))
    return min(map(centroids, partitions), key=lambda centers: losses(points, centers) @ weights)


@witness(
    small_lemma_as_printed,
    at={
        "heavy": SIGNS * [sp.Rational(35, 37), sp.Rational(12, 37)],
        "light": SIGNS * [sp.Rational(696, 985), sp.Rational(697, 985)],
        "light_mass": sp.Rational(1, 10_000),
        "copies": 16,
    },
)
def light_atoms_only(heavy: Floats, light: Floats, light_mass: sp.Expr, copies: sp.Expr) -> Values:
    """The sample holds ``copies`` of each light atom, and no heavy one."""
    points, quarter = np.vstack([heavy, light]), sp.Rational(1, 4)
    masses = quarter * np.repeat([1 - light_mass, light_mass], 4)
    fitted = exact_codebook(light, np.full(4, quarter), 2)
    excess = (losses(points, fitted) - losses(points, exact_codebook(points, masses, 2))) @ masses
    # No plan beats moving each atom to its nearest sampled point, which by symmetry is a plan.
    distance = sp.sqrt(squares(points, light).min(axis=1) @ masses)
    radius = sp.sqrt((points**2).sum(axis=1).max())
    return {s.excess: excess, W: distance, s.M: radius, s.k: 2, s.n: 4 * copies}


@experiment(
    empirical_wasserstein["high dimension"],
    grid={s.n: [16, 32, 64, 128], s.d: [5, 8], s.M: 1},
    full={s.n: [16, 64, 256, 512]},
    trials=(50, 1600),
)
def two_samples(rng: Generator, n: int, d: int, M: float) -> Values:
    shape = (2, as_count("n", n, le=5000), as_count("d", d, le=1000))
    return {W_pair: solvers.wasserstein2(*rng.uniform(-M, M, shape) / math.sqrt(d))}


@experiment(
    empirical_wasserstein["two atoms"],
    grid={s.n: [32, 128, 512, 2048], s.M: 1},
    full={s.n: [32, 128, 512, 2048, 8192, 32768]},
)
def two_atoms(n: int, M: float) -> Values:
    """The mean over every count of the first atom, but for those with chance below 1e-12."""
    from scipy.stats import binom

    law, atoms = binom(as_count("n", n, le=10**7), 0.5), [-M, M]
    counts = np.arange(law.ppf(5e-13), law.isf(5e-13) + 1)
    distances = [solvers.wasserstein2(atoms, atoms, y_weights=[c, n - c]) for c in counts]
    return {E(W): Approx(float(law.pmf(counts) @ distances), 1e-10 * M)}
