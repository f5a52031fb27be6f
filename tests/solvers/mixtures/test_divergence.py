import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from boundlab import InputError
from boundlab.solvers import gmm_marginal_kl

vectors = arrays(float, 3, elements=st.floats(-30, 30))


def by_definition(theta, theta0):
    """In 50 digits, where the cancellation does no harm."""

    def mean_log_cosh(m, scale):
        bends = {z for x in (-30, -2, 0, 2, 30) if scale and abs(z := (x - m) / scale) < 14}
        return mp.quad(
            lambda z: mp.log(mp.cosh(m + scale * z)) * mp.npdf(z),
            sorted({-14, -5, 0, 5, 14} | bends),
            method="gauss-legendre",
            maxdegree=5,
        )

    with mp.workdps(50):
        a, b, m = mp.norm(theta), mp.norm(theta0), mp.fdot(theta, theta0)
        return float((b * b - a * a) / 2 + mean_log_cosh(a * a, a) - mean_log_cosh(m, b))


@pytest.mark.parametrize(
    ("s", "rho", "kl"),
    [
        (0.1, 0, 4.95089252312945e-05),
        (0.1, 0.8, 1.7823028459637e-05),
        (0.5, 0, 0.0256665150277693),
        (0.5, 0.8, 0.00920302987769475),
        (0.5, -0.8, 0.00920302987769475),
        (0.5, 0.99, 0.000507647712413643),
        (1, 0, 0.28860197216173),
        (1, 0.6, 0.181494908964437),
        (1, 0.8, 0.10074109365671),
        (1, 0.99, 0.00548148062679839),
    ],
)
def test_known_values(s, rho, kl):
    theta = s * np.array([rho, math.sqrt(1 - rho**2)])
    assert gmm_marginal_kl(theta, [s, 0]) == pytest.approx(kl, rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("theta", "theta0"),
    [
        ([1e-6, 0], [0, 2e-6]),
        ([0, 0], [0.5, 0]),
        ([0.51, 0], [0, 0]),
        ([1, 2], [-0.3, 0.1]),
        ([1, 1], [1 + 1e-9, 1 - 3e-9]),
        ([3, 0], [0, 1e8]),
        ([1e8, 0], [0, 1e-3]),
        ([40, 0], [0.01, 40]),
        ([11.9, 0], [12.2, 0.2]),
        ([12.1, 0], [-12.1, 1e-9]),
    ],
)
def test_keeps_its_relative_accuracy_at_any_norms(theta, theta0):
    expected = by_definition(theta, theta0)
    assert gmm_marginal_kl(theta, theta0) == pytest.approx(expected, rel=1e-11, abs=0)


def test_agrees_with_a_sum_over_the_plane():
    x = np.stack(np.meshgrid(*2 * [np.linspace(-11, 11, 221)]), axis=-1)
    theta, theta0 = np.array([1.2, -0.4]), np.array([0.3, 0.6])
    p, q = (
        sum(np.exp(-((x - y * mean) ** 2).sum(axis=-1) / 2) for y in (1, -1)) / (4 * np.pi)
        for mean in (theta, theta0)
    )
    assert gmm_marginal_kl(theta, theta0) == pytest.approx((p * np.log(p / q)).sum() / 100, 1e-10)


def test_extreme_norms():
    assert gmm_marginal_kl([0], [0]) == gmm_marginal_kl([1e150, 1], [-1e150, -1]) == 0
    assert gmm_marginal_kl([1e150, 0], [0, 1e150]) == pytest.approx(1e300)
    assert gmm_marginal_kl([1e-60, 0], [0, 1e-60]) == pytest.approx(5e-241, rel=1e-11, abs=0)


@given(vectors, vectors)
def test_dropping_the_label_loses_information(theta, theta0):
    labelled = min(np.sum((theta - sign * theta0) ** 2) for sign in (1, -1)) / 2
    assert 0 <= gmm_marginal_kl(theta, theta0) <= labelled * (1 + 1e-11) + 1e-300


@pytest.mark.parametrize("theta", [[], [1], [1, np.nan], [[1, 2]], [1e200, 0], "ab"])
def test_bad_input(theta):
    with pytest.raises(InputError):
        gmm_marginal_kl(theta, [1, 0])
