"""What z3 is told about functions that it does not know: definitions, order and convexity."""

import itertools
from collections.abc import Iterator

import sympy as sp

from boundlab.prover.logic import all_of, any_of, negation, relation
from boundlab.prover.terms import apply

_MOST_PAIRS = 10
_DIRECTIONS = {sp.exp: 1, sp.log: 1, sp.atan: 1, sp.asin: 1, sp.erfc: -1}


def _above(a: sp.Expr, b: sp.Expr | int = 0) -> sp.Basic:
    return relation(sp.Gt, a - b)


def _at_least(a: sp.Expr, b: sp.Expr | int = 0) -> sp.Basic:
    return relation(sp.Ge, a - b)


def _equal(a: sp.Expr, b: sp.Expr | int = 0) -> sp.Basic:
    return relation(sp.Eq, a - b)


def _if(premise: sp.Basic, conclusion: sp.Basic) -> sp.Basic:
    return any_of([negation(premise), conclusion])


def _same_sign(a: sp.Expr, b: sp.Expr) -> sp.Basic:
    return any_of(all_of([relation(k, a), relation(k, b)]) for k in (sp.Gt, sp.Eq, sp.Lt))


def definition(y: sp.Expr) -> Iterator[sp.Basic]:
    """Conditions that hold wherever ``y`` is defined."""
    if y.args and type(y) in (sp.Abs, sp.Max, sp.Min):
        options = (y.args[0], -y.args[0]) if isinstance(y, sp.Abs) else y.args
        yield any_of(_equal(y, option) for option in options)
        for option in options:
            yield _at_least(option, y) if isinstance(y, sp.Min) else _at_least(y, option)
    elif isinstance(y, sp.Piecewise):
        for index, (value, condition) in enumerate(y.args):
            earlier = [piece.cond for piece in y.args[:index]]
            yield any_of([*earlier, negation(condition), _equal(y, value)])
    elif y.is_Pow and not y.exp.is_Integer:
        if not y.exp.is_Rational or y.exp.q > 12 or abs(y.exp) > 24:
            yield _if(_above(y.base), _above(y))
            yield _if(_above(y.base), _same_sign(y - 1, (y.base - 1) * y.exp))
            yield _if(_equal(y.base), _at_least(y))
    elif y.is_Pow and abs(y.exp) > 24:
        yield _same_sign(y, y.base ** (2 - y.exp % 2))
    elif len(y.args) == 1:
        yield from _unary(y, y.args[0])


def _unary(y: sp.Expr, u: sp.Expr) -> list[sp.Basic]:
    match y:
        case sp.sign():
            return [_same_sign(y, u), any_of(_equal(y, k) for k in (-1, 0, 1))]
        case sp.floor():
            return [_at_least(u, y), _above(y + 1, u)]
        case sp.ceiling():
            return [_at_least(y, u), _above(u + 1, y)]
        case sp.exp():
            return [_above(y), _same_sign(y - 1, u)]
        case sp.log():
            return [_same_sign(y, u - 1)]
        case sp.sin() | sp.cos():
            return [_at_least(1, y), _at_least(y, -1), *_wave(u)]
        case sp.atan() | sp.asin():
            return [_same_sign(y, u), _at_least(sp.pi**2, 4 * y**2)]
        case sp.erfc():
            return [_above(y), _above(2, y), _same_sign(1 - y, u)]
        case sp.gamma():
            return [_if(_above(u), _above(y))]
    return []


def _wave(u: sp.Expr) -> list[sp.Basic]:
    sine, cosine, square = sp.sin(u), sp.cos(u), u**2
    return [
        _equal(sine**2 + cosine**2, 1),
        _if(_above(sp.pi**2, square), _same_sign(sine, u)),
        _if(_at_least(sp.pi**2, square), _same_sign(cosine, sp.pi**2 - 4 * square)),
    ]


def shape(functions: list[sp.Expr]) -> Iterator[sp.Basic]:
    """Each function's tangent where it is exactly known, and the order of pairs of its values."""
    for y in functions:
        if isinstance(y, sp.exp) and y.free_symbols:
            yield _at_least(y, 1 + y.exp)
            yield _at_least(apply(sp.exp, -y.exp), 1 - y.exp)
        elif isinstance(y, sp.log) and y.free_symbols:
            u = y.args[0]
            yield _if(_above(u), all_of([_at_least(u - 1, y), _at_least(u * y, u - 1)]))
    alike = (
        (y, z)
        for y, z in itertools.combinations(functions, 2)
        if type(y) is type(z) and type(y) in _DIRECTIONS
    )
    for y, z in itertools.islice(alike, _MOST_PAIRS):
        yield _same_sign(y - z, _DIRECTIONS[type(y)] * (y.args[0] - z.args[0]))
