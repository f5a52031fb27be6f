import math

import numpy as np
import pytest
import sympy as sp
from boundlab.simulations.quantization import plane, processes, zador
from boundlab.theory.quantization import processes as gaussian
from boundlab.theory.quantization.symbols import R_star
from boundlab.theory.quantization.tools import balancing_k, gaussian_rate, zador_constant
from scipy import stats

from boundlab import InputError, solvers

x, y = sp.symbols("x y", real=True)
j, k, n = sp.symbols("j k n", positive=True)


def test_zadors_constant_of_a_density_outside_the_lecture_is_what_the_solver_tends_to():
    constant = zador_constant(x * (1 - x), (x, 0, 1)).evalf()
    optimum = solvers.optimal_quantizer(stats.beta(2, 2), 512)
    assert 512**2 * optimum.distortion == pytest.approx(float(constant), rel=5e-3)


def test_zadors_constant_in_the_plane_grows_with_the_area():
    constant = zador_constant(sp.Rational(1, 6), (x, 0, 2), (y, 0, 3)).doit()
    assert constant == 6 * 2 * 5 / (36 * sp.sqrt(3))


def test_the_gaussian_rate_of_a_power_law():
    assert gaussian_rate(j ** -sp.Rational(5, 2), j, n) == n ** -sp.Rational(3, 2)


def test_the_balancing_k_beats_its_neighbours():
    best = float(balancing_k(3 / k**2, k / 50, k))
    errors = [3 / size**2 + size / 50 for size in (0.99 * best, best, 1.01 * best)]
    assert np.argmin(errors) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: zador_constant(sp.S.One),
        lambda: gaussian_rate(1 / j, j, n),
        lambda: gaussian_rate(2**-j, j, n),
        lambda: balancing_k(k, 1 / k, k),
        lambda: balancing_k(1 / sp.log(k), k, k),
    ],
    ids=["no limits", "infinite trace", "not regular", "wrong way", "not a power"],
)
def test_a_formula_is_refused_outside_its_theorem(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.parametrize(("size", "scaled"), [(1, 0.125), (8, 0.011), (64, 0.00096)])
def test_cantors_law_falls_faster_than_zadors_rate(size, scaled):
    assert size**2 * zador.cantor.function(size)[R_star].value == pytest.approx(scaled, rel=0.01)


@pytest.mark.parametrize(("d", "slope"), [(2, -1.0), (3, -0.67), (5, -0.44)])
def test_lloyds_slope_on_the_cube(d, slope):
    sizes, rng = [8, 16, 32, 64, 128], np.random.default_rng(0)
    losses = [zador.fresh_losses(rng, 20_000, "cube", size, d, d).mean() for size in sizes]
    assert np.polyfit(np.log(sizes), np.log(losses), 1)[0] == pytest.approx(slope, abs=0.02)


def test_the_exact_distortion_on_the_square_against_quadrature():
    centers = np.random.default_rng(0).random((20, 2))
    fine = solvers.distortion(zador.training_points("cube", 2**16, 2, 2), centers)
    assert plane.square_distortion(centers) == pytest.approx(fine, rel=1e-3)
    assert 16 * plane.square_distortion(plane.in_rows(16, 4)) == pytest.approx(1 / 6)


@pytest.mark.parametrize(("log_k", "most"), [(6, 0.86), (785, 0.105), (78847, 0.0105)])
def test_the_printed_gaussian_rate_is_too_slow(log_k, most):
    bracket = processes.power_laws.function(log_k, 2)
    assert bracket[gaussian.shannon].value < bracket[gaussian.product].value
    assert bracket[gaussian.product].value * math.sqrt(log_k) <= most


def test_brownian_eigenvalues_add_up_to_its_variance():
    spectrum, tail = processes.brownian_spectrum(7)
    assert spectrum.sum() + tail == pytest.approx(1 / 2)
