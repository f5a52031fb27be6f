"""Interval arithmetic on pairs of exact arb endpoints, at flint's working precision.

arb's own balls lose too much on wide ranges, and cannot be unbounded on one side. Each operation
here encloses its values wherever it is defined; whether it is defined is a separate question.
A truth value is an interval too: ``TRUE``, ``FALSE`` or ``UNKNOWN``.
"""

from collections.abc import Callable
from functools import lru_cache, reduce

import sympy as sp
from flint import arb, fmpq
from sympy.functions.elementary.piecewise import ExprCondPair

from boundlab.prover.programs import Operation, Program

Interval = tuple[arb, arb]

ZERO, ONE, INFINITY = arb(0), arb(1), arb.pos_inf()
WHOLE = (-INFINITY, INFINITY)
TRUE, FALSE, UNKNOWN = (ONE, ONE), (ZERO, ZERO), (ZERO, ONE)
_HUGE = arb(2) ** 60
_LONGEST_PRODUCT = 1000


@lru_cache(maxsize=4096)
def compiled(outputs: tuple[sp.Basic, ...], inputs: tuple[sp.Basic, ...] = ()) -> Program:
    """A function from an interval for each input to an interval for each output."""
    return Program(outputs, inputs, _operation)


def constant(number: sp.Expr) -> Interval:
    interval: Interval = compiled((number,))()[0]
    return interval


def _operation(node: sp.Basic) -> Operation | None:
    if node.is_Rational or node.is_Float:
        fraction = fmpq(*map(int, sp.Rational(node).as_numer_denom()))
        return lambda: around(arb(fraction))
    return _OPERATIONS.get(type(node))


def _down(ball: arb) -> arb:
    return -INFINITY if ball.is_nan() else ball.lower()


def _up(ball: arb) -> arb:
    return INFINITY if ball.is_nan() else ball.upper()


def around(ball: arb) -> Interval:
    return _down(ball), _up(ball)


def add(x: Interval, y: Interval) -> Interval:
    return _down(x[0] + y[0]), _up(x[1] + y[1])


def negate(x: Interval) -> Interval:
    return _down(-x[1]), _up(-x[0])


def multiply(x: Interval, y: Interval) -> Interval:
    if x[0] > ZERO and y[0] > ZERO:
        return _down(x[0] * y[0]), _up(x[1] * y[1])
    corners = [ZERO if a.is_zero() or b.is_zero() else a * b for a in x for b in y]
    return min(map(_down, corners)), max(map(_up, corners))


def _reciprocal(x: Interval) -> Interval:
    low, high = x
    if low < ZERO < high:
        return WHOLE
    return _down(1 / high), _up(1 / low)  # 1/0 is NaN, which rounds outward to infinity


def _absolute(x: Interval) -> Interval:
    low, high = negate(x)
    return max(x[0], low, ZERO), max(x[1], high)


def _increasing(
    function: Callable[[arb], arb], domain: Interval = WHOLE, values: Interval = WHOLE
) -> Callable[[Interval], Interval]:
    def enclose(x: Interval) -> Interval:
        low, high = max(x[0], domain[0]), min(x[1], domain[1])
        if low > high:
            return values
        return max(_down(function(low)), values[0]), min(_up(function(high)), values[1])

    return enclose


_POSITIVE, _UNIT = (ZERO, INFINITY), (-ONE, ONE)
_sqrt = _increasing(arb.sqrt, _POSITIVE, _POSITIVE)
_ln = _increasing(lambda x: -INFINITY if x.is_zero() else x.log(), _POSITIVE)
_sinh = _increasing(arb.sinh)
_tanh = _increasing(arb.tanh, values=_UNIT)
_erf = _increasing(arb.erf, values=_UNIT)
_erfc_of_minus = _increasing(lambda x: (-x).erfc(), values=(ZERO, arb(2)))


def _exp(x: Interval) -> Interval:
    low, high = max(_down(x[0].exp()), ZERO), _up(x[1].exp())
    return (_down(_HUGE.exp()) if low.is_zero() and x[0] > _HUGE else low), high


def _log(x: Interval, base: Interval | None = None) -> Interval:
    return _ln(x) if base is None else multiply(_ln(x), _reciprocal(_ln(base)))


def _cosh(x: Interval) -> Interval:
    return _increasing(arb.cosh, values=(ONE, INFINITY))(_absolute(x))


def _wave(function: Callable[[arb], arb], slope: Callable[[arb], arb]) -> Operation:
    """The sine or the cosine, taken from its ends where it is monotone."""

    def enclose(x: Interval) -> Interval:
        ball = x[0].union(x[1])
        values = [function(ball)] if slope(ball).contains(0) else [function(end) for end in x]
        return max(min(map(_down, values)), -ONE), min(max(map(_up, values)), ONE)

    return enclose


_sin, _cos = _wave(arb.sin, arb.cos), _wave(arb.cos, arb.sin)


def _integer_power(x: Interval, n: int) -> Interval:
    if n <= 0:
        return _reciprocal(_integer_power(x, -n)) if n else (ONE, ONE)
    low, high = x if n % 2 else _absolute(x)
    least = _down(low**n if low.is_finite() else low)
    return least if n % 2 else max(least, ZERO), _up(high**n if high.is_finite() else high)


def _power(base: Interval, exponent: Interval) -> Interval:
    low, high = exponent
    if low == high and low.is_integer() and abs(low) < _HUGE:
        return _integer_power(base, int(low.unique_fmpz()))
    if low == high == 0.5:
        return _sqrt(base)
    if base[0] >= ZERO or low.ceil() > high:
        return _exp(multiply(exponent, _ln(base)))
    size = _exp(multiply(exponent, _ln(_absolute(base))))[1]
    return _down(-size), size


def _loggamma(x: Interval) -> Interval:
    """It is convex, and least between 1.46 and 1.47, where it is above -1/8."""
    ends = [end.lgamma() for end in x]
    least = ends[0] if x[0] > 1.47 else ends[1] if x[1] < 1.46 else arb(-0.125)
    if x[0] <= 1.47 and x[0] > 1.4 and x[1] >= 1.46 and x[1] < 1.5:
        least = x[0].union(x[1]).lgamma()
    return _down(least), max(map(_up, ends)) if x[0] > ZERO else INFINITY


def _gamma(x: Interval) -> Interval:
    if x[0] > ZERO and x[0] != x[1]:
        return _exp(_loggamma(x))
    return around(x[0].union(x[1]).gamma())


def _factorial(x: Interval) -> Interval:
    return _gamma(add(x, (ONE, ONE)))


def _binomial(n: Interval, k: Interval) -> Interval:
    if k[0] == k[1] and k[0].is_integer() and k[0] < _LONGEST_PRODUCT:
        if k[0] < 0:
            return ZERO, ZERO
        factors = [add(n, around(arb(-j))) for j in range(int(k[0].unique_fmpz()))]
        return reduce(multiply, factors, _reciprocal(_factorial(k)))
    below = [_factorial(k), _factorial(add(n, negate(k)))]
    return reduce(multiply, map(_reciprocal, below), _factorial(n))


def _least(*xs: Interval) -> Interval:
    return min(x[0] for x in xs), min(x[1] for x in xs)


def _greatest(*xs: Interval) -> Interval:
    return max(x[0] for x in xs), max(x[1] for x in xs)


def _less(x: Interval, y: Interval) -> Interval:
    return TRUE if x[1] < y[0] else FALSE if x[0] >= y[1] else UNKNOWN


def _not(truth: Interval) -> Interval:
    return 1 - truth[1], 1 - truth[0]


def _unequal(x: Interval, y: Interval) -> Interval:
    return _greatest(_less(x, y), _less(y, x))


def _piecewise(*pieces: tuple[Interval, Interval]) -> Interval:
    possible = []
    for value, truth in pieces:
        if truth != FALSE:
            possible.append(value)
        if truth == TRUE:
            break
    return (_least(*possible)[0], _greatest(*possible)[1]) if possible else WHOLE


_OPERATIONS: dict[type, Operation] = {
    sp.Add: lambda *terms: reduce(add, terms),
    sp.Mul: lambda *factors: reduce(multiply, factors),
    sp.Pow: _power,
    sp.Min: _least,
    sp.Max: _greatest,
    sp.exp: _exp,
    sp.log: _log,
    sp.Abs: _absolute,
    sp.sign: _increasing(arb.sgn, values=_UNIT),
    sp.floor: _increasing(arb.floor),
    sp.ceiling: _increasing(arb.ceil),
    sp.sin: _sin,
    sp.cos: _cos,
    sp.tan: lambda x: multiply(_sin(x), _reciprocal(_cos(x))),
    sp.cot: lambda x: multiply(_cos(x), _reciprocal(_sin(x))),
    sp.sec: lambda x: _reciprocal(_cos(x)),
    sp.csc: lambda x: _reciprocal(_sin(x)),
    sp.asin: _increasing(arb.asin, _UNIT),
    sp.acos: lambda x: _increasing(lambda y: (-y).acos(), _UNIT)(negate(x)),
    sp.atan: _increasing(arb.atan),
    sp.sinh: _sinh,
    sp.cosh: _cosh,
    sp.tanh: _tanh,
    sp.coth: lambda x: _reciprocal(_tanh(x)),
    sp.sech: lambda x: _reciprocal(_cosh(x)),
    sp.csch: lambda x: _reciprocal(_sinh(x)),
    sp.asinh: _increasing(arb.asinh),
    sp.acosh: _increasing(arb.acosh, (ONE, INFINITY), _POSITIVE),
    sp.atanh: _increasing(arb.atanh, _UNIT),
    sp.erf: _erf,
    sp.erfc: lambda x: _erfc_of_minus(negate(x)),
    sp.gamma: _gamma,
    sp.factorial: _factorial,
    sp.loggamma: _loggamma,
    sp.binomial: _binomial,
    sp.Piecewise: _piecewise,
    ExprCondPair: lambda value, truth: (value, truth),
    sp.Lt: _less,
    sp.Gt: lambda x, y: _less(y, x),
    sp.Le: lambda x, y: _not(_less(y, x)),
    sp.Ge: lambda x, y: _not(_less(x, y)),
    sp.Ne: _unequal,
    sp.Eq: lambda x, y: _not(_unequal(x, y)),
    sp.And: _least,
    sp.Or: _greatest,
    sp.Not: _not,
    sp.Implies: lambda premise, conclusion: _greatest(_not(premise), conclusion),
    type(sp.true): lambda: TRUE,
    type(sp.false): lambda: FALSE,
    type(sp.pi): lambda: around(arb.pi()),
    type(sp.E): lambda: around(arb.const_e()),
    type(sp.EulerGamma): lambda: around(arb.const_euler()),
    type(sp.oo): lambda: (INFINITY, INFINITY),
    type(-sp.oo): lambda: (-INFINITY, -INFINITY),
}
