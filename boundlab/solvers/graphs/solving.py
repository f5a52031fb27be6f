"""Solve a network: by iteration if its answer can be certified, and otherwise by elimination."""

import numpy as np

from boundlab.solvers.graphs.checks import Mask, Nodes
from boundlab.solvers.graphs.dense import DenseSystem
from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.iteration import FAINT, Stalled, iterate
from boundlab.solvers.graphs.multigrid import SparseSystem
from boundlab.solvers.graphs.network import Network, drained
from boundlab.solvers.graphs.reduction import DENSE, solve_by_removing
from boundlab.solvers.inputs import Floats

# Up to these sizes elimination is faster.
SMALL_SPARSE = 150
SMALL_DENSE = 600
LIKELY_STEP = 1e-4


def solve(network: Network, free: Nodes, values: Floats, tolerance: float) -> Floats:
    """All potentials: the ``free`` ones to within ``tolerance``, and the others from ``values``.

    Each free node needs a path to a held node or a leak. Breadth-first order suits the cache.
    """
    f = values.copy()
    if len(f) <= SMALL_SPARSE:
        network = network.dense()
    small = SMALL_DENSE if isinstance(network.W, np.ndarray) else SMALL_SPARSE
    while len(free) > small:
        try:
            f[free], bounds = _iterate(network, free, f, tolerance)
        except Stalled:
            break
        # Far from the labels, scores fade below the tolerance. Their signs still matter.
        free = free[np.abs(f[free]) < FAINT * bounds]
    if len(free):
        f[free] = _eliminate(network.restrict(free, f), tolerance)
    return f


def _iterate(network: Network, free: Nodes, f: Floats, tolerance: float) -> tuple[Floats, Floats]:
    if isinstance(network.W, np.ndarray):
        W, leak, source = network.restrict(free, f)
        estimate, bounds = iterate(DenseSystem(W, leak, np.ones(len(free))), source, tolerance)
    else:
        system = SparseSystem(network, free, f)
        estimate, bounds = iterate(system, system.source, tolerance)
    return estimate.values, bounds


def _eliminate(network: Network, tolerance: float) -> Floats:
    n = len(network.leak)
    if n <= SMALL_DENSE or network.W.size >= DENSE * n**2:
        return solve_dense(network.dense())

    def solve_rest(rest: Network) -> Floats:
        return solve(rest, np.arange(len(rest.leak)), np.zeros(len(rest.leak)), tolerance)

    trapped = _trapped(network)  # if these are few, the iteration may succeed without them
    doomed = trapped if 0 < trapped.sum() < n / 2 else np.ones(n, dtype=bool)
    return solve_by_removing(network, doomed, solve_rest)


def _trapped(network: Network) -> Mask:
    """The nodes from which a random walk needs an unlikely step to reach the ground."""
    W, leak, _ = network
    least = LIKELY_STEP * (leak + W.sum(axis=1))
    likely = W.copy()
    likely.data = W.data >= least[W.indices]
    likely.eliminate_zeros()
    return ~drained(likely, leak >= least)
