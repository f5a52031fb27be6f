from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest

from boundlab.solvers import distortion, kmeans, kmeans_1d


def exact_distortions(x, weights):
    """The optimum for k = 1, 2, ..., by the quadratic dynamic programme in rationals."""
    atoms = sorted((Fraction(a), Fraction(w)) for a, w in zip(x, weights, strict=True) if w)
    s0, s1, s2 = (list(accumulate((w * a**p for a, w in atoms), initial=0)) for p in range(3))
    costs = [
        [s2[j] - s2[i] - (s1[j] - s1[i]) ** 2 / (s0[j] - s0[i]) for i in range(j)]
        for j in range(1, len(s0))
    ]
    best = [0] + [row[0] for row in costs]
    for _ in x:
        yield float(best[-1] / s0[-1])
        best = [0] + [min(best[i] + cost for i, cost in enumerate(row)) for row in costs]


SAMPLES = {
    "normal": lambda rng, n: rng.normal(size=n),
    "duplicates": lambda rng, n: rng.integers(6, size=n) / 10,
    "offset": lambda rng, n: 1.7e9 + rng.random(n),
    "far groups": lambda rng, n: 1e13 * rng.integers(-1, 2, size=n) + rng.random(n),
    "every scale": lambda rng, n: rng.normal(size=n) * 10.0 ** rng.integers(-30, 30, size=n),
}
WEIGHTS = {
    "equal": lambda rng, n: np.ones(n),
    "some zero": lambda rng, n: np.append(rng.integers(3, size=n - 1), 1.0),
    "every scale": lambda rng, n: 10.0 ** rng.uniform(-12, 12, size=n),
}


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("weighting", WEIGHTS)
def test_matches_exact_arithmetic_for_every_k(sample, weighting):
    rng = np.random.default_rng(0)
    for n in (1, 2, 9, 24):
        x, weights = SAMPLES[sample](rng, n), WEIGHTS[weighting](rng, n)
        for k, optimum in enumerate(exact_distortions(x, weights), start=1):
            result = kmeans_1d(x, k, weights=weights)
            distances = abs(x[:, None] - result.centers)
            inexact = np.bincount(result.labels, weights * distances.min(axis=1), k) > 0
            shifts = (np.spacing(result.centers) * inexact)[result.labels]
            rounding = np.average(shifts**2, weights=weights)  # a centre has to be a float
            assert result.distortion == pytest.approx(optimum, rel=1e-11, abs=rounding)
            assert (distances[np.arange(n), result.labels] == distances.min(axis=1)).all()


@pytest.mark.parametrize(
    ("x", "k", "cost"),
    [
        (np.array([0, 1, 4, 5]) + 1.7e9, 2, 1),
        ([0, 1, 4, 5, 1e10], 3, 1),
        ([0, 1, 4, 5, -1e200], 3, 1),
        ([1, 1, 1, 5, 5], 3, 0),
        ([0, 2, 3, 5], 2, 4),
    ],
)
def test_hard_small_cases(x, k, cost):
    assert len(x) * kmeans_1d(x, k).distortion == pytest.approx(cost, rel=1e-12, abs=0)


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_extreme_units(scale):
    result = kmeans_1d(scale * np.array([5, 0, 3, 2]), 2, weights=np.full(4, scale))
    np.testing.assert_allclose(result.centers / scale, [1, 4])


def test_a_large_even_grid_is_cut_evenly():
    result = kmeans_1d(np.random.default_rng(0).permutation(50_000), 100)
    np.testing.assert_array_equal(result.centers, np.arange(100) * 500 + 249.5)


def test_a_batch_is_never_worse_than_lloyd_and_reports_its_own_distortion():
    x = np.random.default_rng(0).standard_t(3, size=(20, 300))
    result, X = kmeans_1d(x, 7), x[..., None]
    assert (result.distortion <= kmeans(X, 7).distortion * (1 + 1e-12)).all()
    np.testing.assert_allclose(result.distortion, distortion(X, result.centers[..., None]))


def test_whole_weights_are_repeats():
    rng = np.random.default_rng(0)
    x, counts = rng.random((3, 40)), rng.integers(4, size=40)
    weighted, repeated = kmeans_1d(x, 5, weights=counts), kmeans_1d(x.repeat(counts, axis=1), 5)
    np.testing.assert_allclose(weighted.centers, repeated.centers)


def test_a_far_and_very_light_point_does_not_blur_its_cell():
    result = kmeans_1d([-1e80, 0.1, 0.3, 5], 2, weights=[1e-200, 1, 1, 1])
    np.testing.assert_allclose(result.centers, [0.2, 5], rtol=1e-14)


@pytest.mark.parametrize(("k", "optimum"), [(2, 0.363380), (16, 0.009501)])
def test_weights_that_fade_to_underflow(k, optimum):
    x = np.linspace(-40, 40, 40_001)
    result = kmeans_1d(x, k, weights=np.exp(-(x**2) / 2))
    assert result.distortion == pytest.approx(optimum, abs=2e-6)
