"""Lloyd runs from shared starts to the same converged answer, and the default call."""

from collections.abc import Iterator

import faiss
import numpy as np
from sklearn.cluster import KMeans

from boundlab.solvers import distortion, kmeans, kmeans_plus_plus
from boundlab.solvers.inputs import Floats

from .harness import Comparison

# trials, n, d, k, target
RUNS = [
    (300, 200, 2, 4, 8),
    (1, 5_000, 5, 16, 3),
    (1, 100_000, 2, 64, 5),
    (1, 20_000, 50, 32, 2),
    (1, 2_000, 300, 4, 2),
]
NEARBY = [(100, 500, 3, 6), (1, 10_000, 10, 10), (1, 10_000, 100, 64), (1, 5_000, 200, 8)]
LARGE = [(3000, 200, 2, 4), (1, 50_000, 5, 16), (1, 20_000, 300, 4)]
# Run to convergence, these would take the peers minutes.
CUT_SHORT, FEW_ITERATIONS = [(1, 1_000_000, 2, 64), (1, 200_000, 50, 32)], 20
DEFAULT_CALLS = [(30, 200, 2, 4), (1, 5_000, 5, 16), (1, 2_000, 300, 4)]
RESTARTS, MAX_ITER = 10, 10_000


def uniform(rng: np.random.Generator, trials: int, n: int, d: int, k: int) -> Floats:
    return rng.random((trials, n, d))


def clustered(rng: np.random.Generator, trials: int, n: int, d: int, k: int) -> Floats:
    means = 3 * rng.normal(size=(k, d))
    return means[rng.integers(k, size=(trials, n))] + rng.normal(size=(trials, n, d))


def scikit_run(x: Floats, start: Floats, max_iter: int) -> KMeans:
    return KMeans(len(start), init=start, tol=0, max_iter=max_iter).fit(x)


def faiss_run(x: Floats, start: Floats, iterations: int) -> Floats:
    """faiss is told how many iterations are needed, and not to subsample."""
    model = faiss.Kmeans(
        x.shape[1],
        len(start),
        niter=iterations,
        min_points_per_centroid=1,
        max_points_per_centroid=len(x),
    )
    model.train(x, init_centroids=start)
    return model.centroids


def single_runs(
    name: str, X: Floats, k: int, target: float = 2, max_iter: int = MAX_ITER
) -> Comparison:
    starts = kmeans_plus_plus(X, k)
    pairs = list(zip(X, starts, strict=True))
    iterations = [scikit_run(*pair, max_iter).n_iter_ for pair in pairs]
    singles = [(x.astype(np.float32), start.astype(np.float32)) for x, start in pairs]

    def agree(ours: Floats, theirs: list[Floats]) -> bool:
        """Single precision can lead faiss to a neighbouring optimum.

        Both peers move a centre that loses all its points, so a rare trial ends elsewhere.
        """
        tolerance = 1e-9 if theirs[0].dtype == np.float64 else 5e-3
        same = np.isclose(distortion(X, ours), distortion(X, theirs), rtol=tolerance, atol=0)
        return bool(same.mean() >= 0.98)

    peers = {
        "scikit-learn": lambda: [scikit_run(*pair, max_iter).cluster_centers_ for pair in pairs],
        "faiss": lambda: [faiss_run(*p, t) for p, t in zip(singles, iterations, strict=True)],
    }
    return Comparison(
        name, lambda: kmeans(X, k, init=starts, max_iter=max_iter).centers, peers, agree, target
    )


def default_calls(name: str, X: Floats, k: int) -> Comparison:
    def scikit() -> float:
        model = KMeans(k, n_init=RESTARTS, tol=0, max_iter=MAX_ITER, random_state=0)
        return float(np.mean([model.fit(x).inertia_ / len(x) for x in X]))

    return Comparison(
        f"{name}, {RESTARTS} seeded restarts",
        lambda: kmeans(X, k, restarts=RESTARTS).distortion.mean(),
        {"scikit-learn": scikit},
        lambda ours, theirs: ours <= 1.01 * theirs,  # the random starts differ
    )


def samples(trials: int, n: int, d: int, k: int) -> Iterator[tuple[str, Floats]]:
    for law in (uniform, clustered):
        name = f"{trials} x {law.__name__}, n = {n:,}, d = {d}, k = {k}"
        yield name, law(np.random.default_rng(0), trials, n, d, k)


def comparisons() -> Iterator[Comparison]:
    for trials, n, d, k, target in RUNS:
        yield from (single_runs(name, X, k, target) for name, X in samples(trials, n, d, k))
    for trials, n, d, k in NEARBY + LARGE:
        yield from (single_runs(name, X, k) for name, X in samples(trials, n, d, k))
    for trials, n, d, k in CUT_SHORT:
        for name, X in samples(trials, n, d, k):
            yield single_runs(f"{name}, {FEW_ITERATIONS} steps", X, k, max_iter=FEW_ITERATIONS)
    for trials, n, d, k in DEFAULT_CALLS:
        yield from (default_calls(name, X, k) for name, X in samples(trials, n, d, k))
