"""Steps of the online quantized harmonic solution, against a fresh Cholesky solve at each."""

import copy
from collections.abc import Iterator

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist

from boundlab.solvers import DoublingQuantizer, OnlineHarmonic
from boundlab.solvers.inputs import Floats

from .harness import Comparison

LABELS = 20
STEPS = 300


class FreshCholesky:
    """The hard solver. It keeps its weights until the centres change, and factors at each step."""

    def __init__(self, quantizer: DoublingQuantizer, X: Floats, y: Floats, width: float) -> None:
        self.quantizer, self.labelled, self.y, self.width = quantizer, X, y, width
        self.centers = np.empty(0)

    def step(self, x: Floats, gamma: float) -> float:
        node = self.quantizer.add(x)[-1]
        if self.centers is not self.quantizer.centers:
            self.centers = self.quantizer.centers
            self.inner, self.outer = self.weights(self.centers), self.weights(self.labelled)
        counts = self.quantizer.counts.astype(float)
        A = self.inner * counts
        A *= -counts[:, None]
        A.flat[:: len(A) + 1] += counts * (self.inner @ counts + self.outer.sum(axis=1) + gamma)
        factor = cho_factor(A.T, overwrite_a=True, check_finite=False)
        return float(cho_solve(factor, counts * (self.outer @ self.y), check_finite=False)[node])

    def weights(self, others: Floats) -> Floats:
        return np.exp(cdist(self.centers, others, "sqeuclidean") / (-2 * self.width**2))


def steps(k: int, d: int, bandwidth: float, gamma: float, target: float) -> Comparison:
    """The steps that follow once the centres, after an overflow, fill 80% of the budget again."""
    rng = np.random.default_rng(k + d)
    labelled = rng.random((LABELS, d))
    y = np.sign(labelled[:, 0] - 0.5)
    solver = OnlineHarmonic(k, bandwidth=bandwidth, gamma=gamma)
    while not (solver.quantizer.radius and len(solver.quantizer.counts) >= 0.8 * k):
        solver.step(rng.random(d))
    for x, label in zip(labelled, y, strict=True):
        solver.step(x, label)
    X = rng.random((STEPS, d))

    def ours() -> list[float]:
        running = copy.deepcopy(solver)
        return [running.step(x) for x in X]

    def fresh() -> list[float]:
        running = FreshCholesky(copy.deepcopy(solver.quantizer), labelled, y, bandwidth)
        return [running.step(x, gamma) for x in X]

    return Comparison(
        f"{STEPS} online steps, k = {k}, d = {d}, bandwidth {bandwidth}, gamma = {gamma}",
        ours,
        {"fresh Cholesky": fresh},
        lambda a, b: np.allclose(a, b, rtol=0, atol=1e-8),
        target,
    )


def comparisons() -> Iterator[Comparison]:
    yield steps(500, 2, 0.05, 0, target=3)
    yield steps(500, 2, 0.2, 1, target=3)
    yield steps(500, 5, 0.3, 0.01, target=3)
    yield steps(250, 2, 0.1, 0.01, target=2)
    yield steps(1000, 2, 0.05, 0.01, target=3)
