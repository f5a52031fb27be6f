"""Truth and value at an exact point: intervals at rising precision, and algebra for ties."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import sympy as sp
from flint import arb, ctx

from boundlab.errors import InputError
from boundlab.prover import intervals
from boundlab.prover.definedness import requirements
from boundlab.prover.logic import negation, relation
from boundlab.prover.programs import Unsupported
from boundlab.variables import exact

Point = Mapping[sp.Basic, sp.Expr]

PRECISIONS = (64, 320, 2048, 16384)
DIGITS = 12
MOST_BITS = 200_000  # of an exact number; beyond it only intervals are used
_MOST_ROOT_BITS = 1000  # sympy factors a number to take its root, and overflows beyond this
_FACTORIALS = (sp.factorial, sp.gamma, sp.loggamma, sp.binomial)


class Undecided(Exception):
    """Exact arithmetic would cost too much, or cannot tell."""


def holds_at(condition: sp.Basic, point: Point) -> bool | None:
    """The truth of a condition at exact values; None if it is undefined there, or undecided.

    >>> x = sp.Symbol("x")
    >>> holds_at(sp.exp(x) <= 1 + x, {x: sp.Rational(1, 2**40)}), holds_at(1 / x > 0, {x: 0})
    (False, None)
    """
    condition, point = exact(condition), _exact_point(point)
    are_real = all(_truth(need, {}) for value in point.values() for need in requirements(value))
    if are_real and all(_truth(need, point) for need in requirements(condition, tuple(point))):
        return _truth(condition, point)
    return None


def value_at(expression: sp.Expr, point: Point) -> str:
    """The value to 12 significant digits.

    >>> n = sp.Symbol("n")
    >>> value_at((1 - 1 / n) ** n, {n: 10**8})
    '0.367879439332'
    """
    expression, point = exact(expression), _exact_point(point)
    for need, part in requirements(expression, tuple(point)).items():
        if not (truth := _truth(need, point)):
            verb = "is undefined" if truth is False else "cannot be evaluated"
            raise InputError(f"{part} {verb} at these values: it needs {need}")
    with suppress(Undecided):
        return _digits(expression, point, PRECISIONS[:2])
    with suppress(Undecided):
        expression, point = _exact_gap(expression, sp.S.Zero, point), {}
    with suppress(Undecided):
        return _digits(expression, point, PRECISIONS)
    raise InputError(f"{expression} cannot be evaluated to {DIGITS} digits at these values")


def _digits(expression: sp.Expr, point: Point, precisions: Sequence[int]) -> str:
    for precision in precisions:
        low, high = enclosure_at(expression, point, precision)
        if low == high or low.union(high).rel_accuracy_bits() > 4 * DIGITS:
            return _decimal(high)
    raise Undecided


def _decimal(number: arb) -> str:
    if not number.is_finite():
        return str(float(number))
    digits, mark, exponent = str(number.str(DIGITS, radius=False)).partition("e")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + mark + exponent


def enclosure_at(expression: sp.Basic, point: Point, precision: int) -> intervals.Interval:
    """An interval around the value, if there is one."""
    with ctx.workprec(precision):
        values = [intervals.constant(value) for value in point.values()]
        result: intervals.Interval = intervals.compiled((expression,), tuple(point))(*values)[0]
        return result


def _exact_point(point: Point) -> Point:
    return {key: exact(value) for key, value in point.items()}


def _truth(condition: sp.Basic, point: Point) -> bool | None:
    if isinstance(condition, sp.And | sp.Or):
        decisive = isinstance(condition, sp.Or)
        truths = [_truth(part, point) for part in condition.args]
        return decisive if decisive in truths else None if None in truths else not decisive
    if isinstance(condition, sp.Implies | sp.Not):
        opposite = _truth(negation(condition), point)
        return None if opposite is None else not opposite
    with suppress(Unsupported):
        if (truth := _by_intervals(condition, point, PRECISIONS[:2])) is not None:
            return truth
        with suppress(Undecided, OverflowError):
            gap = _exact_gap(condition.lhs, condition.rhs, point)
            if gap.is_Rational:
                return bool(condition.func(gap, 0))
            condition, point = relation(condition.func, gap), {}
        return _by_intervals(condition, point, PRECISIONS[1:])
    return None


def _by_intervals(condition: sp.Basic, point: Point, precisions: Sequence[int]) -> bool | None:
    truths = (enclosure_at(condition, point, precision) for precision in precisions)
    return next((truth == intervals.TRUE for truth in truths if truth != intervals.UNKNOWN), None)


def _exact_gap(lhs: sp.Expr, rhs: sp.Expr, point: Point) -> sp.Expr:
    """The difference of two sides, after the cancellations that algebra can see."""
    gap = substituted(lhs, point) - substituted(rhs, point)
    gap = gap.replace(sp.erf, lambda u: 1 - sp.erfc(u))
    if not gap.is_Rational and sp.count_ops(gap) < 60 and _has_small_powers(gap):
        split = gap.replace(sp.log, lambda u: log_by_primes(u) if u.is_Rational else sp.log(u))
        if sp.expand(split.as_numer_denom()[0]) == 0:
            return sp.S.Zero
    return gap


def _has_small_powers(expression: sp.Expr) -> bool:
    return all(abs(p.exp) <= 12 for p in expression.atoms(sp.Pow) if p.exp.is_Rational)


def log_by_primes(number: sp.Rational) -> sp.Expr:
    """The logarithm of a positive rational, as a sum over its small prime factors."""
    if _bits(number) > _MOST_ROOT_BITS:
        return sp.log(number)
    return sp.Add(*(k * sp.log(p) for p, k in sp.factorrat(number, limit=1000).items()))


def _bits(expression: sp.Expr) -> int:
    return sum(int(max(abs(r.p), r.q)).bit_length() for r in expression.atoms(sp.Rational))


def substituted(expression: sp.Basic, point: Point) -> sp.Expr:
    """The exact value of a defined expression. Branches are chosen here, rigorously."""
    if expression in point:
        return substituted(point[expression], {})
    if isinstance(expression, sp.Piecewise):
        chosen = (value for value, condition in expression.args if _decided(condition, point))
        return substituted(next(chosen, sp.nan), point)
    arguments = [substituted(argument, point) for argument in expression.args]
    if not arguments:
        return expression
    if all(argument.is_Rational for argument in arguments) or expression.func not in _BRANCHES:
        return affordable(expression.func, arguments)
    return _BRANCHES[expression.func](*arguments)


def affordable(function: type, arguments: list[sp.Expr]) -> sp.Expr:
    """``function(*arguments)``, unless sympy would work out a vast number for it."""
    if _is_vast(function, arguments):
        raise Undecided
    return function(*arguments)


def _is_vast(function: Any, arguments: Sequence[sp.Expr]) -> bool:
    if function is sp.Mul:  # it would work out a factor that was left as it stood
        factors = (factor for argument in arguments for factor in sp.Mul.make_args(argument))
        return any(_is_vast(u.func, u.args) for u in factors if isinstance(u, sp.Pow | sp.exp))
    if function is sp.exp:
        terms = (term.as_coeff_Mul() for term in sp.Add.make_args(arguments[0]))
        return any(_is_vast_power(u.args[0], k) for k, u in terms if isinstance(u, sp.log))
    if function in _FACTORIALS:
        sizes = arguments[-1:] if arguments[-1].is_Integer else arguments
        return any(size.is_Rational and abs(size) > 5000 for size in sizes)
    return function is sp.Pow and _is_vast_power(*arguments)


def _is_vast_power(base: sp.Expr, exponent: sp.Expr) -> bool:
    """To take a q-th root, sympy raises the base's prime factors to powers up to q."""
    number = base.as_independent(sp.Symbol, as_Add=False)[0]
    if number in (0, 1, -1) or not exponent.is_Rational:
        return False
    bits = _bits(number)
    is_vast_root = (exponent.q - 1) * bits > _MOST_ROOT_BITS and number not in (2, 3, 5, 7)
    return bool(is_vast_root or (abs(exponent) > 1 and abs(exponent) * bits > MOST_BITS))


def _decided(condition: sp.Basic, point: Point) -> bool:
    if (truth := _truth(condition, point)) is None:
        raise Undecided
    return truth


def _sign(x: sp.Expr) -> sp.Integer:
    return sp.Integer(_decided(relation(sp.Gt, x), {}) - _decided(relation(sp.Lt, x), {}))


def _greatest(first: sp.Expr, *others: sp.Expr) -> sp.Expr:
    rest = _greatest(*others) if others else first
    return first if _sign(first - rest) >= 0 else rest


def _floor(x: sp.Expr) -> sp.Integer:
    low, high = enclosure_at(x, {}, PRECISIONS[2])
    if not (high - low < 1 and abs(high) < 2**1000):
        raise Undecided
    with ctx.workprec(PRECISIONS[2]):
        candidate = sp.Integer(int(high.floor().unique_fmpz()))
    return candidate if _sign(x - candidate) >= 0 else candidate - 1


_BRANCHES: dict[type, Any] = {
    sp.sign: _sign,
    sp.Abs: lambda x: x * _sign(x),
    sp.Max: _greatest,
    sp.Min: lambda *xs: -_greatest(*(-x for x in xs)),
    sp.floor: _floor,
    sp.ceiling: lambda x: -_floor(-x),
}
