import numpy as np
import pytest
from scipy import optimize, special, stats

from boundlab import InputError
from boundlab.errors import SolverError
from boundlab.solvers import (
    gmm_bayes,
    gmm_em,
    gmm_log_likelihood,
    gmm_self_training,
    random_directions,
    sample_gmm,
)

MEANS = random_directions(12, 3, seed=1)
ESTIMATORS = [gmm_em, gmm_self_training, lambda X, y: gmm_bayes(X, y, MEANS)]


def log_likelihood(theta, X, y):
    plus, minus = (stats.multivariate_normal(sign * theta).logpdf(X) for sign in (1, -1))
    return np.select([y == 1, y == -1], [plus, minus], np.logaddexp(plus, minus)).sum()


def test_the_likelihood_is_that_of_the_densities():
    X, y = sample_gmm(5 * MEANS[0], 4, 9)
    expected = [log_likelihood(mean, X, y) - log_likelihood(0 * mean, X, y) for mean in MEANS]
    np.testing.assert_allclose(gmm_log_likelihood(X, y, MEANS), expected)


def test_em_maximises_the_likelihood():
    X, y = sample_gmm(MEANS[0], 20, 300)
    best = optimize.minimize(lambda theta: -log_likelihood(theta, X, y), MEANS[0])
    np.testing.assert_allclose(gmm_em(X, y), best.x, atol=1e-5)


@pytest.mark.parametrize(("scale", "n_u"), [(1e-6, 255), (1, 256), (3, 1000), (1e6, 33)])
def test_em_is_the_mean_under_its_own_soft_labels(scale, n_u):
    X, y = sample_gmm(MEANS[0], 5, n_u)
    theta = gmm_em(X := scale * X, y)
    again = np.where(y, y, np.tanh(X @ theta)) @ X / len(X)
    assert np.linalg.norm(again - theta) <= 1e-9 * np.linalg.norm(theta)


def test_self_training_is_the_mean_under_its_own_labels():
    X, y = sample_gmm(MEANS[0], 5, 300)
    theta = gmm_self_training(X, y)
    np.testing.assert_allclose(theta, np.where(y, y, np.sign(X @ theta)) @ X / len(X))


@pytest.mark.parametrize(("s", "norm"), [(0.5, 0.895593114802612), (1, 1.16663094117537)])
def test_hard_labels_inflate_the_norm_and_soft_ones_do_not(s, norm):
    X, y = sample_gmm([s, 0], 100, 50_000)
    assert np.linalg.norm(gmm_self_training(X, y)) == pytest.approx(norm, abs=0.02)
    assert np.linalg.norm(gmm_em(X, y)) == pytest.approx(s, abs=0.03)


def test_bayes_minimises_the_posterior_risk():
    X, y = sample_gmm(MEANS, 2, 6)
    posteriors = special.softmax(gmm_log_likelihood(X, y, MEANS), axis=1)

    def risk(point, posterior):
        return posterior @ np.linalg.norm(MEANS - point, axis=1)

    for point, posterior in zip(gmm_bayes(X, y, MEANS), posteriors, strict=True):
        least = optimize.minimize(risk, np.zeros(3), posterior, "Nelder-Mead").fun
        assert risk(point, posterior) <= 1.01 * least


def test_bayes_with_one_possible_mean():
    np.testing.assert_allclose(gmm_bayes([[1, 2]], [1], [[3, 4], [3, 4]]), [3, 4])


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_any_layout_gives_the_same_answer_and_is_left_alone(estimator):
    X, y = sample_gmm(MEANS[:3], 4, 20)
    X = X.astype(np.float32).astype(float)
    X.flags.writeable = y.flags.writeable = False
    alone = [estimator(np.asfortranarray(X[i], np.float32), y[i].tolist()) for i in range(3)]
    np.testing.assert_allclose(estimator(X, y), alone, atol=1e-9)


@pytest.mark.parametrize("estimator", [gmm_em, gmm_self_training])
def test_labels_alone_give_their_mean(estimator):
    np.testing.assert_allclose(estimator([[1, 2], [3, 0]], [1, -1]), [-1, 1])


def test_an_unsettled_run_is_an_error():
    with pytest.raises(SolverError, match="2 rounds"):
        gmm_em(*sample_gmm(MEANS[0], 1, 100), max_iter=2)


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize(
    ("X", "y"), [([], []), ([[1, 2, np.nan]], [1]), ([[1, 2, 3]], [1, 0]), ([[1, 2, 3]], [0.5])]
)
def test_bad_input(estimator, X, y):
    with pytest.raises(InputError):
        estimator(X, y)
