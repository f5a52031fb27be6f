"""Equations (2) and (3): the divergences by quadrature, and as means of log-likelihood ratios."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.integrate import quad

from boundlab import Approx, Draw, Values, experiment, search, solvers, table
from boundlab.solvers.inputs import Floats

from ...theory.minimax import divergences
from ...theory.minimax.symbols import alpha, d, kl_marginal, s
from ..common import at

KL_ERROR = 1e-10  # relative: the quadrature's, and that of rounding the means
UNDERFLOW = 1e-300
POINTS = 16  # in a trial


def three_means(d: int, s: float, alpha: float) -> tuple[Floats, Floats, Floats]:
    """A point of the rim, the pole, and the centre of the rim."""
    [rim] = solvers.cap_packing(solvers.random_directions(1, d - 1), s, alpha)
    axis = np.eye(1, d)[0]
    return rim, s * axis, rim[0] * axis


def unlabelled_kl(theta: Floats, reference: Floats) -> Values:
    kl = solvers.gmm_marginal_kl(theta, reference)
    return {kl_marginal: Approx(kl, KL_ERROR * kl + UNDERFLOW)}


def caps(draw: Draw) -> Values:
    return {
        d: draw.integer("d", 2, 6),
        s: draw.real("s", 0.01, 4, log=True),
        alpha: draw.real("alpha", 0, 1),
    }


@search(
    divergences.kl_marginal["the bound"],
    divergences.kl_marginal["the constant is sharp"],
    over=caps,
    instances=200,
)
def from_the_pole(d: int, s: float, alpha: float) -> Values:
    rim, pole, _ = three_means(d, s, alpha)
    return unlabelled_kl(rim, pole)


@search(divergences.kl_centred["unlabelled"], over=caps, instances=200)
def from_the_centre(d: int, s: float, alpha: float) -> Values:
    rim, _, centre = three_means(d, s, alpha)
    return unlabelled_kl(rim, centre)


def g(m: float, s: float) -> Approx:
    """E log cosh(m + sZ), by SciPy's quadrature, which shares nothing with the solver's."""

    def integrand(z: float) -> float:
        size = abs(m + s * z)
        log_cosh = math.log1p(2 * math.sinh(size / 2) ** 2) if size < 20 else size - math.log(2)
        return log_cosh * math.exp(-z * z / 2) / math.sqrt(2 * math.pi)

    mean, error = quad(integrand, -10, 10, points=[np.clip(-m / s, -9, 9)], epsabs=0, epsrel=1e-10)
    return Approx(mean, error + KL_ERROR * mean + UNDERFLOW)


@search(
    divergences.kl_marginal["one integral"],
    divergences.kl_marginal["g is even"],
    over=caps,
    instances=100,
)
def by_definition(d: int, s: float, alpha: float) -> Values:
    rim, pole, _ = three_means(d, s, alpha)
    across = float(rim @ pole)
    return unlabelled_kl(rim, pole) | {
        divergences.g_own: g(s * s, s),
        divergences.g_across: g(across, s),
        divergences.g_mirrored: g(-across, s),
    }


def log_ratio(
    rng: np.random.Generator, trials: int, theta: Floats, reference: Floats, labelled: bool
) -> Values:
    n_l = POINTS if labelled else 0
    X, y = solvers.sample_gmm(np.tile(theta, (trials, 1)), n_l, POINTS - n_l, seed=rng)
    own, other = solvers.gmm_log_likelihood(X, y, [theta, reference]).T
    return {divergences.log_ratio: (own - other) / POINTS}


GRID = {d: 3, s: [1, 1.5], alpha: [0.6, 0.8, 1]}
FULL = {s: [0.5, 1, 1.5, 2], alpha: [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]}
TRIALS = (2000, 128_000)


@experiment(divergences.kl_joint["simulated"], grid=GRID, full=FULL, trials=TRIALS)
def labelled_points(
    rng: np.random.Generator, trials: int, d: int, s: float, alpha: float
) -> Values:
    rim, pole, _ = three_means(d, s, alpha)
    return log_ratio(rng, trials, rim, pole, labelled=True)


@experiment(divergences.kl_centred["labelled, simulated"], grid=GRID, full=FULL, trials=TRIALS)
def labelled_points_centred(
    rng: np.random.Generator, trials: int, d: int, s: float, alpha: float
) -> Values:
    rim, _, centre = three_means(d, s, alpha)
    return log_ratio(rng, trials, rim, centre, labelled=True)


@experiment(divergences.kl_marginal["simulated"], grid=GRID, full=FULL, trials=TRIALS)
def unlabelled_points(
    rng: np.random.Generator, trials: int, d: int, s: float, alpha: float
) -> Values:
    rim, pole, _ = three_means(d, s, alpha)
    kl = solvers.gmm_marginal_kl(rim, pole)
    return log_ratio(rng, trials, rim, pole, labelled=False) | {kl_marginal: kl}


@table(divergences.kl_marginal)
def curves() -> Iterator[Values]:
    width = 0.6
    for norm in np.geomspace(0.05, 5, 40):
        rim, pole, _ = three_means(2, norm, width)
        yield {
            "s": norm,
            "alpha": width,
            "unlabelled": solvers.gmm_marginal_kl(rim, pole),
            "unlabelled bound": at(divergences.marginal_bound, s=norm, alpha=width),
            "labelled": at(divergences.joint, s=norm, alpha=width),
            "labelled bound": at(divergences.joint_bound, s=norm, alpha=width),
        }


@table(divergences.kl_joint)
def clouds(rng: np.random.Generator) -> Iterator[Values]:
    for norm in 0.25, 1, 2.5:
        X, y = solvers.sample_gmm([norm, 0], 300, 0, seed=rng)
        yield {"s": norm, "x1": X[:, 0].round(3), "x2": X[:, 1].round(3), "y": y}
