"""Replace integrals, sums and derivatives by sympy's closed forms, after checking them."""

import numpy as np
import sympy as sp
from sympy.core.function import AppliedUndef

from boundlab.prover.counterexamples import rationalised
from boundlab.prover.definedness import requirements
from boundlab.prover.exactly import Undecided, holds_at
from boundlab.prover.floats import vectorised
from boundlab.prover.logic import replaced
from boundlab.prover.regions import Region
from boundlab.prover.terms import compare, parts, substitute
from boundlab.prover.text import brief, show

OPERATORS = (sp.Integral, sp.Sum, sp.Product, sp.Derivative, sp.Subs)
_CHECKS = 3
_MOST_TERMS = 200


class Resolver:
    """Resolves operators on a region, and keeps what a proof must then show and say."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.needs: dict[sp.Basic, sp.Basic] = {}
        self.steps: list[str] = []
        self.unknowns: dict[sp.Basic, sp.Symbol] = {}

    def resolved(self, node: sp.Basic) -> sp.Basic:
        """``node`` without operators; Undecided if one has no closed form that checks out."""
        node = replaced(node, {part: self._closed_form(part) for part in _outermost(node)})
        for part in _outermost(node, AppliedUndef):
            if not part.atoms(AppliedUndef):
                raise Undecided
            if part not in self.unknowns:
                self.unknowns[part] = sp.Symbol(f"[{show(part)}]", real=True)
                self.steps.append(f"Take {show(part)} to exist, as an arbitrary real number.")
        return replaced(node, self.unknowns)

    def _closed_form(self, operator: sp.Expr) -> sp.Expr:
        informed = {x: self._informed(x) for x in self.region.variables}
        value = operator.xreplace(informed).doit()
        value = value.xreplace({y: x for x, y in informed.items()})
        if isinstance(operator, sp.Derivative):
            self.needs |= requirements(operator.expr)
            if any(y.has(*operator.variables) for y in parts(operator, *_KINKED)):
                raise Undecided
        checked = operator.has(sp.Integral, sp.Sum, sp.Product) and not operator.has(AppliedUndef)
        if checked and not self._agrees(operator, value):
            raise Undecided
        if value != operator:
            remark = ", checked numerically at sample points" * bool(checked)
            self.steps.append(f"By sympy{remark}, {brief(show(operator))} = {brief(show(value))}.")
        return value

    def _informed(self, x: sp.Symbol) -> sp.Symbol:
        """A symbol that tells sympy what the region shows of ``x``."""
        kinds = {"positive": x, "negative": -x}
        facts = {kind: True for kind, f in kinds.items() if self.region.shows(compare(sp.Gt, f))}
        if self.region.shows(compare(sp.Ge, x)):
            facts["nonnegative"] = True
        return sp.Symbol(
            x.name, **facts, **{"integer" if x in self.region.integers else "real": True}
        )

    def _agrees(self, operator: sp.Expr, value: sp.Expr) -> bool:
        if value.has(*OPERATORS):
            return False
        region = self.region
        columns = sorted(region.points.T, key=lambda column: abs(abs(column) - 1.5).sum())
        guesses = (rationalised(region, column, 0.1) for column in columns[: 10 * _CHECKS])
        points = [p for p in guesses if all(holds_at(fact, p) for fact in region.facts)]
        distinct = {tuple(p[x] for x in p if operator.has(x)): p for p in points}
        for point in list(distinct.values())[:_CHECKS]:
            expected, found = _numerically(operator.subs(point)), substitute(value, point).evalf()
            if not (
                expected.is_real
                and found.is_real
                and abs(expected - found) < 1e-6 * (1 + abs(found))
            ):
                return False
        return bool(distinct)


_KINKED = (sp.Abs, sp.sign, sp.Min, sp.Max, sp.Piecewise, sp.floor, sp.ceiling)


def _outermost(node: sp.Basic, *others: type) -> list[sp.Basic]:
    if isinstance(node, (*OPERATORS, *others)):
        return [node]
    return [part for argument in node.args for part in _outermost(argument, *others)]


def _numerically(node: sp.Expr) -> sp.Expr:
    """The value by quadrature and summation, with no use of closed forms."""
    if isinstance(node, sp.Integral) and all(len(limits) == 3 for limits in node.limits):
        return sp.sympify(_quadrature(node.function.doit(integrals=False), node.limits, {}))
    if isinstance(node, sp.Sum | sp.Product) or not node.args:
        return node.evalf(10)
    if isinstance(node, sp.Derivative | sp.Subs):
        return node.doit().evalf(10)
    return node.func(*map(_numerically, node.args))


def _quadrature(f: sp.Expr, limits: tuple[sp.Tuple, ...], outer: dict[sp.Symbol, float]) -> float:
    from scipy.integrate import quad  # here, as it is slow to import and seldom needed

    *inner, (x, low, high) = limits
    variables = [*outer, x]

    def integrand(value: float) -> float:
        if inner:
            return _quadrature(f, tuple(inner), outer | {x: value})
        return float(
            np.nan_to_num(vectorised(f, variables)(*outer.values(), value), posinf=0, neginf=0)
        )

    ends = (float(vectorised(end, outer)(*outer.values())) for end in (low, high))
    return float(quad(integrand, *ends, limit=_MOST_TERMS, full_output=True)[0])
