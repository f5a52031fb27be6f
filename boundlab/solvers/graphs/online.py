"""The online quantized harmonic solution."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from boundlab.solvers.graphs.checks import as_labels, as_points
from boundlab.solvers.graphs.construction import check_connected, gaussian_weights
from boundlab.solvers.graphs.doubling import DoublingQuantizer, as_point
from boundlab.solvers.graphs.elimination import solve_dense
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.inputs import Floats, as_number


class OnlineHarmonic:
    """Score each point of a stream as it arrives, on a graph of ``k`` centres and the labels."""

    def __init__(
        self,
        k: int,
        *,
        bandwidth: float,
        gamma: float = 0,
        c_u: float | None = None,
        c_l: float = 1,
        growth: float = 1.5,
    ) -> None:
        self.quantizer = DoublingQuantizer(k, growth=growth)
        self.bandwidth = as_number("bandwidth", bandwidth, gt=0)
        self.gamma = as_number("gamma", gamma, ge=0)
        self.c_u = None if c_u is None else as_number("c_u", c_u, gt=0)
        self.c_l = as_number("c_l", c_l, gt=0)
        self.nodes: Floats = np.empty((0, 0))
        self.labels: Floats = np.empty(0)

    def step(self, x: ArrayLike, label: float = 0) -> float:
        """Take one point with its label (+1, -1, or 0 for none), and return its score."""
        point = as_point(x, self.nodes)
        label = as_labels([label], 1, 1)[0]
        labelled = self.nodes[: len(self.labels)].reshape(-1, point.shape[1])
        if label:
            labelled = np.concatenate([labelled, point])
            self.labels = np.append(self.labels, label)
            node = len(labelled) - 1
        else:
            node = len(labelled) + self.quantizer.add(point[0])[-1]
        self.nodes = np.concatenate([labelled, self.quantizer.centers.reshape(-1, point.shape[1])])
        if not len(labelled) or (label and self.c_u is None):
            return float(label)
        counts = np.concatenate([np.ones(len(labelled)), self.quantizer.counts])
        y = np.concatenate([self.labels, np.zeros(len(self.quantizer.counts))])
        W = gaussian_weights(cdist(self.nodes, self.nodes), self.bandwidth)
        if self.c_u is None and not self.gamma:
            check_connected(W, self.bandwidth)
        W *= np.outer(counts, counts)
        if self.c_u is None:
            network = Network(W, self.gamma * counts, 0 * y).restrict(np.flatnonzero(y == 0), y)
            return float(solve_dense(network)[node - len(labelled)])
        leak = counts * (self.gamma + np.where(y, self.c_l, self.c_u))
        return float(solve_dense(Network(W, leak, self.c_l * y))[node])


def online_harmonic(
    X: ArrayLike,
    y: ArrayLike,
    k: int,
    *,
    bandwidth: float,
    gamma: float = 0,
    c_u: float | None = None,
    c_l: float = 1,
    growth: float = 1.5,
) -> Floats:
    """The score that `OnlineHarmonic` gives each point of a finite stream, on its arrival.

    With ``k`` at least n nothing is quantized, which gives the plain online solution.

    Parameters
    ----------
    X : (n, d) or (n,) array
    y : (n,) array
        +1, -1, or 0 for unlabelled.
    k, bandwidth, gamma, c_u, c_l, growth
        As for `OnlineHarmonic`.

    Returns
    -------
    (n,) array

    Examples
    --------
    >>> online_harmonic([0, 4, 1, 3], [1, -1, 0, 0], 2, bandwidth=1).round(2)
    array([ 1.  , -1.  ,  0.96, -0.67])
    """
    points = as_points(X)
    labels = as_labels(y, len(points), 1)
    solver = OnlineHarmonic(k, bandwidth=bandwidth, gamma=gamma, c_u=c_u, c_l=c_l, growth=growth)
    return np.array([solver.step(x, label) for x, label in zip(points, labels, strict=True)])
