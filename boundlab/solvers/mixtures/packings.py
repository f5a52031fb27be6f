"""Points of the unit sphere that keep their distance, and their image on a spherical cap."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Seed, as_array, as_count, as_number
from boundlab.solvers.mixtures.model import require_room

_CANDIDATES = 8  # random directions offered for each point wanted
_MOST_POINTS = 5000
_MOST_HULL_DIMENSIONS = 6
_FINEST = 0.01  # of sin(angle)^(d - 1): a few thousand points, whose hull takes seconds


def random_directions(count: int, d: int, *, seed: Seed = 0) -> Floats:
    """``count`` independent points, uniform on the unit sphere of R^d, as the rows of an array.

    Examples
    --------
    >>> np.linalg.norm(random_directions(2, 5), axis=1)
    array([1., 1.])
    """
    shape = as_count("count", count), as_count("d", d)
    require_room("an array", *shape)
    points = np.random.default_rng(seed).standard_normal(shape)
    return np.asarray(points / np.linalg.norm(points, axis=1, keepdims=True))


def sphere_packing(d: int, angle: float, most: int, *, seed: Seed = 0) -> Floats:
    """Up to ``most`` ≤ 5000 unit vectors of R^d, at least ``angle`` apart, chosen greedily.

    Returns
    -------
    (M, d)
        Fewer than ``most`` points if the sphere grows crowded, though there may be room for more.

    Examples
    --------
    >>> sphere_packing(50, math.pi / 3, 100).shape
    (100, 50)
    """
    angle = as_number("angle", angle, gt=0, le=math.pi)
    most = as_count("most", most, le=_MOST_POINTS)
    return _thinned(random_directions(_CANDIDATES * most, d, seed=seed), angle, most)


def maximal_packing(d: int, angle: float, *, seed: Seed = 0) -> Floats:
    """Unit vectors of R^d, at least ``angle`` ≤ π/2 apart, that leave no room for another.

    The points of the sphere furthest from a packing are among the normals of its convex hull.
    Those that are far enough join it, until there are none. The limits are d ≤ 6 and
    sin(angle)^(d - 1) ≥ 0.01.

    Returns
    -------
    (M, d)

    Examples
    --------
    >>> 6 <= len(maximal_packing(2, math.pi / 6)) <= 12
    True
    """
    d = as_count("d", d, le=_MOST_HULL_DIMENSIONS)
    angle = as_number("angle", angle, gt=0, le=math.pi / 2)
    if d == 1:
        return np.array([[1.0], [-1.0]])
    if math.sin(angle) ** (d - 1) < _FINEST:
        raise InputError(f"a maximal packing of R^{d} at angle {angle:g} has too many points")
    points = _simplex(d, seed)
    while len(holes := _holes(points, angle)):
        points = np.vstack([points, _thinned(holes, angle, len(holes))])
    return points


def cap_packing(directions: ArrayLike, s: float, alpha: float) -> Floats:
    """The means s(√(1 - α²), αψ), for each unit vector ψ: the rim of a cap around s·e₁.

    Parameters
    ----------
    directions : (M, d - 1)

    Returns
    -------
    (M, d)

    Examples
    --------
    >>> cap_packing([[1], [-1]], s=5, alpha=0.6)
    array([[ 4.,  3.],
           [ 4., -3.]])
    """
    directions = as_array("directions", directions, 2)
    s, alpha = as_number("s", s, ge=0), as_number("alpha", alpha, ge=0, le=1)
    if abs(np.linalg.norm(directions, axis=1) - 1).max() > 1e-6:
        raise InputError("directions must be unit vectors")
    return s * np.insert(alpha * directions, 0, math.sqrt((1 - alpha) * (1 + alpha)), axis=1)


def _simplex(d: int, seed: Seed) -> Floats:
    """d + 1 unit vectors around the origin, no two of them at an acute angle."""
    drawn = random_directions(d + 1, d, seed=seed)
    basis = np.linalg.qr(drawn[:d]).Q
    return np.vstack([basis, -abs(drawn[d]) @ basis])


def _holes(points: Floats, angle: float) -> Floats:
    facets = ConvexHull(points).equations  # a unit normal, then minus its cosine with the corners
    return np.asarray(facets[-facets[:, -1] < math.cos(angle), :-1])


def _thinned(candidates: Floats, angle: float, most: int) -> Floats:
    """Keep each candidate that is at least ``angle`` from all those kept before it."""
    kept: list[Floats] = []
    while len(candidates) and len(kept) < most:
        first, rest = candidates[0].copy(), candidates[1:]
        kept.append(first)
        candidates = rest[rest @ first <= math.cos(angle)]
    return np.array(kept)
