from functools import partial

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import ExtraTreeRegressor

from boundlab.solvers import RidgeLearner, gaussian_kernel, square_loss, stability_meter, tikhonov

BRIEFLY = {"trials": 2, "changes": 6, "tests": 10}


def noisy_plane(rng, n):
    X = rng.normal(size=(n, 2))
    return X, X[:, 0] + rng.normal(size=n)


@pytest.mark.parametrize(
    ("quick", "slow"),
    [
        *(
            (ridge, make_pipeline(ridge))
            for ridge in [
                KernelRidge(),
                KernelRidge(0.01, kernel="rbf", gamma=2),
                KernelRidge(3, kernel="poly", degree=2, coef0=0.5),
            ]
        ),
        (RidgeLearner(0.02, gaussian_kernel), partial(tikhonov, lam=0.02, kernel=gaussian_kernel)),
    ],
)
def test_the_closed_form_equals_refitting(quick, slow, monkeypatch):
    expected = stability_meter(slow, square_loss, noisy_plane, [2, 25], **BRIEFLY)
    monkeypatch.delattr("boundlab.solvers.learning.refitting._by_refitting")
    found = stability_meter(quick, square_loss, noisy_plane, [2, 25], **BRIEFLY)
    for name in ("replace_one", "leave_one_out", "gaps"):
        np.testing.assert_allclose(getattr(found, name), getattr(expected, name), rtol=1e-8)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_closed_form_survives_a_tiny_ridge(kernel):
    ridge = KernelRidge(1e-8, kernel=kernel, gamma=0.05)
    found, expected = (
        stability_meter(learner, square_loss, noisy_plane, 60, **BRIEFLY).replace_one
        for learner in (ridge, make_pipeline(ridge))
    )
    np.testing.assert_allclose(found, expected, rtol=1e-3)


def test_a_sample_worked_by_hand():
    """The mean of (0, 0, 3) is 1. The next label, 6, can move it to 3."""

    def fixed(rng, n):
        return np.zeros((4, 1)), np.array([0, 0, 3, 6])

    found = stability_meter(DummyRegressor(), square_loss, fixed, 3, trials=2, tests=1)
    assert found.beta_lower_bound == pytest.approx([25 - 9])
    assert found.cv_loo == pytest.approx([(1.25 + 1.25 + 5) / 3])
    assert found.gap == pytest.approx([25 - 2])
    assert "beta at least" in str(found)


def test_one_nearest_neighbour_is_unstable_on_named_classes():
    def coin(rng, n):
        return rng.random((n, 1)), rng.choice(["heads", "tails"], n)

    found = stability_meter(KNeighborsClassifier(1), np.not_equal, coin, [60], trials=4, changes=5)
    assert found.beta_lower_bound == [1]
    assert found.gap == pytest.approx([0.5], abs=0.1)


def test_a_learners_own_randomness_is_no_instability():
    class Lottery(ExtraTreeRegressor):
        def predict(self, X):
            return np.full(len(X), np.random.default_rng(self.random_state).random())

    learner = make_pipeline(Lottery())
    assert stability_meter(learner, square_loss, noisy_plane, 5, **BRIEFLY).beta_lower_bound == [0]
    assert learner[0].random_state is None


def test_the_last_example_is_always_changed():
    def parrot(X, y):
        return lambda X: np.full(len(X), y[-1])

    assert stability_meter(parrot, square_loss, noisy_plane, 50, **BRIEFLY).beta_lower_bound > 0
