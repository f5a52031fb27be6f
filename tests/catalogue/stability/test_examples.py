"""The lecture's exact examples agree with the solvers, and with known numbers."""

import numpy as np
import pytest
import sympy as sp
from boundlab.simulations.stability import elastic_net, interpolators, online, steps
from boundlab.theory.stability import elastic_net as theory
from boundlab.theory.stability.online import decrease, excess

from boundlab import E, solvers, verify

R = sp.Rational


@pytest.mark.parametrize(
    ("rho", "weights", "lam", "alpha", "sizes"),
    [
        (R(99, 100), [1, 1], R(1, 10), 1, [R(194, 199), R(194, 199)]),
        (R(9, 10), [1, 0], R(6, 5), R(9, 10), [0, R(23, 56)]),
    ],
)
def test_the_witnesses(rho, weights, lam, alpha, sizes):
    found = elastic_net.correlated_pair(rho, np.array(weights), lam, alpha)
    assert [found[theory.smaller], found[theory.larger]] == sizes


def test_the_lasso_picks_one_of_the_tied_splits():
    beta = solvers.lasso([[1, 1]], [2], 2)
    assert float(theory.twin_objective(*map(sp.Float, beta))) == pytest.approx(3)
    assert theory.twin_objective(R(1, 3), R(2, 3)) == 3


def test_the_family_against_the_conjecture_is_what_the_solver_does():
    T = sp.Symbol("T", integer=True, positive=True)
    family, run = online.timid_learner(T), steps.descend(np.ones(30), lambda k: (k + 1) ** -2)
    before, after = solvers.square_loss([run.before, run.after], 1)
    sizes = np.arange(1, 30)
    np.testing.assert_allclose(sp.lambdify(T, family[excess])(sizes), after[:-1])
    np.testing.assert_allclose(sp.lambdify(T, family[decrease])(sizes), (before - after)[1:])
    assert sp.limit(family[excess], T, sp.oo) == R(1, 4)


@pytest.mark.parametrize(("theta", "risks"), [(5, [2.0, 1.0]), (0, [0.15, 0.80])])
def test_the_risks_before_and_after_refitting(theta, risks):
    found = elastic_net.orthonormal_design(theta, 1)
    errors = (theory.lasso_error, theory.refit_error)
    assert [found[E(error**2)].value for error in errors] == pytest.approx(risks, abs=0.005)


@pytest.mark.parametrize(
    "learner",
    [interpolators.threshold_erm, interpolators.memoriser, interpolators.nearest_neighbour],
)
def test_each_interpolator_makes_no_training_error(learner):
    x = np.random.default_rng(0).random((50, 4))
    y = np.sign(x - 0.5)
    np.testing.assert_array_equal(learner(x, y, x), y)


@pytest.mark.parametrize(
    ("id", "settings"),
    [
        ("stability.tikhonov", {"n": [3], "lam": [1e7], "kappa": [0.001]}),
        ("stability.mercer-spectrum", {"k": [100, 1000]}),
        ("stability.mercer-series", {"N": [100, 1000]}),
    ],
)
def test_sizes_beyond_the_solvers_precision_neither_fail_nor_break(id, settings):
    assert verify(id, settings=settings, jobs=1)[id].verdict in ("supported", "inconclusive")
