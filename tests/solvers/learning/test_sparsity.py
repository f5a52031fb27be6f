import numpy as np
import pytest
import sympy as sp
from sklearn.linear_model import ElasticNet, Ridge

from boundlab.solvers import elastic_net, elastic_net_path, lasso, lasso_path, refit

DESIGNS = {
    "independent": lambda rng, X: X,
    "duplicates": lambda rng, X: X[:, rng.integers(X.shape[1], size=X.shape[1])],
    "correlated": lambda rng, X: X[:, :1] + 10 ** rng.uniform(-8, -1) * X,
    "near copies": lambda rng, X: X[:, np.arange(X.shape[1]) // 2] + 10 ** rng.uniform(-14, -4) * X,
    "mixed scales": lambda rng, X: X * 10 ** rng.uniform(-4, 4, X.shape[1]),
    "ties and zeros": lambda rng, X: (X / 2).round(),
}


def pair(rho):
    return np.array([[1, rho], [0, np.sqrt(1 - rho**2)]])


@pytest.mark.parametrize(
    ("X", "y", "lam", "alpha", "beta"),
    [
        (np.eye(2), [3, 1], 1, 0.5, [11 / 6, 1 / 2]),
        (pair(0.9), [1, 0], 1.2, 0.9, [23 / 56, 0]),
        (pair(0.99), pair(0.99).sum(axis=1), 0.1, 1, [194 / 199, 194 / 199]),
        ([[1]] * 4, [1] * 4, 4, 0, [0.5]),
        ([[1, 1]], [2], 0, 1, [1, 1]),
        ([[1, 1]], [2], 2, 0.5, [0.5, 0.5]),
        ([[0, 0]], [2], 1, 1, [0, 0]),
        ([[1, 2]], [0], 1, 0.5, [0, 0]),
    ],
)
def test_known_solutions(X, y, lam, alpha, beta):
    np.testing.assert_allclose(elastic_net(X, y, lam, alpha), beta, rtol=1e-12)


@pytest.mark.parametrize("alpha", [0, 1e-6, 0.5, 1 - 1e-6, 1])
@pytest.mark.parametrize("design", DESIGNS)
def test_the_optimality_conditions_hold(design, alpha):
    rng = np.random.default_rng(0)
    for lam in [0, *np.geomspace(1e-9, 30, 15)]:
        X = DESIGNS[design](rng, rng.normal(size=rng.integers(1, 30, 2)))
        y = rng.normal(size=len(X))
        beta = elastic_net(X, y, lam, alpha)
        slope = 2 * X.T @ (y - X @ beta) - 2 * lam * (1 - alpha) * beta
        noise = 1e-11 * np.linalg.norm(X, axis=0) * (1 + np.linalg.norm(abs(X) @ abs(beta)))
        assert (abs(slope) <= lam * alpha + noise).all()
        assert (abs(slope - lam * alpha * np.sign(beta)) <= noise)[beta != 0].all()


def test_columns_on_which_coordinate_descent_stalls():
    X = pair(1 - 1e-7)
    expected = 1 - 0.05 / (2 - 1e-7)
    np.testing.assert_allclose(lasso(X, X.sum(axis=1), 0.1), expected, rtol=1e-7)


def test_it_agrees_with_scikit_learn_under_the_mapping():
    rng = np.random.default_rng(1)
    X, y, lam, alpha = rng.normal(size=(40, 60)), rng.normal(size=40), 8, 0.7
    mapped = ElasticNet(
        lam * (2 - alpha) / 80, l1_ratio=alpha / (2 - alpha), fit_intercept=False, tol=1e-13
    )
    np.testing.assert_allclose(elastic_net(X, y, lam, alpha), mapped.fit(X, y).coef_, atol=1e-10)
    ridge = Ridge(lam, fit_intercept=False).fit(X, y)
    np.testing.assert_allclose(elastic_net(X, y, lam, 0), ridge.coef_)
    np.testing.assert_allclose(elastic_net(X, y, 0, alpha), np.linalg.pinv(X) @ y)


def test_least_squares_keeps_a_small_column_beside_a_huge_one():
    rng = np.random.default_rng(2)
    X, y = rng.normal(size=(6, 3)) * [1e-9, 1, 1e9], rng.normal(size=6)
    A, b = (sp.Matrix(array).applyfunc(sp.Rational) for array in (X, y))
    exact = np.array((A.T * A).solve(A.T * b), dtype=float).ravel()
    np.testing.assert_allclose(elastic_net(X, y, 0, 1), exact, rtol=1e-9)


def test_a_path_keeps_the_order_of_its_penalties():
    rng = np.random.default_rng(3)
    X, y, lams = rng.normal(size=(12, 20)), rng.normal(size=12), [1, 0, 100, 0.01, 1]
    singly = [elastic_net(X, y, lam, 0.6) for lam in lams]
    np.testing.assert_allclose(elastic_net_path(X, y, lams, 0.6), singly, atol=1e-10)
    np.testing.assert_allclose(lasso_path(X, y, lams), [lasso(X, y, v) for v in lams], atol=1e-10)


def test_a_refit_is_least_squares_on_the_support():
    rng = np.random.default_rng(4)
    X, y = rng.normal(size=(10, 4)), rng.normal(size=10)
    refitted = refit(X, y, [0, 2, 0, -1])
    assert not refitted[::2].any()
    np.testing.assert_allclose(refitted[1::2], np.linalg.lstsq(X[:, 1::2], y)[0])
    np.testing.assert_allclose(refit(X, y, np.ones(4), lam=2), elastic_net(X, y, 2, 0))
    assert not refit(X, y, np.zeros(4)).any()
