"""Sparse networks: Gauss-Seidel sweeps, joined by aggregation multigrid where they are slow."""

import numpy as np

from boundlab.solvers.graphs.arcs import (
    Arcs,
    add_currents,
    cluster_nodes,
    merge_edges,
    rescale,
    split,
    sweep,
)
from boundlab.solvers.graphs.checks import Nodes
from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.iteration import Map, Stalled, conjugate_gradients
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

RELAXATION = 1.2
COARSEST = 200


class SparseSystem:
    """The equations of a sparse network's ``free`` nodes, with the others held at ``values``.

    Scaled, the matrix is ``RELAXATION * I - F - B``, where F holds the arcs to later nodes and B
    the arcs to earlier ones. The iteration runs on ``inv(I - F) @ A @ inv(I - B)``, which by
    Eisenstat's trick costs no more to apply than A.
    """

    def __init__(self, network: Network, free: Nodes, values: Floats) -> None:
        self._edges, backward, self.leak, self.source, self.degree = split(network, free, values)
        self._scale = np.sqrt(RELAXATION / self.degree)
        self._forward = rescale(self._edges, self._scale, np.empty(len(self._edges.weights)))
        self._backward = rescale(backward, self._scale, backward.weights)
        self._coarse: _CoarseLevel | None = None

    def apply(self, x: Floats) -> Floats:
        return add_currents(self._edges, x, self.leak * x)

    def correct(self, residual: Floats, target: float, patience: int) -> Floats:
        x, count = self.approximate(residual, target, patience)
        if count == patience and not self._coarse:
            self.coarsen()
        return x

    def approximate(self, source: Floats, target: float, limit: int) -> tuple[Floats, int]:
        """At most ``limit`` iterations from zero, and how many there were."""
        swept = sweep(self._forward, source * self._scale)
        allowed = 0.8 * target / self._scale  # the sweep changes the residual a little
        x, count = conjugate_gradients(self._apply_swept, self._precondition, swept, allowed, limit)
        return sweep(self._backward, x) * self._scale, count

    def coarsen(self) -> None:
        """Build the coarser levels."""
        later = np.bincount(self._edges.tails, self._edges.weights, len(self.leak))
        # What the backward sweep turns into a constant.
        self._flat = (self.degree / RELAXATION - later) * self._scale
        self._coarse = _CoarseLevel(self._edges, self.leak)

    def _apply_swept(self, x: Floats) -> Floats:
        return _eisenstat(self._forward, self._backward, x)

    def _precondition(self, residual: Floats) -> Floats:
        if not self._coarse:
            return residual
        smooth = self._flat * self._coarse.solve(self._flat * residual)
        return smooth + residual - self._apply_swept(smooth)


class _CoarseLevel:
    """A network in which clusters of nodes are merged, to a quarter as many at most."""

    def __init__(self, edges: Arcs, leak: Floats) -> None:
        self.cluster: Nodes = np.arange(len(leak))
        self._solve: Map
        while len(leak) > max(len(self.cluster) / 4, 1):
            merged = cluster_nodes(edges, len(leak))
            if merged.max() > 0.9 * len(leak):
                raise Stalled
            self.cluster, leak = merged[self.cluster], np.bincount(merged, leak).astype(float)
            W, edges = merge_edges(edges, merged)
        n = len(leak)
        if n <= COARSEST:
            self._solve = solve_dense(Network(W.toarray(), leak, np.eye(n))).dot
        else:
            system = SparseSystem(Network(W, leak, np.zeros(n)), np.arange(n), np.zeros(n))
            system.coarsen()
            self._solve = lambda source: system.approximate(source, 0, 2)[0]

    def solve(self, source: Floats) -> Floats:
        """Roughly, the best solution that is constant on each cluster."""
        return self._solve(np.bincount(self.cluster, source).astype(float))[self.cluster]


@kernel()
def _eisenstat(forward: Arcs, backward: Arcs, x: Floats) -> Floats:
    half, rest = sweep(backward, x.copy()), np.empty(len(x))
    for i in range(len(x)):
        rest[i] = x[i] + (RELAXATION - 2) * half[i]
    sweep(forward, rest)
    for i in range(len(x)):
        rest[i] += half[i]
    return rest
