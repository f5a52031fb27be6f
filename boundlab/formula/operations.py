"""The operations of a formula, built unevaluated so that ``x/x`` still shows its division."""

import inspect
from collections.abc import Callable
from functools import partial

import sympy as sp


def add(*terms: sp.Expr) -> sp.Expr:
    return sp.Add(*terms, evaluate=False)


def multiply(*factors: sp.Expr) -> sp.Expr:
    return sp.Mul(*(part for f in factors for part in sp.Mul.make_args(f)), evaluate=False)


def negate(value: sp.Expr) -> sp.Expr:
    first, *rest = sp.Mul.make_args(value)
    if first == -1 and rest:
        return multiply(*rest)
    return multiply(-first, *rest) if first.is_Rational else multiply(sp.S.NegativeOne, value)


def invert(value: sp.Expr) -> sp.Expr:
    return sp.Pow(value, -1, evaluate=False)


def divide(top: sp.Expr, bottom: sp.Expr) -> sp.Expr:
    if top.is_Integer and bottom.is_Integer and bottom != 0:
        return top / bottom
    return invert(bottom) if top == 1 else multiply(top, invert(bottom))


def power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    if base is sp.E:
        return sp.exp(exponent, evaluate=False)
    return sp.Pow(base, exponent, evaluate=False)


def root(value: sp.Expr, index: sp.Expr) -> sp.Expr:
    return power(value, divide(sp.S.One, index))


def log(value: sp.Expr, base: sp.Expr = sp.E) -> sp.Expr:
    natural = sp.log(value, evaluate=False)
    return natural if base is sp.E else divide(natural, log(base))


def normal_cdf(value: sp.Expr) -> sp.Expr:
    two = sp.Integer(2)
    return divide(sp.erfc(divide(negate(value), root(two, two)), evaluate=False), two)


def _unary(function: type[sp.Function]) -> Callable[[sp.Expr], sp.Expr]:
    return lambda value: function(value, evaluate=False)


def _extremum(kind: type[sp.Expr], first: sp.Expr, second: sp.Expr, *rest: sp.Expr) -> sp.Expr:
    # sympy's own constructor sorts the arguments, and evaluates constants to do so.
    extremum = sp.Expr.__new__(kind, first, second, *rest)
    extremum._argset = frozenset(extremum.args)
    return extremum


_INVERTIBLE = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_AS_IN_SYMPY = (*_INVERTIBLE, "exp", "erf", "erfc", "floor", "ceiling", "factorial")
_RECIPROCALS = {"sec": sp.cos, "csc": sp.sin, "sech": sp.cosh, "csch": sp.sinh, "coth": sp.tanh}

FUNCTIONS: dict[str, Callable[..., sp.Expr]] = {
    **{name: _unary(getattr(sp, name)) for name in _AS_IN_SYMPY},
    **{
        prefix + name: _unary(getattr(sp, "a" + name))
        for name in _INVERTIBLE
        for prefix in ("a", "ar", "arc")
    },
    **{
        name: partial(lambda of, value: invert(of(value)), _unary(function))
        for name, function in _RECIPROCALS.items()
    },
    **dict.fromkeys(["abs", "Abs"], _unary(sp.Abs)),
    **dict.fromkeys(["min", "Min"], partial(_extremum, sp.Min)),
    **dict.fromkeys(["max", "Max"], partial(_extremum, sp.Max)),
    **dict.fromkeys(["binomial", "binom"], lambda n, k: sp.binomial(n, k, evaluate=False)),
    **dict.fromkeys(["Phi", "normcdf"], normal_cdf),
    "cot": lambda value: divide(sp.cos(value, evaluate=False), sp.sin(value, evaluate=False)),
    "ceil": _unary(sp.ceiling),
    "sqrt": lambda value: root(value, sp.Integer(2)),
    "cbrt": lambda value: root(value, sp.Integer(3)),
    "log": log,
    "ln": lambda value: log(value),
    "log2": lambda value: log(value, sp.Integer(2)),
    "log10": lambda value: log(value, sp.Integer(10)),
    "log1p": lambda value: log(add(sp.S.One, value)),
    "expm1": lambda value: add(power(sp.E, value), sp.S.NegativeOne),
}


def accepts(function: str, count: int) -> bool:
    """Whether a function takes this many arguments."""
    try:
        inspect.signature(FUNCTIONS[function]).bind(*range(count))
    except TypeError:
        return False
    return True
