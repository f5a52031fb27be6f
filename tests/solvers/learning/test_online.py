import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.linear_model import SGDClassifier, SGDRegressor

from boundlab.errors import SolverError
from boundlab.solvers import LOSSES, online_gradient, online_proximal

RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(3, 40, 4)), RNG.choice([-1, 1], (3, 40))
ONE_PASS = {
    "penalty": None,
    "fit_intercept": False,
    "shuffle": False,
    "learning_rate": "invscaling",
}


@pytest.mark.parametrize(
    ("loss", "peer"),
    [
        ("square", SGDRegressor(eta0=0.2, power_t=0.5, **ONE_PASS)),  # it halves the square
        ("hinge", SGDClassifier("hinge", eta0=0.1, power_t=0.5, **ONE_PASS)),
        ("logistic", SGDClassifier("log_loss", eta0=0.1, power_t=0.5, **ONE_PASS)),
    ],
)
def test_gradient_steps_agree_with_scikit_learn(loss, peer):
    peer.set_params(max_iter=1, tol=None).fit(X[0], Y[0])
    run = online_gradient(X[0], Y[0], lambda n: 0.1 / np.sqrt(n), loss=loss)
    np.testing.assert_allclose(run.weights, peer.coef_.ravel())


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("step", [1e-3, 1, 1e4])
def test_each_proximal_step_minimises_its_objective(loss, step):
    def objective(prediction, before, x, y):
        return LOSSES[loss](prediction, y) + (prediction - before) ** 2 / (2 * step * x @ x)

    run = online_proximal(X[0], Y[0], step, loss=loss)
    for after, *example in zip(run.after, run.before, X[0], Y[0], strict=True):
        best = minimize_scalar(objective, args=tuple(example)).fun
        assert objective(after, *example) <= best + 1e-13


@pytest.mark.parametrize("learner", [online_gradient, online_proximal])
def test_a_batch_reports_the_iterates_of_each_trial(learner):
    run, steps = learner(X, Y, 0.1, loss="logistic"), 0.1 * np.tri(41, 40, -1)
    iterates = np.array([learner(X[2], Y[2], row, loss="logistic").weights for row in steps])
    np.testing.assert_allclose(run.weights[2], iterates[-1])
    np.testing.assert_allclose(run.average[2], iterates[:-1].mean(axis=0))
    np.testing.assert_allclose(run.before[2], (iterates[:-1] * X[2]).sum(axis=1))
    np.testing.assert_allclose(run.after[2], (iterates[1:] * X[2]).sum(axis=1))


@pytest.mark.parametrize("loss", LOSSES)
def test_huge_margins_and_zero_inputs_are_harmless(loss):
    run = online_proximal([1, 1e6, 0, 1e6], [1, 1, 1, -1], 1, loss=loss)
    assert (LOSSES[loss](run.after, [1, 1, 1, -1]) <= LOSSES[loss](run.before, [1, 1, 1, -1])).all()


def test_divergence_is_an_error():
    with pytest.raises(SolverError, match="smaller steps"):
        online_gradient(np.ones(500), np.ones(500), 100)
