import numpy as np
import pytest
from scipy import optimize

from boundlab.solvers import (
    distortion,
    group_lasso_kmeans,
    group_lasso_path,
    kmeans,
    tuned_group_lasso,
)


def mixture(n=600, d=30, seed=0):
    """Three unequal clusters that differ in the first three coordinates alone."""
    rng = np.random.default_rng(seed)
    return 5 * np.eye(3, d)[rng.choice(3, n, p=[0.6, 0.3, 0.1])] + rng.normal(size=(n, d))


def weights_of(X, k, adaptive):
    return 1 / np.linalg.norm(kmeans(X, k).centers, axis=0) if adaptive else np.ones(X.shape[1])


@pytest.mark.parametrize("adaptive", [False, True])
@pytest.mark.parametrize("lam", [1e-3, 0.05, 0.5, 1.5, 30])
def test_the_labels_are_nearest_and_the_centres_optimal_for_them(lam, adaptive):
    X = mixture()
    fit, penalties = (
        group_lasso_kmeans(X, 3, lam, adaptive=adaptive),
        lam * weights_of(X, 3, adaptive),
    )
    squares = ((X[:, None] - fit.centers) ** 2).sum(axis=2)
    np.testing.assert_array_equal(fit.labels, squares.argmin(axis=1))
    norms, kept = np.linalg.norm(fit.centers, axis=0), fit.support
    assert fit.distortion == pytest.approx(squares.min(axis=1).mean(), rel=1e-12)
    assert fit.objective == pytest.approx(fit.distortion + penalties @ norms, rel=1e-12)

    descent = 2 * np.eye(3)[fit.labels].T @ (X - fit.centers[fit.labels]) / len(X)
    expected = penalties[kept] * fit.centers[:, kept] / norms[kept]
    np.testing.assert_allclose(descent[:, kept], expected, atol=1e-11)
    assert (np.linalg.norm(descent, axis=0) <= penalties + 1e-11).all()


def test_a_general_optimiser_finds_nothing_better_on_a_small_problem():
    X = mixture(60, 3)[:, :2]

    def objective(flat):
        centers = flat.reshape(2, 2)
        squares = ((X[:, None] - centers) ** 2).sum(axis=2)
        return squares.min(axis=1).mean() + 0.7 * np.linalg.norm(centers, axis=0).sum()

    best = optimize.differential_evolution(objective, [(-3, 8)] * 4, rng=0, tol=1e-6)
    assert group_lasso_kmeans(X, 2, 0.7).objective == pytest.approx(best.fun, rel=1e-6)


def test_one_centre_is_the_soft_thresholded_mean():
    X = mixture()
    expected = np.sign(X.mean(axis=0)) * (abs(X.mean(axis=0)) - 0.02).clip(0)
    np.testing.assert_allclose(group_lasso_kmeans(X, 1, 0.04).centers[0], expected, atol=1e-14)


@pytest.mark.parametrize("adaptive", [False, True])
def test_the_default_path_runs_from_kmeans_through_the_truth_to_nothing(adaptive):
    X = mixture()
    path = group_lasso_path(X, 3, adaptive=adaptive)
    np.testing.assert_allclose(path[0].centers, kmeans(X, 3).centers, atol=1e-13)
    assert [0, 1, 2] in [fit.support.tolist() for fit in path]
    assert not path[-1].centers.any()
    alone = group_lasso_kmeans(X, 3, path[8].lam, adaptive=adaptive)
    np.testing.assert_array_equal(alone.centers, path[8].centers)


@pytest.mark.parametrize("scale", [2.0**-300, 2.0**300])
@pytest.mark.parametrize(("adaptive", "power"), [(False, 1), (True, 2)])
def test_the_unit_does_not_matter(scale, adaptive, power):
    X = mixture()
    fit, scaled = (
        group_lasso_kmeans(s * X, 3, 0.1 * s**power, adaptive=adaptive) for s in (1, scale)
    )
    np.testing.assert_allclose(scaled.centers / scale, fit.centers, rtol=1e-10)


@pytest.mark.parametrize("adaptive", [False, True])
@pytest.mark.parametrize(
    ("x", "k", "cost"),
    [
        (np.array([0, 1, 4, 5]) + 1.7e9, 2, 1),
        ([0, 1, 4, 5, 1e10], 3, 1),
        ([1, 1, 1, 5, 5], 3, 0),
        ([0.1, 0.1, 0.1, 0.7, 0.7, 0.7, 0.7], 4, 0),
        ([0, 0, 0], 2, 0),
        ([0, 2, 3, 5], 2, 4),
    ],
)
def test_hard_small_cases_with_a_coordinate_of_zeros(x, k, cost, adaptive):
    path = group_lasso_path(np.outer(x, [1, 0]), k, adaptive=adaptive)
    assert len(x) * path[0].distortion == pytest.approx(cost, rel=1e-9)
    assert all(np.isfinite(fit.objective) and 1 not in fit.support for fit in path)


@pytest.mark.parametrize("seed", range(3))
def test_the_held_out_level_keeps_the_signal_and_beats_kmeans_on_fresh_points(seed):
    X, fresh = mixture(400, 100, seed), mixture(5000, 100, seed + 10)
    fit = tuned_group_lasso(X, 3, seed=seed)
    assert {0, 1, 2} <= set(fit.support)
    assert len(fit.support) < 30
    assert distortion(fresh, fit.centers) < distortion(fresh, kmeans(X, 3).centers) - 0.3
