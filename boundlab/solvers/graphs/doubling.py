"""The doubling algorithm: at most k centres for a stream of points."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.graphs.checks import as_labels, as_points
from boundlab.solvers.inputs import Floats, Ints, as_array, as_count, as_number
from boundlab.solvers.jit import kernel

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
        self.k = as_count("k", k, le=1e18)
        self.growth = as_number("growth", growth, ge=SLOWEST_GROWTH, le=1e6)
        self.centers: Floats = np.empty((0, 0))
        self.counts: Ints = np.empty(0, dtype=np.int64)
        self.radius = 0.0

    def add(self, x: ArrayLike) -> Ints:
        """Take one point, (d,) or a number.

        Returns the index in ``centers`` at which each earlier centre is now counted, and, last,
        the point.
        """
        return self.take(as_point(x, self.centers))

    def take(self, point: Floats) -> Ints:
        """As `add`, for a (1, d) array that `as_point` has checked."""
        old = len(self.counts)
        points = np.concatenate([self.centers, point]) if old else point
        kept, heirs = np.arange(old + 1), np.arange(old + 1)
        size, radius = _double(
            points, np.array([old]), kept, heirs, old, self.radius, self.k, self.growth
        )
        if size == old and radius == self.radius:
            self.counts[heirs[old]] += 1
            return heirs
        moves = np.searchsorted(kept[:size], _resolve(heirs))
        self.centers, self.radius = points[kept[:size]], radius
        self.counts = np.bincount(moves, np.append(self.counts, 1)).astype(np.int64)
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
    X: ArrayLike,
    k: int,
    *,
    y: ArrayLike | None = None,
    growth: float = 1.5,
    times: Iterable[int] | None = None,
) -> Iterator[Quantization]:
    """Run the algorithm of `DoublingQuantizer` along a finite stream, and yield its states.

    Parameters
    ----------
    X : (n, d) or (n,) array
    k : int
    y : (n,) array, optional
        Points with a label, +1 or -1, stay separate and outside the budget.
    growth : float
    times : integers, optional
        Yield the state after so many points, in order of time. By default, after each point.

    Examples
    --------
    >>> [last] = quantize_stream([0, 1, 10, 11], 2, times=[4])
    >>> last.representatives
    array([0, 0, 2, 2])
    """
    points = as_points(X)
    labels = np.zeros(len(points)) if y is None else as_labels(y, len(points), 1)
    n, checked = len(points), DoublingQuantizer(k, growth=growth)
    stops = range(1, n + 1) if times is None else sorted(as_count("a time", t, le=n) for t in times)
    return _follow(points, labels, stops, checked.k, checked.growth)


def _follow(
    points: Floats, labels: Floats, times: Iterable[int], k: int, growth: float
) -> Iterator[Quantization]:
    centers, heirs = np.empty(len(points), dtype=np.int64), np.arange(len(points))
    size, radius = 0, 0.0
    for start, t in pairwise([0, *times]):
        arrivals = start + np.flatnonzero(labels[start:t] == 0)
        size, radius = _double(points, arrivals, centers, heirs, size, radius, k, growth)
        yield Quantization(_resolve(heirs[:t]), centers[:size].copy(), radius)


def _resolve(heirs: Ints) -> Ints:
    """Follow each point's heirs to the one that is still a centre."""
    while ((further := heirs[heirs]) != heirs).any():
        heirs = further
    return further


@kernel()
def _double(
    points: Floats,
    arrivals: Ints,
    centers: Ints,
    heirs: Ints,
    size: int,
    radius: float,
    k: int,
    growth: float,
) -> tuple[int, float]:
    """Take the arrivals, and return the new size and radius.

    ``centers[:size]`` index the points, oldest first. A point that is merged gets an heir.
    """
    for i in arrivals:
        nearest, distance = _nearest(points, i, centers[:size])
        if distance < radius or distance == 0:
            heirs[i] = nearest
            continue
        centers[size] = i
        size += 1
        while size > k:
            if radius == 0:
                radius = np.inf
                for slot in range(size):
                    radius = min(radius, _nearest(points, centers[slot], centers[:slot])[1])
            radius *= growth
            before, size = size, 0
            for slot in range(before):
                if _nearest(points, centers[slot], centers[:size])[1] >= radius:
                    centers[size], centers[slot] = centers[slot], centers[size]
                    size += 1
            for slot in range(size, before):
                heirs[centers[slot]] = _nearest(points, centers[slot], centers[:size])[0]
    return size, radius


@kernel(fastmath={"reassoc"})
def _nearest(points: Floats, i: int, centers: Ints) -> tuple[int, float]:
    """The first of the centres nearest to point i, and its distance."""
    nearest, least = i, np.inf
    for j in centers:
        square = 0.0
        for axis in range(points.shape[1]):
            step = points[i, axis] - points[j, axis]
            square += step * step
        if square < least:
            nearest, least = j, square
    return nearest, math.sqrt(least)


def as_point(x: ArrayLike, earlier: Floats) -> Floats:
    """One point of a stream as a (1, d) array, with the dimension of the earlier ones."""
    point = as_points(as_array("x", x, 0, 1).reshape(1, -1), "x")
    if len(earlier) and point.shape[1] != earlier.shape[1]:
        raise InputError(
            f"x has dimension {point.shape[1]}, but the stream has dimension {earlier.shape[1]}"
        )
    return point
