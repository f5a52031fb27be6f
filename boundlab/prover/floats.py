"""Evaluate sympy expressions over arrays in float64. Floats guide a search; they prove nothing."""

import importlib
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray
from sympy.functions.elementary.piecewise import ExprCondPair

from boundlab.prover.programs import Operation, Program

Array = NDArray[Any]


def vectorised(expression: sp.Basic, symbols: Iterable[sp.Basic]) -> Callable[..., Array]:
    """A function of one array for each of ``symbols``, which may be any subexpressions.

    The result has the arguments' broadcast shape. Where the expression is undefined it is NaN;
    a boolean gives an array of bools, which is False there.

    >>> n = sp.Symbol("n")
    >>> vectorised(sp.binomial(n, 2) / n, [n])([0, 200])
    array([ nan, 99.5])
    """
    return _compiled(sp.sympify(expression, strict=True), tuple(symbols))


@lru_cache(maxsize=4096)
def _compiled(expression: sp.Basic, symbols: tuple[sp.Basic, ...]) -> Callable[..., Array]:
    program = Program([expression], symbols, operation)

    def evaluate(*arguments: Any) -> Array:
        if len(arguments) != len(symbols):
            raise TypeError(f"expected {len(symbols)} arrays, not {len(arguments)}")
        arrays = [np.asarray(argument, dtype=np.float64) for argument in arguments]
        result = np.empty(np.broadcast_shapes(*(array.shape for array in arrays)))
        with np.errstate(all="ignore"):
            result[...] = program(*arrays)[0]
        return result if isinstance(expression, sp.Expr) else np.asarray(result == 1)

    return evaluate


def operation(node: sp.Basic) -> Operation | None:
    if node.is_Number or node.is_NumberSymbol:
        value = np.float64(float(node))
        return lambda: value
    return _OPERATIONS.get(type(node))


def _special(name: str) -> Operation:
    """A function of scipy.special, which is too slow to import before it is needed."""
    return lambda *arrays: getattr(importlib.import_module("scipy.special"), name)(*arrays)


def _where(defined: Array, values: Array) -> Array:
    return np.where(defined, values, np.nan)


def _fold(function: Operation) -> Operation:
    return lambda *arrays: reduce(function, arrays)


def _power(base: Array, exponent: Array) -> Array:
    undefined = np.isnan(base) | np.isnan(exponent) | ((base == 0) & (exponent < 0))
    return _where(~undefined, base**exponent)


def _log(x: Array, base: Array | None = None) -> Array:
    return _where(x > 0, np.log(x)) if base is None else _where(base != 1, _log(x) / _log(base))


def _gamma(x: Array) -> Array:
    return _where(x != 0, _special("gamma")(x))


def _binomial(n: Array, k: Array) -> Array:
    binom = _special("binom")
    reflected = np.where(k < 0, 0.0, (-1.0) ** k * binom(k - n - 1, k))
    return np.where(n > -1, binom(n, k), _where((k % 1 == 0) & (n <= -1), reflected))


def _relation(compare: Operation) -> Operation:
    """Truth is 1, falsehood is 0, and a comparison of undefined sides is NaN."""
    return lambda a, b: _where(~(np.isnan(a) | np.isnan(b)), compare(a, b))


def _all(*truths: Array) -> Array:
    return np.where(reduce(np.fmin, truths) == 0, 0.0, reduce(np.minimum, truths))


def _any(*truths: Array) -> Array:
    return 1 - _all(*(1 - truth for truth in truths))


def _piecewise(*pieces: tuple[Array, Array]) -> Array:
    result = np.asarray(np.nan)
    for value, truth in reversed(pieces):
        result = np.where(truth == 1, value, _where(truth == 0, result))
    return result


_OPERATIONS: dict[type, Operation] = {
    sp.Add: _fold(np.add),
    sp.Mul: _fold(np.multiply),
    sp.Min: _fold(np.minimum),
    sp.Max: _fold(np.maximum),
    sp.Pow: _power,
    sp.exp: np.exp,
    sp.log: _log,
    sp.Abs: np.abs,
    sp.sign: np.sign,
    sp.floor: np.floor,
    sp.ceiling: np.ceil,
    sp.sin: np.sin,
    sp.cos: np.cos,
    sp.tan: np.tan,
    sp.cot: lambda x: _where(x != 0, 1 / np.tan(x)),
    sp.sec: lambda x: 1 / np.cos(x),
    sp.csc: lambda x: _where(x != 0, 1 / np.sin(x)),
    sp.asin: np.arcsin,
    sp.acos: np.arccos,
    sp.atan: np.arctan,
    sp.sinh: np.sinh,
    sp.cosh: np.cosh,
    sp.tanh: np.tanh,
    sp.coth: lambda x: _where(x != 0, 1 / np.tanh(x)),
    sp.sech: lambda x: 1 / np.cosh(x),
    sp.csch: lambda x: _where(x != 0, 1 / np.sinh(x)),
    sp.asinh: np.arcsinh,
    sp.acosh: np.arccosh,
    sp.atanh: lambda x: _where(np.abs(x) < 1, np.arctanh(x)),
    sp.erf: _special("erf"),
    sp.erfc: _special("erfc"),
    sp.gamma: _gamma,
    sp.factorial: lambda x: _gamma(x + 1),
    sp.loggamma: lambda x: _where(x > 0, _special("gammaln")(x)),
    sp.binomial: _binomial,
    sp.Piecewise: _piecewise,
    ExprCondPair: lambda value, truth: (value, truth),
    sp.Lt: _relation(np.less),
    sp.Le: _relation(np.less_equal),
    sp.Gt: _relation(np.greater),
    sp.Ge: _relation(np.greater_equal),
    sp.Eq: _relation(np.equal),
    sp.Ne: _relation(np.not_equal),
    sp.And: _all,
    sp.Or: _any,
    sp.Not: lambda truth: 1 - truth,
    sp.Implies: lambda premise, conclusion: _any(1 - premise, conclusion),
    type(sp.true): lambda: np.float64(1),
    type(sp.false): lambda: np.float64(0),
}
