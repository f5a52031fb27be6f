"""Optimal quantizers of continuous laws on the line.

Exact k-means on a fine discretisation finds the basin of the global optimum, which need not be
symmetric or the only stationary point. Newton's method then finds its bottom.
"""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import linalg, stats

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, as_count

from .densities import Density, tabulate
from .intervals import kmeans_1d

MOST_CENTERS = 4096
MOST_STEPS = 500


@dataclass(frozen=True)
class Quantizer:
    """Increasing centres, the probability of each one's cell, and the mean squared error."""

    centers: Floats
    masses: Floats
    distortion: float


def optimal_quantizer(law: Any, k: int) -> Quantizer:
    """The ``k`` centres of least mean squared distance to a random variable.

    Parameters
    ----------
    law : frozen continuous ``scipy.stats`` distribution with a finite variance
        The newer kind, such as ``stats.Normal()`` or a ``stats.Mixture``, serves too.
    k : int, at most 4096

    Returns
    -------
    Quantizer
        ``centers`` (k,), ``masses`` (k,) and ``distortion``.

    Examples
    --------
    >>> from scipy import stats
    >>> round(optimal_quantizer(stats.norm(), 2).distortion, 9)  # 1 - 2/pi
    0.363380228
    """
    k = as_count("k", k, le=MOST_CENTERS)
    standard, loc, scale = _standardised(law)
    with warnings.catch_warnings(action="ignore"):  # SciPy's formulas overflow in the far tails
        density = tabulate(standard)
    centers, (masses, _, squares) = _descend(density, _discrete_optimum(density, k))
    distortion = float(squares.sum() + density.far_moment) * scale * scale
    return Quantizer(loc + scale * centers, masses, distortion)


def _standardised(law: Any) -> tuple[Any, float, float]:
    """The law without its location and scale, which would only cost digits, and those two."""
    if hasattr(law, "icdf") and not isinstance(law, type):  # stats.Normal, stats.Mixture, ...
        return _with_classic_names(law), 0.0, 1.0
    if isinstance(law, stats.rv_continuous) and not law.shapes:
        law = law()
    if not isinstance(getattr(law, "dist", None), stats.rv_continuous):
        raise InputError(
            "law must be a frozen continuous scipy.stats law, such as norm(0, 1); "
            "for a discrete law, give its atoms and weights to kmeans_1d"
        )
    names = [*(law.dist.shapes or "").replace(",", " ").split(), "loc", "scale"]
    parameters = dict(zip(names, law.args, strict=False)) | law.kwds
    if any(np.ndim(value) for value in parameters.values()):
        raise InputError("law must be a single law, but its parameters are arrays")
    loc, scale = float(parameters.pop("loc", 0)), float(parameters.pop("scale", 1))
    if not (np.isfinite(loc) and 0 < scale < np.inf):
        raise InputError(f"law has invalid parameters: loc = {loc}, scale = {scale}")
    return law.dist(**parameters), loc, scale


def _with_classic_names(law: Any) -> Any:
    if np.ndim(law.support()[0]) or np.isinf(law.pdf(law.icdf(np.array([0.31, 0.63])))).all():
        raise InputError("law must be a single continuous law")
    return SimpleNamespace(pdf=law.pdf, cdf=law.cdf, ppf=law.icdf, support=law.support)


def _discrete_optimum(density: Density, k: int) -> Floats:
    """The centres of exact k-means on atoms of the law, about 256 or more to a cell."""
    x, w = _atoms(density, min(max(256 * k, 2**15), 2**19))
    return kmeans_1d(x, k, weights=w).centers


def _atoms(density: Density, count: int) -> tuple[Floats, Floats]:
    """The means and masses of thin slices, spaced as optimal cells are, by the cube root law."""
    edges = density.edges
    masses = density.moments(edges[1:-1], edges[:-1])[0]
    shares = np.append(0, np.cumsum(np.cbrt(masses.clip(0) * np.diff(edges) ** 2)))
    even = np.interp(np.linspace(0, shares[-1], count), shares, edges)
    starts = np.union1d(even, edges)[:-1]  # no slice may bridge a gap in the support
    masses, pulls, _ = density.moments(starts[1:], starts, order=3)
    real = masses > 0
    return starts[real] + pulls[real] / masses[real], masses[real]


def _descend(density: Density, centers: Floats) -> tuple[Floats, Floats]:
    """Step downhill until each centre is its cell's mean. Return the cells' moments too."""
    moments = density.moments(_midpoints(centers), centers)
    for _ in range(MOST_STEPS):
        masses, pulls, squares = moments
        resolution = 1e-10 * np.sqrt(masses * squares) + 4 * masses * np.spacing(abs(centers))
        settled = np.all(abs(pulls) <= resolution)
        for moved in _proposals(density, centers, masses, pulls):
            moments = density.moments(_midpoints(moved), moved)
            if moments[2].sum() <= squares.sum() * (1 + 1e-12) and moments[0].min() > 0:
                break
        centers = moved
        if settled:
            return centers, moments
    raise SolverError("the quantizer's centres did not converge")


def _proposals(
    density: Density, centers: Floats, masses: Floats, pulls: Floats
) -> Iterator[Floats]:
    """Newton's step, then ever more cautious ones, down to Lloyd's, which never goes uphill."""
    coupling = np.pad(density(_midpoints(centers)) * np.diff(centers) / 4, 1)
    for trust in (1, *(1 - np.logspace(-8, -1, 8))):
        diagonal = masses - trust * (coupling[:-1] + coupling[1:])
        try:
            factor = linalg.cholesky_banded([-trust * coupling[:-1], diagonal])
        except linalg.LinAlgError:  # not convex here: the step might lead to a saddle
            continue
        moved = centers + linalg.cho_solve_banded((factor, False), pulls)
        if np.all(np.diff(moved) > 0):
            yield moved
    yield centers + pulls / masses


def _midpoints(centers: Floats) -> Floats:
    return (centers[:-1] + centers[1:]) / 2
