"""Sparse networks: Gauss-Seidel sweeps, joined by aggregation multigrid where they are slow."""

import numpy as np
from scipy import sparse

from boundlab.solvers.graphs.checks import Nodes
from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.iteration import Stalled, conjugate_gradients
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

RELAXATION = 1.2
STRONG = 0.25  # a node may be merged along an edge with this share of its heaviest
COARSEST = 200


class SparseSystem:
    """The equations of a sparse network's ``free`` nodes, with the others held at ``values``.

    Scaled, the matrix is ``RELAXATION * I - F - B``, where F holds the arcs to later nodes and B
    the arcs to earlier ones. The iteration runs on ``inv(I - F) @ A @ inv(I - B)``, which by
    Eisenstat's trick costs no more to apply than A.
    """

    def __init__(self, network: Network, free: Nodes, values: Floats) -> None:
        W, n = network.W, len(free)
        place = np.full(len(values), -1, dtype=np.int32)
        place[free] = np.arange(n)
        self.leak, self.source = network.leak[free], network.source[free]
        self.degree = np.empty(n)
        arcs = np.empty(W.nnz + 1, np.uint32), np.empty(W.nnz + 1, np.uint32), np.empty(W.nnz + 1)
        rows = W.indptr.view(np.uint32), W.indices.view(np.uint32), W.data
        front, back = _split(*rows, free, place, values, *arcs, self.leak, self.source, self.degree)
        self._scale = np.sqrt(RELAXATION / self.degree)
        self._edges = tuple(column[:front] for column in arcs)
        backward = tuple(column[back:] for column in arcs)
        self._forward = *self._edges[:2], _scaled(*self._edges, self._scale, np.empty(front))
        self._backward = *backward[:2], _scaled(*backward, self._scale, backward[2])
        self._coarse: _CoarseLevel | None = None

    def apply(self, x: Floats) -> Floats:
        return _add_currents(*self._edges, x, self.leak * x)

    def correct(self, residual: Floats, target: float, patience: int) -> Floats:
        x, count = self.approximate(residual, target, patience)
        if count == patience and not self._coarse:
            self.coarsen()
        return x

    def approximate(self, source: Floats, target: float, limit: int) -> tuple[Floats, int]:
        """At most ``limit`` iterations from zero, and how many there were."""
        swept = _sweep(*self._forward, source * self._scale)
        allowed = 0.8 * target / self._scale  # the sweep changes the residual a little
        x, count = conjugate_gradients(self._apply_swept, self._precondition, swept, allowed, limit)
        return _sweep(*self._backward, x) * self._scale, count

    def coarsen(self) -> None:
        """Build the coarser levels."""
        tails, heads, weights = self._edges
        later = np.bincount(tails, weights, len(self.leak))
        # What the backward sweep turns into a constant.
        self._flat = (self.degree / RELAXATION - later) * self._scale
        self._coarse = _CoarseLevel(tails, heads, weights, self.leak)

    def _apply_swept(self, x: Floats) -> Floats:
        half = _sweep(*self._backward, x.copy())
        rest = half * (RELAXATION - 2)
        rest += x
        half += _sweep(*self._forward, rest)
        return half

    def _precondition(self, residual: Floats) -> Floats:
        if not self._coarse:
            return residual
        smooth = self._flat * self._coarse.solve(self._flat * residual)
        return smooth + residual - self._apply_swept(smooth)


class _CoarseLevel:
    """A network in which clusters of nodes are merged, to a quarter as many at most."""

    def __init__(self, tails: Nodes, heads: Nodes, weights: Floats, leak: Floats) -> None:
        self.cluster = np.arange(len(leak))
        while len(leak) > max(len(self.cluster) / 4, 1):
            _, merged = np.unique(_founders(tails, heads, weights, len(leak)), return_inverse=True)
            if merged.max() > 0.9 * len(leak):
                raise Stalled
            merged = merged.astype(np.int32)
            leak = np.bincount(merged, leak)
            self.cluster, tails, heads = merged[self.cluster], merged[tails], merged[heads]
            between = np.flatnonzero(tails != heads)
            W = sparse.csr_array(
                (weights[between], (tails[between], heads[between])), shape=(len(leak),) * 2
            )
            W += W.T
            upper = sparse.triu(W, format="coo")
            tails, heads, weights = upper.row.view(np.uint32), upper.col.view(np.uint32), upper.data
        n = len(leak)
        if n <= COARSEST:
            self._solve = solve_dense(Network(W.toarray(), leak, np.eye(n))).dot
        else:
            system = SparseSystem(Network(W, leak, np.zeros(n)), np.arange(n), np.zeros(n))
            system.coarsen()
            self._solve = lambda source: system.approximate(source, 0, 2)[0]

    def solve(self, source: Floats) -> Floats:
        """Roughly, the best solution that is constant on each cluster."""
        solution: Floats = self._solve(np.bincount(self.cluster, source))
        return solution[self.cluster]


@kernel()
def _split(
    indptr: Nodes,
    indices: Nodes,
    data: Floats,
    free: Nodes,
    place: Nodes,
    values: Floats,
    tails: Nodes,
    heads: Nodes,
    weights: Floats,
    leak: Floats,
    source: Floats,
    degree: Floats,
) -> tuple[int, int]:
    """List forward arcs from the front and backward ones from the back, each in sweep order.

    Arcs to held nodes go into ``leak`` and ``source``. Returns where the two lists end and start.
    """
    front, back = 0, len(weights)
    for i in range(len(free)):
        inner = 0.0
        for entry in range(indptr[free[i]], indptr[free[i] + 1]):
            j, weight = place[indices[entry]], data[entry]
            if j < 0:
                leak[i] += weight
                source[i] += weight * values[indices[entry]]
            elif j != i:
                slot = front if j > i else back - 1
                tails[slot], heads[slot], weights[slot] = i, j, weight
                front += j > i
                back -= j < i
                inner += weight
        degree[i] = leak[i] + inner
    return front, back


@kernel()
def _scaled(tails: Nodes, heads: Nodes, weights: Floats, scale: Floats, out: Floats) -> Floats:
    for arc in range(len(weights)):
        out[arc] = weights[arc] * scale[tails[arc]] * scale[heads[arc]]
    return out


@kernel()
def _sweep(tails: Nodes, heads: Nodes, weights: Floats, x: Floats) -> Floats:
    """A triangular solve in place. One flat loop has no row ends to mispredict."""
    for arc in range(len(weights)):
        x[heads[arc]] += weights[arc] * x[tails[arc]]
    return x


@kernel()
def _add_currents(tails: Nodes, heads: Nodes, weights: Floats, x: Floats, out: Floats) -> Floats:
    for edge in range(len(weights)):
        i, j = tails[edge], heads[edge]
        current = weights[edge] * (x[i] - x[j])
        out[i] += current
        out[j] -= current
    return out


@kernel()
def _founders(tails: Nodes, heads: Nodes, weights: Floats, n: int) -> Nodes:
    """Each node follows the earlier founder to which it has the heaviest strong edge, or founds.

    A founder that stays alone then follows its heaviest edge. Those with no edge go together.
    """
    bar, closest = np.zeros(n), np.full(n, -1)
    for edge in range(len(weights)):
        for i, j in (tails[edge], heads[edge]), (heads[edge], tails[edge]):
            if STRONG * weights[edge] > bar[i]:
                bar[i], closest[i] = STRONG * weights[edge], j
    founder, alone = np.arange(n), np.ones(n, dtype=np.bool_)
    for edge in range(len(weights)):
        i, j = tails[edge], heads[edge]
        if founder[i] == i and weights[edge] >= bar[j]:
            founder[j], bar[j], alone[i], alone[j] = i, weights[edge], False, False
    edgeless = closest.argmin()
    for i in range(n):
        if alone[i]:
            j = closest[i] if closest[i] >= 0 else edgeless
            founder[i], alone[j] = founder[j], False
    return founder
