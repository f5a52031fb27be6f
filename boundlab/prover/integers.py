"""Methods for integers: rounding, small cases, induction and Stirling's formula."""

import itertools
from collections.abc import Iterator

import numpy as np
import sympy as sp

from boundlab.prover.calculus import Fibre, fibres
from boundlab.prover.cuts import cut
from boundlab.prover.goals import Goal, Plan, by_cases
from boundlab.prover.polynomials import coefficients, expanded, simplified
from boundlab.prover.regions import is_integer_valued
from boundlab.prover.rewriting import rewritten
from boundlab.prover.solving import zeros
from boundlab.prover.terms import ROUNDING, compare, depends, parts, substitute, symbols

_MOST_CASES = 12
_LARGEST_THRESHOLD = 2000


def _fresh(goal: Goal) -> sp.Symbol:
    taken = {x.name for x in goal.region.variables}
    names = (f"k_{index}" for index in itertools.count(1))
    return sp.Symbol(next(name for name in names if name not in taken), real=True)


def by_remainder(goal: Goal) -> Iterator[Plan]:
    """``floor(n/q)`` is plain once the remainder of ``n`` is known."""
    for node in parts(goal.claim, *ROUNDING):
        top, q = sp.together(node.args[0]).as_numer_denom()
        if q.is_Integer and 1 < q <= 6 and is_integer_valued(top, goal.region.integers):
            k = _fresh(goal)
            region = goal.region.with_variable(k, integer=True)
            for n in (n for n in symbols(top) if n in region.integers):
                values = [q * k + r for r in range(q)]
                cases = [Goal(substitute(goal.claim, {n: v}), region.fixing(n, v)) for v in values]
                yield by_cases("write {} as {} plus each remainder", (n, q * k), cases)
                return


def name_rounding(goal: Goal) -> Iterator[Plan]:
    if not goal.claim.is_Relational or parts(goal.f, sp.Piecewise):
        return
    for node in parts(goal.f, *ROUNDING)[:1]:
        k, u = _fresh(goal), node.args[0]
        gap = u - k if isinstance(node, sp.floor) else k - u
        region = goal.region.with_variable(k, integer=True)
        facts = [substitute(fact, {node: k}) for fact in region.facts]
        region = region.with_facts([*facts, compare(sp.Ge, gap), compare(sp.Gt, 1 - gap)])
        yield Plan(
            "let the integer {} be {}",
            (k, node),
            (goal.about(substitute(goal.f, {node: k}), region),),
        )


def small_cases(goal: Goal) -> Iterator[Plan]:
    """Take apart the integers among which the claim fails for reals, or all if they are few."""
    region = goal.region
    for n in (n for n in symbols(goal.claim) if n in region.integers):
        low, high = map(float, region.range(n))
        if high - low < _MOST_CASES and abs(low) < 2**50:
            values = range(int(np.ceil(low)), int(high) + 1)
            cases = (goal.on(region.assuming(compare(sp.Eq, n - value))) for value in values)
            yield by_cases("for each value of {}", (n,), cases)
        elif goal.is_inequality:
            relaxed = region.relaxing(n)
            bad = relaxed.points[relaxed.order.index(n), relaxed.signs(goal.f) < 0]
            if bad.size and np.abs(bad).max() < _LARGEST_THRESHOLD:
                first, last = int(np.floor(bad.min())), int(np.ceil(bad.max()))
                middle = [compare(sp.Gt, n - first), compare(sp.Gt, last - n)]
                pieces = [[compare(sp.Ge, first - n)], middle, [compare(sp.Ge, n - last)]]
                cases = (goal.on(region.assuming(*facts)) for facts in pieces)
                yield by_cases("by the size of the integer {}", (n,), cases)


def induction(goal: Goal) -> Iterator[Plan]:
    """For factorials, once they are under logarithms, where a step changes little."""
    if not goal.is_inequality or any(isinstance(y, sp.gamma) for y in coefficients(goal.f)):
        return
    for n in symbols(goal.f):
        if n in goal.region.integers and any(depends(y, n) for y in parts(goal.f, sp.gamma)):
            for fibre in fibres(goal.region, n):
                yield from _by_steps(goal, fibre)


def _by_steps(goal: Goal, fibre: Fibre) -> Iterator[Plan]:
    n, integers = fibre.x, goal.region.integers
    ends = [(end, s) for end, s in ((fibre.low, 1), (fibre.high, -1)) if not end.value.is_infinite]
    facts = [compare(sp.Gt if end.strict else sp.Ge, s * (n - end.value)) for end, s in ends]
    run = goal.region.without(n).with_variable(n, *facts, integer=True)
    for end, step in ends:
        if end.strict or not is_integer_valued(end.value, integers) or not run.defines(goal.f):
            continue
        both = run.assuming(*(substitute(fact, {n: n + step}) for fact in facts))
        gain = rewritten(substitute(goal.f, {n: n + step}), both) - rewritten(goal.f, both)
        if {1, -1} <= set(both.signs(gain)):
            turns = (sp.expand_mul(zero) for zero in zeros(gain, n, both))
            yield from (cut(goal, n, [at]) for at in turns if is_integer_valued(at, integers))
        start = goal.on(run.assuming(compare(sp.Eq, n - end.value)))
        reason = "by induction from {} = {}: no step makes it smaller"
        yield Plan(reason, (n, end.value), (start, Goal(compare(sp.Ge, gain), both)))


def stirling(goal: Goal) -> Iterator[Plan]:
    """For z > 0, Stirling's series for log(z!) lies alternately above and below it."""
    region, losses = goal.region, []
    for y, by_degree in coefficients(goal.f).items() if goal.is_inequality else ():
        if isinstance(y, sp.log) and isinstance(y.args[0], sp.gamma) and max(by_degree) == 1:
            z, weight = y.args[0].args[0] - 1, by_degree[1] / expanded(goal.f)[1]
            if not (region.shows(compare(sp.Gt, z)) and (sign := region.sign(weight, False))):
                return
            above = z * sp.log(z) - z + sp.log(2 * sp.pi * z) / 2 + 1 / (12 * z)
            losses.append(weight * (y - (above - 1 / (360 * z**3) if sign > 0 else above)))
    if losses:
        weaker = goal.about(simplified(goal.f - sp.Add(*losses)))
        yield Plan("bound each log(z!) by Stirling's series", (), (weaker,))
