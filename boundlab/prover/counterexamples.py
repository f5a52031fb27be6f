"""Propose points that may break a claim. Nothing here is trusted: each point is rechecked."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce

import numpy as np
import sympy as sp
from flint import ctx

from boundlab.prover import intervals, paths, sampling
from boundlab.prover.bisection import bisect
from boundlab.prover.cuts import simplest_between
from boundlab.prover.exactly import Point, Undecided
from boundlab.prover.floats import Array
from boundlab.prover.goals import Goal
from boundlab.prover.limits import T
from boundlab.prover.logic import all_of, conjuncts, negation, replaced, verbatim
from boundlab.prover.programs import Unsupported
from boundlab.prover.regions import Region
from boundlab.prover.rewriting import rewritten
from boundlab.prover.smt import is_algebraic
from boundlab.prover.solving import zeros
from boundlab.prover.terms import derivative, parts, standard, substitute, symbols

SIMPLE = tuple(map(sp.Rational, ("0", "1", "-1", "2", "1/2", "-2", "3", "-1/2", "4", "10", "1/10")))
_DIGITS = (2, 3, 4, 6, 9, 12, 15, 20, 30, 50, 100)
_GRID = 3000
_POPULATION = 240
_TOLERANCES = (0.2, 1e-2, 1e-4, 1e-6, 1e-9, 1e-12, 0.0)


def nearby(claim: sp.Basic, region: Region) -> Iterator[Point]:
    """Cheap guesses: simple numbers, a sample at every scale, and z3's own."""
    yield from _simple_points(claim, region)
    margin = _margin(claim, region.order, region.points)
    yield from _exact_points(region, region.points[:, np.argsort(margin)[: (margin < 0).sum()][:4]])
    if is_algebraic(claim) or not region.points.size:
        yield from _model(claim, region, 30)
    yield from _climb(claim, region, generations=20, seed=1)


def remote(claim: sp.Basic, region: Region) -> Iterator[Point]:
    """Costly guesses, for when a proof has failed."""
    for seed in range(2, 2 + math.ceil(3 * region.budget.effort)):
        yield from _climb(claim, region, generations=80, seed=seed)
    yield from _model(claim, region, 200 * region.budget.effort)
    for part in conjuncts(standard(claim)):
        outcome = bisect(Goal(part, region), 1500 * region.budget.effort, 64)
        if outcome and outcome.obstacle:
            yield outcome.obstacle


def delicate(claim: sp.Basic, region: Region) -> Iterator[Point]:
    """Guesses that floats cannot make: exact zeros, and points beyond their range or precision."""
    yield from _special_points(claim, region)
    with suppress(Unsupported):
        yield from _extreme_points(claim, region)


def _model(claim: sp.Basic, region: Region, steps: float) -> Iterator[Point]:
    if (model := region.solve(negation(claim), steps, shapes=True).model) is not None:
        yield {x: model.get(x, sp.S.Zero) for x in region.variables}


def _simple_points(claim: sp.Basic, region: Region) -> Iterator[Point]:
    written = [abs(r) for r in parts(claim, sp.Rational) if 1e-300 < abs(r) < 1e300]
    options = []
    for axis in region.chart:
        ends = [bound.value for bound in axis.lower + axis.upper if not symbols(bound.value)]
        numbers = dict.fromkeys([*SIMPLE, *ends, *written, *(-r for r in written)])
        options.append([value for value in numbers if value.is_Integer or not axis.integer])
    sizes = [len(values) for values in options]
    if math.prod(sizes) <= _GRID:
        picks = np.array(list(np.ndindex(*sizes)), dtype=int).reshape(math.prod(sizes), -1)
    else:
        picks = np.random.default_rng(0).geometric(0.3, (_GRID, len(sizes))) - 1
        picks = np.unique(
            [*picks, *([i] * len(sizes) for i in range(len(SIMPLE)))] % np.array(sizes), axis=0
        )
    picks = picks[np.argsort(picks.sum(axis=1), kind="stable")]
    points = np.empty(picks.T.shape)
    for row, values in enumerate(options):
        points[row] = np.array([sampling.values(v, [], np.empty((0, 1)))[0] for v in values])[
            picks[:, row]
        ]
    region.budget.spend(5)
    inside, margin = region.contains(points), _margin(claim, region.order, points)
    doubtful = ~sampling.values(claim, region.order, points) | (
        _has_strict_part(claim) & (margin < 1e-9)
    )
    for suspects in (margin < 0, doubtful):
        for pick in picks[inside & suspects][:25]:
            yield {x: values[i] for x, values, i in zip(region.order, options, pick, strict=True)}


def _has_strict_part(claim: sp.Basic) -> bool:
    return bool(parts(claim, sp.Lt, sp.Gt, sp.Ne))


def _margin(claim: sp.Basic, order: tuple[sp.Symbol, ...], points: Array) -> Array:
    """How safely a claim holds, relative to its sides; negative only beyond rounding error."""
    if isinstance(claim, sp.And | sp.Or):
        join = np.minimum if isinstance(claim, sp.And) else np.maximum
        return reduce(join, (_margin(part, order, points) for part in claim.args))
    if isinstance(claim, sp.Implies | sp.Not):
        return _margin(negation(negation(claim)), order, points)
    if not claim.is_Relational:
        return np.full(points.shape[1], 1.0 if claim else -1.0)
    (a, a_noise), (b, b_noise) = (sampling.noisy(side, order, points) for side in claim.args)
    with np.errstate(all="ignore"):
        gap = {"<": b - a, ">": a - b, "=": -abs(a - b), "!": abs(a - b)}[claim.rel_op[0]]
        noise = np.nan_to_num(a_noise + b_noise, nan=0, posinf=np.inf)
        scale = abs(a) + abs(b) + noise + (0 in claim.args) + 1e-300
        return np.asarray(np.nan_to_num((gap + noise) / scale, nan=np.inf))


def _climb(claim: sp.Basic, region: Region, generations: int, seed: int) -> Iterator[Point]:
    """Differential evolution, in coordinates that reach every scale."""
    if not region.chart:
        return
    rng = np.random.default_rng(seed)

    def score(z: Array) -> Array:
        region.budget.spend(1 + len(region.facts) / 8)
        points = sampling.place(region.chart, z)
        return np.where(region.contains(points), _margin(claim, region.order, points), np.inf)

    z = sampling.coordinates(rng, len(region.chart), 8 * _POPULATION)
    z = z[:, np.argsort(score(z), kind="stable")[: 4 * _POPULATION : 4]]
    scores = score(z)
    for _ in range(generations):
        if scores.min() < 0:
            break
        a, b = rng.integers(_POPULATION, size=(2, _POPULATION))
        elite = np.argsort(scores, kind="stable")[rng.integers(12, size=_POPULATION)]
        start = np.where(rng.random(_POPULATION) < 0.5, z[:, elite], z)
        shake = rng.standard_normal(z.shape) * 10 ** rng.uniform(-6, 0.7, _POPULATION)
        shake = np.where(
            rng.random(_POPULATION) < 0.3, shake[0], shake * (rng.random(z.shape) < 0.7)
        )
        trial = start + np.where(rng.random(_POPULATION) < 0.5, shake, 0.6 * (z[:, a] - z[:, b]))
        results = score(trial)
        z, scores = np.where(results < scores, trial, z), np.minimum(results, scores)
    best = np.argsort(scores, kind="stable")[: 3 if scores.min() < 0 else 1]
    yield from _exact_points(
        region, sampling.place(region.chart, z[:, best[np.isfinite(scores[best])]])
    )


def _exact_points(region: Region, points: Array) -> Iterator[Point]:
    for column, tolerance in itertools.product(points.T, _TOLERANCES):
        yield rationalised(region, column, tolerance)


def rationalised(region: Region, column: Array, tolerance: float) -> dict[sp.Symbol, sp.Expr]:
    """Simple numbers near a float point, which stays exactly on each boundary that it was on."""
    point: dict[sp.Symbol, sp.Expr] = {}
    for axis, x in zip(region.chart, column, strict=True):
        bounds = [bound.value for bound in axis.lower + axis.upper]
        gaps = [abs(sampling.values(b, region.order, column[:, None])[0] - x) for b in bounds]
        room = tolerance * min([abs(x), *(gap for gap in gaps if gap > 0)])
        point[axis.symbol] = sp.Integer(int(x)) if axis.integer else _short(x, room)
        if not axis.integer and 0 in gaps:
            point[axis.symbol] = substitute(bounds[gaps.index(0)], point)
    return point


def _short(x: float, room: float) -> sp.Rational:
    decimals = (sp.Rational(f"{x:.{digits}e}") for digits in range(17))
    decimal = next(d for d in decimals if abs(d.p / d.q - x) <= room)
    fraction = simplest_between(x - room, x + room) if 1e-3 < abs(x) < 1e3 else decimal
    return fraction if fraction.q <= min(200, decimal.q) else decimal


def _special_points(claim: sp.Basic, region: Region) -> Iterator[Point]:
    """Where the two sides meet, or their gap is stationary, in one variable."""
    relations = parts(standard(claim), sp.Gt, sp.Ne)
    starts = [rationalised(region, column, 0.2) for column in region.points.T[:2]]
    for relation, start in itertools.product(relations, starts):
        for x in symbols(relation):
            with suppress(Undecided):
                others = {y: value for y, value in start.items() if y != x}
                f = rewritten(substitute(relation.lhs, others), region)
                yield from ({**others, x: zero} for zero in zeros(f, x, region))
                yield from ({**others, x: zero} for zero in zeros(derivative(f, x), x, region))


def _extreme_points(claim: sp.Basic, region: Region) -> Iterator[Point]:
    inside = all_of(region.facts)
    for digits, precision, most in (
        (2, 256, 40),
        (6, 256, 150),
        (30, 1024, 80),
        (400, 4096, 20),
        (3000, 256, 20),
    ):
        time = verbatim(sp.Pow, sp.Integer(10), sp.Integer(digits))
        for path in paths.paths(region, most):
            region.budget.spend(0.5 + precision / 1000)
            with ctx.workprec(precision):
                truth, is_inside = paths.enclosures(path, time, claim, inside)
            if truth == intervals.FALSE and is_inside != intervals.FALSE:
                yield {x: replaced(value, {T: time}) for x, value in paths.explicit(path).items()}


def simplest(point: Point, accept: Callable[[Point], bool]) -> Point:
    """An accepted point, with each coordinate in turn made as simple as it can be."""
    for x in [*point] * 2:
        value = point[x]
        if value in SIMPLE[:3]:
            continue
        options = list(SIMPLE[: SIMPLE.index(value)] if value in SIMPLE else SIMPLE)
        number = sampling.values(value, [], np.empty((0, 1)))[0]
        if value not in SIMPLE and 1e-300 < abs(number) < 1e300:
            options += [_short(number, abs(number) * t) for t in (0.9, *_TOLERANCES[:4])]
            reach = round(math.log10(abs(number)))
            digits = [k if reach > 0 else -k for k in _DIGITS if k < abs(reach)]
            options[len(SIMPLE) : len(SIMPLE)] = [
                int(np.sign(number)) * sp.S(10) ** k for k in digits
            ]
        trials = ({**point, x: option} for option in dict.fromkeys(options))
        point = next(filter(accept, trials), point)
    return point
