"""A sparse graph as a flat list of arcs. A loop over it has no row ends to mispredict."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from boundlab.solvers.graphs.checks import Graph, Nodes
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.graphs.rows import AHEAD, pattern, prefetch
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

STRONG = 0.25  # a node may be merged along an edge with this share of its heaviest


class Arcs(NamedTuple):
    """Arcs in order of their tails. A list of edges has each once, from its earlier end."""

    tails: Nodes
    heads: Nodes
    weights: Floats

    def part(self, span: slice) -> "Arcs":
        return Arcs(self.tails[span], self.heads[span], self.weights[span])


def split(
    network: Network, free: Nodes, values: Floats
) -> tuple[Arcs, Arcs, Floats, Floats, Floats]:
    """`Network.restrict` in one pass: forward arcs, backward arcs, leak, source and degree."""
    W, leak, source = network.W, network.leak[free], network.source[free]
    place = np.full(len(values), -1, dtype=np.int32)
    place[free] = np.arange(len(free))
    arcs = Arcs(np.empty(W.nnz, np.uint32), np.empty(W.nnz, np.uint32), np.empty(W.nnz))
    front, back, degree = _split(*pattern(W), W.data, free, place, values, arcs, leak, source)
    return arcs.part(slice(front)), arcs.part(slice(back, None)), leak, source, degree


def cluster_nodes(edges: Arcs, n: int) -> Nodes:
    """Number small clusters of strongly joined nodes, and return each node's number."""
    return np.unique(_founders(edges, n), return_inverse=True)[1].astype(np.int32)


def merge_edges(edges: Arcs, cluster: Nodes) -> tuple[Graph, Arcs]:
    """The graph between clusters, as a matrix and as its edges."""
    tails, heads = cluster[edges.tails], cluster[edges.heads]
    between = np.flatnonzero(tails != heads)
    shape = (cluster.max() + 1,) * 2
    W = sparse.csr_array((edges.weights[between], (tails[between], heads[between])), shape)
    W += W.T
    upper = sparse.triu(W, format="coo")
    return W, Arcs(upper.row.astype(np.uint32), upper.col.astype(np.uint32), upper.data)


@kernel()
def rescale(arcs: Arcs, scale: Floats, out: Floats) -> Arcs:
    """The arcs with their weights, in ``out``, multiplied by the scale of both ends."""
    tails, heads, weights = arcs
    for arc in range(len(weights)):
        out[arc] = weights[arc] * scale[tails[arc]] * scale[heads[arc]]
    return Arcs(tails, heads, out)


@kernel()
def sweep(arcs: Arcs, x: Floats) -> Floats:
    """A triangular solve in place."""
    tails, heads, weights = arcs
    for arc in range(len(weights)):
        x[heads[arc]] += weights[arc] * x[tails[arc]]
    return x


@kernel()
def add_currents(edges: Arcs, x: Floats, out: Floats) -> Floats:
    """Add the Laplacian times x to ``out``."""
    tails, heads, weights = edges
    for edge in range(len(weights)):
        i, j = tails[edge], heads[edge]
        current = weights[edge] * (x[i] - x[j])
        out[i] += current
        out[j] -= current
    return out


@kernel()
def _split(
    indptr: Nodes,
    indices: Nodes,
    data: Floats,
    free: Nodes,
    place: Nodes,
    values: Floats,
    arcs: Arcs,
    leak: Floats,
    source: Floats,
) -> tuple[int, int, Floats]:
    """Fill ``arcs`` with forward arcs from the front, and with backward ones from the back."""
    tails, heads, weights = arcs
    front, back, degree = 0, len(weights), np.empty(len(free))
    for i in range(len(free)):
        coming = indptr[free[min(i + AHEAD, len(free) - 1)]]
        for offset in (0, 7, 14):
            prefetch(indices, coming + offset)
            prefetch(data, coming + offset)
        inner = 0.0
        for entry in range(indptr[free[i]], indptr[free[i] + 1]):
            j, weight = place[indices[entry]], data[entry]
            if j < 0:
                leak[i] += weight
                source[i] += weight * values[indices[entry]]
            elif j != i:
                later = j > i  # used in arithmetic, as a branch on it would be unpredictable
                back -= 1 - later
                slot = np.uint64(back + (front - back) * later)
                front += later
                tails[slot], heads[slot], weights[slot] = i, j, weight
                inner += weight
        degree[i] = leak[i] + inner
    return front, back, degree


@kernel()
def _founders(edges: Arcs, n: int) -> Nodes:
    """Each node follows the earlier founder to which it has the heaviest strong edge, or founds.

    A founder that stays alone then follows its heaviest edge. Those with no edge go together.
    """
    tails, heads, weights = edges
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
