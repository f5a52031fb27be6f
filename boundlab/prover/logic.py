"""Build and take apart conditions without letting sympy decide them."""

from collections.abc import Iterable

import sympy as sp


def relation(kind: type, lhs: sp.Expr | int, rhs: sp.Expr | int = 0) -> sp.Basic:
    return kind(lhs, rhs, evaluate=False)


def _join(kind: type, parts: Iterable[sp.Basic], neutral: sp.Basic) -> sp.Basic:
    kept = [part for part in dict.fromkeys(parts) if part is not neutral]
    if len(kept) < 2:
        return kept[0] if kept else neutral
    joined = sp.Basic.__new__(kind, *kept)  # sympy's own constructors rewrite the relations
    joined._argset = frozenset(kept)
    return joined


def all_of(parts: Iterable[sp.Basic]) -> sp.Basic:
    return _join(sp.And, parts, sp.true)


def any_of(parts: Iterable[sp.Basic]) -> sp.Basic:
    return _join(sp.Or, parts, sp.false)


_OPPOSITE = {sp.Lt: sp.Ge, sp.Le: sp.Gt, sp.Gt: sp.Le, sp.Ge: sp.Lt, sp.Eq: sp.Ne, sp.Ne: sp.Eq}


def negation(condition: sp.Basic) -> sp.Basic:
    if condition.is_Relational:
        return relation(_OPPOSITE[type(condition)], *condition.args)
    if isinstance(condition, sp.And | sp.Or):
        join = any_of if isinstance(condition, sp.And) else all_of
        return join(map(negation, condition.args))
    if isinstance(condition, sp.Implies):
        return all_of([condition.args[0], negation(condition.args[1])])
    return sp.Not(condition)


def conjuncts(condition: sp.Basic) -> list[sp.Basic]:
    if isinstance(condition, sp.And):
        return [part for argument in condition.args for part in conjuncts(argument)]
    return [] if condition is sp.true else [condition]
