"""Group-lasso k-means: a penalty on each coordinate of the codebook discards whole variables.

The objective is ``distortion + lam * sum_p w_p * norm(centers[:, p])``. It is lowered as in
Lloyd's algorithm, by assigning the points and then solving for the centres exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, Ints, Seed, as_array, as_count, as_number

from .arguments import as_generator
from .codebooks import Clustering, distortion, nearest_centers
from .lloyd import kmeans

MOST_ROUNDS = 10_000
NEWTON_STEPS = 100


@dataclass(frozen=True)
class SparseClustering(Clustering):
    """A clustering, with its penalty level and the value of the penalised objective."""

    lam: float
    objective: float

    @property
    def support(self) -> Ints:
        """The coordinates that are kept."""
        return np.flatnonzero(self.centers.any(axis=0))


def group_lasso_kmeans(
    X: ArrayLike,
    k: int,
    lam: float,
    *,
    adaptive: bool = False,
    init: ArrayLike | None = None,
    seed: Seed = 0,
) -> SparseClustering:
    """A local minimum of the penalised distortion, reached from the k-means solution.

    The penalty pulls the centres to the origin, so centre ``X`` first if its origin means nothing.

    Parameters
    ----------
    X : (n, d) array
    k : int, at most n
    lam : float, non-negative
    adaptive : bool
        Weigh coordinate ``p`` by one over its norm in the k-means codebook, in place of 1.
    init, seed
        Passed to `kmeans`, for the starting solution.

    Returns
    -------
    SparseClustering
        ``centers`` (k, d), ``labels`` (n,), ``distortion``, ``lam``, ``objective`` and ``support``.

    Examples
    --------
    >>> group_lasso_kmeans([[-3, 0.1], [-3, 0], [3, 0], [3, -0.1]], 2, 0.5).support
    array([0])
    """
    lam = as_number("lam", lam, ge=0)
    return _Problem(as_array("X", X, 2), k, adaptive, init, seed).solve(lam)


def group_lasso_path(
    X: ArrayLike,
    k: int,
    lams: ArrayLike | None = None,
    *,
    adaptive: bool = False,
    init: ArrayLike | None = None,
    seed: Seed = 0,
) -> list[SparseClustering]:
    """`group_lasso_kmeans` at each of ``lams``, all from one k-means solution.

    The default is 16 levels, from one that keeps every coordinate to one that keeps none.

    Examples
    --------
    >>> X = [[-3, 0.1], [-3, 0], [3, 0], [3, -0.1]]
    >>> [len(fit.support) for fit in group_lasso_path(X, 2, [0, 0.5, 5])]
    [2, 1, 0]
    """
    given = None if lams is None else as_array("lams", lams, 1)
    if given is not None and given.min() < 0:
        raise InputError("lams must be non-negative")
    problem = _Problem(as_array("X", X, 2), k, adaptive, init, seed)
    return [problem.solve(lam) for lam in (problem.levels() if given is None else given).tolist()]


def tuned_group_lasso(
    X: ArrayLike,
    k: int,
    *,
    adaptive: bool = True,
    held_out: float = 0.25,
    init: ArrayLike | None = None,
    seed: Seed = 0,
) -> SparseClustering:
    """`group_lasso_kmeans` at the level of least distortion on a random ``held_out`` share of X.

    The path is fitted to the other points, and the chosen level is then refitted to all. It aims
    at distortion, so it tends to keep some noise: far more with plain weights than adaptive ones.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(400, 20))
    >>> X[:, 0] += np.tile([-5, 5], 200)
    >>> int(tuned_group_lasso(X, 2).support[0])
    0
    """
    X, rng = as_array("X", X, 2), as_generator(seed)
    count = max(1, round(len(X) * as_number("held_out", held_out, gt=0, lt=1)))
    k = as_count("k", k, le=len(X) - count)
    test, train = np.split(X[rng.permutation(len(X))], [count])
    path = group_lasso_path(train, k, adaptive=adaptive, init=init, seed=rng)
    best = min(reversed(path), key=lambda fit: distortion(test, fit.centers))
    return group_lasso_kmeans(X, k, best.lam, adaptive=adaptive, init=init, seed=rng)


class _Problem:
    """A sample with its k-means solution, from which the fit at every level starts."""

    def __init__(self, X: Floats, k: int, adaptive: bool, init: ArrayLike | None, seed: Seed):
        pilot = kmeans(X, k, init=init, seed=seed)
        self.X, self.k, self.labels = X, len(pilot.centers), pilot.labels
        self.moments = self._moments(pilot.labels)
        self.squares = np.einsum("ip,ip->p", X, X) / len(X)
        self.weights = np.ones(X.shape[1])
        if adaptive:
            self.weights = 1 / _norms(pilot.centers).clip(np.finfo(float).tiny)

    def _moments(self, labels: Ints) -> tuple[Floats, Floats]:
        """Each cell's mass (k, 1), and its mass times its mean (k, d)."""
        members = (labels == np.arange(self.k)[:, None]) / len(labels)
        return members.sum(axis=1, keepdims=True), members @ self.X

    def levels(self, count: int = 16) -> Floats:
        """Zero, and then levels spread over those at which coordinates vanish."""
        vanishing = 2 * _norms(self.moments[1]) / self.weights
        top = 1.01 * vanishing.max() or 1.0
        bottom = max(np.quantile(vanishing, 0.1) / 2, 1e-9 * top)
        return np.append(0, np.geomspace(bottom, top, count - 1))

    def solve(self, lam: float) -> SparseClustering:
        with np.errstate(over="ignore"):
            thresholds = lam / 2 * self.weights
        labels, moments = self.labels, self.moments
        for _ in range(MOST_ROUNDS):
            centers = shrunk_centers(*moments, thresholds)
            previous, (labels, cost) = labels, self._assign(centers)
            if np.array_equal(labels, previous):
                penalty = lam * float(self.weights @ _norms(centers))
                return SparseClustering(centers, labels, cost, lam, cost + penalty)
            moments = self._moments(labels)
        raise SolverError(f"the cells still change after {MOST_ROUNDS} rounds")

    def _assign(self, centers: Floats) -> tuple[Ints, float]:
        """Labels and distortion. A discarded coordinate costs the same in every cell."""
        kept = centers.any(axis=0)
        discarded = float(self.squares[~kept].sum())
        if not kept.any():
            return np.zeros_like(self.labels), discarded
        fit = nearest_centers(self.X.compress(kept, axis=1), centers[:, kept])
        return fit.labels, fit.distortion + discarded


def shrunk_centers(masses: Floats, pulls: Floats, thresholds: Floats) -> Floats:
    """The best centres for fixed cells of given ``masses`` (k, 1), with ``pulls`` = mass * mean.

    A coordinate is zero unless its pulls are longer than its threshold h. Otherwise it is s * u,
    where s makes u = pulls / (masses * s + h) a unit vector. Since 1/norm(u) is concave in s,
    Newton's method climbs to that s from below.
    """
    centers, lengths = np.zeros_like(pulls), _norms(pulls)
    kept = lengths > thresholds
    pulls, h = pulls[:, kept], thresholds[kept]
    s = (lengths[kept] - h) / masses.max()
    masses = np.where(masses > 0, masses, 1.0)  # an empty cell has no pull, so any mass will do
    for _ in range(NEWTON_STEPS):
        stiffness = masses * s + h
        u = pulls / stiffness
        length = _norms(u)
        if np.all(length <= 1 + 1e-14):
            break
        s = s + (length - 1) * length**2 / (masses * u**2 / stiffness).sum(axis=0)
    centers[:, kept] = s * u
    return centers


def _norms(columns: Floats) -> Floats:
    return np.asarray(np.hypot.reduce(columns, axis=0, initial=0.0))
