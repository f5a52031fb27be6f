"""Optimal and near-optimal codebooks for known laws, as k grows."""

import math
from functools import cache

import numpy as np
import sympy as sp
from numpy.random import Generator

from boundlab import Approx, InputError, Values, experiment, family, solvers
from boundlab.solvers.inputs import Floats, as_count

from ...theory.quantization import symbols as s
from ...theory.quantization.zador import CONSTANTS, C, D, loss, manifold, zador, zador_as_printed
from .laws import on_sphere

SPACES = ("cube", "sphere", "torus")
MOST_CODEPOINTS = 2048


@cache
def constant_of(law: str) -> float:
    return float(CONSTANTS[law].doit())


@experiment(
    zador["on the line"],
    grid={s.k: [2, 4, 16, 64, 256], "law": list(CONSTANTS), s.d: 1},
    full={s.k: [2**i for i in range(11)]},
)
def scalar_quantizers(k: int, law: str) -> Values:
    from scipy import stats

    laws = {"uniform": stats.uniform, "Gaussian": stats.norm, "Laplace": stats.laplace(0, 0.5**0.5)}
    if law not in laws:
        raise InputError(f"law must be one of {', '.join(laws)}, not {law}")
    return {s.R_star: solvers.optimal_quantizer(laws[law], k).distortion, C: constant_of(law)}


def place(space: str, units: Floats, D: int) -> Floats:
    """Carry uniform points of the (d + 1)-cube to a space of dimension d, turned within R^D."""
    from scipy.special import ndtri

    angles = 2 * np.pi * units[:, :-1]
    match space:
        case "cube":
            return units[:, :-1]
        case "sphere":
            points = on_sphere(ndtri(units))
        case "torus":
            points = np.hstack([np.cos(angles), np.sin(angles)])
        case _:
            raise InputError(f"space must be one of {', '.join(SPACES)}, not {space}")
    frame = np.linalg.qr(np.random.default_rng(0).standard_normal((D, points.shape[1])))[0]
    return np.asarray(points @ frame.T)


def training_points(space: str, count: int, d: int, D: int) -> Floats:
    """At least ``count`` evenly spread points, which stand in for the law."""
    from scipy.stats import qmc

    return place(space, qmc.Sobol(d + 1, rng=0).random_base2(math.ceil(math.log2(count))), D)


@cache
def codebook(space: str, k: int, d: int, D: int) -> Floats:
    """Lloyd's codebook: the same on every call, so that fresh points are independent trials."""
    k = as_count("k", k, le=MOST_CODEPOINTS)
    X = training_points(space, 64 * k, as_count("d", d, le=100), as_count("D", D, le=1000))
    return solvers.kmeans(X, k, restarts=max(1, 64 // k)).centers


def fresh_losses(rng: Generator, trials: int, space: str, k: int, d: int, D: int) -> Floats:
    centers, X = codebook(space, k, d, D), place(space, rng.random((trials, d + 1)), D)
    return np.asarray(((X - centers[solvers.nearest_centers(X, centers).labels]) ** 2).sum(axis=1))


@experiment(
    zador["rate on the cube"],
    zador["bracket on the cube"],
    grid={s.k: [8, 16, 32, 64, 128], s.d: [2, 3, 5]},
    full={s.k: [8, 16, 32, 64, 128, 256, 512], s.d: [2, 3, 5, 8]},
    trials=(8000, 256_000),
    batch=8000,
)
def cube(rng: Generator, trials: int, k: int, d: int) -> Values:
    return {loss: fresh_losses(rng, trials, "cube", k, d, d)}


@experiment(
    manifold,
    grid=[
        {s.k: [16, 32, 64, 128], "space": "sphere", s.d: [1, 2], D: [4, 32]},
        {s.k: [16, 32, 64, 128], "space": "torus", s.d: 2, D: [4, 32]},
    ],
    full={s.k: [16, 32, 64, 128, 256, 512], D: [4, 100]},
    trials=(4000, 128_000),
    batch=4000,
)
def manifolds(rng: Generator, trials: int, space: str, k: int, d: int, D: int) -> Values:
    return {loss: fresh_losses(rng, trials, space, k, d, D)}


@family(zador_as_printed["three atoms"], start=3)
def three_atoms(T: sp.Symbol) -> Values:
    """From k = 3 on, a codebook can hold the atoms themselves."""
    atoms = [sp.Integer(-1), sp.Integer(0), sp.Integer(1)]
    return {s.k: T, s.d: 1, s.R_star: sum(min((x - c) ** 2 for c in atoms) for x in atoms) / 3}


@experiment(
    zador_as_printed["Cantor's law"],
    grid={s.k: [1, 2, 4, 8, 16, 32, 64], s.d: 1},
    full={s.k: [2**i for i in range(9)]},
)
def cantor(k: int) -> Values:
    """Exact k-means on the middles of the intervals that are left after some steps."""
    steps = as_count("k", k, le=MOST_CODEPOINTS).bit_length() + 5
    middles = np.array([0.5])
    for _ in range(steps):
        middles = np.concatenate([middles, middles + 2]) / 3
    coarse, within = solvers.kmeans_1d(middles, k).distortion, 9.0**-steps / 8
    # Moving each point to its interval's middle changes √R* by at most √within.
    return {s.R_star: Approx(coarse + within, 2 * math.sqrt(coarse * within))}
