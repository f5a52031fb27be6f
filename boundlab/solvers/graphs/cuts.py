"""Minimum cuts, exact for real weights.

Flows in floating point lose a light edge beside a heavy one. So the flow is found in integers,
on the weights' leading bits, and then on their next bits, until the cut has none left.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from boundlab.solvers.graphs.checks import Graph, Mask, Nodes, as_graph, as_labels, warn_unlabelled
from boundlab.solvers.graphs.network import reachable
from boundlab.solvers.graphs.rows import AHEAD, pattern, prefetch
from boundlab.solvers.inputs import Floats, Ints
from boundlab.solvers.jit import kernel


@dataclass(frozen=True)
class Cut:
    """A class for each node, and the summed weight of the edges between the classes."""

    labels: Ints
    weight: float


def mincut(W: Graph, y: ArrayLike) -> Cut:
    """Extend the labels so that the edges between the two classes weigh least.

    Parameters
    ----------
    W : (n, n) array or sparse matrix
        Symmetric weights. An edge is a weight above 0.
    y : (n,) array
        +1, -1, or 0 for unlabelled.

    Returns
    -------
    Cut
        Of several minimum cuts, the one with the most +1. A component with no label gets 0,
        with an `UnlabelledWarning`.

    Examples
    --------
    >>> mincut([[0, 0.5, 0], [0.5, 0, 2], [0, 2, 0]], [1, 0, -1])
    Cut(labels=array([ 1, -1, -1]), weight=0.5)
    """
    W = sparse.csr_array(as_graph(W))
    given = as_labels(y, W.shape[0], 1).astype(np.int64)
    reached = reachable(W, given.nonzero()[0])
    warn_unlabelled(len(given) - len(reached), 2)
    negative, weight = _exact_cut(W, given)
    labels = np.zeros_like(given)
    labels[reached] = np.where(negative[reached], -1, 1)
    return Cut(labels, weight)


def _exact_cut(W: Graph, y: Ints) -> tuple[Mask, float]:
    """Which nodes lie on the side of -1, and the cut's weight."""
    n, degrees = len(y), np.diff(W.indptr)
    arcs = sparse.csr_array((np.arange(W.nnz, dtype=np.uint32), W.indices, W.indptr), W.shape)
    mirror = arcs.tocsc().data
    bits = 60 - int(degrees.max()).bit_length()  # so that no node's inflow overflows
    room, excess = np.zeros(W.nnz, dtype=np.int64), np.zeros(n, dtype=np.int64)
    unread, exponent = W.data.copy(), 0
    negative = y < 0
    while True:
        crossing = np.flatnonzero(~negative.repeat(degrees) & negative[W.indices])
        gap = unread[crossing].sum()  # no more flow than this is still to be found
        if not gap:
            return negative, math.fsum(W.data[crossing])
        previous, exponent = exponent, max(math.frexp(gap)[1] + 1 - bits, -1074)
        shift = min(max(previous - exponent, 0), bits)
        _read_bits(room, unread, shift, 2.0**exponent, bits)
        _read_bits(excess, np.zeros(n), shift, 1.0, bits)
        negative = _push_relabel(*pattern(W), mirror, room, excess, y) < n


@kernel()
def _read_bits(whole: Ints, unread: Floats, shift: int, unit: float, bits: int) -> None:
    """Count ``whole`` in a finer unit, and move the units of ``unread`` into it.

    An amount of ``2**bits`` units is in no minimum cut, so it need not be any larger.
    """
    for i in range(len(whole)):
        units = np.floor(min(unread[i] / unit, 2.0**bits))
        unread[i] -= units * unit
        whole[i] = min((min(whole[i], 1 << (bits - shift)) << shift) + int(units), 1 << bits)


@kernel()
def _push_relabel(
    indptr: Nodes, indices: Nodes, mirror: Nodes, room: Ints, excess: Ints, y: Ints
) -> Nodes:
    """Push all the flow that fits from +1 to -1. Return each node's distance to -1, or n."""
    n = len(y)
    for i in range(n):
        if y[i] > 0:
            for arc in range(indptr[i], indptr[i + 1]):
                excess[indices[arc]] += room[arc]
                room[arc] = 0
    height, queue = np.empty(n, dtype=np.int32), np.empty(n + 1, dtype=np.int32)
    while True:
        _measure_heights(indptr, indices, mirror, room, y, height, queue)
        head = end = 0
        for i in range(n):
            if excess[i] and 0 < height[i] < n:
                queue[end] = i
                end += 1
        if not end:
            return height
        relabels = 0
        while head < end and relabels <= n // 4:  # then the heights are stale: measure again
            i = queue[head % n]
            head += 1
            while excess[i] and height[i] < n:
                lowest = n - 1
                for arc in range(indptr[i], indptr[i + 1]):
                    j = indices[arc]
                    if room[arc] and height[j] < height[i]:
                        if height[j] and not excess[j]:
                            queue[end % n] = j
                            end += 1
                        flow = min(room[arc], excess[i])
                        room[arc] -= flow
                        room[mirror[arc]] += flow
                        excess[i] -= flow
                        excess[j] += flow
                        if not excess[i]:
                            break
                    elif room[arc] and j != i:
                        lowest = min(lowest, height[j])
                else:
                    height[i] = lowest + 1
                    relabels += 1


@kernel()
def _measure_heights(
    indptr: Nodes, indices: Nodes, mirror: Nodes, room: Ints, y: Ints, height: Nodes, queue: Nodes
) -> None:
    """Each node's distance to -1 along arcs with room, or n."""
    n, head, end = len(y), 0, 0
    for i in range(n):
        height[i] = 0 if y[i] < 0 else n
        queue[end] = i
        end += y[i] < 0
    while head < end:
        coming = indptr[queue[min(head + AHEAD, end - 1)]]
        prefetch(indices, coming)
        prefetch(mirror, coming)
        i = queue[head]
        head += 1
        for arc in range(indptr[i], indptr[i + 1]):
            j = indices[arc]
            if height[j] == n and room[mirror[arc]]:
                height[j], queue[end] = height[i] + 1, j
                end += 1
