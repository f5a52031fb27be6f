"""A harmonic problem on one graph, and the network that a labelling makes of it."""

from typing import NamedTuple

import numpy as np

from boundlab.solvers.graphs.checks import Graph
from boundlab.solvers.graphs.iteration import TOLERANCE
from boundlab.solvers.graphs.network import Network, reachable
from boundlab.solvers.graphs.solving import solve
from boundlab.solvers.inputs import Floats


class Problem(NamedTuple):
    """``(L + gamma I + C) f = C y``, where ``L = M**-0.5 (D - W) M**-0.5`` and M is ``mass``.

    The hard problem has ``c_u = 0`` and an infinite ``c_l``.
    """

    W: Graph
    mass: Floats
    gamma: float
    c_u: float
    c_l: float

    def solve(self, y: Floats) -> tuple[Floats, int]:
        """The scores, and the number of nodes that have no path to a label."""
        W, mass, gamma, c_u, c_l = self
        root = np.sqrt(mass)  # the network's potentials are f / root
        labelled = y.nonzero()[0]
        reached = reachable(W, labelled)
        tolerance = TOLERANCE / root.max()
        if c_l == np.inf:
            network = Network(W, gamma * mass, np.zeros(len(y)))
            f = solve(network, reached[len(labelled) :], y / root, tolerance) * root
            f[labelled] = y[labelled]
        else:
            network = Network(W, (gamma + np.where(y, c_l, c_u)) * mass, c_l * y * root)
            f = solve(network, reached, np.zeros(len(y)), tolerance) * root
        return f, len(y) - len(reached)
