"""A continuous law as a piecewise polynomial density, whose moments are cheap and accurate."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev, legendre

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats

DEGREE = 16
NODES = chebyshev.chebpts2(DEGREE + 1)  # with both ends, so that no jump hides beside an edge
TO_SERIES = np.linalg.inv(chebyshev.chebvander(NODES, DEGREE))
TO_MEAN = chebyshev.chebval(1, chebyshev.chebint(TO_SERIES, lbnd=-1)) / 2
EXACT_ORDER = DEGREE // 2 + 2  # Gauss nodes that integrate the density times a square
OCTAVES = 280  # tails are followed this many doublings out; a power law takes over from there
MOST_PANELS = 400_000


@dataclass(frozen=True)
class Density:
    """A Chebyshev series on each panel between ``edges``, which are measured from ``origin``.

    ``far_moment`` is the second moment beyond the last edges, where the mass is negligible.
    """

    origin: float
    edges: Floats
    series: Floats
    far_moment: float

    def __call__(self, x: Floats) -> Floats:
        return self._on_panels(self._panels(x), x)

    def moments(self, cuts: Floats, about: Floats, order: int = EXACT_ORDER) -> Floats:
        """The moments 0, 1 and 2 of each interval between ``cuts``, about a point of its own.

        The first and last intervals are unbounded, so the shape is ``(3, len(cuts) + 1)``.
        """
        ends = np.sort(np.concatenate([self.edges, cuts.clip(*self.edges[[0, -1]])]))
        starts, widths = ends[:-1], np.diff(ends)
        nodes, weights = legendre.leggauss(order)
        x = starts + np.outer((nodes + 1) / 2, widths)
        masses = np.outer(weights / 2, widths) * self._on_panels(self._panels(starts), x)
        cells = np.searchsorted(cuts, starts, side="right")
        offsets = x - about[cells]
        terms = masses, masses * offsets, masses * offsets**2
        return np.array([np.bincount(cells, term.sum(axis=0), len(about)) for term in terms])

    def _panels(self, x: Floats) -> Any:
        return np.searchsorted(self.edges[1:-1], x, side="right")

    def _on_panels(self, panels: Any, x: Floats) -> Floats:
        left, right = self.edges[panels], self.edges[panels + 1]
        t = 2 * (x - left) / (right - left) - 1
        return np.asarray(chebyshev.chebval(t, self.series[:, panels], tensor=False))


def tabulate(law: Any) -> Density:
    """Approximate a frozen law's density, and check that no mass was missed."""
    for count in (9, 129, 2049, 32769):  # more quantiles find narrower spikes
        quantiles = law.ppf(np.linspace(1e-3, 1 - 1e-3, count))
        median, spread = quantiles[count // 2], quantiles[-1] - quantiles[0]
        if not 0 < spread < np.inf:
            raise InputError("law has invalid parameters, or is too narrow or wide for floats")
        (low, low_moment), (high, high_moment) = (_tail(law, median, s) for s in (-spread, spread))
        edges = np.unique(np.concatenate([low, quantiles, high]))
        edges, values = _resolve(law, edges, median, spread)
        if abs(TO_MEAN @ values @ np.diff(edges) - 1) < 1e-9:
            return Density(median, edges - median, TO_SERIES @ values, low_moment + high_moment)
    raise SolverError("the density of law does not integrate to one within 1e-9")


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


def _resolve(law: Any, edges: Floats, median: float, spread: float) -> tuple[Floats, Floats]:
    """Halve panels until polynomials fit. Return the edges, and the density at the nodes.

    At a jump or a pole they never do: a panel too thin to matter takes its mass from the cdf.
    """
    left, right = edges[:-1], edges[1:]
    starts, tables = [], []
    while len(left):
        if len(left) + sum(map(len, starts)) > MOST_PANELS:
            raise SolverError("the density of law is too rough or too noisy to integrate")
        width, middle = right - left, (left + right) / 2
        values = _pdf(law, (middle + np.outer(NODES, width / 2)).clip(left, right))
        importance = width * (1 + ((middle - median) / spread) ** 2)
        error = importance * np.abs(TO_SERIES[-2:] @ values).sum(axis=0)
        fits = np.isfinite(error) & (error <= 1e-12 * np.sqrt(importance * (TO_MEAN @ values)))
        thin = ~fits & (width <= np.maximum(1e-11 * spread, 4 * np.spacing(abs(middle))))
        values[:, thin] = (law.cdf(right[thin]) - law.cdf(left[thin])) / width[thin]
        done = fits | thin
        starts.append(left[done])
        tables.append(values[:, done])
        left, right = np.append(left[~done], middle[~done]), np.append(middle[~done], right[~done])
    left = np.concatenate(starts)
    order = np.argsort(left)
    return np.append(left[order], edges[-1]), np.hstack(tables)[:, order]
