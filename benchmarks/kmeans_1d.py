"""Exact one-dimensional k-means against the kmeans1d package."""

from collections.abc import Iterator

import kmeans1d
import numpy as np

from boundlab.solvers import kmeans_1d
from boundlab.solvers.inputs import Floats

from .harness import Comparison
from .kmeans import clustered, uniform

# trials, n, k
SIZES = [
    (1, 256, 2),
    (1, 256, 8),
    (1000, 64, 2),
    (300, 256, 4),
    (30, 4096, 3),
    (1, 4096, 256),
    (1, 100_000, 16),
    (1, 1_000_000, 2),
    (1, 1_000_000, 8),
]


def compare(name: str, x: Floats, k: int) -> Comparison:
    return Comparison(
        name,
        lambda: kmeans_1d(x, k).centers,
        {"kmeans1d": lambda: [kmeans1d.cluster(sample, k).centroids for sample in x]},
        lambda ours, theirs: np.allclose(ours, theirs, rtol=0, atol=1e-8),
    )


def comparisons() -> Iterator[Comparison]:
    for trials, n, k in SIZES:
        for law in (uniform, clustered):
            x = law(np.random.default_rng(0), trials, n, 1, k)[..., 0]
            yield compare(f"{trials} x {law.__name__}, n = {n:,}, k = {k}", x, k)
