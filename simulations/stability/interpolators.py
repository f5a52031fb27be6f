"""Three learners that make no training error, of which only one generalises."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from boundlab import Values, experiment
from boundlab.solvers.inputs import Floats

from ...theory.stability.definitions import (
    cv_loo,
    cv_loo_as_printed,
    epsilon,
    eta,
    gap,
    generalisation,
    left_out,
    worst_left_out,
)
from ...theory.stability.symbols import n
from .samples import batch, noisy_labels

# (inputs, labels, where to predict) -> labels. The last axis runs over the points.
Learner = Callable[[Floats, Floats, Floats], Floats]


def nearest_neighbour(x: Floats, y: Floats, targets: Floats) -> Floats:
    nearest = np.abs(targets[..., None] - x[..., None, :]).argmin(axis=-1)
    return np.take_along_axis(y, nearest, axis=-1)


def threshold_erm(x: Floats, y: Floats, targets: Floats) -> Floats:
    threshold = np.where(y > 0, x, np.inf).min(axis=-1, initial=np.inf, keepdims=True)
    return np.where(targets >= threshold, 1.0, -1.0)


def memoriser(x: Floats, y: Floats, targets: Floats) -> Floats:
    seen = (targets[..., None] == x[..., None, :]) & (y[..., None, :] > 0)
    return np.where(seen.any(axis=-1), 1.0, -1.0)


def mistake(learner: Learner, x: Floats, y: Floats, training: slice, i: int) -> Floats:
    """The 0-1 loss on example ``i``, in each trial."""
    return np.asarray(learner(x[:, training], y[:, training], x[:, [i]])[:, 0] != y[:, i], float)


def stability_and_gap(learner: Learner, rng: Generator, trials: int, n: int) -> Values:
    """The examples are exchangeable, so the first stands for any. The one after n is fresh."""
    x = rng.random(batch(trials, n + 1))
    loss = partial(mistake, learner, x, noisy_labels(rng, x, 0))
    trained = loss(slice(n), 0)
    return {left_out: np.abs(loss(slice(1, n), 0) - trained), gap: loss(slice(n), n) - trained}


@experiment(
    generalisation["one nearest neighbour"],
    grid={n: [6, 12, 25, 50, 100], eta: 0.2},
    full={n: [6, 12, 25, 50, 100, 200, 400]},
    ranges={gap: (-1, 1)},
    trials=(2000, 64_000),
)
def neighbour_gaps(rng: Generator, trials: int, n: int, eta: float) -> Values:
    x = rng.random(batch(trials, n + 1))
    loss = partial(mistake, nearest_neighbour, x, noisy_labels(rng, x, eta), slice(n))
    return {gap: loss(n) - loss(0)}


@experiment(
    cv_loo["thresholds are stable"],
    cv_loo["thresholds generalise"],
    grid={n: [8, 16, 32, 64, 128], epsilon: 0.5},
    full={n: [8, 16, 32, 64, 128, 256, 512]},
    ranges={gap: (-1, 1)},
)
def thresholds(rng: Generator, trials: int, n: int) -> Values:
    return stability_and_gap(threshold_erm, rng, trials, n)


@experiment(
    cv_loo["a memoriser is unstable"],
    cv_loo["a memoriser does not generalise"],
    grid={n: [8, 32, 128], epsilon: 0.5},
    full={n: [8, 32, 128, 512]},
    ranges={gap: (-1, 1)},
)
def memorisers(rng: Generator, trials: int, n: int) -> Values:
    return stability_and_gap(memoriser, rng, trials, n)


@experiment(
    cv_loo_as_printed,
    grid={n: [2, 4, 8, 16, 32, 64, 128], epsilon: 0.5},
    full={n: [2, 4, 8, 16, 32, 64, 128, 256, 512]},
    trials=(200, 3200),
)
def every_example_left_out(rng: Generator, trials: int, n: int) -> Values:
    x = rng.random(batch(trials, n))
    y, worst = noisy_labels(rng, x, 0), np.zeros(trials)
    for i in range(n):
        loss = partial(mistake, threshold_erm, np.roll(x, i, axis=1), np.roll(y, i, axis=1))
        worst = np.maximum(worst, np.abs(loss(slice(1, n), 0) - loss(slice(n), 0)))
    return {worst_left_out: worst}
