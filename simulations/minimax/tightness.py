"""How close real estimators come to the bound, and what each kind of data adds."""

import itertools
from collections.abc import Iterator

import numpy as np
import sympy as sp

from boundlab import Values, experiment, solvers, table

from ...theory.minimax import tightness
from ...theory.minimax.symbols import d, error, n_l, n_u, s
from ..common import at
from .trials import WITHIN_THE_BALL, bounded_error, distance, estimate


@experiment(
    tightness.sign_bound["the bound"],
    grid={"estimator": "spectral", d: 2, s: 1, n_l: [1, 2, 4, 7, 10], n_u: 10**7},
    full={"estimator": ["spectral", "weighted"], n_l: range(1, 13)},
    ranges=WITHIN_THE_BALL,
    trials=(16_000, 4_096_000),
    batch=4000,
)
def either_sign(
    rng: np.random.Generator, trials: int, estimator: str, d: int, s: float, n_l: int, n_u: int
) -> Values:
    pair = np.outer([s, -s], np.eye(1, d))
    truth = rng.choice(pair, trials)
    return {error: bounded_error(estimate(estimator, rng, truth, n_l, n_u, pair), truth, s)}


@experiment(
    tightness.sign_bound["attained"],
    grid={s: 1, n_l: [1, 2, 3]},
    ranges=WITHIN_THE_BALL,
    trials=(64_000, 4_096_000),
    batch=64_000,
)
def labels_vote(rng: np.random.Generator, trials: int, s: float, n_l: int) -> Values:
    """Only the coordinate along the mean bears on its sign."""
    truth = rng.choice([[s], [-s]], trials)
    vote = solvers.sample_gmm_statistics(truth, n_l, 0, seed=rng).supervised
    return {error: distance(s * np.sign(vote), truth)}


@table(tightness.sign_bound)
def short_runs(rng: np.random.Generator) -> Values:
    errors = either_sign(rng, 500 * 400, "spectral", d=2, s=1, n_l=10, n_u=10**7)[error]
    bound = at(tightness.wrong_sign, s=1, n_l=10)
    return {"mean of 400 trials": errors.reshape(500, 400).mean(axis=1), "bound": bound}


def errors_alone(
    rng: np.random.Generator, trials: int, d: int, s: float, n_l: int, n_u: int
) -> Values:
    """The errors of the switch and of its three choices, which are the same at every mean."""
    truth = s * solvers.random_directions(trials, d, seed=rng)
    statistics = solvers.sample_gmm_statistics(truth, n_l, n_u, seed=rng)
    errors = {name: distance(getattr(statistics, name), truth) for name in tightness.alone}
    return errors | {error: distance(statistics.switching(s), truth)}


three_regimes = experiment(
    tightness.rate_attained["the switch"],
    grid={d: 20, n_l: 10**4, n_u: 10**6, s: np.geomspace(0.005, 1, 14).round(4)},
    full={d: [5, 20, 80], s: np.geomspace(0.005, 1, 40).round(4)},
    trials=(250, 16_000),
    batch=250,
)(errors_alone)


@experiment(tightness.rate_attained["the sampler"], grid={s: 1, n_u: [1, 100, 10**8]}, batch=16_000)
def second_moments(rng: np.random.Generator, trials: int, s: float, n_u: int) -> Values:
    statistics = solvers.sample_gmm_statistics(np.tile([s, 0], (trials, 1)), 1, n_u, seed=rng)
    return {tightness.spike: statistics.second_moment[:, 0, 0]}


MAP = {"d": 8, "n_l": 1000}


@table(tightness.no_rate_gain)
def regimes(rng: np.random.Generator) -> Iterator[Values]:
    for norm, ratio in itertools.product(np.geomspace(0.01, 1, 24), np.geomspace(0.1, 1e6, 24)):
        errors = errors_alone(rng, 60, s=norm, n_u=round(ratio * MAP["n_l"]), **MAP)
        best = min(tightness.alone, key=lambda name: errors[name].mean())
        yield {"s": norm, "ratio": ratio, "best": best}


@table(tightness.no_rate_gain)
def borders() -> Iterator[Values]:
    """Where the spectral rate meets each of the others, from the point where all three meet."""
    zero, supervised, spectral = (
        rate.subs({d: MAP["d"], n_l: MAP["n_l"]}) for rate in tightness.alone.values()
    )
    [middle] = sp.solve(zero - supervised, s)
    for rival, end in (zero, 0.01), (supervised, 1):
        [size] = sp.solve(spectral - rival, n_u)
        for norm in middle, end:
            yield {"s": float(norm), "ratio": float(size.subs(s, norm)) / MAP["n_l"]}


@experiment(
    tightness.constant_gain,
    grid={d: 10, s: 0.5, n_l: 200, n_u: [500, 1000, 2000]},
    full={n_u: [500, 700, 1000, 1400, 2000]},
    trials=(200, 3200),
    batch=20,
)
def same_data(
    rng: np.random.Generator, trials: int, d: int, s: float, n_l: int, n_u: int
) -> Values:
    truth = s * solvers.random_directions(trials, d, seed=rng)
    X, y = solvers.sample_gmm(truth, n_l, n_u, seed=rng)
    statistics = solvers.gmm_statistics(X, y)
    estimates = {
        "supervised": statistics.supervised,
        "spectral": statistics.spectral,
        "weighted": statistics.weighted(s),
        "EM": solvers.gmm_em(X, y),
    }
    return {tightness.errors[name]: distance(found, truth) for name, found in estimates.items()}


@experiment(
    tightness.self_training_bias["the limit"],
    grid={d: 2, s: [0.25, 0.5, 1], n_l: 20, n_u: [10, 40, 160, 640, 2560]},
    full={d: 5, n_u: [10, 100, 1000, 10_000]},
    trials=(100, 6400),
    batch=20,
)
def hard_labels(
    rng: np.random.Generator, trials: int, d: int, s: float, n_l: int, n_u: int
) -> Values:
    truth = s * solvers.random_directions(trials, d, seed=rng)
    estimates = solvers.gmm_self_training(*solvers.sample_gmm(truth, n_l, n_u, seed=rng))
    return {tightness.length: np.linalg.norm(estimates, axis=1)}
