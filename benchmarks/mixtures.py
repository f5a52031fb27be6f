"""The exact sampler against drawing the data, the marginal KL against quad, and EM."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import stats
from scipy.integrate import quad

from boundlab import solvers
from boundlab.solvers.inputs import Floats

from .harness import Comparison


def from_data(rng: np.random.Generator, theta: Floats, n_l: int, n_u: int) -> tuple[Floats, Floats]:
    """The supervised and spectral estimates. Neither depends on the labels, so all are +1."""
    X = rng.standard_normal((n_l + n_u, len(theta)))
    X += theta
    supervised, unlabelled = X[:n_l].mean(axis=0), X[n_l:]
    values, vectors = np.linalg.eigh(unlabelled.T @ unlabelled / n_u)
    spectral = math.sqrt(max(values[-1] - 1, 0)) * vectors[:, -1]
    return supervised, spectral * np.sign(spectral @ supervised)


def sampler(d: int, n_u: int, trials: int, target: float) -> Comparison:
    thetas = 0.5 * solvers.random_directions(trials, d)

    def ours() -> Floats:
        found = solvers.sample_gmm_statistics(thetas, 100, n_u, seed=1)
        return np.linalg.norm([found.supervised - thetas, found.spectral - thetas], axis=-1)

    def drawing_the_data() -> Floats:
        rng = np.random.default_rng(2)
        return np.linalg.norm([from_data(rng, t, 100, n_u) - t for t in thetas], axis=-1).T

    return Comparison(
        f"{trials} x supervised and spectral risk, d = {d}, n_u = {n_u:,}",
        ours,
        {"NumPy, drawing the data": drawing_the_data},
        lambda a, b: stats.ttest_ind(a, b, axis=1).pvalue.min() > 1e-4,
        target,
    )


def kl_by_quad(theta: Floats, theta0: Floats) -> float:
    a, b, m = math.hypot(*theta), math.hypot(*theta0), float(theta @ theta0)

    def integrand(z: float) -> float:
        return math.log(math.cosh(a * (a + z)) / math.cosh(m + b * z)) * math.exp(-z * z / 2)

    mean = quad(integrand, -10, 10, epsabs=1e-12, epsrel=1e-10)[0] / math.sqrt(2 * math.pi)
    return (b * b - a * a) / 2 + mean


def marginal_kl(s: float) -> Comparison:
    pairs = s * solvers.random_directions(1000, 3).reshape(-1, 2, 3)
    return Comparison(
        f"{len(pairs)} x marginal KL, s = {s}",
        lambda: [solvers.gmm_marginal_kl(*pair) for pair in pairs],
        {"SciPy quad": lambda: [kl_by_quad(*pair) for pair in pairs]},
        lambda ours, theirs: np.allclose(ours, theirs, rtol=1e-10, atol=1e-12),
    )


def em_in_numpy(X: Floats, y: Floats) -> Floats:
    known, unlabelled = y @ X, X[y == 0]
    theta = known / np.count_nonzero(y)
    while True:
        last, theta = theta, (known + np.tanh(unlabelled @ theta) @ unlabelled) / len(X)
        if np.linalg.norm(theta - last) <= 1e-9 * np.linalg.norm(theta):
            return theta


def em(d: int, n_l: int, n_u: int, trials: int) -> Comparison:
    X, y = solvers.sample_gmm(0.5 * solvers.random_directions(trials, d), n_l, n_u, seed=1)
    return Comparison(
        f"{trials} x EM, d = {d}, n_l = {n_l}, n_u = {n_u:,}",
        lambda: solvers.gmm_em(X, y),
        {"NumPy loop": lambda: [em_in_numpy(*sample) for sample in zip(X, y, strict=True)]},
        lambda ours, theirs: np.allclose(ours, theirs, rtol=0, atol=1e-6),
    )


def comparisons() -> Iterator[Comparison]:
    yield sampler(d=20, n_u=100_000, trials=200, target=500)
    yield sampler(d=5, n_u=1000, trials=2000, target=10)
    yield from map(marginal_kl, (0.1, 1, 4))
    yield em(d=3, n_l=10, n_u=100, trials=200)
    yield em(d=10, n_l=200, n_u=1000, trials=100)
    yield em(d=20, n_l=100, n_u=50_000, trials=2)
