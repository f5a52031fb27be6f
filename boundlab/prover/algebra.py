"""Methods that need no calculus: logic, substitution, factoring, z3 and monotone maps."""

from collections.abc import Iterator

import sympy as sp

from boundlab.prover import intervals
from boundlab.prover.exactly import holds_at
from boundlab.prover.goals import Goal, Plan, by_cases
from boundlab.prover.logic import negation
from boundlab.prover.polynomials import coefficients, expanded, factors, linear_in
from boundlab.prover.regions import Region, is_bound, is_integer_valued
from boundlab.prover.rewriting import normal, rewritten
from boundlab.prover.smt import is_algebraic
from boundlab.prover.solving import confined
from boundlab.prover.terms import (
    apply,
    compare,
    depends,
    is_real,
    parts,
    size,
    standard,
    substitute,
    symbols,
)

_MOST_REWRITES = 6


def evident(goal: Goal) -> Iterator[Plan]:
    if goal.claim is sp.true or goal.claim in goal.region.facts:
        yield Plan("this is immediate")
    elif not symbols(goal.claim) and holds_at(goal.claim, {}):
        yield Plan("by exact or ball arithmetic")
    elif goal.region.range(goal.claim) == intervals.TRUE:
        yield Plan("by interval arithmetic")
    elif not goal.region.points.size and goal.region.is_empty:
        yield Plan("this case cannot occur")


def each_part(goal: Goal) -> Iterator[Plan]:
    if isinstance(goal.claim, sp.And):
        yield Plan("part by part", (), tuple(Goal(part, goal.region) for part in goal.claim.args))


def use_equation(goal: Goal) -> Iterator[Plan]:
    region, whole = goal.region, goal.region.integers
    for fact in (fact for fact in region.facts if isinstance(fact, sp.Eq)):
        values = {x: line[1] for x in symbols(fact) if (line := linear_in(fact.lhs, x))}
        # Best is a variable whose removal does not lose the fact that it is an integer.
        for x in sorted(
            values, key=lambda x: (x in whole, not is_integer_valued(values[x], whole))
        ):
            if is_real(claim := substitute(goal.claim, {x: values[x]})):
                yield Plan(
                    "put {} = {}", (x, values[x]), (Goal(claim, region.fixing(x, values[x])),)
                )
                return


def forget_variable(goal: Goal) -> Iterator[Plan]:
    """A variable that is only bounded, and is not in the claim, need not be carried along."""
    region = goal.region
    for x in region.variables:
        facts = [f for f in region.facts if depends(f, x) and not isinstance(f, sp.Ne)]
        is_free = x not in region.integers or all(len(symbols(f)) == 1 for f in facts)
        if not depends(goal.claim, x) and is_free and all(is_bound(f, x) for f in facts):
            yield Plan("", (), (goal.on(region.without(x)),))
            return


def _ask_z3(goal: Goal, steps: float) -> Iterator[Plan]:
    if goal.region.solve(negation(goal.claim), steps, shapes=True).impossible:
        known = ", with the signs, order and tangents of its functions"
        yield Plan("by real algebra (z3)" + known * (not is_algebraic(goal.claim)))


def z3_briefly(goal: Goal) -> Iterator[Plan]:
    return _ask_z3(goal, 60 if is_algebraic(goal.claim) else 6)


def z3_at_length(goal: Goal) -> Iterator[Plan]:
    if is_algebraic(goal.claim):
        yield from _ask_z3(goal, 600 * goal.region.budget.effort)


def essence(f: sp.Expr, region: Region, strict: bool = False) -> sp.Expr:
    """What is left of ``f`` without the factors of known sign; if it is positive, so is ``f``."""
    constant, powers = factors(rewritten(f, region))
    kept = [sp.sign(constant)]
    for factor, k in powers:
        may_vanish = not strict or k < 0
        if k % 2 == 0 and may_vanish:
            continue
        sign = region.sign(factor, strict=not may_vanish)
        kept.append(sign ** abs(k) if sign else factor ** (2 - k % 2))
    return sp.Mul(*kept)


def tidy(goal: Goal) -> Iterator[Plan]:
    if not goal.claim.is_Relational:
        return
    forms = [goal.f]
    while len(forms) < _MOST_REWRITES and forms[-1] not in forms[:-1]:
        if goal.is_inequality:
            forms.append(essence(forms[-1], goal.region, goal.is_strict))
        else:
            forms.append(normal(forms[-1], goal.region))
    if goal.about(forms[-1]).claim is sp.true:
        yield Plan("it factors into parts of known sign" if forms[-1] else "the terms cancel")
    elif forms[-1] != goal.f and forms[-1] in forms[:-1]:
        reason = "rewrite it" + ", and drop the factors of known sign" * goal.is_inequality
        yield Plan(reason, (), (goal.about(forms[-1]),))


def as_inequalities(goal: Goal) -> Iterator[Plan]:
    claim, region = goal.claim, goal.region
    if isinstance(claim, sp.Eq):
        both = tuple(Goal(compare(sp.Ge, sign * goal.f), region) for sign in (1, -1))
        yield Plan("as two inequalities", (), both)
    elif isinstance(claim, sp.Ne):
        for sign in (1, -1):
            yield Plan("it keeps one sign", (), (Goal(compare(sp.Gt, sign * goal.f), region),))
        if len(nonzero := [u for u, k in factors(rewritten(goal.f, region))[1] if k > 0]) > 1:
            yield Plan("factor by factor", (), tuple(map(goal.about, nonzero)))
    elif isinstance(claim, sp.Or):
        for part in sorted(claim.args, key=size, reverse=True):
            others = [standard(negation(other)) for other in claim.args if other != part]
            yield Plan("suppose that the others fail", (), (Goal(part, confined(region, *others)),))


def factor_by_factor(goal: Goal) -> Iterator[Plan]:
    if not (goal.is_inequality and goal.f.is_Mul):
        return
    factor = min((u for u in goal.f.args if symbols(u)), key=size, default=goal.f)
    rest, region = goal.f / factor, goal.region
    if not symbols(rest):
        return
    for sign in (1, -1):
        yield Plan("factor by factor", (), (goal.about(sign * factor), goal.about(sign * rest)))
    cases = [goal.about(s * rest, confined(region, compare(sp.Gt, s * factor))) for s in (1, -1)]
    zero = goal.about(sp.S.Zero, region.assuming(compare(sp.Eq, factor)))
    yield by_cases("by the sign of {}", (factor,), [*cases, *[zero] * goal.is_strict])


def two_sides(f: sp.Expr, region: Region) -> Iterator[tuple[sp.Expr, sp.Expr, sp.Expr]]:
    """``(kernel, large, small)``: ``f`` has the sign of ``large - small``; one has the kernel."""
    scale = region.sign(expanded(f)[1])
    seen = set()
    for kernel, by_degree in coefficients(f).items():
        if isinstance(kernel, sp.exp | sp.Pow | sp.gamma) and len(by_degree) == 2 and scale:
            a, b = (scale * c * kernel**degree for degree, c in by_degree.items())
            large, small = (a, -b) if region.signs(a).sum() > region.signs(b).sum() else (b, -a)
            if symbols(kernel) and (key := sp.expand_mul(large)) not in seen:
                seen.add(key)
                yield kernel, large, small


def monotone_map(goal: Goal) -> Iterator[Plan]:
    """Compare the logarithms of two positive sides, or their powers, to be rid of a kernel."""
    if goal.is_inequality and not parts(goal.f, sp.erfc):  # a derivative is rid of that sooner
        for kernel, large, small in two_sides(goal.f, goal.region):
            if goal.region.shows(compare(sp.Gt, small)):
                yield _mapped(goal, kernel, large, small, [])


def monotone_map_where_positive(goal: Goal) -> Iterator[Plan]:
    region = goal.region
    for kernel, large, small in two_sides(goal.f, region) if goal.is_inequality else ():
        if region.shows(compare(sp.Gt, small)):
            yield _mapped(goal, kernel, large, small, [])
        elif (region.signs(small) > 0).any():
            sign = essence(small, region, strict=True)
            here = confined(region, compare(sp.Gt, sign))
            elsewhere = confined(region, compare(sp.Ge, -sign))
            yield _mapped(goal.on(here), kernel, large, small, [goal.on(elsewhere)])


def _mapped(goal: Goal, kernel: sp.Expr, large: sp.Expr, small: sp.Expr, rest: list[Goal]) -> Plan:
    region = goal.region
    is_root = kernel.is_Pow and kernel.exp.is_Rational and 1 < kernel.exp.q <= 6
    if not region.shows(positive := compare(sp.Ge if is_root else sp.Gt, large)):
        rest, region = [Goal(positive, region), *rest], region.assuming(positive)
    if is_root:
        name, gap = "powers", large**kernel.exp.q - small**kernel.exp.q
    else:
        name, gap = "logarithms", sp.log(large) - sp.log(small)
    mapped = goal.about(rewritten(gap, region), region)
    return by_cases(f"compare the {name} of {{}} and {{}}", (large, small), [mapped, *rest])


def exponentiate(goal: Goal) -> Iterator[Plan]:
    """A rational combination of logarithms is the logarithm of something algebraic."""
    if goal.is_inequality and not is_algebraic(goal.f):
        terms = [term.as_coeff_Mul() for term in sp.Add.make_args(goal.f)]
        if all(isinstance(u, sp.log) or u == 1 for _, u in terms):
            product = sp.Mul(*(apply(sp.exp, k * u) for k, u in terms))
            yield Plan("take exponentials", (), (goal.about(product - 1),))
