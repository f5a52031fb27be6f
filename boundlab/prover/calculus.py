"""Prove a sign from the sign of a derivative and the value at one end.

Dividing first by the coefficient of a logarithm makes the derivative lose that logarithm. Where
the derivative changes sign, the range is cut, and each piece is treated afresh.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import sympy as sp

from boundlab.prover import cuts
from boundlab.prover.algebra import essence
from boundlab.prover.definedness import requirements
from boundlab.prover.exactly import Undecided, holds_at
from boundlab.prover.goals import Goal, Plan
from boundlab.prover.limits import limit, near
from boundlab.prover.polynomials import coefficients, factors
from boundlab.prover.regions import Region
from boundlab.prover.rewriting import normal, rewritten
from boundlab.prover.sampling import Bound
from boundlab.prover.smt import is_algebraic
from boundlab.prover.solving import confined
from boundlab.prover.terms import (
    compare,
    depends,
    derivative,
    is_real,
    parts,
    size,
    smoothness,
    standard,
    substitute,
    symbols,
)


@dataclass(frozen=True)
class Fibre:
    """``x`` runs from ``low`` to ``high`` over each point of ``base``; ``inside`` is open."""

    x: sp.Symbol
    low: Bound
    high: Bound
    base: Region
    inside: Region


def fibres(region: Region, x: sp.Symbol) -> Iterator[Fibre]:
    """Ways to see the region, or a larger one, as intervals of ``x``."""
    shadow = region.without(x)
    lower, upper = region.bounds(x)
    lows = _binding(lower, shadow, 1) or [Bound(-sp.oo, True)]
    highs = _binding(upper, shadow, -1) or [Bound(sp.oo, True)]
    for low, high in itertools.product(lows, highs):
        finite = [(end.value, s) for end, s in ((low, 1), (high, -1)) if not end.value.is_infinite]
        base = shadow.assuming(*[compare(sp.Gt, high.value - low.value)] * (len(finite) == 2))
        inside = base.with_variable(x, *(compare(sp.Gt, s * (x - end)) for end, s in finite))
        yield Fibre(x, low, high, base, inside)


def _binding(bounds: tuple[Bound, ...], shadow: Region, side: int) -> list[Bound]:
    kept = list(bounds)
    for bound in bounds:
        gaps = (side * (other.value - bound.value) for other in kept if other != bound)
        if any(shadow.shows(compare(sp.Ge, gap)) for gap in gaps):
            kept.remove(bound)
    return kept


@dataclass(frozen=True)
class _Slope:
    """The derivative of ``f/divisor`` along a fibre has the sign of ``essence``."""

    fibre: Fibre
    f: sp.Expr
    divisor: sp.Expr
    essence: sp.Expr

    @property
    def subject(self) -> str:
        return "the gap" if self.divisor == 1 else "the gap divided by {0}"

    @property
    def derivative(self) -> sp.Expr:
        return normal(derivative(self.f / self.divisor, self.fibre.x), self.fibre.inside)

    @property
    def difficulty(self) -> tuple[int, int, int]:
        hard = [y for y in parts(self.essence, sp.Function) if symbols(y)]
        roots = [y for y in parts(self.essence, sp.Pow) if symbols(y) and not y.exp.is_Integer]
        signs = set(self.fibre.inside.signs(self.essence)) - {0}
        return 2 * len(hard) + bool(roots), len(signs) > 1, size(self.essence)


def differentiate(goal: Goal) -> Iterator[Plan]:
    if not goal.is_inequality:
        return
    slopes: list[_Slope] = []
    for x in symbols(goal.f):
        with suppress(Undecided):
            derivative(goal.f, x)
            for fibre in fibres(goal.region, x):
                slopes += _slopes(goal.f, fibre)
    awkward = []  # plans that cut the region along a complicated curve
    for slope in sorted(slopes, key=lambda slope: slope.difficulty):
        with suppress(Undecided):
            for plan in _plans(goal, slope):
                new = {f for g in plan.subgoals for f in g.region.facts} - set(goal.region.facts)
                if any(len(parts(fact, sp.exp)) > 1 for fact in new):
                    awkward.append(plan)
                else:
                    yield plan
    yield from awkward


def _slopes(f: sp.Expr, fibre: Fibre) -> Iterator[_Slope]:
    x, inside = fibre.x, fibre.inside
    if not (inside.seems_to_allow(compare(sp.Ge, f)) and inside.defines(f)):
        return
    if not all(map(inside.shows, smoothness(f, x))):
        return
    f = rewritten(f, inside)
    for divisor in dict.fromkeys([sp.S.One, *_divisors(f, x)]):
        with suppress(Undecided):
            inside.budget.spend(3 + size(f) / 4)
            divisor *= inside.sign(divisor) or 1
            yield _Slope(fibre, f, divisor, essence(derivative(f / divisor, x), inside))


def _divisors(f: sp.Expr, x: sp.Symbol) -> Iterator[sp.Expr]:
    """Coefficients that differentiation would remove, along with their kernel, if they were 1."""
    if is_algebraic(f) and len(symbols(f)) == 1:
        return
    for kernel, by_degree in coefficients(f).items():
        if depends(kernel, x) and not isinstance(kernel, sp.sin | sp.cos):
            degree = (min if isinstance(kernel, sp.exp | sp.Pow) else max)(by_degree)
            powers = factors(by_degree[degree])[1]
            yield sp.Mul(*(factor**k for factor, k in powers if depends(factor, x)))


def _plans(goal: Goal, slope: _Slope) -> Iterator[Plan]:
    x, inside = slope.fibre.x, slope.fibre.inside
    if not inside.shows(compare(sp.Gt, slope.divisor)):
        yield from cuts.where_it_turns(goal, x, slope.divisor, inside)
        return
    signs = set(inside.signs(slope.essence))
    if signs >= {1, -1}:
        yield from cuts.where_it_turns(goal, x, slope.essence, inside)
        yield from _concave(goal, slope)
    else:
        for direction in [s for s in (1, -1) if -s not in signs]:
            with suppress(Undecided):
                yield from _monotone(goal, slope, direction)


def _monotone(goal: Goal, slope: _Slope, direction: int) -> Iterator[Plan]:
    fibre, g = slope.fibre, slope.f / slope.divisor
    end = fibre.low if direction > 0 else fibre.high
    value = _value_at_end(g, fibre, end.value, direction)
    rising = Goal(compare(sp.Ge, direction * slope.essence), fibre.inside)
    options = [(Goal(compare(sp.Ge, value), fibre.base), rising)]
    if goal.is_strict and not _is_never_flat(g, fibre):
        steep = goal.about(essence(direction * derivative(g, fibre.x), fibre.inside, True))
        options = [(goal.about(value, fibre.base), rising), (options[0][0], steep.on(fibre.inside))]
    verb = "rises from" if direction > 0 else "falls to"
    reason = f"as {{1}} grows, {slope.subject} {verb} {{2}} at {{1}} = {{3}}, with slope {{4}}"
    formulas = (slope.divisor, fibre.x, value, end.value, slope.derivative)
    for subgoals in options:
        yield Plan(reason, formulas, (*subgoals, *_closed_ends(goal, fibre)))


def _concave(goal: Goal, slope: _Slope) -> Iterator[Plan]:
    fibre, g = slope.fibre, slope.f / slope.divisor
    if fibre.low.value.is_infinite or fibre.high.value.is_infinite:
        return
    bend = -derivative(derivative(g, fibre.x), fibre.x)
    if fibre.inside.seems_to_allow(compare(sp.Ge, bend)):
        values = [
            _value_at_end(g, fibre, e.value, s) for e, s in ((fibre.low, 1), (fibre.high, -1))
        ]
        ends = [Goal(compare(sp.Ge, value), fibre.base) for value in values]
        yield Plan(
            f"{slope.subject} is concave in {{1}}, so least at an end",
            (slope.divisor, fibre.x),
            (goal.about(bend, fibre.inside), *ends, *_closed_ends(goal, fibre)),
        )


def _is_never_flat(g: sp.Expr, fibre: Fibre) -> bool:
    """An analytic function of one variable is constant on an interval only if it is everywhere."""
    if fibre.base.variables:
        return False
    moving = compare(sp.Ne, derivative(g, fibre.x))
    points = ({fibre.x: sp.Rational(x)} for x in fibre.inside.points[0, :3])
    return any(all(holds_at(c, p) for c in (*fibre.inside.facts, moving)) for p in points)


def _value_at_end(g: sp.Expr, fibre: Fibre, end: sp.Expr, side: int) -> sp.Expr:
    if not end.is_infinite:
        needs = (substitute(need, {fibre.x: end}) for need in requirements(g))
        if all(is_real(need) and fibre.base.shows(need) for need in needs):
            return rewritten(substitute(g, {fibre.x: end}), fibre.base)
    return limit(substitute(g, {fibre.x: near(end, side)}), fibre.base)


def _closed_ends(goal: Goal, fibre: Fibre) -> Iterator[Goal]:
    """What continuity does not give: a strict sign at an end, and an interval that is one point."""
    closed = [end.value for end in (fibre.low, fibre.high) if not end.strict]
    ends = [standard(sp.Eq(fibre.x, end, evaluate=False)) for end in closed]
    cases = [[end] for end in ends] if goal.is_strict else [ends] * (len(ends) == 2)
    for case in cases:
        if not goal.region.assuming(*case).is_empty:
            yield goal.on(confined(goal.region, *case))
