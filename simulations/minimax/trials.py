"""What the experiments share: run a named estimator, and measure a packing."""

import numpy as np
from scipy.spatial.distance import pdist

from boundlab import InputError, Values, solvers
from boundlab.solvers.inputs import Floats

from ...theory.minimax import symbols

ON_STATISTICS = ["zero", "supervised", "spectral", "switching", "weighted"]
ON_POINTS = ["Bayes", "EM", "self-training"]
WITHIN_THE_BALL = {symbols.error: (0, 2 * symbols.s)}


def estimate(
    estimator: str, rng: np.random.Generator, truth: Floats, n_l: int, n_u: int, prior: Floats
) -> Floats:
    """One estimate for each row of ``truth``, from fresh data. ``prior`` lists possible means."""
    if estimator in ON_POINTS:
        X, y = solvers.sample_gmm(truth, n_l, n_u, seed=rng)
        if estimator == "Bayes":
            return solvers.gmm_bayes(X, y, prior)
        return solvers.gmm_em(X, y) if estimator == "EM" else solvers.gmm_self_training(X, y)
    if estimator == "centre":
        return np.broadcast_to(prior.mean(axis=0), truth.shape)
    if estimator not in ON_STATISTICS:
        known = ", ".join(["centre", *ON_STATISTICS, *ON_POINTS])
        raise InputError(f"estimator must be one of {known}, not {estimator}")
    found = getattr(solvers.sample_gmm_statistics(truth, n_l, n_u, seed=rng), estimator)
    return np.asarray(found(np.linalg.norm(truth[0])) if callable(found) else found)


def distance(estimates: Floats, truth: Floats) -> Floats:
    return np.asarray(np.linalg.norm(estimates - truth, axis=1))


def bounded_error(estimates: Floats, truth: Floats, s: float) -> Floats:
    """The error once the estimate is pulled into the ball of radius s, which can only lower it.

    So a lower bound faces a stronger opponent, and errors of at most 2s get exact intervals.
    """
    lengths = np.linalg.norm(estimates, axis=1, keepdims=True)
    return distance(estimates * (s / lengths.clip(s)), truth)


def labelled_kl(means: Floats, reference: Floats) -> float:
    return float(distance(means, reference).max() ** 2 / 2)


def divergences(means: Floats, reference: Floats) -> Values:
    """The largest KL divergence from the reference, of a labelled and of an unlabelled point."""
    return {
        symbols.kl_joint: labelled_kl(means, reference),
        symbols.kl_marginal: max(solvers.gmm_marginal_kl(mean, reference) for mean in means),
    }


def describe(packing: Floats, reference: Floats) -> Values:
    """All that Fano's method asks of a packing."""
    geometry = {symbols.M: len(packing), symbols.separation: pdist(packing).min()}
    return geometry | divergences(packing, reference)
