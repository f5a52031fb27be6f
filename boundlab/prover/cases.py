"""Methods that split the region, so that each piece has a simpler claim or a simpler shape."""

from collections.abc import Iterator

import sympy as sp

from boundlab.prover.goals import Goal, Plan, by_cases
from boundlab.prover.logic import all_of, negation
from boundlab.prover.polynomials import factors
from boundlab.prover.regions import Region
from boundlab.prover.solving import confined
from boundlab.prover.terms import (
    BRANCHING,
    compare,
    is_real,
    parts,
    size,
    standard,
    substitute,
    symbols,
)

Branch = tuple[sp.Basic, sp.Expr]  # a condition, and the value that goes with it


def _branches(node: sp.Expr) -> list[Branch]:
    if isinstance(node, sp.Piecewise):
        return [
            (all_of([*(negation(piece.cond) for piece in node.args[:index]), condition]), value)
            for index, (value, condition) in enumerate(node.args)
        ]
    if isinstance(node, sp.Min | sp.Max):
        side = 1 if isinstance(node, sp.Max) else -1
        return [(all_of(compare(sp.Ge, side * (a - b)) for b in node.args), a) for a in node.args]
    u = node.args[0]
    if isinstance(node, sp.Abs):
        return [(compare(sp.Ge, u), u), (compare(sp.Gt, -u), -u)]
    above, zero, below = compare(sp.Gt, u), compare(sp.Eq, u), compare(sp.Gt, -u)
    if isinstance(node, sp.sign):
        return [(above, sp.S.One), (zero, sp.S.Zero), (below, sp.S.NegativeOne)]
    power = sp.exp(node.exp * sp.log(-u))  # a negative base has an integer exponent, odd or even
    return [
        (above, node),
        (all_of([zero, compare(sp.Gt, node.exp)]), sp.S.Zero),
        (all_of([zero, compare(sp.Eq, node.exp)]), sp.S.One),
        *[(below, sign * power) for sign in (1, -1) if u != 0],
    ]


def _first_fork(f: sp.Basic, region: Region) -> sp.Expr | None:
    """An outermost Piecewise comes first, because what it holds may be undefined elsewhere."""
    powers = [
        power
        for power in parts(f, sp.Pow)
        if not power.exp.is_Rational and not region.shows(compare(sp.Gt, power.base))
    ]
    return next(iter([*parts(f, sp.Piecewise)[::-1], *parts(f, *BRANCHING), *powers]), None)


def _split(goal: Goal, fork: sp.Expr) -> Iterator[Plan]:
    cases = []
    for condition, value in _branches(fork):
        if not goal.region.assuming(condition).is_empty:
            claim = substitute(goal.claim, {fork: value})
            if not is_real(claim):
                return
            facts = (substitute(fact, {fork: value}) for fact in goal.region.facts)
            region = goal.region.with_facts([])
            cases.append(Goal(claim, confined(region, *filter(is_real, facts), condition)))
    yield by_cases("by the cases of {}", (fork,), cases)


def branch(goal: Goal) -> Iterator[Plan]:
    """Take each branch of abs, min, max, sign or Piecewise, and each sign of a power's base."""
    if goal.claim.is_Relational and (fork := _first_fork(goal.f, goal.region)) is not None:
        yield from _split(goal, fork)


def split_assumption(goal: Goal) -> Iterator[Plan]:
    region = goal.region
    for fact in region.facts:
        others = region.with_facts(f for f in region.facts if f != fact)
        if isinstance(fact, sp.Or):
            options = list(fact.args)
        elif isinstance(fact, sp.Ne):
            options = [compare(sp.Gt, sign * fact.lhs) for sign in (1, -1)]
        else:
            options = []
        if options:
            cases = (goal.on(confined(others, standard(option))) for option in options)
            yield by_cases("by the cases of {}", (fact,), cases)
            return
        if forks := parts(fact, sp.Piecewise)[::-1] or parts(fact, *BRANCHING):
            yield from _split(goal, forks[0])
            return


def split_product(goal: Goal) -> Iterator[Plan]:
    """An assumption such as ``x^2 >= x`` bounds nothing until the sign of a factor is known."""
    region = goal.region
    for fact in region.facts:
        odd = [u for u, k in factors(fact.lhs)[1] if k % 2] if fact.is_Relational else []
        if len(odd) > 1 and (unknown := [u for u in odd if not region.sign(u)]):
            u = min(unknown, key=size)
            signs = (compare(sp.Gt, u), compare(sp.Eq, u), compare(sp.Gt, -u))
            cases = (goal.on(confined(region, sign, fact)) for sign in signs)
            yield by_cases("by the sign of {}", (u,), cases)
            return


def faces(goal: Goal) -> Iterator[Plan]:
    """Treat the boundary apart, so that every sign is strict inside."""
    region, cases = goal.region, []
    for fact in goal.region.facts:
        if isinstance(fact, sp.Ge) and not region.shows(compare(sp.Gt, fact.lhs)):
            cases.append(goal.on(confined(region, compare(sp.Eq, fact.lhs))))
            region = confined(region, compare(sp.Gt, fact.lhs))
    if cases and len(symbols(goal.claim)) > 0:
        yield by_cases("inside the domain, and on its boundary", (), [goal.on(region), *cases])


def compare_bounds(goal: Goal) -> Iterator[Plan]:
    """Where a variable has two bounds on one side, split by which of them binds."""
    region = goal.region
    for x in symbols(goal.claim):
        for first, second, *_ in (bounds for bounds in region.bounds(x) if len(bounds) > 1):
            if not region.sign(gap := first.value - second.value, strict=False):
                cases = [goal.on(confined(region, compare(sp.Ge, s * gap))) for s in (1, -1)]
                yield by_cases("by the sign of {}", (gap,), cases)
