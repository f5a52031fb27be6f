"""The doubling algorithm: at most k centres for a stream of points."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist, pdist

from boundlab.errors import InputError
from boundlab.solvers.graphs.checks import as_labels, as_points
from boundlab.solvers.inputs import Floats, Ints, as_array, as_count, as_number

SLOWEST_GROWTH = 1.001  # slower, and one overflow takes thousands of rounds


class DoublingQuantizer:
    """Summarise a stream by at most ``k`` of its points, each with a count.

    A point closer than ``radius`` to a centre, or equal to one, adds to the nearest one's count.
    Any other becomes a centre. While there are more than ``k``, the radius is multiplied by
    ``growth``, the oldest centres that are a radius apart stay, and each of the others gives its
    count to the nearest that stays. The radius is 0 until the first overflow, when it starts
    from the least distance between centres.

    Attributes
    ----------
    centers : (at most k, d) array, oldest first
    counts : (at most k,) array
    radius : float

    Examples
    --------
    >>> quantizer = DoublingQuantizer(2)
    >>> for x in [0, 1, 10, 11]:
    ...     _ = quantizer.add(x)
    >>> quantizer.centers.ravel(), quantizer.counts, quantizer.radius
    (array([ 0., 10.]), array([2, 2]), 1.5)
    """

    def __init__(self, k: int, *, growth: float = 1.5) -> None:
        self.k = as_count("k", k)
        self.growth = as_number("growth", growth, ge=SLOWEST_GROWTH, le=1e6)
        self.centers: Floats = np.empty((0, 0))
        self.counts: Ints = np.empty(0, dtype=np.int64)
        self.radius = 0.0

    def add(self, x: ArrayLike) -> Ints:
        """Take one point, (d,) or a number.

        Returns the index in ``centers`` at which each earlier centre is now counted, and, last,
        the point.
        """
        point = as_point(x, self.centers)
        size = len(self.counts)
        moves = np.arange(size + 1)
        if size:
            distances = cdist(point, self.centers)[0]
            nearest = distances.argmin()
            if distances[nearest] < self.radius or distances[nearest] == 0:
                self.counts[nearest] += 1
                moves[-1] = nearest
                return moves
        self.centers = np.concatenate([self.centers, point]) if size else point.copy()
        self.counts = np.append(self.counts, 1)
        while len(self.counts) > self.k:
            moves = self._coarsen()[moves]
        return moves

    def _coarsen(self) -> Ints:
        """Grow the radius once, and return where each centre goes."""
        self.radius = self.growth * (self.radius or float(pdist(self.centers).min()))
        distances = cdist(self.centers, self.centers)
        kept = np.ones(len(distances), dtype=bool)
        for i, row in enumerate(distances):
            if kept[i]:
                kept[i + 1 :] &= row[i + 1 :] >= self.radius
        moves: Ints = distances[:, kept].argmin(axis=1)
        self.centers = self.centers[kept]
        self.counts = np.bincount(moves, self.counts).astype(np.int64)
        return moves


@dataclass(frozen=True)
class Quantization:
    """A stream ``X`` as the doubling algorithm holds it after ``t`` points.

    Attributes
    ----------
    representatives : (t,) array
        Point i's current centre is ``X[representatives[i]]``. A labelled point is its own.
    centers : (at most k,) array
        The centres, as indices into ``X``. No labelled point is among them.
    radius : float
    """

    representatives: Ints
    centers: Ints
    radius: float


def quantize_stream(
    X: ArrayLike, k: int, *, y: ArrayLike | None = None, growth: float = 1.5
) -> Iterator[Quantization]:
    """Run `DoublingQuantizer` along a finite stream, and yield its state after each point.

    Parameters
    ----------
    X : (n, d) or (n,) array
    k : int
    y : (n,) array, optional
        Points with a label, +1 or -1, stay separate and outside the budget.
    growth : float

    Examples
    --------
    >>> *_, last = quantize_stream([0, 1, 10, 11], 2)
    >>> last.representatives
    array([0, 0, 2, 2])
    """
    points = as_points(X)
    labels = np.zeros(len(points)) if y is None else as_labels(y, len(points), 1)
    return _follow(DoublingQuantizer(k, growth=growth), points, labels)


def _follow(quantizer: DoublingQuantizer, points: Floats, labels: Floats) -> Iterator[Quantization]:
    representatives = np.arange(len(points))
    centers = np.empty(0, dtype=np.int64)
    for t, point in enumerate(points):
        if not labels[t]:
            before, moves = np.append(centers, t), quantizer.add(point)
            centers = before[(points[before] == quantizer.centers[moves]).all(axis=1)]
            centers = centers[: len(quantizer.counts)]  # the new point may equal an old centre
            heirs = np.arange(t + 1)
            heirs[before] = centers[moves]
            representatives[: t + 1] = heirs[representatives[: t + 1]]
        yield Quantization(representatives[: t + 1].copy(), centers, quantizer.radius)


def as_point(x: ArrayLike, earlier: Floats) -> Floats:
    """One point of a stream as a (1, d) array, with the dimension of the earlier ones."""
    point = as_points(as_array("x", x, 0, 1).reshape(1, -1), "x")
    if len(earlier) and point.shape[1] != earlier.shape[1]:
        raise InputError(
            f"x has dimension {point.shape[1]}, but the stream has dimension {earlier.shape[1]}"
        )
    return point
