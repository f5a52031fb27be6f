"""The ℓ_q norm on pairs of vectors, and the unit balls of the penalties."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy as sp
from scipy.optimize.elementwise import find_root

from boundlab import Draw, Values, family, search, table, witness

from ...theory.stability import elastic_net
from ...theory.stability.penalties import (
    apart,
    chord,
    convexity,
    limit,
    limit_as_printed,
    midpoint,
    norm,
    q,
    q_norm,
    q_power,
    strict_as_printed,
    support,
)
from ...theory.stability.symbols import lam


def pairs(draw: Draw) -> Values:
    size = draw.integer("p", 2, 5)
    vectors = {name: draw.reals(name, -1, 1, size) for name in "uv"}
    return vectors | {q: draw.real("q", 1, 8, log=True)}


def half_way(u: Any, v: Any, q: Any) -> Values:
    def length(vector: Any) -> Any:
        scale = abs(vector).max() or 1  # or large powers would underflow
        return scale * q_norm(vector / scale, q)

    return {midpoint: length((u + v) / 2), chord: (length(u) + length(v)) / 2, apart: length(u - v)}


# No exact recheck: a rational power with a 17-digit exponent would exhaust the memory.
chords = search(convexity, over=pairs)(half_way)
along_a_ray = witness(strict_as_printed, at={"u": [3, 4], "v": [9, 12], q: 2})(half_way)


@family(limit_as_printed)
def two_ones(T: sp.Symbol) -> Values:
    beta = sp.ones(2, 1)
    return {q: 1 / T, norm: q_norm(beta, 1 / T), support: len(beta)}


@table(limit)
def shrinking_exponent() -> Values:
    beta, exponents = [2, 0, -0.5, 0.1], np.geomspace(0.01, 2, 60)
    return {
        q: exponents,
        "power": q_power(beta, exponents),
        norm: q_norm(beta, exponents),
        support: np.count_nonzero(beta),
    }


def unit_sphere(penalty: sp.Expr) -> Values:
    """Where a penalty on the coefficients (a, b) equals 1."""
    excess = sp.lambdify((elastic_net.a, elastic_net.b), penalty - 1)
    angles = np.linspace(0, 2 * np.pi, 161)
    a, b = np.cos(angles), np.sin(angles)
    radii = find_root(lambda r, a, b: excess(r * a, r * b), (0, 2), args=(a, b)).x
    return {"a": radii * a, "b": radii * b}


@table(convexity)
def balls() -> Iterator[Values]:
    beta = [elastic_net.a, elastic_net.b]
    for exponent in (sp.S.Half, 1, 2, 4):
        yield {"family": "q", "value": float(exponent)} | unit_sphere(q_power(beta, exponent))
    for share in (1, 0.7, 0.3, 0):
        penalty = elastic_net.penalty(beta).subs({lam: 1, elastic_net.alpha: share})
        yield {"family": "alpha", "value": share} | unit_sphere(penalty)
