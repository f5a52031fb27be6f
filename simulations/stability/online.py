"""Online gradient and proximal learners, on adversarial sequences and on random ones."""

from collections.abc import Iterator

import numpy as np
import sympy as sp
from numpy.random import Generator

from boundlab import Draw, Values, experiment, family, search, solvers, table
from boundlab.solvers import LOSSES, LossName
from boundlab.solvers.inputs import Floats

from ...theory.stability.definitions import eta
from ...theory.stability.online import (
    B,
    averaged_excess,
    ceiling,
    conjecture_as_printed,
    consistency,
    decrease,
    excess,
    floor,
    move,
    regret,
    step,
    tuned_step,
)
from ...theory.stability.symbols import L, gamma, kappa, n
from ..common import at, into_ball
from .samples import batch, examples, lipschitz
from .steps import SCHEDULES, descend


def sequences(draw: Draw) -> Values:
    size = draw.integer("n", 1, 8)
    drawn: Values = {n: size, gamma: draw.real("gamma", 0.01, 10, log=True)}
    drawn |= examples(draw, size)
    rival = draw.reals("rival", -1.2, 1.2, drawn["X"].shape[1])
    return drawn | {B: draw.real("B", 0.01, 10, log=True), "rival": rival}


@search(step, over=sequences, instances=400)
def last_step(X: Floats, y: Floats, gamma: float, kappa: float, loss: LossName) -> Values:
    X = into_ball(X, kappa)
    run = solvers.online_proximal(X, y, gamma, loss=loss)
    stopped = solvers.online_proximal(X, y, lambda k: gamma * (k < len(y)), loss=loss)
    before, after = LOSSES[loss]([X[-1] @ stopped.weights, X[-1] @ run.weights], y[-1])
    return {
        decrease: before - after,
        move: np.linalg.norm(run.weights - stopped.weights),
        L: lipschitz(loss, abs(run.before[-1])),
    }


@search(consistency["regret"], over=sequences)
def regrets(
    X: Floats, y: Floats, rival: Floats, B: float, gamma: float, kappa: float, loss: LossName
) -> Values | None:
    if loss == "square" and gamma * kappa**2 > 1:
        return None  # the steps overshoot, so the predictions and L blow up
    X = into_ball(X, kappa)
    run = solvers.online_gradient(X, y, gamma, loss=loss)
    ours, theirs = LOSSES[loss]([run.before, X @ into_ball(rival, B)], y).sum(axis=1)
    if ours <= theirs:
        return None  # with no regret there is nothing to test
    return {regret: ours - theirs, L: lipschitz(loss, np.abs(run.before).max())}


DIMENSION = 4


@experiment(
    consistency,
    grid={n: [16, 64, 256, 1024], eta: 0.1, kappa: 1},
    full={n: [16, 64, 256, 1024, 4096, 16384]},
    trials=(250, 16_000),
    batch=250,
)
def averaged_iterate(rng: Generator, trials: int, n: int, eta: float, kappa: float) -> Values:
    """Inputs lie on the axes, and labels are +1 but for noise. The best hypothesis predicts 1."""

    def risk(weights: Floats) -> Floats:
        right, wrong = (solvers.hinge_loss(kappa * weights, label) for label in (1, -1))
        return np.asarray(((1 - eta) * right + eta * wrong).mean(axis=-1))

    X = kappa * np.eye(DIMENSION)[rng.integers(DIMENSION, size=batch(trials, n))]
    y, best = np.where(rng.random((trials, n)) < eta, -1, 1), np.ones(DIMENSION) / kappa
    constants = {"B": np.linalg.norm(best), "L": 1}
    size = at(tuned_step, constants, n=n, kappa=kappa)
    run = solvers.online_gradient(X, y, size, loss="hinge")
    return constants | {
        averaged_excess: np.maximum(0, risk(run.average) - risk(best)),
        regret: (solvers.hinge_loss(run.before, y) - solvers.hinge_loss(X @ best, y)).sum(axis=1),
    }


@family(conjecture_as_printed, start=2)
def timid_learner(T: sp.Symbol) -> Values:
    """Step k multiplies 1 - f by 1 - γ_k. The loss is its square, and the best loss is 0."""
    k, schedule = sp.Dummy("k", integer=True, positive=True), SCHEDULES["1/(n + 1)²"]
    loss = sp.combsimp(sp.product(sp.factor(1 - schedule(k)), (k, 1, T))) ** 2
    size = schedule(T + 1)
    fall = sp.factor(loss * (1 - (1 - size) ** 2))
    return {n: T, excess: loss, decrease: fall, floor: size / 4, ceiling: 2 * size}


@table(conjecture_as_printed)
def learners() -> Iterator[Values]:
    for name in ("1/(n + 1)²", "1/(n + 1)"):
        run = descend(np.ones(200), SCHEDULES[name])
        before, after = solvers.square_loss([run.before, run.after], 1)
        yield {"schedule": name, n: np.arange(1, 201), decrease: before - after, excess: after}
