import numpy as np
import pytest
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVC

from boundlab.solvers import LOSSES, gaussian_kernel, linear_kernel, tikhonov


def sample(n, d, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, np.where(X[:, 0] + rng.normal(size=n) > 0, 1, -1)


def test_the_loss_is_a_mean():
    assert tikhonov([1] * 4, [1] * 4, 1, linear_kernel).predict([1]) == pytest.approx([0.5])


def test_the_square_loss_agrees_with_kernel_ridge():
    (X, y), (fresh, _) = sample(50, 3), sample(9, 3, seed=1)
    expected = KernelRidge(50 * 0.01, kernel="rbf").fit(X, y).predict(fresh)
    np.testing.assert_allclose(tikhonov(X, y, 0.01, rbf_kernel).predict(fresh), expected)


@pytest.mark.parametrize("lam", [1, 0.03, 0.001])
def test_the_classifiers_agree_with_scikit_learn(lam):
    X, y = sample(60, 4)
    settings = {"C": 1 / (2 * 60 * lam), "fit_intercept": False, "tol": 1e-10, "max_iter": 10**6}
    peers = {
        "hinge": LinearSVC(loss="hinge", random_state=0, **settings),
        "logistic": LogisticRegression(solver="newton-cholesky", **settings),
    }
    for loss, peer in peers.items():
        weights = tikhonov(X, y, lam, linear_kernel, loss=loss).predict(np.eye(4))
        np.testing.assert_allclose(weights, peer.fit(X, y).coef_[0], atol=1e-7)


@pytest.mark.parametrize("kernel", [linear_kernel, gaussian_kernel])
@pytest.mark.parametrize("lam", [1e-7, 1e-4, 0.1, 100])
@pytest.mark.parametrize(("n", "d"), [(1, 1), (80, 1), (70, 3), (10, 30)])
def test_the_optimality_conditions_hold_with_repeated_points(n, d, lam, kernel):
    X, y = sample(n, d)
    X = X.round(1)

    def solve(loss):
        fit = tikhonov(X, y, lam, kernel, loss=loss)
        return 2 * lam * n * y * fit.coefficients, y * fit.predict(X)

    shares, margins = solve("square")
    np.testing.assert_allclose(shares, 2 * (1 - margins), atol=1e-6)
    shares, margins = solve("logistic")
    np.testing.assert_allclose(shares, expit(-margins), atol=1e-6)
    shares, margins = solve("hinge")
    np.testing.assert_allclose(shares, np.clip(shares + 1 - margins, 0, 1), atol=1e-6)


@pytest.mark.parametrize("loss", ["hinge", "logistic"])
def test_the_error_covers_a_solver_that_stops_early(loss, monkeypatch):
    X, y = sample(30, 2)
    best = tikhonov(X, y, 0.05, linear_kernel, loss=loss)
    monkeypatch.setattr(f"{tikhonov.__module__}._{loss}", lambda Q, y: y / 2)
    rough = tikhonov(X, y, 0.05, linear_kernel, loss=loss)
    distance = np.linalg.norm((rough.coefficients - best.coefficients) @ X)
    assert best.error < 1e-5 < distance <= rough.error < 20 * distance


@pytest.mark.parametrize("loss", LOSSES)
def test_a_batch_equals_its_samples(loss):
    X, y = map(np.array, zip(*(sample(12, 2, seed) for seed in range(3)), strict=True))
    singly = [tikhonov(*pair, 0.1, gaussian_kernel, loss=loss) for pair in zip(X, y, strict=True)]
    together = tikhonov(X, y, 0.1, gaussian_kernel, loss=loss)
    np.testing.assert_array_equal(together.predict(X[0]), [fit.predict(X[0]) for fit in singly])


@pytest.mark.parametrize(("offset", "outlier"), [(0, 0), (1e9, 0), (0, 1e9)])
def test_the_gaussian_kernel_in_many_dimensions_wherever_the_points_lie(offset, outlier):
    X = offset + np.random.default_rng(0).normal(size=(30, 40))
    X[0] += outlier
    expected = np.exp(-((X[:, None] - X[5:]) ** 2).sum(axis=2) / 18)
    np.testing.assert_allclose(gaussian_kernel(X, X[5:], length=3), expected, rtol=1e-13)
