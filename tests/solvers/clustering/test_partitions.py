import itertools

import numpy as np
import pytest

from boundlab.solvers import exact_kmeans, kmeans_1d


def by_enumeration(X, weights, k):
    members = np.eye(k)[list(itertools.product(range(k), repeat=len(X)))] * weights[:, None]
    means = members.mT @ X / members.sum(axis=1)[..., None].clip(1e-300)
    squares = ((X[:, None] - means[:, None]) ** 2).sum(axis=-1)
    return (members * squares).sum(axis=(1, 2)).min() / weights.sum()


@pytest.mark.parametrize(("n", "d", "k"), [(1, 2, 1), (6, 3, 1), (9, 2, 2), (7, 5, 3), (5, 2, 5)])
def test_matches_every_labelling_for_a_batch_of_counts(n, d, k):
    rng = np.random.default_rng(n)
    X, counts = rng.normal(size=(n, d)), rng.multinomial(2 * n, np.full(n, 1 / n), 12)
    result = exact_kmeans(X, k, weights=counts)
    expected = [by_enumeration(X, weights, k) for weights in counts]
    np.testing.assert_allclose(result.distortion, expected, rtol=1e-12, atol=1e-28)
    losses = ((X - np.take_along_axis(result.centers, result.labels[..., None], 1)) ** 2).sum(-1)
    attained = np.average(losses, axis=1, weights=counts)
    np.testing.assert_allclose(attained, expected, rtol=1e-12, atol=1e-28)


@pytest.mark.parametrize("k", [2, 4, 9])
def test_points_on_a_line_match_the_solver_for_intervals(k):
    rng = np.random.default_rng(k)
    x, weights = rng.standard_cauchy(14), 10.0 ** rng.uniform(-9, 9, 14)
    result = exact_kmeans(np.outer(x, [0.6, 0.8]), k, weights=weights)
    expected = kmeans_1d(x, k, weights=weights).distortion
    assert result.distortion == pytest.approx(expected, rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("x", "k", "cost"),
    [
        (np.array([0, 1, 4, 5]) + 1.7e9, 2, 1),
        ([0, 1, 4, 5, 1e10], 3, 1),
        ([0, 1, 4, 5, -1e200], 3, 1),
        ([1, 1, 1, 5, 5], 3, 0),
        ([0.1, 0.1, 0.1, 0.7, 0.7, 0.7, 0.7], 2, 0),
        (np.array([0, 1, 2, 7, 8, 9, 11]) + 2.0**50, 2, 10.75),
        ([0, 2, 3, 5], 2, 4),
    ],
)
def test_hard_small_cases(x, k, cost):
    X = np.array(x)[:, None]
    result = exact_kmeans(X, k)
    assert len(X) * result.distortion == pytest.approx(cost, rel=1e-12, abs=0)
    assert ((X - result.centers[result.labels]) ** 2).sum() == pytest.approx(cost, rel=1e-12, abs=0)
