"""Limits on a formula, so that nothing typed can make reading or evaluating it hang."""

import math
from functools import lru_cache

import sympy as sp

from boundlab.formula.source import Source
from boundlab.formula.tokens import Token

MAX_LENGTH = 4000
MAX_DEPTH = 100
MAX_LITERAL_DIGITS = 4000  # Python prints no integer of more than 4,300 digits
MAX_DIGITS = 100_000


def check_length(source: Source) -> None:
    if len(source.text) > MAX_LENGTH:
        raise source.error(MAX_LENGTH, f"a formula may have at most {MAX_LENGTH} characters")


def check_depth(depth: int, start: Token) -> None:
    if depth > MAX_DEPTH:
        raise start.error(f"a formula may be nested at most {MAX_DEPTH} levels deep")


def check_literal(number: Token) -> None:
    digits, _, exponent = number.value.lower().partition("e")
    if len(digits) + abs(int(exponent or 0)) > MAX_LITERAL_DIGITS:
        raise number.error(f"a number may have at most {MAX_LITERAL_DIGITS} digits")


def check_size(expression: sp.Expr, start: Token, most: int = MAX_DIGITS) -> None:
    """Refuse a value too large to write out. Its arguments must have passed this check."""
    if _digits(expression) > most:
        raise start.error(f"too large: written out, this would pass {most} digits")


@lru_cache(maxsize=4096)
def _digits(expression: sp.Expr) -> float:
    """About how many digits the exact value has, if each variable has one."""
    if expression.is_Rational:
        return math.log10(max(abs(expression.p), expression.q))
    if expression.is_Atom:
        return 1
    if expression.is_Pow:
        return _digits(expression.base) * max(1, _magnitude(expression.exp))
    if isinstance(expression, sp.factorial | sp.binomial):
        top, count = (_magnitude(expression.args[at]) for at in (0, -1))
        return max(count * max(_digits(expression.args[0]), math.log10(2 + top)), 1)
    if isinstance(expression, sp.exp | sp.sinh | sp.cosh):
        return max(1, _magnitude(expression.args[0]) / math.log(10))
    sizes = [_digits(argument) for argument in expression.args]
    return sum(sizes) if expression.is_Mul else max(sizes) + math.log10(len(sizes))


def _magnitude(expression: sp.Expr) -> float:
    """The absolute value of a constant, and 0 for what is not a number."""
    value = _approximate(expression)
    return float(abs(value)) if value.is_Float else 0


@lru_cache(maxsize=4096)
def _approximate(expression: sp.Expr) -> sp.Expr:
    """A constant's value, capped at each step so that the next one is quick."""
    values = [_approximate(argument) for argument in expression.args]
    if not all(value.is_Float or value == 0 for value in values):
        return sp.nan
    try:
        value = (expression.func(*values) if values else expression).evalf()
    except (ArithmeticError, ValueError):  # a pole, which the prover reports
        return sp.nan
    return sp.Float(max(-1e300, min(float(value), 1e300))) if value.is_Float else value
