"""Step schedules, on the simplest problem: learn one number under the loss (f - y)²/2."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from boundlab import Draw, Values, experiment, search, solvers, table
from boundlab.solvers.inputs import Floats

from ...theory.stability.steps import (
    gamma,
    largest,
    noise_floor,
    noise_level,
    remaining,
    sigma,
    step_sum,
    total,
    x,
)
from ...theory.stability.symbols import n
from ..common import at
from .samples import batch

Schedule = Callable[[Any], Any]

SCHEDULES: dict[str, Schedule] = {
    "1/(n + 1)": lambda k: 1 / (k + 1),
    "1/(n + 1)²": lambda k: 1 / (k + 1) ** 2,
    "1/√(n + 1)": lambda k: (k + 1) ** -0.5,
}


def descend(y: Floats, schedule: Schedule) -> solvers.OnlineRun:
    """f += γ_k (y_k - f), from f = 0."""
    return solvers.online_gradient(np.ones((*y.shape, 1)), y, lambda k: schedule(k) / 2)


def share_left(count: int, schedule: Schedule) -> float:
    return float(1 - descend(np.ones(count), schedule).weights[0])


def step_lists(draw: Draw) -> Values:
    scale = draw.real("scale", 0.01, 0.99, log=True)
    return {"steps": scale * draw.reals("steps", 0, 1, draw.integer("n", 1, 12))}


def multiplied_out(steps: Any) -> Values:
    return {remaining: np.prod(1 - steps), total: steps.sum(), largest: steps.max()}


@search(
    step_sum["an infinite sum is enough"],
    step_sum["an infinite sum is needed"],
    over=step_lists,
    exact=multiplied_out,
    instances=300,
)
def any_steps(steps: Floats) -> Values:
    return multiplied_out(steps) | {remaining: share_left(len(steps), lambda k: steps)}


LENGTHS = {n: [1, 4, 16, 64, 256, 1024]}


@experiment(step_sum["harmonic steps"], grid=LENGTHS)
def harmonic_steps(n: int) -> Values:
    return {remaining: share_left(n, SCHEDULES["1/(n + 1)"])}


@experiment(step_sum["summable steps"], grid=LENGTHS)
def summable_steps(n: int) -> Values:
    return {remaining: share_left(n, SCHEDULES["1/(n + 1)²"])}


@experiment(
    noise_floor["constant step"],
    grid={n: [16, 32, 64], gamma: [0.25, 0.5, 0.9], sigma: 2},
    full={n: [16, 64, 256, 1024], gamma: [0.02, 0.1, 0.5, 0.9]},
)
def constant_step(rng: Generator, trials: int, n: int, gamma: float, sigma: float) -> Values:
    return {x: descend(rng.normal(0, sigma, batch(trials, n)), lambda k: gamma).weights[:, 0]}


@experiment(
    noise_floor["decaying step"],
    grid={n: [1, 4, 16, 64], sigma: 2},
    full={n: [1, 4, 16, 64, 256, 1024]},
)
def decaying_step(rng: Generator, trials: int, n: int, sigma: float) -> Values:
    return {x: descend(rng.normal(0, sigma, batch(trials, n)), lambda k: 1 / k).weights[:, 0]}


@table(noise_floor)
def schedules(rng: Generator) -> Iterator[Values]:
    """Learning the number 1, from examples with noise."""
    size, noise = 0.2, 0.5
    y, shown = rng.normal(1, noise, (400, 2000)), np.unique(np.geomspace(1, 2000, 150).astype(int))
    for name, schedule in {f"{size}": lambda k: size, **SCHEDULES}.items():
        paths = descend(y, schedule).after[:, shown - 1]
        yield {
            "schedule": name,
            n: shown,
            "path": paths[0],
            "error": ((paths - 1) ** 2).mean(axis=0),
            "floor": at(noise_level, gamma=size, sigma=noise),
        }
