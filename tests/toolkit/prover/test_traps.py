"""Statements on which z3, floats, mpmath's intervals or sympy's simplifications go wrong."""

import pytest
import sympy as sp

from boundlab.errors import InputError
from boundlab.prover.exactly import holds_at
from boundlab.prover.terms import substitute


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x/x >= 1", "undefined at x = 0"),
        ("sqrt(x)^2 <= x", "undefined at x = -1"),
        ("0*(1/x) = 0", "undefined at x = 0"),
        ("x^(-1) >= 0 for x >= 0", "undefined at x = 0"),
        ("0^(-1) = 0", "is undefined"),
        ("x^y >= 0 for x >= 0", "undefined at x = 0, y = -1"),
        ("x^y <= 1 for -1 <= x < 0, y >= 0", "y = 1/2"),
        ("exp(log(x)) = x", r"log\(x\) is undefined at x = "),
        ("1/(x^2 - 2)^2 > 0", r"sqrt\(2\)"),
        ("tan(x)^2 >= 0", "pi/2"),
        ("n! > 0 for n in Z", "undefined at n = -1"),
        ("1/x <~ 1/x for x >= 0", "undefined at x = 0"),
        ("x > 0 for x^2 < 0", "nothing satisfies"),
        ("x > 0 for exp(x) < x", "nothing satisfies"),
        ("n > 0 for 0 < n < 1, n in Z", "nothing satisfies"),
        ("x > 0 for sqrt(x) > 1, x < 0", "nothing satisfies"),
    ],
)
def test_undefined_statements_and_empty_domains_are_bad_input(decided, text, message):
    with pytest.raises(InputError, match=message):
        decided(text)


def test_doubtful_definedness_is_never_proved(decided):
    found = decided("1/(x - cos(x))^2 > 0", effort=0.1)
    assert not found.complete
    assert "may be undefined" in found.summary


@pytest.mark.parametrize(
    "text",
    [
        "x != 0 for 1/x > 5",
        "x >= 0 for sqrt(x) < 1",
        "2*(n/2) = n for n in Z",
        "1/(2*n - 1)^2 <= 1 for n in Z",
        "(-1)^n <= 1 for n in Z",
        "x^2 > 0 for x < 0 or log(x) > 1",
        "log(1+x) <= x for x > -1",
        "log(1+x) <= x for 0 <= x <= 1e-10",
        "exp(x) >= 1 + x + x^2/2 + x^3/6",
        "cos(x) >= 1 - x^2/2",
        "1 + x < exp(x) for x != 0",
        "(1+x)^2000 >= 1 + 2000x for x >= -1",
        "0.36787 <= (1 - 1/n)^n <= 0.36788 for n = 10^8",
    ],
)
def test_true_statements_are_proved(verdict, text):
    assert verdict(text) == "proved"


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("exp(t) <= 1 + t for t = 2^(-40)", {"t": f"1/{2**40}"}),
        ("1 + x < exp(x)", {"x": "0"}),
        ("n/2 = floor(n/2) for n in Z", {"n": "1"}),
        ("sqrt(x^2) = x", {"x": "-1"}),
        ("x > 0 for x < 0 or log(x) > 1", {"x": "-1"}),
        ("x >= 1 for sqrt(x^2*(x - 1)) >= 0", {"x": "0"}),
        ("x^x < 1 for 0 <= x < 1", {"x": "0"}),
        ("(x - 0.3141)^2 >= 1e-30", {"x": "3141/10000"}),
        ("abs(x^3 - 3) > 0", {"x": "3^(1/3)"}),
    ],
)
def test_witnesses_are_exact_and_simple(decided, text, inputs):
    assert decided(text).inputs == inputs


def test_a_root_is_not_split_into_parts_that_are_undefined():
    x, y = sp.symbols("x y", real=True)
    root = substitute(sp.Pow(x**2 * y, sp.S.Half, evaluate=False), {})
    assert holds_at(sp.Eq(root, 0), {x: 0, y: -1})


def test_a_witness_may_lie_beyond_the_floats(decided):
    assert float(decided("log(log(n)) <= 7 for n >= 3").values["lhs"]) > 7  # n is above 1e476
