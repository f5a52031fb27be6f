"""A dense network that changes a little at a time, solved again from where it was."""

import contextlib

import numpy as np

from boundlab.solvers.graphs.dense import DenseSystem
from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.iteration import FAINT, Estimate, Stalled, iterate
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.inputs import Floats

SMALL = 80  # up to this many nodes, elimination is faster
USUAL_ITERATIONS = 4
INVERSION_COST = 80  # in iterations: once a stale inverse has wasted as many, it is renewed


class Tracker:
    """Weights between single points, with the last solution and a stale inverse."""

    def __init__(self) -> None:
        self.W: Floats = np.empty((0, 0))
        self._forget()

    def extend(self, rows: Floats) -> None:
        """Add m nodes, given their (m, n + m) weights to the old nodes and to each other."""
        n = len(self.W)
        self.W = _bordered(self.W, rows)
        np.fill_diagonal(self.W[n:, n:], 0)
        if self._last:
            self._last = Estimate(*(np.append(part, np.zeros(len(rows))) for part in self._last))
        if self._smooth is not None:
            self._smooth = _bordered(self._smooth, 0 * rows)

    def solve(self, node: int, counts: Floats, leak: Floats, source: Floats) -> float:
        """One node's potential, when each node stands for ``counts`` points."""
        if len(counts) > SMALL:
            with contextlib.suppress(Stalled):
                value, bound = self._iterate(
                    node, DenseSystem(self.W, leak, counts, self._smooth), source
                )
                if abs(value) >= FAINT * bound:
                    return value
        return float(solve_dense(Network(self.W * counts * counts[:, None], leak, source))[node])

    def _iterate(self, node: int, system: DenseSystem, source: Floats) -> tuple[float, float]:
        last, waste = self._last, self._waste
        self._forget()  # in case this stalls
        if system.smooth is None or waste > INVERSION_COST:
            system.invert()
            waste = 0
        self._last, bounds = iterate(system, source, start=last)
        self._smooth = system.smooth
        self._waste = waste + max(system.iterations - USUAL_ITERATIONS, 0)
        return float(self._last.values[node]), float(bounds[node])

    def _forget(self) -> None:
        self._last: Estimate | None = None
        self._smooth: Floats | None = None
        self._waste = 0


def _bordered(matrix: Floats, rows: Floats) -> Floats:
    n = len(matrix)
    larger = np.empty((rows.shape[1],) * 2)
    larger[:n, :n], larger[n:], larger[:, n:] = matrix, rows, rows.T
    return larger
