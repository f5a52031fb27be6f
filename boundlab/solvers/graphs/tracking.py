"""A dense network that changes a little at a time, solved again from where it was."""

import contextlib

import numpy as np

from boundlab.solvers.graphs.dense import DenseSystem, Matrix, times
from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.iteration import FAINT, Estimate, Stalled, iterate
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.inputs import Floats

SMALL = 80  # up to this many nodes, elimination is faster
SPARE = 64  # room for more nodes, so that adding one seldom copies the matrix
USUAL_ITERATIONS = 4
INVERSION_COST = 100  # in iterations: once a stale inverse has wasted as many, it is renewed


class Tracker:
    """Weights between single points, with the last solution and a stale inverse."""

    def __init__(self) -> None:
        self._size = 0
        self._store: Floats = np.empty((0, 0))
        self._last: Estimate | None = None
        self._smooth: Matrix | None = None
        self._waste = 0

    @property
    def W(self) -> Floats:
        return self._store[: self._size, : self._size]

    def extend(self, rows: Floats) -> None:
        """Add m nodes, given their (m, n + m) weights to the old nodes and to each other."""
        old, self._size = self._size, rows.shape[1]
        if self._size > len(self._store):
            self._store = np.pad(self._store, (0, len(rows) + SPARE))
            self._smooth = None
        self.W[old:], self.W[:, old:] = rows, rows.T
        np.fill_diagonal(self.W[old:, old:], 0)

    def solve(self, node: int, counts: Floats, leak: Floats, source: Floats) -> float:
        """One node's potential, when each node stands for ``counts`` points."""
        if self._size > SMALL:
            with contextlib.suppress(Stalled), np.errstate(all="ignore"):
                system = DenseSystem(self._store, leak, counts, self._smooth)
                value, bound = self._iterate(node, system, source)
                if abs(value) >= FAINT * bound:
                    return value
        return float(solve_dense(Network(self.W * counts * counts[:, None], leak, source))[node])

    def _iterate(self, node: int, system: DenseSystem, source: Floats) -> tuple[float, float]:
        start = self._last
        self._last = self._smooth = None  # in case this stalls
        while start and len(start.values) < self._size:
            start = self._interpolate(start, system, source)
        if system.smooth is None or self._waste > INVERSION_COST:
            system.smooth, self._waste = system.invert(), 0
        self._last, bounds = iterate(system, source, start=start)
        self._smooth = system.smooth
        self._waste += max(system.iterations - USUAL_ITERATIONS, 0)
        return float(self._last.values[node]), float(bounds[node])

    def _interpolate(self, known: Estimate, system: DenseSystem, source: Floats) -> Estimate:
        """Extend the estimate and the inverse to the next node, by averaging its neighbours."""
        n, degree = len(known.values), system.degree
        shares = self.W[n, :n] * system.counts[:n] * system.counts[n] / degree[n]
        if system.smooth is not None:
            row = shares / degree[:n] + times(system.smooth, shares.astype(np.float32))
            system.smooth[n, : n + 1] = np.append(row, row @ shares)
        return Estimate(
            np.append(known.values, shares @ known.values + source[n] / degree[n]),
            np.append(known.walks, shares @ known.walks + 1),
        )
