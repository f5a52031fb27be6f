"""The mass near the boundaries of optimal cells, and the shape of the risk near its minimum."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy as sp

from boundlab import Draw, Values, experiment, search, solvers, table
from boundlab.solvers.inputs import as_count

from ...theory.quantization import margin as theory
from ...theory.quantization import symbols as s
from ...theory.quantization.margin import fast_rate, quadratic_growth
from .laws import Blobs
from .samples import BLOB_FILL

WIDTHS = {theory.t: [s.M / (f * s.k) for f in (200, 60, 20, 6, 2)], s.k: 2, s.M: 1}


def scipy_law(law: Blobs) -> Any:
    from scipy import stats

    if law.fill == 1:
        return stats.uniform(-law.M, 2 * law.M)
    edges = (law.middles[:, None] + [-law.reach, law.reach]).ravel()
    return stats.rv_histogram((np.arange(1, 2 * law.k) % 2, edges), density=False)()


def margin(law: Blobs, t: float) -> Values:
    as_count("k", law.k, le=64)
    density = scipy_law(law)
    optimum = solvers.optimal_quantizer(density, law.k)
    boundaries = (optimum.centers[1:] + optimum.centers[:-1]) / 2
    return {
        theory.collar: np.sum(density.cdf(boundaries + t) - density.cdf(boundaries - t)),
        theory.B: np.diff(optimum.centers).min(),
        theory.p_min: optimum.masses.min(),
    }


@experiment(fast_rate["blobs have a margin"], grid=WIDTHS)
def blob_margins(k: int, M: float, t: float) -> Values:
    return margin(Blobs(k, M, BLOB_FILL), t)


@experiment(fast_rate["the uniform law has none"], grid=WIDTHS)
def uniform_margins(k: int, M: float, t: float) -> Values:
    return margin(Blobs(k, M), t)


@table(fast_rate)
def collars() -> Iterator[Values]:
    """For k = 2 and M = 1: each law's density at x, and its mass within |x| of the boundary."""
    x = np.linspace(-1, 1, 241)
    for name, law in {"blobs": Blobs(2, 1, BLOB_FILL), "uniform": Blobs(2, 1)}.items():
        density, values = scipy_law(law), margin(law, 0) | {s.M: 1}
        yield {
            "law": name,
            "x": x,
            "density": density.pdf(x),
            "collar": abs(density.cdf(x) - density.cdf(-x)),
            "allowed": sp.lambdify(theory.t, theory.allowed.subs(values))(abs(x)),
        }


def codepoint_pairs(draw: Draw) -> Values:
    low, high = sorted(draw.reals("codepoints", -1, 1, 2).tolist())
    return {theory.c_1: low, theory.c_2: high}


@search(quadratic_growth, over=codepoint_pairs, instances=200)
def uniform_risk(c_1: float, c_2: float) -> Values:
    return {s.R: Blobs(2, 1).risk(np.array([c_1, c_2]))}


@table(quadratic_growth)
def growth_ratio() -> Values:
    axis = np.linspace(-1, 1, 40)  # it misses the optimum, where the ratio is 0/0
    low, high = (axis[index] for index in np.triu_indices(len(axis)))
    ratio = sp.lambdify([theory.c_1, theory.c_2], theory.growth / theory.squared_distance)
    return {theory.c_1: low, theory.c_2: high, "ratio": ratio(low, high).round(4)}
