"""The set of points where some facts hold, and what can be said about it quickly."""

import itertools
from collections.abc import Collection, Iterable
from functools import cached_property

import numpy as np
import sympy as sp

from boundlab.prover import intervals, sampling, smt
from boundlab.prover.budget import Budget
from boundlab.prover.definedness import requirements
from boundlab.prover.exactly import holds_at
from boundlab.prover.floats import Array
from boundlab.prover.intervals import Interval
from boundlab.prover.logic import conjuncts, negation
from boundlab.prover.polynomials import linear_in
from boundlab.prover.programs import Unsupported
from boundlab.prover.sampling import Axis, Bound
from boundlab.prover.terms import compare, depends, is_real, parts, standard, substitute, symbols

SAMPLES = 300
QUICK_STEPS = 8


class Region:
    """Make one with :meth:`of`. Whatever is shown of an expression holds where it is defined."""

    def __init__(
        self,
        variables: tuple[sp.Symbol, ...],
        integers: frozenset[sp.Symbol],
        facts: tuple[sp.Basic, ...],
        budget: Budget,
    ) -> None:
        self.variables, self.integers, self.facts, self.budget = variables, integers, facts, budget
        self.rewritten: dict[sp.Expr, sp.Expr] = {}
        self._shown: dict[sp.Basic, bool] = {}

    @staticmethod
    def of(
        variables: Iterable[sp.Symbol],
        integers: Collection[sp.Symbol],
        facts: Iterable[sp.Basic],
        budget: Budget,
    ) -> "Region":
        """The one region with these facts, so that what is learnt about it is kept."""
        variables = tuple(variables)
        whole = frozenset(x for x in variables if x in integers)
        listed = (_tightened(f, whole) for fact in facts for f in conjuncts(standard(fact)))
        key = (variables, whole, _strongest(fact for fact in listed if _is_informative(fact)))
        region: Region = budget.regions.setdefault(key, Region(*key, budget))
        return region

    def with_facts(self, facts: Iterable[sp.Basic]) -> "Region":
        return Region.of(self.variables, self.integers, facts, self.budget)

    def assuming(self, *facts: sp.Basic) -> "Region":
        return self.with_facts([*self.facts, *facts])

    def with_variable(self, x: sp.Symbol, *facts: sp.Basic, integer: bool = False) -> "Region":
        variables = sorted([*self.variables, x], key=lambda symbol: symbol.name)
        integers = self.integers | {x} if integer else self.integers
        return Region.of(variables, integers, [*self.facts, *facts], self.budget)

    def fixing(self, x: sp.Symbol, value: sp.Expr) -> "Region":
        """The other variables' region, where ``x`` has this value."""
        facts = [substitute(f, {x: value}) if depends(f, x) else f for f in self.facts]
        others = [y for y in self.variables if y != x]
        return Region.of(others, self.integers, filter(is_real, facts), self.budget)

    def relaxing(self, x: sp.Symbol) -> "Region":
        """The region with ``x`` no longer an integer."""
        return Region.of(self.variables, self.integers - {x}, self.facts, self.budget)

    def bounds(self, x: sp.Symbol) -> tuple[tuple[Bound, ...], tuple[Bound, ...]]:
        """The lower and the upper bounds on ``x`` that the facts state outright."""
        lower, upper = [], []
        for fact in self.facts:
            if is_bound(fact, x) and (linear := linear_in(fact.lhs, x)):
                bound = Bound(linear[1], isinstance(fact, sp.Gt))
                lower += [bound] * bool(linear[0] > 0 or isinstance(fact, sp.Eq))
                upper += [bound] * bool(linear[0] < 0 or isinstance(fact, sp.Eq))
        return tuple(lower), tuple(upper)

    def without(self, x: sp.Symbol) -> "Region":
        """A region of the other variables that contains this one's shadow."""
        gaps = [
            compare(sp.Gt if low.strict or high.strict else sp.Ge, high.value - low.value)
            for low, high in itertools.product(*self.bounds(x))
        ]
        facts = [fact for fact in self.facts if not depends(fact, x)]
        others = [y for y in self.variables if y != x]
        return Region.of(others, self.integers, facts + gaps, self.budget)

    @cached_property
    def chart(self) -> tuple[Axis, ...]:
        """The variables in an order in which each is bounded by those before it."""
        if not self.variables:
            return ()

        def awkwardness(x: sp.Symbol) -> tuple[int, bool, int]:
            facts = [f for f in self.facts if depends(f, x) and not isinstance(f, sp.Ne)]
            lost = sum(len(symbols(f)) > 1 and not is_bound(f, x) for f in facts)
            return lost, x in self.integers, len(self.bounds(x)[1])

        last = min(reversed(self.variables), key=awkwardness)
        return (*self.without(last).chart, Axis(last, *self.bounds(last), last in self.integers))

    @cached_property
    def order(self) -> tuple[sp.Symbol, ...]:
        return tuple(axis.symbol for axis in self.chart)

    def contains(self, points: Array) -> Array:
        """Which float points, with rows in :attr:`order`, seem to lie in the region."""
        inside = np.asarray(np.isfinite(points).all(axis=0))
        for fact in self.facts:
            if isinstance(fact, sp.Eq | sp.Ge):
                value, noise = sampling.noisy(fact.lhs, self.order, points)
                inside &= (value if isinstance(fact, sp.Ge) else -np.abs(value)) >= -noise / 100
            else:
                inside &= sampling.values(fact, self.order, points)
        return inside

    @cached_property
    def points(self) -> Array:
        self.budget.spend(1 + len(self.facts) / 2)
        z = sampling.coordinates(np.random.default_rng(0), len(self.chart), SAMPLES)
        points = sampling.place(self.chart, z)
        return points[:, self.contains(points)]

    def signs(self, f: sp.Expr) -> Array:
        """The apparent sign of ``f`` at each of :attr:`points`."""
        return sampling.signs(f, self.order, self.points)

    def seems_to_allow(self, condition: sp.Basic) -> bool:
        """False if a sample breaks the condition, so that no work is wasted on proving it."""
        return not self._violations(condition).any()

    def _violations(self, condition: sp.Basic) -> Array:
        if isinstance(condition, sp.And | sp.Or):
            join = np.any if isinstance(condition, sp.And) else np.all
            return np.asarray(join([self._violations(part) for part in condition.args], axis=0))
        if not condition.is_Relational or isinstance(condition, sp.Ne):
            return np.full(self.points.shape[1], condition is sp.false)
        signs = self.signs(condition.lhs)
        return np.asarray(signs != 0 if isinstance(condition, sp.Eq) else signs < 0)

    @cached_property
    def box(self) -> tuple[Interval, ...]:
        """An interval for each variable."""
        box = dict.fromkeys(self.variables, intervals.WHOLE)
        for x in self.variables * 2:
            lower, upper = self.bounds(x)
            ends = [
                [_range(bound.value, self.variables, box.values())[side] for bound in bounds]
                for side, bounds in enumerate((lower, upper))
            ]
            box[x] = max([box[x][0], *ends[0]]), min([box[x][1], *ends[1]])
        return tuple((min(ends), max(ends)) for ends in box.values())

    def range(self, node: sp.Basic) -> Interval:
        return _range(node, self.variables, self.box)

    def solve(self, condition: sp.Basic, steps: float, shapes: bool = False) -> smt.Answer:
        """z3's search for a point of the region where ``condition`` holds."""
        conditions = [*self.facts, standard(condition)]
        return smt.solve(conditions, self.integers, self.range, self.budget, steps, shapes=shapes)

    def shows(self, condition: sp.Basic) -> bool:
        """Whether a condition follows by intervals or a little algebra."""
        condition = standard(condition)
        if condition not in self._shown:
            self.budget.spend(0.3)
            self._shown[condition] = self._is_evident(condition) or (
                self.seems_to_allow(condition)
                and self.solve(negation(condition), QUICK_STEPS).impossible
            )
        return self._shown[condition]

    def _is_evident(self, condition: sp.Basic) -> bool:
        if condition in self.facts or self.range(condition) == intervals.TRUE:
            return True
        if not symbols(condition):
            return bool(holds_at(condition, {}))
        if not isinstance(condition, sp.Gt | sp.Ge | sp.Ne):
            return False
        return self._is_plainly_positive(condition.lhs)

    def _is_plainly_positive(self, f: sp.Expr) -> bool:
        if isinstance(f, sp.exp) or compare(sp.Gt, f) in self.facts or self.range(f)[0] > 0:
            return True
        if f.is_Add or f.is_Mul or f.is_Pow:
            return all(map(self._is_plainly_positive, f.args[:1] if f.is_Pow else f.args))
        return False

    def defines(self, node: sp.Basic) -> bool:
        return is_real(node) and all(map(self.shows, requirements(node)))

    def sign(self, f: sp.Expr, strict: bool = True) -> int:
        """1 or -1 if ``f`` is shown to have that sign (or be 0, unless ``strict``); otherwise 0."""
        kind = sp.Gt if strict else sp.Ge
        return next((sign for sign in (1, -1) if self.shows(compare(kind, sign * f))), 0)

    @property
    def is_empty(self) -> bool:
        return self.shows(sp.false)


def is_bound(fact: sp.Basic, x: sp.Symbol) -> bool:
    return isinstance(fact, sp.Gt | sp.Ge | sp.Eq) and linear_in(fact.lhs, x) is not None


def _range(node: sp.Basic, variables: tuple[sp.Symbol, ...], box: Iterable[Interval]) -> Interval:
    try:
        interval: Interval = intervals.compiled((node,), variables)(*box)[0]
    except Unsupported:
        return intervals.WHOLE
    return interval


def _is_informative(fact: sp.Basic) -> bool:
    return bool(parts(fact, sp.Symbol)) or _range(fact, (), ()) != intervals.TRUE


def _tightened(fact: sp.Basic, integers: frozenset[sp.Symbol]) -> sp.Basic:
    """``n > 1/2`` is ``n >= 1`` for an integer, and ``n > k`` is ``n >= k + 1``."""
    if not (integers and isinstance(fact, sp.Gt | sp.Ge)):
        return fact
    constant, rest = fact.lhs.as_coeff_Add()
    scale, rest = rest.primitive()
    if not is_integer_valued(rest, integers):
        return fact
    least = -constant / scale
    return compare(
        sp.Ge, rest - (sp.floor(least) + 1 if isinstance(fact, sp.Gt) else sp.ceiling(least))
    )


def is_integer_valued(f: sp.Expr, integers: Collection[sp.Symbol]) -> bool:
    if f.is_Add or f.is_Mul or (f.is_Pow and f.exp.is_Integer and f.exp > 0):
        return all(is_integer_valued(argument, integers) for argument in f.args)
    return bool(f.is_Integer or f in integers or isinstance(f, sp.floor | sp.ceiling))


def _strongest(facts: Iterable[sp.Basic]) -> tuple[sp.Basic, ...]:
    """Of inequalities that differ only in a rational constant, the one that implies the rest."""
    best: dict[sp.Basic, tuple[tuple[sp.Rational, bool], sp.Basic]] = {}
    for fact in facts:
        key, weakness = fact, (sp.S.Zero, False)
        if isinstance(fact, sp.Gt | sp.Ge):
            constant, rest = fact.lhs.as_coeff_Add()
            scale, key = rest.primitive()
            weakness = (constant / scale, isinstance(fact, sp.Ge))
        if key not in best or weakness < best[key][0]:
            best[key] = weakness, fact
    return tuple(fact for _, fact in best.values())
