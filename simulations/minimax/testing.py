"""Question 1: finite channels, on which all is exact, and real estimators on real packings."""

import itertools
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import sympy as sp
from scipy.special import log_softmax

from boundlab import Draw, E, InputError, Values, experiment, search, solvers, witness
from boundlab.solvers.inputs import Floats

from ...theory.minimax import testing, theorem
from ...theory.minimax.symbols import M, alpha, d, error, kl_joint, n_l, n_u, s, separation
from .trials import (
    ON_POINTS,
    ON_STATISTICS,
    WITHIN_THE_BALL,
    bounded_error,
    describe,
    estimate,
)


def finite_laws(draw: Draw) -> Values:
    """Weights of M laws and of one more. Each may favour an outcome of its own."""
    laws, outcomes = draw.integer("hypotheses", 2, 12), draw.integer("outcomes", 2, 12)
    noise = draw.reals("noise", 0.01, 1, (laws, outcomes), log=True)
    floor, own = draw.real("floor", 0.01, 100, log=True), draw.real("own", 0.01, 1000, log=True)
    weights = noise + floor + own * np.eye(laws, outcomes)
    return {"weights": weights, "other": draw.reals("other", 0.01, 1, outcomes, log=True)}


def _channel(weights: Floats, other: Floats, log: Callable[[Any], Any]) -> Values:
    def kl(p: Floats, q: Floats) -> Any:
        return (p * log(p / q)).sum()

    laws, other, count = weights / weights.sum(axis=1)[:, None], other / other.sum(), len(weights)
    mixture = laws.sum(axis=0) / count
    return {
        M: count,
        testing.information: kl(laws, mixture) / count,
        testing.kl_other: kl(laws, other) / count,
        testing.kl_between: kl(mixture, other),
        testing.mistake: 1 - laws.max(axis=0).sum() / count,
    }


def exact_channel(weights: Floats, other: Floats) -> Values:
    return _channel(weights, other, np.frompyfunc(sp.log, 1, 1))


@search(
    testing.mixture_minimises_kl,
    testing.fano_inequality,
    over=finite_laws,
    exact=exact_channel,
    instances=300,
)
def channel(weights: Floats, other: Floats) -> Values:
    return _channel(weights, other, np.log)


@lru_cache(maxsize=64)
def hypotheses(family: str, d: int, s: float, alpha: float) -> tuple[Floats, Values]:
    """Up to 64 means of norm s, measured against the reference that the family names."""
    angle = float(theorem.angle)
    cap = solvers.cap_packing(solvers.sphere_packing(d - 1, angle, 64), s, alpha)
    families = {
        "cap and centre": (cap, cap[0, 0]),
        "cap and pole": (cap, s),
        "sphere and origin": (s * solvers.sphere_packing(d, angle, 64), 0),
    }
    if family not in families:
        raise InputError(f"family must be one of {', '.join(families)}, not {family}")
    packing, height = families[family]
    return packing, describe(packing, height * np.eye(1, d)[0])


CAP = {"family": "cap and centre", d: 6, s: 1, alpha: 0.25, n_l: [1, 2, 4, 8, 16, 32], n_u: n_l}


def on_a_packing(
    rng: np.random.Generator,
    trials: int,
    estimator: str,
    family: str,
    d: int,
    s: float,
    alpha: float,
    n_l: int,
    n_u: int,
) -> Values:
    packing, measures = hypotheses(family, d, s, alpha)
    truth = rng.choice(packing, trials)
    estimates = estimate(estimator, rng, truth, n_l, n_u, packing)
    return measures | {error: bounded_error(estimates, truth, s)}


from_statistics = experiment(
    testing.fano_method["equation (1)"],
    grid=CAP | {"estimator": ["centre", *ON_STATISTICS]},
    full={d: [6, 12], alpha: [0.1, 0.25, 0.5]},
    ranges=WITHIN_THE_BALL,
    trials=(200, 6400),
)(on_a_packing)

FEWER = CAP | {n_l: [1, 4, 16]}

from_points = experiment(
    testing.fano_method["against Bayes's rule"],
    grid=[
        FEWER | {"estimator": ON_POINTS},
        FEWER | {"estimator": "Bayes", "family": "cap and pole"},
        FEWER | {"estimator": "Bayes", "family": "sphere and origin", s: 0.25},
    ],
    full={d: [6, 12]},
    ranges=WITHIN_THE_BALL,
    trials=(100, 3200),
)(on_a_packing)


@experiment(
    testing.fano_method["the information"],
    grid=CAP | {n_l: [16, 32, 64]},
    full={d: [6, 12], alpha: [0.25, 0.5]},
    trials=(500, 16_000),
    batch=500,
)
def posterior_of_the_truth(
    rng: np.random.Generator,
    trials: int,
    family: str,
    d: int,
    s: float,
    alpha: float,
    n_l: int,
    n_u: int,
) -> Values:
    packing, measures = hypotheses(family, d, s, alpha)
    index = rng.integers(len(packing), size=trials)
    X, y = solvers.sample_gmm(packing[index], n_l, n_u, seed=rng)
    log_posterior = log_softmax(solvers.gmm_log_likelihood(X, y, packing), axis=1)
    return measures | {testing.log_gain: log_posterior[range(trials), index] + np.log(len(packing))}


AXES = np.eye(4, dtype=int)


@witness(testing.fano_method_as_printed, at={"points": [*AXES, *-AXES], s: 0.1, n_l: 1})
def points_off_the_sphere(points: Floats, s: sp.Rational) -> Values:
    """The reference is the origin. So is the estimate, whose error is then s at every mean."""
    vectors = [sp.Matrix(point) for point in points]
    return {
        E(error): s,
        M: len(vectors),
        separation: min((u - v).norm() for u, v in itertools.combinations(vectors, 2)),
        kl_joint: max(vector.norm() ** 2 / 2 for vector in vectors),
    }
