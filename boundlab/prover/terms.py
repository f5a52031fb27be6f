"""Substitution and differentiation that never leave a decision to sympy's floating point."""

from collections.abc import Callable
from functools import lru_cache

import sympy as sp

from boundlab.prover.exactly import Point, Undecided, affordable, substituted
from boundlab.prover.logic import all_of, any_of, negation, relation, verbatim

BRANCHING = (sp.Abs, sp.sign, sp.Min, sp.Max, sp.Piecewise)
ROUNDING = (sp.floor, sp.ceiling)
_NOT_REAL = (sp.nan, sp.zoo, sp.I, sp.oo, -sp.oo)


def parts(node: sp.Basic, *kinds: type) -> list[sp.Basic]:
    """The distinct subexpressions of the given kinds, innermost first, in a fixed order."""
    return [part for part in _subexpressions(node) if isinstance(part, kinds)]


@lru_cache(maxsize=8192)
def _subexpressions(node: sp.Basic) -> tuple[sp.Basic, ...]:
    inner = (part for argument in node.args for part in _subexpressions(argument))
    return (*dict.fromkeys(inner), node)


def size(node: sp.Basic) -> int:
    return len(_subexpressions(node))


def symbols(node: sp.Basic) -> tuple[sp.Symbol, ...]:
    return tuple(sorted(parts(node, sp.Symbol), key=lambda symbol: symbol.name))


def depends(node: sp.Basic, x: sp.Basic) -> bool:
    return x in _subexpressions(node)


def apply(function: type, *arguments: sp.Basic) -> sp.Expr:
    """``function(*arguments)``. Branches are taken only for numbers, and then rigorously."""
    if function is sp.Pow:
        arguments = _safe_to_split(*arguments), arguments[1]
    try:
        if function not in (*BRANCHING, *ROUNDING, sp.binomial):
            return affordable(function, list(arguments))
        node = verbatim(function, *arguments)
        return node if parts(node, sp.Symbol) else substituted(node, {})
    except Undecided:
        return verbatim(function, *arguments)


def _safe_to_split(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    """sympy writes ``sqrt(x^2*y)`` as ``|x|*sqrt(y)``, which is not real at x = 0, y = -1."""
    if not (base.is_Mul and exponent.is_Rational and exponent > 0 and not exponent.is_Integer):
        return base
    signed = [u for u in base.args if u.is_extended_nonnegative]
    rest = [u for u in base.args if u not in signed]
    if not rest or all(u.is_extended_positive for u in signed):
        return base
    return sp.Mul(*signed, apply(sp.Abs, sp.Mul(*rest)))


def substitute(node: sp.Basic, values: Point) -> sp.Basic:
    """An expression or condition with ``values`` put in, and evaluated as far as is safe."""
    if node in values:
        return values[node]
    if not isinstance(node, sp.Expr):
        return on_sides(node, lambda side: substitute(side, values))
    if isinstance(node, sp.Piecewise):
        pieces = (verbatim(p.func, *(substitute(a, values) for a in p.args)) for p in node.args)
        return verbatim(sp.Piecewise, *pieces)
    arguments = [substitute(argument, values) for argument in node.args]
    return apply(node.func, *arguments) if arguments else node


def on_sides(condition: sp.Basic, change: Callable[[sp.Expr], sp.Expr]) -> sp.Basic:
    """A condition with each side changed, as And and Or of ``f > 0``, ``>=``, ``==`` and ``!=``."""
    if condition.is_Relational:
        kind, (lhs, rhs) = type(condition), map(change, condition.args)
        if kind in (sp.Lt, sp.Le):
            kind, lhs, rhs = {sp.Lt: sp.Gt, sp.Le: sp.Ge}[kind], rhs, lhs
        return compare(kind, lhs - rhs)
    if isinstance(condition, sp.And | sp.Or):
        join = all_of if isinstance(condition, sp.And) else any_of
        return join(on_sides(part, change) for part in condition.args)
    if isinstance(condition, sp.Implies):
        return on_sides(any_of([negation(condition.args[0]), condition.args[1]]), change)
    if isinstance(condition, sp.Not):
        return on_sides(negation(condition.args[0]), change)
    return condition


def standard(condition: sp.Basic) -> sp.Basic:
    return on_sides(condition, lambda side: side)


def compare(kind: type, f: sp.Expr) -> sp.Basic:
    """``f`` against 0, which is settled at once if ``f`` is a rational number or infinite."""
    return kind(f, 0) if f.is_Rational or f in (sp.oo, -sp.oo) else relation(kind, f)


def is_real(node: sp.Basic) -> bool:
    return not any(part in _NOT_REAL for part in _subexpressions(node))


_SLOPES: dict[type, Callable[[sp.Expr], sp.Expr]] = {
    sp.exp: sp.exp,
    sp.log: lambda u: 1 / u,
    sp.sin: sp.cos,
    sp.cos: lambda u: -sp.sin(u),
    sp.atan: lambda u: 1 / (1 + u**2),
    sp.asin: lambda u: 1 / sp.sqrt(1 - u**2),
    sp.erfc: lambda u: -2 * sp.exp(-(u**2)) / sp.sqrt(sp.pi),
}


@lru_cache(maxsize=4096)
def derivative(f: sp.Expr, x: sp.Symbol) -> sp.Expr:
    """The derivative of a rewritten expression; Undecided unless it is analytic in ``x``."""
    if f == x or not depends(f, x):
        return sp.Integer(f == x)
    if f.is_Add:
        return sp.Add(*(derivative(term, x) for term in f.args))
    if f.is_Mul:
        factors = f.args
        return sp.Add(
            *(
                sp.Mul(*factors[:i], derivative(factor, x), *factors[i + 1 :])
                for i, factor in enumerate(factors)
            )
        )
    if f.is_Pow and not depends(f.exp, x):
        return f.exp * apply(sp.Pow, f.base, f.exp - 1) * derivative(f.base, x)
    if type(f) in _SLOPES:
        return _SLOPES[type(f)](f.args[0]) * derivative(f.args[0], x)
    raise Undecided


def smoothness(f: sp.Expr, x: sp.Symbol) -> list[sp.Basic]:
    """What keeps ``f`` analytic in ``x``, beyond being defined."""
    roots = [p.base for p in parts(f, sp.Pow) if not p.exp.is_Integer]
    arcs = [1 - arc.args[0] ** 2 for arc in parts(f, sp.asin)]
    return [compare(sp.Gt, u) for u in roots + arcs if depends(u, x)]
