"""A continuous law as a piecewise polynomial density, whose moments are cheap and accurate."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev, legendre

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, Ints

from .compiling import entry

DEGREE = 16
NODES = chebyshev.chebpts2(DEGREE + 1)  # with both ends, so that no jump hides beside an edge
TO_SERIES = np.linalg.inv(chebyshev.chebvander(NODES, DEGREE))
TO_MEAN = chebyshev.chebval(1, chebyshev.chebint(TO_SERIES, lbnd=-1)) / 2
EXACT_ORDER = DEGREE // 2 + 2  # Gauss nodes that integrate the density times a square
OCTAVES = 280  # tails are followed this many doublings out; a power law takes over from there
MOST_PANELS = 400_000
NOISE = 1e-8  # the largest relative error that a law's own pdf may have

gauss_rule = functools.cache(legendre.leggauss)


@dataclass(frozen=True)
class Density:
    """A Chebyshev series on each panel between ``edges``.

    ``far_moment`` is the second moment beyond the outer edges, where the mass is negligible.
    """

    edges: Floats
    series: Floats
    far_moment: float

    def __call__(self, x: Floats, offsets: Floats | float = 0.0) -> Floats:
        """The density at ``x + offsets``, on the panel of ``x``. That sum is never rounded."""
        panels = np.searchsorted(self.edges[1:-1], x, side="right")
        left, right = self.edges[panels], self.edges[panels + 1]
        t = 2 * ((x - left) + offsets) / (right - left) - 1
        _evaluate(self.series, panels, np.atleast_2d(t))
        return np.asarray(t)

    def moments(self, cuts: Floats, about: Floats, order: int = EXACT_ORDER) -> Floats:
        """The moments 0, 1 and 2 of each interval between ``cuts``, about a point of its own.

        The first and last intervals are unbounded, so the shape is ``(3, len(cuts) + 1)``.
        """
        ends = np.sort(np.concatenate([self.edges, cuts.clip(*self.edges[[0, -1]])]))
        starts, widths = ends[:-1], np.diff(ends)
        nodes, weights = gauss_rule(order)
        offsets = np.outer((nodes + 1) / 2, widths)
        masses = np.outer(weights / 2, widths) * self(starts, offsets)
        cells = np.searchsorted(cuts, starts, side="right")
        offsets += starts - about[cells]
        terms = masses, masses * offsets, masses * offsets**2
        return np.array([np.bincount(cells, term.sum(axis=0), len(about)) for term in terms])


@entry
def _evaluate(series: Floats, panels: Ints, t: Floats) -> None:
    """Replace each column of ``t`` by its panel's series there, by Clenshaw's recurrence."""
    for column in range(len(panels)):
        for row in range(len(t)):
            x, last, before = t[row, column], 0.0, 0.0
            for degree in range(DEGREE, 0, -1):
                last, before = series[degree, panels[column]] - before + 2 * x * last, last
            t[row, column] = series[0, panels[column]] - before + x * last


def tabulate(law: Any) -> Density:
    """Approximate a frozen law's density, and check that no mass was missed."""
    quantiles = law.ppf(np.array([0.001, 0.1, 0.5, 0.9, 0.999]))
    median, spread = quantiles[2], quantiles[-1] - quantiles[0]
    if not 0 < spread < np.inf:
        raise InputError("law has invalid parameters, or is too narrow or wide for floats")
    (low, low_moment), (high, high_moment) = (_tail(law, median, s) for s in (-spread, spread))
    coarse = np.unique(np.concatenate([low, quantiles, high]))
    for ask_cdf, tolerance in ((False, 1e-10), (True, NOISE)):  # some laws' cdf is very slow
        edges, values = _resolve(law, coarse, median, spread, ask_cdf)
        mass = TO_MEAN @ values @ np.diff(edges)
        if abs(mass - 1) < tolerance:
            return Density(edges, TO_SERIES @ values / mass, low_moment + high_moment)
    raise SolverError(f"the density of law integrates to {mass}, not to one")


def _pdf(law: Any, x: Floats) -> Floats:
    """Far out, some of SciPy's formulas give NaN for zero."""
    return np.asarray(np.nan_to_num(law.pdf(x), nan=0, posinf=np.inf))


def _tail(law: Any, median: float, step: float) -> tuple[Floats, float]:
    """Edges at doubling distances on one side, and the second moment beyond the last."""
    end = law.support()[int(step > 0)]
    if np.isfinite(end):
        return np.array([end]), 0.0
    for octaves in (4, 8, 16, 32, 64, 128, OCTAVES):
        distances = step * 2.0 ** np.arange(octaves + 1)
        moments = _pdf(law, median + distances) * abs(distances) * distances**2
        if moments[-1] < 1e-30 * step**2:
            return median + distances, 0.0
    decay = np.log(moments[-17] / moments[-1]) / np.log(2.0**16)
    if not decay > 1e-6:
        raise InputError("law must have a finite variance, but its tails are too heavy")
    return median + distances, moments[-1] / decay


def _resolve(
    law: Any, edges: Floats, median: float, spread: float, ask_cdf: bool
) -> tuple[Floats, Floats]:
    """Halve panels until polynomials fit. Return the edges, and the density at the nodes.

    At a jump or a pole they never fit: a panel too thin to matter takes its mass from the cdf.
    With ``ask_cdf`` every panel must agree with it, which reveals spikes between the nodes.
    """
    left, right = edges[:-1], edges[1:]
    starts: list[Floats] = []
    tables: list[Floats] = []
    while len(left):
        if len(left) + sum(part.size for part in starts) > MOST_PANELS:
            raise SolverError("the density of law is too rough or too noisy to integrate")
        width, middle = right - left, (left + right) / 2
        values = _pdf(law, (middle + np.outer(NODES, width / 2)).clip(left, right))
        fits = _fits(values, width, (middle - median) / spread, spread)
        if ask_cdf:
            masses = law.cdf(right) - law.cdf(left)
            fits &= np.isclose(TO_MEAN @ values * width, masses, rtol=NOISE, atol=1e-11)
        thin = ~fits & (width <= np.maximum(1e-13 * spread, np.spacing(abs(middle))))
        values[:, thin] = (law.cdf(right[thin]) - law.cdf(left[thin])) / width[thin]
        done = fits | thin
        starts.append(left[done])
        tables.append(values[:, done])
        left, right = np.append(left[~done], middle[~done]), np.append(middle[~done], right[~done])
    left = np.concatenate(starts)
    order = np.argsort(left)
    return np.append(left[order], edges[-1]), np.hstack(tables)[:, order]


def _fits(values: Floats, width: Floats, distance: Floats, spread: float) -> Any:
    """Whether the last coefficients are negligible, or on a narrow panel are only noise."""
    importance = width * (1 + distance**2)  # what counts is the mass and the second moment
    size = importance * (TO_MEAN @ values)
    error = importance * np.abs(TO_SERIES[-2:] @ values).sum(axis=0)
    allowed = np.maximum(1e-12 * np.sqrt(size), NOISE * size * (width < spread / 4096))
    return np.isfinite(error) & (error <= allowed)
