"""The online quantized harmonic solution."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from boundlab.errors import InputError
from boundlab.solvers.graphs.checks import as_labels, as_points
from boundlab.solvers.graphs.construction import FAINTEST, gaussian_weights, underflow
from boundlab.solvers.graphs.doubling import DoublingQuantizer, as_point
from boundlab.solvers.graphs.network import drained
from boundlab.solvers.graphs.tracking import Tracker
from boundlab.solvers.inputs import Floats, as_number

LEAST_GAMMA = 1e-25 * FAINTEST  # grounds the centres that underflow cuts off, and moves no other


class OnlineHarmonic:
    """Score each point of a stream as it arrives, on a graph of ``k`` centres and the labels.

    Unlabelled points go to a `DoublingQuantizer`. Labelled ones stay separate, outside the
    budget, so memory grows with the labels alone. A score equals the harmonic solution on the
    Gaussian graph of all points so far, each moved to its centre. Until a label comes it is 0.

    Parameters
    ----------
    k, growth
        As for `DoublingQuantizer`.
    bandwidth : float
        As for `gaussian_graph`.
    gamma, c_u, c_l : float
        With ``c_u``, as for `soft_harmonic`. Without it, the solution is that of `harmonic`.

    Attributes
    ----------
    quantizer : DoublingQuantizer

    Examples
    --------
    >>> solver = OnlineHarmonic(2, bandwidth=1)
    >>> solver.step(0, label=1), solver.step(4, label=-1), round(solver.step(1), 2)
    (1.0, -1.0, 0.96)
    """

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
        self._bandwidth = as_number("bandwidth", bandwidth, gt=0)
        self._gamma = as_number("gamma", gamma, ge=0)
        self._soft = c_u is not None
        self._c_u = 0.0 if c_u is None else as_number("c_u", c_u, gt=0)
        self._c_l = as_number("c_l", c_l, gt=0)
        self._tracker = Tracker()
        # Nodes are the points whose scores are unknown. Anchors are the hard solver's labels.
        self._nodes = self._anchors = np.empty((0, 0))
        self._node_labels = self._anchor_labels = np.empty(0)
        # For one point at each node: its weight to the anchors, and that weighted by their labels.
        self._drain = self._pull = np.empty(0)

    def step(self, x: ArrayLike, label: float = 0) -> float:
        """Take one point, (d,) or a number, with its label (0 for none), and return its score."""
        point = as_point(x, self._nodes if len(self._nodes) else self._anchors)
        sign = as_number("label", label)
        if sign not in (-1, 0, 1):
            raise InputError(f"labels must be +1, -1 or 0 (unlabelled), but this one is {sign:g}")
        if not self._nodes.shape[1]:
            self._nodes = self._anchors = point[:0]
        if sign and not self._soft:
            self._add_anchor(point, sign)
            return sign
        if sign:
            self._add_nodes(point, np.array([sign]))
            return self._score(len(self._nodes) - 1)
        return self._score(self._quantize(point))

    def _quantize(self, point: Floats) -> int:
        """Count an unlabelled point, and return its node."""
        radius, size = self.quantizer.radius, len(self.quantizer.counts)
        center = self.quantizer.take(point)[-1]
        centers = self.quantizer.centers
        if self.quantizer.radius > radius:
            kept = self._node_labels != 0
            nodes, labels = self._nodes[kept], self._node_labels[kept]
            self._tracker, self._nodes = Tracker(), nodes[:0]
            self._node_labels = self._drain = self._pull = np.empty(0)
            self._add_nodes(np.vstack([nodes, centers]), np.append(labels, np.zeros(len(centers))))
        elif center == size:
            self._add_nodes(point, np.zeros(1))
        return int(np.flatnonzero(self._node_labels == 0)[center])

    def _add_nodes(self, points: Floats, labels: Floats) -> None:
        self._nodes = np.concatenate([self._nodes, points])
        self._node_labels = np.append(self._node_labels, labels)
        self._tracker.extend(self._weights(points, self._nodes))
        weights = self._weights(points, self._anchors)
        self._drain = np.append(self._drain, weights.sum(axis=1))
        self._pull = np.append(self._pull, weights @ self._anchor_labels)

    def _add_anchor(self, point: Floats, label: float) -> None:
        self._anchors = np.concatenate([self._anchors, point])
        self._anchor_labels = np.append(self._anchor_labels, label)
        weights = self._weights(point, self._nodes)[0]
        self._drain, self._pull = self._drain + weights, self._pull + label * weights

    def _weights(self, points: Floats, others: Floats) -> Floats:
        return gaussian_weights(cdist(points, others), self._bandwidth)

    def _score(self, node: int) -> float:
        y = self._node_labels
        if not (len(self._anchors) or y.any()):
            return 0.0
        counts = np.ones(len(y))
        counts[y == 0] = self.quantizer.counts
        leak = self._drain + np.where(y, self._c_l, self._c_u) + max(self._gamma, LEAST_GAMMA)
        if (
            leak[node] < FAINTEST
            and not drained(self._tracker.W >= FAINTEST, leak >= FAINTEST)[node]
        ):
            raise underflow(self._bandwidth)
        return self._tracker.solve(node, counts, counts * leak, counts * self._pull + self._c_l * y)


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
