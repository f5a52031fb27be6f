"""Tikhonov regularisation with one example replaced, and its generalisation gap."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import sympy as sp
from numpy.random import Generator

from boundlab import Approx, Draw, Values, experiment, search, solvers, table
from boundlab.solvers import LOSSES, LossName
from boundlab.solvers.inputs import Floats

from ...theory.stability.definitions import (
    M,
    change,
    delta,
    eta,
    gap,
    generalisation,
    tikhonov,
)
from ...theory.stability.symbols import L, kappa, lam, n
from ..common import at, into_ball
from .interpolators import nearest_neighbour
from .samples import ROUNDING, batch, examples, lipschitz, noisy_labels

smooth_kernel = partial(solvers.gaussian_kernel, length=0.1)
SIZES = [8, 16, 32, 64, 128]


def neighbouring_samples(draw: Draw) -> Values:
    """n examples, the one that replaces the first, and one more at which to compare."""
    size = draw.integer("n", 1, 8)
    return {n: size, lam: draw.real("lam", 0.01, 100, log=True)} | examples(draw, size + 2)


@search(tikhonov["replace one"], over=neighbouring_samples, instances=500)
def replace_one(X: Floats, y: Floats, n: int, lam: float, kappa: float, loss: LossName) -> Values:
    """A linear kernel loses nothing: any kernel is one, on the span of finitely many points."""
    X, samples = into_ball(X, kappa), [[*range(n)], [n, *range(1, n)]]
    fits = solvers.tikhonov(X[samples], y[samples], lam, solvers.linear_kernel, loss=loss)
    predictions = fits.predict(X)
    first, second = LOSSES[loss](predictions[:, None], [[1], [-1]])
    slope = lipschitz(loss, np.abs(predictions).max())
    error = slope * kappa * fits.error.sum() + ROUNDING * first.max()
    return {change: Approx(np.abs(first - second).max(), error), L: slope}


@experiment(
    tikhonov["the hinge loss attains it"],
    generalisation["half is attained"],
    grid={n: [4, 16, 64, 256], lam: 0.5, kappa: [1, 2]},
    full={n: [4, 16, 64, 256, 1024], lam: [0.5, 5]},
)
def orthogonal_inputs(n: int, lam: float, kappa: float) -> Values:
    def kernel(A: Floats, B: Floats) -> Floats:
        return np.where(A == B.T, kappa**2, 0.0)

    x, y = np.arange(n), np.ones(n)
    fits = [
        solvers.tikhonov(x, labels, lam, kernel, loss="hinge") for labels in (y, np.r_[-1, y[1:]])
    ]
    losses, flipped = (solvers.hinge_loss(fit.predict(np.arange(n + 1)), 1) for fit in fits)
    error = kappa * float(fits[0].error + fits[1].error) + ROUNDING
    return {
        change: Approx(np.abs(losses - flipped).max(), error),
        gap: Approx(losses[n] - losses[:n].mean(), 2 * error),
        L: 1,
    }


def hinge_risk(predictions: Floats, x: Floats, eta: float) -> Floats:
    """The mean over the inputs ``x``, and exactly over the label's noise."""
    clean = np.sign(x - 0.5)
    right, wrong = (solvers.hinge_loss(predictions, y).mean(axis=-1) for y in (clean, -clean))
    return np.asarray((1 - eta) * right + eta * wrong)


INPUTS = (np.arange(64) + 0.5) / 64  # finitely many, so that the risk is exact
LARGEST_LOSS = 1 + kappa / sp.sqrt(lam)  # as λ‖f‖² is at most the loss of f = 0, which is 1


@experiment(
    generalisation["in the mean"],
    generalisation["with high probability"],
    grid={n: [6, 12, 25, 50, 100], lam: 0.2, kappa: 1, eta: 0.2, delta: 0.05},
    full={n: [6, 12, 25, 50, 100, 200, 400], lam: [0.05, 0.2]},
    ranges={gap: (-LARGEST_LOSS, LARGEST_LOSS)},
    trials=(500, 16_000),
)
def hinge_gaps(rng: Generator, trials: int, n: int, lam: float, kappa: float, eta: float) -> Values:
    K = kappa**2 * smooth_kernel(INPUTS, INPUTS)

    def look_up(A: Floats, B: Floats) -> Floats:
        return K.take(A[:, 0].astype(int), axis=0).take(B[:, 0].astype(int), axis=1)

    rows = rng.integers(len(INPUTS), size=batch(trials, n))
    y = noisy_labels(rng, INPUTS[rows], eta)
    fits = solvers.tikhonov(rows[..., None], y, lam, look_up, loss="hinge")
    risk = hinge_risk(fits.predict(np.arange(len(INPUTS))), INPUTS, eta)
    training = solvers.hinge_loss(fits.fitted, y).mean(axis=1)
    largest = at(LARGEST_LOSS, kappa=kappa, lam=lam)
    return {gap: risk - training, L: 1, M: largest}


@table(generalisation)
def meter(rng: Generator) -> Iterator[Values]:
    def sampler(rng: Generator, size: int) -> tuple[Floats, Floats]:
        x = rng.random(size)
        return x, noisy_labels(rng, x, 0.2)

    learners = {
        "kernel ridge": solvers.RidgeLearner(0.05, smooth_kernel),
        "one nearest neighbour": lambda x, y: partial(nearest_neighbour, x, y),
    }
    for name, learner in learners.items():
        found = solvers.stability_meter(
            learner, solvers.square_loss, sampler, SIZES, trials=100, changes=4, tests=200, seed=rng
        )
        yield {
            "learner": name,
            n: found.sizes,
            "replace_one": found.beta_lower_bound,
            "cv_loo": found.cv_loo,
            gap: found.gap,
            "gap_error": found.gap_error,
        }
