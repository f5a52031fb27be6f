"""Decide ``lhs <~ rhs``: find a positive constant, or a path on which none will do."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, product

import numpy as np
import sympy as sp
from flint import ctx

from boundlab.evidence import Proof, Witness
from boundlab.prover import counterexamples, findings, intervals, paths, sampling
from boundlab.prover.definedness import requirements
from boundlab.prover.domains import PROOF_STEPS, Domain
from boundlab.prover.exactly import Undecided
from boundlab.prover.limits import T, eventually, limit
from boundlab.prover.logic import all_of, any_of, relation, verbatim
from boundlab.prover.magnitudes import Comparison
from boundlab.prover.programs import Unsupported
from boundlab.prover.proofs import prove
from boundlab.prover.regions import Region, is_integer_valued
from boundlab.prover.rewriting import rewritten
from boundlab.prover.solving import confined, zeros
from boundlab.prover.terms import apply, compare, is_real, parts, substitute
from boundlab.prover.text import show

_TRIED = [
    "Compared the two sides on a logarithmic scale.",
    "Tried to prove the inequality with a constant suggested by samples.",
    "Followed paths to the ends of the domain; the ratio was not shown to be unbounded on any.",
]


def decide_order(lhs: sp.Expr, rhs: sp.Expr, domain: Domain) -> Proof | Witness:
    left, right = substitute(lhs, {}), substitute(rhs, {})
    attempts = (
        (PROOF_STEPS / 4, lambda: _by_magnitudes(left, right, domain.region)),
        (PROOF_STEPS / 8, lambda: _where_rhs_is_too_small(lhs, rhs, domain)),
        (PROOF_STEPS / 3, lambda: _unbounded_path(left, right, domain)),
        (PROOF_STEPS, lambda: _by_guessing(left, right, domain.region)),
    )
    for steps, attempt in attempts:
        with domain.budget.at_most(steps), suppress(Undecided, Unsupported):
            if found := attempt():
                return found
    advice = "No constant was found, and no path rules one out. Try stating the constant."
    return findings.undecided(advice, _TRIED)


def _holds(constant: sp.Expr, steps: list[str]) -> Proof:
    return findings.proved(f"It holds with the constant C = {show(constant)}.", steps)


def _comparisons(lhs: sp.Expr, rhs: sp.Expr, region: Region) -> Iterator[Comparison]:
    for sides in dict.fromkeys([(lhs, rhs), (rewritten(lhs, region), rewritten(rhs, region))]):
        with suppress(Undecided):
            yield Comparison(*sides, region)


def _by_magnitudes(lhs: sp.Expr, rhs: sp.Expr, region: Region) -> Proof | None:
    for comparison in _comparisons(lhs, rhs, region):
        if (k := comparison.exponent()) is not None:
            constant = sp.Integer(2**k) if k < 10 else verbatim(sp.Pow, 2, k)
            return _with_faces(lhs, rhs, region, constant, comparison.vanishing)
    return None


def _with_faces(
    lhs: sp.Expr, rhs: sp.Expr, region: Region, constant: sp.Expr, vanishing: list[sp.Expr]
) -> Proof | None:
    """The logarithmic scale says nothing where a part is 0, so each such case is proved apart."""
    unless = "".join(f", {show(part)} > 0" for part in vanishing).replace(",", " for", 1)
    steps = [
        "On a logarithmic scale a product is a sum, a sum is within a constant of its largest "
        "term, and a logarithm is below every power.",
        f"By arithmetic there (z3), {show(lhs)} <= {show(constant)}*({show(rhs)}){unless}.",
    ]
    for part in vanishing:
        face = confined(region, compare(sp.Eq, part))
        if not face.is_empty:
            may_grow = face.shows(compare(sp.Ge, rhs))  # so a larger constant holds there too
            if not (may_grow and (rest := _constant(lhs, rhs, face))):
                return None
            constant = max(constant, rest[0])
            steps += [f"Where {show(part)} = 0:", *rest[1]]
    return _holds(constant, steps)


def _constant(lhs: sp.Expr, rhs: sp.Expr, region: Region) -> tuple[sp.Expr, list[str]] | None:
    """A constant somewhat above the largest ratio in the sample, with its proof."""
    (top, noise), bottom = (
        sampling.noisy(lhs, region.order, region.points),
        sampling.values(rhs, region.order, region.points),
    )
    with np.errstate(all="ignore"):
        ratios = ((top - noise) / bottom)[(bottom > 0) & (top > noise)]
    largest = np.max(ratios[np.isfinite(ratios)], initial=0.5)
    least = sp.Integer(2) ** int(np.ceil(np.log2(largest)))
    for constant, share in ((least, 8), (4 * least, 3), (1024 * least, 4), (sp.S.One / 1024, 8)):
        if argument := prove(compare(sp.Ge, constant * rhs - lhs), region, PROOF_STEPS / share):
            return constant, argument.steps()
    return None


def _by_guessing(lhs: sp.Expr, rhs: sp.Expr, region: Region) -> Proof | None:
    found = _constant(lhs, rhs, region)
    return _holds(*found) if found else None


def _where_rhs_is_too_small(lhs: sp.Expr, rhs: sp.Expr, domain: Domain) -> Witness | None:
    possible = any_of(
        [
            relation(sp.Gt, rhs),
            relation(sp.Lt, lhs),
            all_of([relation(sp.Eq, lhs), relation(sp.Eq, rhs)]),
        ]
    )
    point = domain.counterexample(possible, counterexamples.nearby(possible, domain.region), 400)
    if point is None:
        return None
    witness = findings.at_point(relation(sp.Le, lhs, rhs), point)
    summary = f"At {findings.listing(point)}, no positive multiple of the right side is enough."
    return Witness(summary=summary, inputs=witness.inputs, values=witness.values)


def _power_paths(lhs: sp.Expr, rhs: sp.Expr, region: Region) -> Iterator[paths.Path]:
    for comparison in _comparisons(lhs, rhs, region):
        if powers := comparison.growth():
            samples = (counterexamples.rationalised(region, x, 0.2) for x in region.points.T[:8])
            for start in (dict.fromkeys(region.order, sp.S.One), *samples):
                yield {x: start[x] * T ** powers.get(x, 0) for x in region.order}


def _solved_paths(ratio: sp.Expr, region: Region) -> Iterator[paths.Path]:
    """Paths that near a pole, or on which two terms of a sum, minimum or maximum are equal."""
    aims = [(1 / ratio, side / T) for side in (1, -1)]
    for node in parts(ratio, sp.Add, sp.Min, sp.Max):
        aims += [(a - b, 0) for a, b in combinations(node.args, 2)]
    for (f, offset), x in product(aims, region.variables):
        for zero in filter(region.defines, zeros(f, x, region)):
            value = apply(sp.ceiling, zero) if x in region.integers else zero + offset
            yield from ({**path, x: value} for path in paths.paths(region.without(x), 12))


def _growing_paths(lhs: sp.Expr, rhs: sp.Expr, region: Region) -> Iterator[paths.Path]:
    """Paths on which the ratio seems to grow and the assumptions seem to hold."""
    ratio, inside = lhs / rhs, all_of(region.facts)
    guided = chain(_power_paths(lhs, rhs, region), _solved_paths(ratio, region))
    for path in chain(paths.paths(region, 60), guided, paths.paths(region, 2000)):
        region.budget.spend(0.4)
        with ctx.workprec(512):
            late, is_inside = paths.enclosures(path, sp.Integer(10) ** 40, ratio, inside)
            if is_inside != intervals.FALSE and late[0] > 0:
                early = paths.enclosures(path, sp.Integer(10) ** 20, ratio)[0]
                if late[0] > early[1] * 1.02:
                    yield path


def _unbounded_path(lhs: sp.Expr, rhs: sp.Expr, domain: Domain) -> Witness | None:
    nowhere = Region.of([], [], [], domain.budget)
    needs = [c for fact in domain.given for c in (*requirements(fact), fact)]
    for path in map(paths.explicit, _growing_paths(lhs, rhs, domain.region)):
        conditions = (substitute(c, path) for c in (*needs, relation(sp.Gt, rhs)))
        with suppress(Undecided):
            ratio = substitute(lhs / rhs, path)
            is_number = all(is_real(v) and _is_defined(v, nowhere) for v in path.values())
            is_number &= all(_is_whole(path[n]) for n in domain.integers)
            is_inside = is_number and all(is_real(c) and eventually(c, nowhere) for c in conditions)
            if is_inside and limit(ratio, nowhere) is sp.oo:
                sides = {"lhs": substitute(lhs, path), "rhs": substitute(rhs, path)}
                ordered = {x: path[x] for x in domain.variables}
                return findings.on_path(ordered, "lhs/rhs tends to infinity", sides)
    return None


def _is_whole(value: sp.Expr) -> bool:
    return is_integer_valued(value, {T})


def _is_defined(value: sp.Expr, nowhere: Region) -> bool:
    return all(eventually(need, nowhere) for need in requirements(value))
