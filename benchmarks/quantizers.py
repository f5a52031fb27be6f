"""Scalar quantizers, transport, exact k-means on a few atoms, and the group lasso."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import ot
from scipy import integrate, optimize, stats
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

from boundlab.solvers import exact_kmeans, group_lasso_path, optimal_quantizer, wasserstein2
from boundlab.solvers.inputs import Floats

from .harness import Comparison

same = functools.partial(np.allclose, rtol=1e-8, atol=0)


def by_root_finding(law: Any, k: int) -> float:
    """Solve the centroid conditions from the cube root law. It finds only a local optimum."""
    low, high = law.ppf(1e-17), law.isf(1e-17)
    nodes, weights = np.polynomial.legendre.leggauss(100)

    def cells(centers: Floats) -> tuple[Floats, Floats]:
        edges = np.concatenate([[low], (centers[1:] + centers[:-1]) / 2, [high]])
        halves = np.diff(edges)[:, None] / 2
        x = edges[:-1, None] + halves * (nodes + 1)
        return x - centers[:, None], law.pdf(x) * halves * weights

    def pulls(centers: Floats) -> Floats:
        offsets, masses = cells(centers)
        return (offsets * masses).sum(axis=1) / masses.sum(axis=1)

    grid = np.linspace(low, high, 2001)
    shares = integrate.cumulative_trapezoid(np.cbrt(law.pdf(grid)), initial=0)
    start = np.interp((np.arange(k) + 0.5) / k, shares / shares[-1], grid)
    offsets, masses = cells(optimize.root(pulls, start).x)
    return float((offsets**2 * masses).sum())


def scalar(law: Any, k: int) -> Comparison:
    return Comparison(
        f"optimal_quantizer, {law.dist.name}, k = {k}",
        lambda: optimal_quantizer(law, k).distortion,
        {"SciPy's root": lambda: by_root_finding(law, k)},
        same,
    )


def transport(n: int, m: int, d: int) -> Comparison:
    X, Y = np.split(np.random.default_rng(0).random((n + m, d)), [n])

    def by_assignment() -> float:
        costs = cdist(X, Y, "sqeuclidean")
        return costs[optimize.linear_sum_assignment(costs)].mean()

    if d == 1:
        peers = {"POT": lambda: ot.emd2_1d(X[:, 0], Y[:, 0])}
    else:
        peers = {"POT": lambda: ot.emd2([], [], ot.dist(X, Y), numItermax=10**9)}
        peers |= {"SciPy's assignment": by_assignment} if n == m else {}
    work = f"wasserstein2, {n:,} x {m:,} points, d = {d}"
    target = 2 if d == 1 else 1  # above the line, it is POT's simplex with a certificate
    return Comparison(work, lambda: wasserstein2(X, Y) ** 2, peers, same, target)


def weighted_transport(n: int) -> Comparison:
    x, y, a, b = np.random.default_rng(0).random((4, n))
    return Comparison(
        f"wasserstein2, {n:,} x {n:,} weighted points, d = 1",
        lambda: wasserstein2(x, y, x_weights=a, y_weights=b) ** 2,
        {"POT": lambda: ot.emd2_1d(x, y, a / a.sum(), b / b.sum())},
        same,
    )


def atoms(trials: int, n: int, k: int) -> Comparison:
    rng = np.random.default_rng(0)
    X, counts = rng.normal(size=(n, 3)), 1 + rng.multinomial(100, np.full(n, 1 / n), trials)

    def by_enumeration() -> Floats:
        """Every labelling that gives the first point the first centre."""
        labellings = np.array(list(itertools.product([0], *[range(k)] * (n - 1))))
        members = (labellings[:, None] == np.arange(k)[:, None]).reshape(-1, n).astype(float)

        def trial(w: Floats) -> float:
            pulls = members @ (w[:, None] * X)
            explained = np.einsum("cp,cp->c", pulls, pulls) / (members @ w).clip(1e-300)
            return w @ (X**2).sum(axis=1) - (explained.reshape(-1, k) @ np.ones(k)).max()

        return np.array([trial(w / w.sum()) for w in counts])

    return Comparison(
        f"exact_kmeans, {trials:,} samples of {n} atoms, k = {k}",
        lambda: exact_kmeans(X, k, weights=counts).distortion,
        {"NumPy enumeration": by_enumeration},
        same,
    )


def by_proximal_steps(X: Floats, centers: Floats, lam: float) -> Floats:
    """Alternate scikit-learn's assignment with proximal gradient descent on the centres."""
    labels = None
    while not np.array_equal(labels, labels := pairwise_distances_argmin(X, centers)):
        members = (labels == np.arange(len(centers))[:, None]) / len(X)
        masses, pulls, before = members.sum(axis=1, keepdims=True), members @ X, np.inf
        while abs(centers - before).max() > 1e-12:
            moved = centers + (pulls - masses * centers) / masses.max()
            shrink = 1 - lam / (2 * masses.max() * np.linalg.norm(moved, axis=0))
            before, centers = centers, moved * shrink.clip(0)
    return centers


def lasso_path(n: int, d: int, k: int) -> Comparison:
    rng, lams = np.random.default_rng(0), np.geomspace(0.3, 10, 16) / np.sqrt(n)
    means = 0.7 * rng.normal(size=(k, d)) * (np.arange(d) < 30)
    X = means[rng.integers(k, size=n)] + rng.normal(size=(n, d))

    def plain_loop() -> list[Floats]:
        pilot = KMeans(k, init=means, tol=0).fit(X).cluster_centers_
        return [by_proximal_steps(X, pilot, lam) for lam in lams]

    return Comparison(
        f"group_lasso_path, {len(lams)} levels, n = {n:,}, d = {d}, k = {k}",
        lambda: [fit.centers for fit in group_lasso_path(X, k, lams, init=means)],
        {"scikit-learn loop": plain_loop},
        functools.partial(np.allclose, rtol=0, atol=1e-9),
    )


def comparisons() -> Iterator[Comparison]:
    yield from (scalar(law, k) for law in (stats.norm(), stats.gamma(3)) for k in (4, 32, 256))
    sizes = [(1000, 1000, 1), (10**6, 300_000, 1), (50, 50, 2), (1000, 1000, 5), (2000, 500, 2)]
    yield from itertools.starmap(transport, sizes)
    yield weighted_transport(100_000)
    yield from itertools.starmap(atoms, [(16_000, 3, 2), (1000, 8, 3), (20, 12, 3)])
    yield from itertools.starmap(lasso_path, [(500, 50, 4), (5000, 300, 4)])
