"""The generalisation gap of hinge-loss Tikhonov over n, against a loop over scikit-learn."""

from collections.abc import Iterator

import numpy as np
from boundlab.simulations.stability.regularisation import INPUTS, hinge_gaps
from boundlab.theory.stability.definitions import gap
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVC

from boundlab.solvers.inputs import Floats

from .harness import Comparison

SIZES, TRIALS, LAM, NOISE = (12, 25, 50, 100), 1000, 0.2, 0.2


def ours() -> Floats:
    rng = np.random.default_rng(0)
    return np.array([hinge_gaps(rng, TRIALS, n, LAM, 1, NOISE)[gap] for n in SIZES])


def plain_loop() -> Floats:
    """The inputs are finitely many, so the kernel is factored once for all the trials."""
    rng, clean = np.random.default_rng(1), np.sign(INPUTS - 0.5)
    values, vectors = np.linalg.eigh(rbf_kernel(INPUTS[:, None], gamma=50))
    features = vectors[:, values > 1e-12] * np.sqrt(values[values > 1e-12])

    def trial(n: int) -> float:
        rows = rng.integers(len(INPUTS), size=n)
        y = clean[rows] * np.where(rng.random(n) < NOISE, -1, 1)
        mirror = np.resize([1, -1], n)  # (-x, -y) has the same loss, and both classes must occur
        model = LinearSVC(C=1 / (2 * LAM * n), loss="hinge", fit_intercept=False)
        f = features @ model.fit(features[rows] * (mirror * y)[:, None], mirror).coef_[0]
        risk = (1 - NOISE) * np.maximum(0, 1 - clean * f) + NOISE * np.maximum(0, 1 + clean * f)
        return risk.mean() - np.maximum(0, 1 - y * f[rows]).mean()

    return np.array([[trial(n) for _ in range(TRIALS)] for n in SIZES])


def same_means(a: Floats, b: Floats) -> bool:
    errors = np.sqrt((a.var(axis=1) + b.var(axis=1)) / TRIALS)
    return bool((abs(a.mean(axis=1) - b.mean(axis=1)) < 4 * errors).all())


def comparisons() -> Iterator[Comparison]:
    work = f"generalisation gap of a kernel SVM, {len(SIZES)} sizes x {TRIALS:,} trials"
    yield Comparison(work, ours, {"scikit-learn loop": plain_loop}, same_means, target=10)
