"""The conditions under which an expression, exactly as written, has a real value."""

from collections.abc import Callable
from functools import lru_cache

import sympy as sp

from boundlab.prover.logic import all_of, any_of, negation, relation

Opaque = tuple[sp.Basic, ...]


@lru_cache(maxsize=4096)
def requirements(node: sp.Basic, opaque: Opaque = ()) -> dict[sp.Basic, sp.Basic]:
    """Each condition, with the subexpression that needs it; ``opaque`` ones are not looked into.

    Inner conditions come first, so each is itself defined wherever those before it hold.

    >>> x = sp.Symbol("x")
    >>> requirements(1 / sp.log(x))
    {x > 0: log(x), Ne(log(x), 0): 1/log(x)}
    """
    if node in opaque:
        return {}
    if isinstance(node, sp.Piecewise):
        return _piecewise(node, opaque)
    if isinstance(node, sp.Implies):
        premise, conclusion = (requirements(argument, opaque) for argument in node.args)
        return premise | _unless([negation(node.args[0])], conclusion)
    inner = {c: by for argument in node.args for c, by in requirements(argument, opaque).items()}
    own = _RULES[type(node)](*node.args) if type(node) in _RULES else []
    return inner | {condition: node for condition in own if not _is_evident(condition)}


def guarded(assumption: sp.Basic) -> sp.Basic:
    """An assumption with its requirements. One alternative may hold where another is undefined."""
    if isinstance(assumption, sp.And | sp.Or):
        join = all_of if isinstance(assumption, sp.And) else any_of
        return join(map(guarded, assumption.args))
    return all_of([*requirements(assumption), assumption])


def _is_evident(condition: sp.Basic) -> bool:
    numbers = condition.is_Relational and all(side.is_Rational for side in condition.args)
    return bool(numbers and condition.func(*condition.args))


def _unless(excuses: list[sp.Basic], needs: dict[sp.Basic, sp.Basic]) -> dict[sp.Basic, sp.Basic]:
    return {any_of([*excuses, condition]): by for condition, by in needs.items()}


def _piecewise(node: sp.Piecewise, opaque: Opaque) -> dict[sp.Basic, sp.Basic]:
    needs: dict[sp.Basic, sp.Basic] = {}
    earlier: list[sp.Basic] = []
    for value, condition in node.args:
        needs |= _unless(earlier, requirements(condition, opaque))
        needs |= _unless([*earlier, negation(condition)], requirements(value, opaque))
        earlier.append(condition)
    return needs if sp.true in earlier else needs | {any_of(earlier): node}


def _is_integer(x: sp.Expr) -> sp.Basic:
    return relation(sp.Eq, sp.floor(x, evaluate=False), x)


def _power(base: sp.Expr, exponent: sp.Expr) -> list[sp.Basic]:
    """0^0 is 1, and a negative base needs an integer exponent."""
    if exponent.is_Integer:
        return [relation(sp.Ne, base)] if exponent < 0 else []
    if exponent.is_Rational:
        return [relation(sp.Gt if exponent < 0 else sp.Ge, base)]
    if base is sp.E or (base.is_Rational and base > 0):
        return []
    return [
        any_of([relation(sp.Ge, base), _is_integer(exponent)]),
        any_of([relation(sp.Ne, base), relation(sp.Ge, exponent)]),
    ]


def _log(x: sp.Expr, *base: sp.Expr) -> list[sp.Basic]:
    return [relation(sp.Gt, y) for y in (x, *base)] + [relation(sp.Ne, y, 1) for y in base]


def _off_the_poles(x: sp.Expr, first_pole: int) -> list[sp.Basic]:
    return [any_of([relation(sp.Gt, x, first_pole), negation(_is_integer(x))])]


def _nonzero(function: type) -> Callable[[sp.Expr], list[sp.Basic]]:
    return lambda x: [relation(sp.Ne, function(x, evaluate=False))]


def _within_one(kind: type) -> Callable[[sp.Expr], list[sp.Basic]]:
    return lambda x: [all_of([relation(kind, -1, x), relation(kind, x, 1)])]


_RULES: dict[type, Callable[..., list[sp.Basic]]] = {
    sp.Pow: _power,
    sp.log: _log,
    sp.tan: _nonzero(sp.cos),
    sp.sec: _nonzero(sp.cos),
    sp.cot: _nonzero(sp.sin),
    sp.csc: _nonzero(sp.sin),
    sp.coth: lambda x: [relation(sp.Ne, x)],
    sp.csch: lambda x: [relation(sp.Ne, x)],
    sp.asin: _within_one(sp.Le),
    sp.acos: _within_one(sp.Le),
    sp.atanh: _within_one(sp.Lt),
    sp.acosh: lambda x: [relation(sp.Ge, x, 1)],
    sp.gamma: lambda x: _off_the_poles(x, 0),
    sp.factorial: lambda x: _off_the_poles(x, -1),
    sp.loggamma: lambda x: [relation(sp.Gt, x)],
    sp.binomial: lambda n, k: [any_of([relation(sp.Gt, n, -1), _is_integer(k)])],
    type(sp.nan): lambda: [sp.false],
    type(sp.zoo): lambda: [sp.false],
    type(sp.I): lambda: [sp.false],
}
