"""The transductive gap over random labellings, against a loop over SciPy's Cholesky solver."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from boundlab.simulations.graphs.datasets import dataset
from boundlab.simulations.online.generalization import sampled_gaps, similarity_graph
from scipy import linalg
from scipy.sparse.csgraph import laplacian
from sklearn.metrics.pairwise import rbf_kernel

from boundlab.solvers.inputs import Floats

from .harness import Comparison

SIZES, TRIALS, C_U = (8, 16, 32, 64, 128), 400, 0.1


def ours(N: int) -> Floats:
    similarity_graph.cache_clear()  # both sides build the graph
    rng = np.random.default_rng(0)
    return np.array([sampled_gaps(rng, TRIALS, "moons", N, n, n**1.5, C_U) for n in SIZES])


def plain_loop(N: int) -> Floats:
    rng, moons = np.random.default_rng(1), dataset("moons", N)
    L = laplacian(rbf_kernel(moons.points, gamma=0.5 / moons.bandwidth**2))

    def trial(n_l: int) -> float:
        nodes, y, A = rng.integers(N, size=n_l), np.zeros(N), L.copy()
        y[nodes] = moons.classes[nodes]
        A.flat[:: N + 1] += n_l**1.5 + np.where(y, 1, C_U)
        factor = linalg.cho_factor(A.T, overwrite_a=True, check_finite=False)
        losses = (linalg.cho_solve(factor, y, check_finite=False) - moons.classes) ** 2
        return losses.mean() - losses[nodes].mean()

    return np.array([[trial(n_l) for _ in range(TRIALS)] for n_l in SIZES])


def same_means(a: Floats, b: Floats) -> bool:
    errors = np.sqrt((a.var(axis=1) + b.var(axis=1)) / TRIALS)
    return bool((abs(a.mean(axis=1) - b.mean(axis=1)) < 4 * errors).all())


def comparisons() -> Iterator[Comparison]:
    for N in (200, 600):
        work = f"transductive gap on {N} points, {len(SIZES)} sizes x {TRIALS} trials"
        yield Comparison(
            work, partial(ours, N), {"SciPy loop": partial(plain_loop, N)}, same_means, target=10
        )
