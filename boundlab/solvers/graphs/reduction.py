"""Exact removal of nodes from a sparse network, fewest neighbours first and without subtraction."""

import heapq
from collections.abc import Callable

import numpy as np
from scipy import sparse

from boundlab.errors import SolverError
from boundlab.solvers.graphs.checks import Mask, Nodes
from boundlab.solvers.graphs.elimination import TOO_WIDE
from boundlab.solvers.graphs.network import Network, drained
from boundlab.solvers.graphs.rows import pattern
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

LIGHTEST = 1e-295  # beside a path this heavy, a product that underflowed is negligible
MOST_UPDATES = 1e10
MOST_FILL = 10_000_000
DENSE = 1 / 8  # from this share of all pairs on, dense elimination is faster


def solve_by_removing(network: Network, doomed: Mask, solve: Callable[[Network], Floats]) -> Floats:
    """Remove doomed nodes until none is left or the rest is dense, and ``solve`` that rest."""
    W, leak, source = network.W, network.leak.copy(), network.source.copy()
    floor = LIGHTEST * W.data.max(initial=leak.max(initial=1))
    if not drained(floor <= W, floor <= leak).all():
        raise SolverError(TOO_WIDE)
    removed, neighbours, weights = _remove(*pattern(W), W.data, leak, source, doomed, MOST_UPDATES)
    if not removed:
        raise SolverError(
            "the weights are too uneven to certify an iteration, "
            "and the graph is too large to eliminate exactly"
        )
    indptr = np.cumsum([0, *map(len, weights)], dtype=np.int32)
    rows = sparse.csr_array((np.concatenate(weights), np.concatenate(neighbours), indptr), W.shape)
    rest = np.delete(np.arange(len(leak)), removed)
    f = np.zeros(len(leak))
    f[rest] = solve(Network(rows[rest][:, rest], leak[rest], source[rest]))
    for k in reversed(removed):
        f[k] = source[k] + weights[k] @ f[neighbours[k]]
    return f


@kernel()
def _remove(
    indptr: Nodes,
    indices: Nodes,
    data: Floats,
    leak: Floats,
    source: Floats,
    doomed: Mask,
    most_updates: float,
) -> tuple[list[int], list[Nodes], list[Floats]]:
    """The removed nodes in order, or none if that is too much work, and every node's last row.

    The row and source of a removed node are divided by its pivot.
    """
    n = len(leak)
    neighbours = [indices[indptr[i] : indptr[i + 1]] for i in range(n)]
    weights = [data[indptr[i] : indptr[i + 1]] for i in range(n)]
    waiting, slots = doomed.copy(), np.full(n, -1)
    heap = [len(weights[i]) * n + i for i in range(n) if doomed[i]]
    heapq.heapify(heap)
    removed, entries, updates = [0][:0], len(data), 0
    while heap and entries < DENSE * (n - len(removed)) ** 2 and len(removed) < n - 1:
        size, k = divmod(heapq.heappop(heap), n)
        if not waiting[k] or size != len(weights[k]):
            continue
        if updates > most_updates or entries > len(data) + MOST_FILL:
            return removed[:0], neighbours[:0], weights[:0]
        removed.append(k)
        waiting[k] = False
        entries -= size
        pivot = leak[k] + weights[k].sum()
        star, weights[k] = weights[k], weights[k] / pivot
        source[k] /= pivot
        for slot in range(size):
            slots[neighbours[k][slot]] = slot
        for slot in range(size):
            i, link = neighbours[k][slot], star[slot]
            leak[i] += link * (leak[k] / pivot)
            source[i] += link * source[k]
            before = len(weights[i])
            neighbours[i], weights[i] = _bypass(
                i, k, neighbours[i], weights[i], neighbours[k], link * weights[k], slots
            )
            entries += len(weights[i]) - before
            updates += before + size
            if waiting[i]:
                heapq.heappush(heap, len(weights[i]) * n + i)
        for i in neighbours[k]:
            slots[i] = -1
    return removed, neighbours, weights


@kernel()
def _bypass(
    i: int, k: int, nodes: Nodes, weights: Floats, onward: Nodes, gains: Floats, slots: Nodes
) -> tuple[Nodes, Floats]:
    """Row i, with its edge to k replaced by ``gains`` toward k's neighbours ``onward``."""
    new_nodes = np.empty(len(nodes) + len(onward), dtype=np.uint32)
    new_weights = np.empty(len(new_nodes))
    end = 0
    for entry in range(len(nodes)):
        j = nodes[entry]
        if slots[j] >= 0:
            gains[slots[j]] += weights[entry]
        elif j != k:
            new_nodes[end], new_weights[end] = j, weights[entry]
            end += 1
    for slot in range(len(onward)):
        new_nodes[end], new_weights[end] = onward[slot], gains[slot]
        end += onward[slot] != i
    return new_nodes[:end], new_weights[:end]
