"""The stability meter's closed form, and each learner against scikit-learn at equal answers."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.linalg import cholesky
from sklearn.base import clone
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import ElasticNet, LogisticRegression, SGDClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVC

from boundlab import solvers
from boundlab.solvers.inputs import Floats

from .harness import Comparison

close = partial(np.allclose, rtol=0, atol=1e-5)


def sample(rng: np.random.Generator, n: int, d: int = 3) -> tuple[Floats, Floats]:
    X = rng.normal(size=(n, d))
    return X, np.sign(X[:, 0] + 0.5 * rng.normal(size=n))


def meter(n: int) -> Comparison:
    """Every example is replaced and left out. The meter cannot see inside a fit function."""

    def measure(learner: Any) -> Floats:
        found = solvers.stability_meter(
            learner, solvers.square_loss, sample, n, trials=2, changes=n, tests=100
        )
        return np.array([found.replace_one, found.leave_one_out, found.gaps])

    model = KernelRidge(0.01 * n, kernel="rbf")
    refits = {"refitting KernelRidge": partial(measure, lambda X, y: clone(model).fit(X, y))}
    return Comparison(
        f"kernel ridge stability, n = {n}", partial(measure, model), refits, close, 50
    )


def ridge(n: int, d: int) -> Comparison:
    X, y = sample(np.random.default_rng(0), n, d)
    kernel = partial(solvers.gaussian_kernel, length=np.sqrt(d / 2))
    return Comparison(
        f"Tikhonov, square loss, n = {n:,}, d = {d}",
        lambda: solvers.tikhonov(X, y, 0.01, kernel).coefficients,
        {"KernelRidge": lambda: KernelRidge(0.01 * n, kernel="rbf").fit(X, y).dual_coef_},
        close,
    )


def classifier(loss: solvers.LossName, n: int, d: int, lam: float) -> Comparison:
    """scikit-learn's kernel SVM always has an intercept, so its linear models get K's factor."""
    X, y = sample(np.random.default_rng(0), n, d)

    def scikit(model: Any) -> Floats:
        features = cholesky(rbf_kernel(X, gamma=1 / d) + 1e-11 * np.eye(n), lower=True)
        return model.fit(features, y).decision_function(features)

    settings = {"C": 1 / (2 * lam * n), "fit_intercept": False, "tol": 1e-8, "max_iter": 10**6}
    models = {"LinearSVC": LinearSVC(loss="hinge", **settings)}
    if loss == "logistic":
        methods = ("lbfgs", "newton-cg", "newton-cholesky", "liblinear")
        models = {name: LogisticRegression(solver=name, **settings) for name in methods}
    kernel = partial(solvers.gaussian_kernel, length=np.sqrt(d / 2))
    return Comparison(
        f"Tikhonov, {loss} loss, n = {n:,}, d = {d}, lambda = {lam}",
        lambda: solvers.tikhonov(X, y, lam, kernel, loss=loss).fitted,
        {f"scikit-learn ({name})": partial(scikit, model) for name, model in models.items()},
        partial(np.allclose, rtol=0, atol=1e-3),  # L-BFGS stops early
    )


def online(trials: int, n: int, d: int, proximal: bool) -> Comparison:
    X, y = sample(np.random.default_rng(0), trials * n, d)
    X, y = X.reshape(trials, n, d), y.reshape(trials, n)
    learner = solvers.online_proximal if proximal else solvers.online_gradient
    model = SGDClassifier(
        penalty=None,
        fit_intercept=False,
        shuffle=False,
        max_iter=1,
        tol=None,
        eta0=0.01,
        learning_rate="pa1" if proximal else "constant",
    )
    return Comparison(
        f"{learner.__name__}, hinge loss, {trials} x n = {n:,}, d = {d}",
        lambda: learner(X, y, 0.01, loss="hinge").weights,
        {"scikit-learn": lambda: [model.fit(*pair).coef_[0] for pair in zip(X, y, strict=True)]},
        close,
    )


def elastic_net(n: int, p: int, correlation: float) -> Comparison:
    """It builds on the peer, so the target only limits the price of an exact answer."""
    rng = np.random.default_rng(0)
    X, y = sample(rng, n, p)
    X = np.sqrt(1 - correlation) * X + np.sqrt(correlation) * rng.normal(size=(n, 1))
    lam, alpha = 0.1 * np.abs(y @ X).max(), 0.9
    mapped = {"alpha": lam * (2 - alpha) / (2 * n), "l1_ratio": alpha / (2 - alpha)}
    model = ElasticNet(**mapped, fit_intercept=False, tol=1e-10, max_iter=10**6)
    return Comparison(
        f"elastic net, n = {n:,}, p = {p:,}, correlation {correlation}",
        lambda: solvers.elastic_net(X, y, lam, alpha),
        {"scikit-learn": lambda: model.fit(X, y).coef_},
        close,
        target=0.5,
    )


def comparisons() -> Iterator[Comparison]:
    yield from map(meter, (300, 400, 500))
    yield from (ridge(*size) for size in [(50, 2), (400, 5), (2_000, 20), (1_000, 200)])
    for loss in ("hinge", "logistic"):
        for size in [(50, 2, 0.1), (400, 5, 0.01), (400, 2, 1e-4), (2_000, 20, 1e-3)]:
            yield classifier(loss, *size)
    for shape in [(200, 500, 5), (1, 500_000, 10), (1, 20_000, 300)]:
        yield from (online(*shape, proximal) for proximal in (False, True))
    for design in [(50, 20, 0), (2_000, 500, 0), (200, 2_000, 0.5), (300, 100, 0.99)]:
        yield elastic_net(*design)
