"""Build and take apart conditions without letting sympy decide them."""

from collections.abc import Iterable, Mapping

import sympy as sp
from sympy.concrete.expr_with_limits import ExprWithLimits
from sympy.core.operations import LatticeOp
from sympy.logic.boolalg import BooleanFunction


def verbatim(kind: type, *arguments: sp.Basic) -> sp.Basic:
    """``kind(*arguments)`` with nothing evaluated. Some constructors ignore ``evaluate=False``."""
    if issubclass(kind, ExprWithLimits | sp.Subs):
        return kind(*arguments)
    if not issubclass(kind, LatticeOp | sp.Piecewise | sp.Tuple | BooleanFunction):
        return kind(*arguments, evaluate=False)
    node = sp.Basic.__new__(kind, *arguments)
    if isinstance(node, LatticeOp):
        node._argset = frozenset(arguments)
    return node


def replaced(node: sp.Basic, values: Mapping[sp.Basic, sp.Basic]) -> sp.Basic:
    """``node`` exactly as written, but for ``values``."""
    if node in values or not node.args:
        return values.get(node, node)
    return verbatim(node.func, *(replaced(argument, values) for argument in node.args))


def relation(kind: type, lhs: sp.Expr | int, rhs: sp.Expr | int = 0) -> sp.Basic:
    return kind(lhs, rhs, evaluate=False)


def _join(kind: type, parts: Iterable[sp.Basic], neutral: sp.Basic) -> sp.Basic:
    kept = [part for part in dict.fromkeys(parts) if part is not neutral]
    if len(kept) < 2:
        return kept[0] if kept else neutral
    return verbatim(kind, *kept)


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
