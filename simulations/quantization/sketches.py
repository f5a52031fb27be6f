"""The steps of Linder's and Biau's proofs: nets, tails, and maxima of empirical processes."""

import itertools
import math
from fractions import Fraction

import numpy as np
import sympy as sp
from numpy.random import Generator

from boundlab import Approx, Draw, E, Values, experiment, family, search, solvers, witness
from boundlab.solvers.inputs import Floats, as_count, as_number

from ...theory.quantization import symbols as s
from ...theory.quantization.biau import (
    G_1,
    G_k,
    S,
    S_abs,
    absolute_moment,
    biau,
    gaussian_sum,
    gaussian_sum_as_printed,
)
from ...theory.quantization.linder import (
    N,
    concentration,
    concentration_as_printed,
    covering,
    largest,
    shift,
    t,
    tail,
)
from ..common import into_ball
from .laws import losses
from .risk import squares


def candidates(draw: Draw) -> Values:
    k, d = as_count("k", draw.integer("k", 1, 2), le=10), draw.integer("d", 1, 2)
    points = draw.reals("points", -1, 1, (12, as_count("d", d, le=10)))
    return {"points": points, "r": as_number("r", draw.real("r", 0.2, 2), ge=0.01), "k": k, "d": d}


def separated(points: Floats, r: float, k: int) -> Values:
    """Keep each point of the unit ball that is more than r from those kept before it."""
    inside = points[[bool(point @ point <= 1) for point in points]]
    apart, kept = squares(inside, inside) > r**2, list[int]()
    for i in range(len(inside)):
        kept += [i] * bool(apart[i, kept].all())
    return {N: max(1, len(kept)) ** k}


nets = search(covering["size of the net"], over=candidates, exact=separated, instances=300)(
    separated
)


def nearby_codebooks(draw: Draw) -> Values:
    k = as_count("k", draw.integer("k", 1, 2), le=1000)
    d = as_count("d", draw.integer("d", 1, 2), le=1000)
    return {
        "pair": draw.reals("pair", -1.5, 1.5, (2, d)),
        "centers": draw.reals("centers", -1.5, 1.5, (k, d)),
        "steps": draw.reals("steps", -1, 1, (k, d)),
        "r": as_number("r", draw.real("r", 0.01, 1, log=True), gt=0),
        "M": as_number("M", draw.real("M", 0.5, 2), gt=0),
    }


@search(covering["discretisation"], over=nearby_codebooks, instances=300)
def moved_codebooks(pair: Floats, centers: Floats, steps: Floats, r: float, M: float) -> Values:
    """The change is linear in P and in P_n, so point masses are the worst case."""
    law, sample = M * into_ball(pair)[:, None]
    both = M * into_ball(np.stack([centers, into_ball(centers) + r * into_ball(steps)]))
    before, after = solvers.distortion(law, both) - solvers.distortion(sample, both)
    return {shift: Approx(abs(after - before), 1e-13 * M**2)}


@experiment(
    concentration,
    grid={s.n: [1, 4, 16, 64, 256], t: [s.M**2 / 2, s.M**2], s.M: 2},
    full={s.n: [2**i for i in range(10)]},
)
def lopsided_codebook(n: int, t: float, M: float) -> Values:
    """The exact tail, for atoms at ±M and one codepoint at M."""
    from scipy.stats import binom

    far = solvers.distortion([[-M]], [[M]])
    most_far_points = math.floor(n * (Fraction(1, 2) - Fraction(t) / Fraction(far)))
    chance = binom.cdf(most_far_points, n, 0.5)
    return {tail: Approx(chance, 1e-9 * chance)}


def one_point_tail(t: sp.Expr, M: sp.Expr) -> Values:
    """The same law and codebook with n = 1, in exact arithmetic."""
    each = [(x - M) ** 2 for x in (-M, M)]
    hits = sum(bool(sum(each) / 2 - loss >= t) for loss in each)
    return {tail: sp.Rational(hits, 2), s.n: 1, "t": t, s.M: M}


wide_atoms = witness(concentration_as_printed["Hoeffding's constant"], at={t: 8, s.M: 2})(
    one_point_tail
)


@family(concentration_as_printed["any constant"])
def ever_wider_atoms(T: sp.Symbol) -> Values:
    return one_point_tail(2 * T**2, T)


@experiment(
    covering["maximal inequality"],
    biau["symmetrisation"],
    biau["comparison"],
    biau["Cauchy-Schwarz"],
    grid={s.n: [16, 64, 256, 1024], s.k: [2, 3], s.M: 1},
    full={s.n: [4**i for i in range(1, 9)], s.k: [2, 3, 5]},
    trials=(2000, 64_000),
)
def suprema(rng: Generator, trials: int, n: int, k: int, M: float) -> Values:
    """Eight equal atoms round the circle of radius M. Codepoints lie on them or at the origin."""
    angles = np.arange(8) * math.pi / 4
    atoms = M * np.column_stack([np.cos(angles), np.sin(angles)])
    codepoints = np.vstack([atoms, [0, 0]])
    singles = losses(atoms, codepoints[:, None]) - M**2
    subsets = (c for size in range(min(k, 9)) for c in itertools.combinations(singles, size + 1))
    books = np.array([np.min(subset, axis=0) for subset in subsets])
    counts = rng.multinomial(n, np.full(8, 1 / 8), trials)
    normals = np.sqrt(counts) * rng.standard_normal(counts.shape) / n  # summed atom by atom
    return {
        largest: ((1 / 8 - counts / n) @ books.T).max(axis=1),
        G_k: (normals @ books.T).max(axis=1),
        G_1: (normals @ singles.T).max(axis=1),
        N: len(books),
    }


@experiment(gaussian_sum, grid={s.n: [1, 4, 16, 64]}, full={s.n: [4**i for i in range(6)]})
def normal_sums(rng: Generator, trials: int, n: int) -> Values:
    normals = rng.standard_normal((trials, as_count("n", n, le=10**5)))
    return {S: normals.sum(axis=1), S_abs: abs(normals).sum(axis=1)}


@family(gaussian_sum_as_printed)
def absolute_normals(T: sp.Symbol) -> Values:
    return {s.n: T, E(S_abs): T * absolute_moment.doit()}
