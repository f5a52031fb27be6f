import numpy as np
import pytest
from sklearn.cluster import KMeans

from boundlab.solvers import kmeans, kmeans_plus_plus


def column(*values):
    return np.array(values, float)[:, None]


def nearest(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)


def textbook_lloyd(X, init, max_iter=10_000):
    centers, labels = init.copy(), nearest(X, init)
    for _ in range(max_iter):
        for j in np.unique(labels):
            centers[j] = X[labels == j].mean(axis=0)
        before, labels = labels, nearest(X, centers)
        if np.array_equal(before, labels):
            break
    return centers, labels


SAMPLES = {
    "uniform": lambda rng, shape: rng.random(shape),
    "heavy tails": lambda rng, shape: rng.standard_cauchy(shape),
    "lattice, with ties": lambda rng, shape: rng.integers(5, size=shape).astype(float),
    "finer than single precision": lambda rng, shape: (
        1e7 * rng.integers(3, size=(shape[0], 1)) + rng.random(shape)
    ),
    "past the range of single precision": lambda rng, shape: 1e45 * rng.random(shape),
    "squares that overflow it": lambda rng, shape: 3e19 * rng.random(shape),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("shape", [(7, 1, 7), (300, 2, 4), (600, 3, 21), (259, 37, 5), (50, 4, 1)])
@pytest.mark.parametrize("max_iter", [0, 3, 10_000])
def test_follows_textbook_lloyd(name, shape, max_iter):
    n, d, k = shape
    X = SAMPLES[name](np.random.default_rng(n), (n, d))
    centers, labels = textbook_lloyd(X, X[:k], max_iter)
    result = kmeans(X, k, init=X[:k], max_iter=max_iter)
    np.testing.assert_array_equal(result.labels, labels)
    np.testing.assert_allclose(result.centers, centers, rtol=1e-12)
    cost = ((X - result.centers[labels]) ** 2).sum()
    assert result.distortion == pytest.approx(cost / n, rel=1e-12)


def test_runs_to_convergence_where_a_tolerance_stops_early():
    X = np.random.default_rng(0).random((5000, 2))
    early, converged = (KMeans(9, init=X[:9], tol=tol).fit(X) for tol in (1e-4, 0))
    result = kmeans(X, 9, init=X[:9])
    np.testing.assert_allclose(result.centers, converged.cluster_centers_, rtol=1e-10)
    assert 5000 * result.distortion < early.inertia_


@pytest.mark.parametrize(
    ("X", "k", "cost"),
    [
        (column(0, 1, 4, 5) + 1.7e9, 2, 1),
        (column(0, 1, 4, 5) - 1e15, 2, 1),
        (column(0, 1, 4, 5, 1e10), 3, 1),
        (column(0, 1, 1e200, 4, 5), 3, 1),
        (column(0, 1, 4, 5, 1e12, 1e12 + 1, 1e12 + 4, 1e12 + 5), 4, 2),
        (column(1, 1, 1, 5, 5), 3, 0),
        (column(0.1, 0.1, 0.1, 0.7, 0.7, 0.7), 4, 0),
        (column(0, 2, 3, 5), 2, 4),
    ],
)
def test_default_call_solves_hard_small_cases(X, k, cost):
    for seed in range(20):
        assert len(X) * kmeans(X, k, seed=seed).distortion == pytest.approx(cost, rel=1e-12, abs=0)


def test_an_outlier_that_leaves_a_cell_leaves_no_trace():
    X = column(0.1, 0.2, 0.7, 0.3, 1e20, 2.1e20, 1.1e20)
    result = kmeans(X, 2, init=column(0, 2.1e20))
    assert result.centers[0, 0] == pytest.approx(0.325, rel=1e-15)


@pytest.mark.parametrize("scale", [2.0**-1000, 2.0**-100, 2.0**100, 2.0**1000])
def test_labels_do_not_depend_on_the_unit(scale):
    X = np.random.default_rng(0).random((200, 3))
    both = np.array([X, scale * X])
    result = kmeans(both, 5, init=both[:, :5])
    np.testing.assert_array_equal(*result.labels)
    np.testing.assert_array_equal(scale * result.centers[0], result.centers[1])
    assert result.distortion[1] == float(result.distortion[0]) * scale * scale


def test_a_batch_is_its_trials_one_by_one():
    X = np.random.default_rng(0).random((3, 80, 2))
    batch, rng = kmeans(X, 4, seed=5), np.random.default_rng(5)
    for r, sample in enumerate(X):
        single = kmeans(sample, 4, seed=rng)
        np.testing.assert_array_equal(batch.centers[r], single.centers)
        assert batch.distortion[r] == single.distortion


def test_seeding_takes_one_point_from_each_far_blob():
    rng = np.random.default_rng(0)
    X = 1000.0 * (np.arange(300) % 6)[:, None] + rng.random((20, 300, 2))
    starts = kmeans_plus_plus(X, 6)
    assert np.isin(starts, X).all()
    assert (np.sort(starts[..., 0] // 1000) == np.arange(6)).all()


def test_seeding_sees_blobs_that_single_precision_would_merge():
    x = np.tile([0, 1, 2, 1e12, 1e12 + 1, 1e12 + 2], 50)
    X = x[:, None] + np.random.default_rng(0).random((20, 300, 1)) / 1000
    assert (np.sort(kmeans_plus_plus(X, 6)[..., 0].round()) == x[:6]).all()
