import itertools
import math

import numpy as np
import pytest
from scipy import optimize, stats

from boundlab.errors import InputError
from boundlab.solvers import (
    distortion,
    optimal_quantizer,
    product_bound,
    product_quantizer,
    shannon_bound,
)

BROWNIAN = 1 / (np.pi * (np.arange(400) + 0.5)) ** 2
TAIL = 0.5 - BROWNIAN.sum()


@pytest.mark.parametrize(
    ("k", "factors", "expected"),
    [
        (1, (1,), 0.5),
        (10, (5, 2), 0.09844615329650774),
        (100, (12, 4, 2), 0.05127575109151433),
        (1000, (23, 7, 3, 2), 0.03519463907971887),
        (10_000, (26, 8, 4, 3, 2, 2), 0.02643503293471333),
        (100_000, (34, 10, 6, 4, 3, 2, 2), 0.0213367470289319),
    ],
)
def test_the_best_product_codes_of_brownian_motion(k, factors, expected):
    result = product_quantizer(BROWNIAN, k, tail=TAIL)
    assert result.factors == factors
    assert result.distortion == pytest.approx(expected, rel=1e-9)
    bounds = [bound(BROWNIAN, math.log(k), tail=TAIL) for bound in (shannon_bound, product_bound)]
    assert bounds[0] - 1e-15 <= result.distortion <= bounds[1] + 1e-15


def test_matches_a_search_of_every_allocation():
    errors = {n: optimal_quantizer(stats.norm(), n).distortion for n in range(1, 25)}
    allocations = [a for a in itertools.product(errors, repeat=3) if math.prod(a) <= 24]
    for spectrum in ([1, 1, 1], [1, 0.3, 0.2], [1e-9, 1e-11, 0], [5, 0, 0], [0, 0, 0]):
        for k in errors:
            best = min(
                np.dot(spectrum, [errors[n] for n in a]) for a in allocations if math.prod(a) <= k
            )
            assert product_quantizer(spectrum, k).distortion == pytest.approx(
                best, rel=1e-12, abs=0
            )


def test_the_codebook_has_the_stated_distortion():
    spectrum = np.array([2, 1, 0.5])
    result = product_quantizer(spectrum, 40)
    X = np.sqrt(spectrum) * stats.norm.ppf(stats.qmc.Sobol(3, rng=0).random_base2(16))
    assert len(result.codebook()) == math.prod(result.factors) <= 40
    assert distortion(X, result.codebook()) == pytest.approx(result.distortion, rel=2e-3)


@pytest.mark.parametrize("log_k", [0.01, 1, 7, 150])
def test_shannons_bound_is_reverse_water_filling(log_k):
    level = optimize.brentq(
        lambda level: np.log(BROWNIAN / level).clip(0).sum() / 2 - log_k, 1e-9, 1, xtol=1e-20
    )
    expected = np.minimum(BROWNIAN, level).sum() + TAIL
    assert shannon_bound(BROWNIAN, log_k, tail=TAIL) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("spectrum", [[3], [1] * 50, [1, 1e-8, 0], 1 / np.arange(1, 9999) ** 1.5])
def test_the_product_bound_falls_and_stays_above_shannons(spectrum):
    nats = [0, *np.geomspace(0.5, 300, 25)]
    low, high = (np.array([f(spectrum, r) for r in nats]) for f in (shannon_bound, product_bound))
    assert high[0] == pytest.approx(sum(spectrum))
    assert (np.diff(high) <= 0).all()
    assert (low <= high * (1 + 1e-12)).all()
    assert high[-1] < high[0] / 10


def test_equal_eigenvalues_share_the_nats():
    assert product_bound([1] * 50, 20.5 * math.log(2)) == pytest.approx(50 - 20 * 2 / np.pi)


def test_too_few_eigenvalues_are_an_error_and_not_a_false_lower_bound():
    with pytest.raises(InputError, match="more eigenvalues"):
        shannon_bound(BROWNIAN, 1000, tail=TAIL)
