"""Enclosures, floats and exact values, against mpmath."""

import math
import random

import numpy as np
import pytest
import sympy as sp
from mpmath import mp

from boundlab.errors import InputError
from boundlab.prover.enclosures import enclose
from boundlab.prover.exactly import holds_at, value_at
from boundlab.prover.floats import vectorised

x, y = sp.symbols("x y", real=True)
UNARY = [
    *(sp.exp, sp.log, sp.sqrt, sp.Abs, sp.sign, sp.floor, sp.ceiling, sp.erf, sp.erfc),
    *(sp.sin, sp.cos, sp.tan, sp.cot, sp.sec, sp.csc, sp.asin, sp.acos, sp.atan),
    *(sp.sinh, sp.cosh, sp.tanh, sp.coth, sp.sech, sp.csch, sp.asinh, sp.acosh, sp.atanh),
    *(sp.gamma, sp.factorial, sp.loggamma),
]
EXPRESSIONS = [
    *(function(x) for function in UNARY),
    *(x * y, x / y, x - y, x**y, x**2, x**3, x**-2, x ** sp.Rational(-2, 3), 2**x),
    *(sp.Min(x, y), sp.Max(x, y), sp.binomial(x, 3), sp.binomial(x, y)),
    sp.Piecewise((x, x < y), (y**2, True)),
]


def boxes(count):
    rng = random.Random(0)

    def side():
        low = rng.choice(
            [0, 1, -1, 1.45, rng.uniform(-1, 1), rng.uniform(-8, 8), rng.uniform(0, 20)]
        )
        return low, low + rng.choice([0, 1e-9, 0.02, 0.3, 1, 7])

    return [{x: side(), y: side()} for _ in range(count)]


@pytest.mark.parametrize("expression", EXPRESSIONS, ids=str)
@mp.workdps(50)
def test_enclosures_hold_every_value_and_floats_agree(expression):
    named = expression.replace(sp.binomial, sp.Function("choose"))  # sympy's form of it has poles
    reference = sp.lambdify([x, y], named, [{"choose": mp.binomial}, "mpmath"])
    fast = vectorised(expression, [x, y])
    ranges = [(box, enclose(expression, box)) for box in boxes(120)]
    finite = [(box, ends) for box, ends in ranges if math.isfinite(ends[1] - ends[0])]
    assert len(finite) > 15
    for box, (low, high) in finite:
        for a in np.linspace(*box[x], 5):
            for b in box[y]:
                value = reference(mp.mpf(a), mp.mpf(b))
                assert low - mp.mpf(1e-45) <= value <= high + mp.mpf(1e-45)
                assert fast(a, b) == pytest.approx(float(value), rel=1e-6, abs=1e-12)


@pytest.mark.parametrize(
    ("expression", "ends", "expected"),
    [
        (x**2, (-1, 2), (0, 4)),
        (sp.sqrt(x), (0, 1), (0, 1)),
        (x * (x + 1), (1, 1000), (2, 1001000)),
        (sp.exp(-x), (0, math.inf), (0, 1)),
        (sp.sqrt(x), (-1, 1), (-math.inf, math.inf)),
        (sp.log(x), (0, 1), (-math.inf, math.inf)),
    ],
)
def test_wide_ranges_stay_tight_and_undefined_ones_are_unbounded(expression, ends, expected):
    assert enclose(expression, {x: ends}) == expected


@pytest.mark.parametrize(
    ("condition", "value", "truth"),
    [
        (sp.exp(x) <= 1 + x, sp.Rational(1, 2**40), False),
        (sp.exp(x) <= 1 + x, sp.Rational(1, 10**1000), False),
        (sp.exp(x) <= 1 + x, 0, True),
        (sp.log(1 + x) <= x, 1e-10, True),
        (sp.Eq(sp.log(x), sp.log(2) + sp.log(3)), 6, True),
        (x**2 < 2, sp.sqrt(2), False),
        (sp.log(x) < 1, -1, None),
        (1 / x > 0, 0, None),
        (sp.sin(x) < 2, sp.asin(2), None),
        (x**3 > -2, sp.root(-2, 3), None),
    ],
)
def test_truth_at_a_point(condition, value, truth):
    assert holds_at(condition, {x: value}) is truth


def test_large_arguments():
    assert value_at((1 - 1 / x) ** x, {x: 10**8}) == "0.367879439332"
    assert vectorised(2**x, [x])(np.int64(64)) == 2.0**64
    assert vectorised(sp.binomial(x, 2), [x])(200.0) == 19900
    with pytest.raises(InputError, match="undefined"):
        value_at(sp.log(x), {x: 0})
