"""The choice of a method for a network."""

import numpy as np

from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.inputs import Floats


def solve(network: Network) -> Floats:
    """The potentials of a network in which every node has a path to the ground."""
    W = network.W
    return solve_dense(network if isinstance(W, np.ndarray) else network._replace(W=W.toarray()))
