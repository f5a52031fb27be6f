"""What a learner predicts when one example is replaced or left out: by refitting, or by formula."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import lu_factor, lu_solve

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Ints, as_array, as_number
from boundlab.solvers.learning.kernels import Kernel, as_points, cross_gram
from boundlab.solvers.learning.regularisation import KernelExpansion, tikhonov

Array = NDArray[Any]


@dataclass(frozen=True)
class RidgeLearner:
    """Square-loss :func:`tikhonov` as a fit function, which the stability meter need not refit."""

    lam: float
    kernel: Kernel

    def __post_init__(self) -> None:
        as_number("lam", self.lam, gt=0)

    def __call__(self, X: ArrayLike, y: ArrayLike) -> KernelExpansion:
        return tikhonov(X, y, self.lam, self.kernel)


@dataclass(frozen=True)
class Trial:
    """Examples ``0..n-1`` train the learner. Example ``n`` replaces each of ``changed`` in turn."""

    X: Array
    y: Array
    n: int
    changed: Ints


@dataclass(frozen=True)
class Predictions:
    original: Array  # at every example
    replaced: Array  # at every example, with a row for each change
    left_out: Array  # at each changed example, without it


def predictions(learner: Any, trial: Trial, seed: int) -> Predictions:
    if type(learner) is RidgeLearner:
        return _by_formula(learner.kernel, lambda n: n * learner.lam, trial)
    if hasattr(learner, "get_params") and not isinstance(learner, type):
        return _of_estimator(learner, trial, seed)
    if callable(learner) and not isinstance(learner, type):
        return _by_refitting(learner, trial)
    raise InputError(f"learner must be a scikit-learn estimator or a function, not {learner!r}")


def _of_estimator(estimator: Any, trial: Trial, seed: int) -> Predictions:
    from sklearn.base import clone  # slow to import, and needed only here
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.metrics import pairwise_kernels

    settings = estimator.get_params()
    if type(estimator) is KernelRidge and trial.y.ndim == 1 and _has_formula(estimator):
        options = {name: settings[name] for name in ("gamma", "degree", "coef0")}
        kernel = partial(pairwise_kernels, metric=estimator.kernel, filter_params=True, **options)
        return _by_formula(kernel, lambda n: estimator.alpha, trial)
    # Every refit gets the same seed, or the learner's own randomness would count as instability.
    unseeded = [k for k, value in settings.items() if k.endswith("random_state") and value is None]
    seeded = clone(estimator).set_params(**dict.fromkeys(unseeded, seed))
    return _by_refitting(lambda X, y: clone(seeded).fit(X, y), trial)


def _has_formula(ridge: Any) -> bool:
    named = isinstance(ridge.kernel, str) and ridge.kernel != "precomputed"
    return bool(named and np.ndim(ridge.alpha) == 0 and ridge.alpha > 0)


def _by_refitting(fit: Callable[[Array, Array], Any], trial: Trial) -> Predictions:
    def predict(training: Ints, targets: Array) -> Array:
        model = fit(trial.X[training], trial.y[training])
        if not callable(predictor := getattr(model, "predict", model)):
            raise InputError(f"a fit must give a function or a model with predict, not {model!r}")
        if (predicted := np.asarray(predictor(targets))).shape[:1] != targets.shape[:1]:
            raise InputError(f"{len(targets)} points got predictions of shape {predicted.shape}")
        return predicted

    rows = np.arange(trial.n)
    return Predictions(
        predict(rows, trial.X),
        np.stack([predict(np.where(rows == i, trial.n, rows), trial.X) for i in trial.changed]),
        np.concatenate([predict(rows[rows != i], trial.X[[i]]) for i in trial.changed]),
    )


def _by_formula(kernel: Kernel, ridge: Callable[[int], float], trial: Trial) -> Predictions:
    """Kernel ridge solves (K + ridge(n) I)c = y. To drop or add an example is a rank-one update."""
    X, y, n, changed = as_points("X", trial.X), as_array("y", trial.y, 1), trial.n, trial.changed
    K = cross_gram(kernel, X[: n + 1], X)
    targets = np.vstack([y[:n], K[n, :n], changed[:, None] == np.arange(n)])

    def solve(ridge: float) -> tuple[Floats, Floats, Floats]:
        """The inverse times each target, and each changed example's pivot and left-out residual."""
        # Multiplying by a computed inverse would square the condition number.
        solved = lu_solve(lu_factor(K[:n, :n] + ridge * np.eye(n)), targets.T).T
        pivots = solved[2:, changed].diagonal()
        return solved, pivots, solved[0, changed] / pivots

    solved, pivots, residuals = solve(ridge(n))
    fits = solved @ K[:n]
    original, explained, influence = fits[0], fits[1], fits[2:]  # of each changed label
    dropped = original - residuals[:, None] * influence
    # The part of K(x_n, ·) that the remaining examples do not explain.
    novelty = K[n] - explained + (solved[1, changed] / pivots)[:, None] * influence
    gains = (y[n] - dropped[:, n]) / (novelty[:, n] + ridge(n))
    if ridge(n - 1) != ridge(n):
        _, _, residuals = solve(ridge(n - 1))
    return Predictions(original, dropped + gains[:, None] * novelty, y[changed] - residuals)
