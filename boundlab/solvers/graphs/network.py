"""The linear system behind every harmonic solution, read as an electrical network."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from boundlab.solvers.graphs.checks import Graph, Mask, Nodes
from boundlab.solvers.graphs.rows import AHEAD, pattern, prefetch
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel


class Network(NamedTuple):
    """The equations ``leak[i] * f[i] + sum_j W[i, j] * (f[i] - f[j]) = source[i]``.

    Nodes are joined by conductances ``W``, leak to the ground and are fed a current. The
    diagonal of the matrix is never formed, because a light leak would be lost in that sum.
    """

    W: Graph
    leak: Floats
    source: Floats

    def dense(self) -> "Network":
        """The same network, with W as an array."""
        return self if isinstance(self.W, np.ndarray) else self._replace(W=self.W.toarray())

    def restrict(self, free: Nodes, values: Floats) -> "Network":
        """The equations of the ``free`` nodes, with the others held at their ``values``.

        Loops, which carry no current, are dropped.
        """
        held = np.ones(len(values))
        held[free] = 0
        if isinstance(self.W, np.ndarray):
            rows = self.W.take(free, axis=0)
            W = rows.take(free, axis=1)
            W.flat[:: len(free) + 1] = 0
        else:
            rows = self.W[free]
            W = rows[:, free]
            W -= sparse.diags_array(W.diagonal())
        return Network(W, self.leak[free] + rows @ held, self.source[free] + rows @ (held * values))


def reachable(W: Graph, roots: Nodes) -> Nodes:
    """The nodes that have a path to the roots, breadth first: so the roots lead."""
    n = W.shape[0]
    queue, seen = np.empty(n + 1, dtype=np.int64), np.zeros(n, dtype=bool)
    queue[: len(roots)], seen[roots] = roots, True
    if isinstance(W, np.ndarray):
        return queue[: _search_dense(W, queue, len(roots), seen)]
    return queue[: _search_sparse(*pattern(W), queue, len(roots), seen)]


def drained(arcs: Graph, outlets: Mask) -> Mask:
    """Which nodes reach an outlet, where ``arcs[i, j]`` lets j pass to i."""
    reached = np.zeros(len(outlets), dtype=bool)
    reached[reachable(arcs, outlets.nonzero()[0])] = True
    return reached


@kernel()
def _search_dense(W: Floats, queue: Nodes, end: int, seen: Mask) -> int:
    head = 0
    while head < end < len(seen):
        for j in range(len(seen)):
            if not seen[j] and W[queue[head], j] > 0:
                queue[end], seen[j] = j, True
                end += 1
        head += 1
    return end


@kernel()
def _search_sparse(indptr: Nodes, indices: Nodes, queue: Nodes, end: int, seen: Mask) -> int:
    head = 0
    while head < end < len(seen):
        prefetch(indices, indptr[queue[min(head + AHEAD, end - 1)]])
        for entry in range(indptr[queue[head]], indptr[queue[head] + 1]):
            j = indices[entry]
            queue[end] = j  # kept only if new: a branch here would be unpredictable
            end += not seen[j]
            seen[j] = True
        head += 1
    return end
