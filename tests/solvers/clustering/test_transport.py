import itertools
import subprocess
import sys
from fractions import Fraction

import numpy as np
import ot
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from boundlab.errors import InputError, SolverError
from boundlab.solvers import wasserstein2


def by_assignment(X, Y):
    costs = cdist(X, Y, "sqeuclidean")
    return np.sqrt(costs[linear_sum_assignment(costs)].mean())


def clouds(d, n=60, m=60):
    rng = np.random.default_rng(0)
    return rng.random((n, d)), rng.random((m, d))


@pytest.mark.parametrize("d", [1, 2, 7])
def test_unequal_sizes_and_weights_match_an_assignment_of_copies(d):
    X, Y = clouds(d, 30, 20)
    assert wasserstein2(X, Y) == pytest.approx(by_assignment(X.repeat(2, 0), Y.repeat(3, 0)))
    a, b = (np.random.default_rng(1).multinomial(50, np.full(n, 1 / n)) for n in (30, 20))
    expected = by_assignment(X.repeat(a, 0), Y.repeat(b, 0))
    assert wasserstein2(X, Y, x_weights=a / 7, y_weights=b) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("far", [[1e4], [1e8], [1e100], [1e8, -1e20, 1e40]])
def test_shared_outliers_cost_nothing(d, far):
    (X, Y), outliers = clouds(d), np.outer(far, np.ones(d))
    expected = by_assignment(X, Y) * np.sqrt(60 / (60 + len(far)))
    X, Y = np.vstack([X, outliers]), np.vstack([outliers, Y])
    assert wasserstein2(X, Y) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("scale", [1e-200, 1e-7, 1e200])
def test_scales_with_the_unit(d, scale):
    X, Y = clouds(d)
    assert wasserstein2(scale * X, scale * Y) / scale == pytest.approx(by_assignment(X, Y))


@pytest.mark.parametrize("d", [1, 2])
def test_a_weighted_cloud_against_itself_and_its_translate(d):
    X, weights = clouds(d)[0], clouds(1)[1].ravel()
    assert wasserstein2(X, X[::-1], x_weights=weights, y_weights=weights[::-1]) == 0
    moved = wasserstein2(X, X + 1e-6, x_weights=weights, y_weights=weights)
    assert moved == pytest.approx(1e-6 * np.sqrt(d), rel=1e-8)


def test_a_point_too_light_for_floats_counts_on_the_line_and_is_an_error_above():
    assert wasserstein2([0, 1e12], [0], x_weights=[1, 1e-20]) == pytest.approx(100)
    with pytest.raises(SolverError):
        wasserstein2([[0, 0], [1e12, 0]], [[0, 1]], x_weights=[1, 1e-20])


def test_the_simplex_is_not_cut_short_at_5000_points():
    x, y = clouds(1, 5000, 1000)
    embedded = wasserstein2(x * [0.6, 0.8], y * [0.6, 0.8])
    assert embedded == pytest.approx(wasserstein2(x, y), rel=1e-9)


@pytest.mark.parametrize("spoil", [lambda plan: plan[::-1], lambda plan: plan / 2])
def test_a_plan_that_is_not_optimal_or_not_feasible_is_refused(monkeypatch, spoil):
    def spoilt(*args, emd=ot.emd, **options):
        plan, log = emd(*args, **options)
        return spoil(plan), log

    monkeypatch.setattr(ot, "emd", spoilt)
    with pytest.raises(SolverError):
        wasserstein2(*clouds(2))


def test_the_line_does_not_import_pot():
    code = (
        "import sys, boundlab.solvers as s; s.wasserstein2([0], [1]); sys.exit('ot' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_too_many_pairs_are_refused():
    with pytest.raises(InputError, match="limit"):
        wasserstein2(np.zeros((10_000, 2)), np.zeros((10_000, 2)))


def test_the_line_matches_rational_arithmetic_at_every_scale():
    rng = np.random.default_rng(0)
    for spread in [0, 1, 3, 8, 30] * 40:
        shape = (4, rng.integers(1, 9))
        x, y, a, b = rng.normal(size=shape) * 10.0 ** rng.uniform(-spread, spread, shape)
        y, a = np.where(rng.random(len(x)) < 0.7, x, y), abs(a)
        b = 3 * a if rng.random() < 0.5 else abs(b)
        sources, sinks = (
            sorted(
                [Fraction(p), Fraction(w) / sum(map(Fraction, ws))]
                for p, w in zip(ps, ws, strict=True)
            )
            for ps, ws in ((x, a), (y, b))
        )
        cost = 0
        for source, sink in itertools.product(sources, sinks):
            flow = min(source[1], sink[1])
            cost += flow * (source[0] - sink[0]) ** 2
            source[1], sink[1] = source[1] - flow, sink[1] - flow
        found = wasserstein2(x, y, x_weights=a, y_weights=b)
        assert found**2 == pytest.approx(float(cost), rel=1e-9, abs=0)
