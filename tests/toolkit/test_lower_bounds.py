import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm

from boundlab import InputError, variable
from boundlab.lower_bounds import assouad, fano, le_cam, two_points

n, d = variable("n", gt=0), variable("d", ge=1)
r, capped = variable("r", gt=0), variable("r", gt=0, le=1)
BOUNDS = [
    fano(capped / 2, 2 ** (d + 1), n * capped**2 / 2, over=capped),
    fano(capped**2, 10 * d, 1 + n * capped**3, over=capped),
    le_cam(2 * capped, 2 * n * capped**2, over=capped),
    assouad(2 * capped / d, d, 2 * n * capped**2 / d, over=capped),
]


def test_the_formulas():
    assert fano(2, 8, sp.log(2)).value.equals(sp.Rational(1, 3))
    assert le_cam(2, 0.5).value == two_points(2, 0.5).value == sp.Rational(1, 2)
    assert assouad(2, 6, 0.5).value == 3


@settings(max_examples=30)
@given(st.sampled_from(BOUNDS), st.floats(0.01, 1e6), st.integers(1, 100))
def test_best_is_the_maximiser_and_value_is_attained(bound, size, dimension):
    at = {n: size, d: dimension}
    best, value = (float(e.xreplace(at)) for e in (bound.best, bound.value))
    formula = sp.lambdify(capped, bound.formula.xreplace(at))
    assert formula(np.geomspace(1e-5, 1, 2000)).max() <= formula(best) * (1 + 1e-12)
    assert formula(best) >= value * (1 - 1e-12)
    assert best == 1 or formula(best) == pytest.approx(value)


def test_a_gaussian_mean_has_the_rate_root_d_over_n():
    ratio = fano(r / 2, 2**d * 2, n * r**2 / 2, over=r).value / sp.sqrt(d / n)
    assert sp.simplify(ratio - d / (d + 1) * sp.sqrt(2 * sp.log(2) / 3) / 6) == 0


def test_a_packing_that_grows_as_it_shrinks_gives_the_nonparametric_rate():
    bound = fano(r**2, 2 ** (1 / (8 * r)), n * r**4, over=r)
    small, large = (float(bound.value.subs(n, size)) for size in (10**10, 10**15))
    assert large / small == pytest.approx(1e5 ** (-2 / 5))
    assert bound.formula.subs(r, bound.best).subs(n, 10**10) >= small


@given(st.floats(0.01, 5))
def test_le_cam_is_below_the_exact_bayes_risk_of_two_gaussians(mean):
    assert le_cam(2 * mean, 2 * mean**2).value <= 2 * mean * norm.sf(mean)


@pytest.mark.parametrize(
    ("bound", "message"),
    [
        (lambda: fano(r, 1, r), "two points"),
        (lambda: fano(r, 2, r, over=r).value, "never positive"),
        (lambda: fano(r, 8, sp.log(1 + r), over=r).value, "power"),
        (lambda: fano(r + 1, 8, r, over=r).value, "powers"),
        (lambda: fano(r, 8, 1 / r, over=r).value, "powers"),
        (lambda: fano(r, 8, r**2 - r**4, over=r).value, "grow"),
        (lambda: fano(r, 8, r, over=sp.Symbol("k", integer=True)).value, "real"),
        (lambda: fano(r, 8, 1, over=r).value, "nothing limits"),
        (lambda: fano(d, 8, d, over=d).value, "near to 0"),
        (lambda: fano(r, 8, r).best, "over="),
        (lambda: le_cam("r", 1), "sympy expression"),
    ],
)
def test_bad_input(bound, message):
    with pytest.raises(InputError, match=message):
        bound()
