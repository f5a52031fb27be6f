"""Limits by leading terms, with the sign of every parameter shown on a region.

A leading term ``(c, M)`` says that an expression is ``(c + o(1))*M`` as ``T`` grows. That is true
even where ``c`` is 0, so only a step that divides by ``c``, or takes its sign, must rule that out.
"""

from functools import cmp_to_key, reduce
from typing import TypeAlias

import sympy as sp

from boundlab.prover.exactly import Undecided
from boundlab.prover.polynomials import coefficients, expanded, simplified
from boundlab.prover.regions import Region
from boundlab.prover.rewriting import normal, rewritten
from boundlab.prover.terms import (
    BRANCHING,
    ROUNDING,
    apply,
    compare,
    depends,
    derivative,
    is_real,
    parts,
    size,
    standard,
    substitute,
)

T = sp.Symbol("T", positive=True)

# A monomial is a product of powers of scales, the fastest first. The scale k is T under k
# logarithms, and a monomial as a scale stands for its exponential.
Scale: TypeAlias = "int | Monomial"
Monomial: TypeAlias = tuple[tuple[Scale, sp.Expr], ...]
Lead = tuple[sp.Expr, Monomial]

_BOUNDED: Lead = (sp.S.Zero, ((9, sp.S.One),))  # bounded things are small beside any scale
_MOST_CANCELLATIONS = 10
_LARGEST = 400


def near(point: sp.Expr, side: int) -> sp.Expr:
    """A path in ``T`` to a point: from above if ``side`` is 1, and from below if it is -1."""
    return -side * T if point.is_infinite else point + side / T


def limit(f: sp.Expr, region: Region) -> sp.Expr:
    """The limit, perhaps infinite, as ``T`` grows; Undecided if it is not found."""
    expansion = _Expansion(region)
    return expansion.limit(expansion.prepared(f))


def eventually(condition: sp.Basic, region: Region) -> bool:
    """Whether a condition holds, or fails, for all large ``T``; Undecided if neither is shown."""
    return _Expansion(region).truth(standard(condition))


def _logarithm(scale: Scale) -> Monomial:
    return ((scale + 1, sp.S.One),) if isinstance(scale, int) else scale


def _exponential(monomial: Monomial) -> Scale:
    (scale, power), *others = monomial
    return scale - 1 if isinstance(scale, int) and scale and power == 1 and not others else monomial


def _expression(monomial: Monomial) -> sp.Expr:
    return sp.Mul(
        *(
            reduce(lambda u, _: sp.log(u), range(scale), T) ** power
            if isinstance(scale, int)
            else sp.exp(power * _expression(scale))
            for scale, power in monomial
        )
    )


def _raised(monomial: Monomial, k: sp.Expr | int) -> Monomial:
    return tuple((scale, simplified(power * k)) for scale, power in monomial)


class _Expansion:
    def __init__(self, region: Region) -> None:
        self.region = region
        self.far = region.with_variable(T, compare(sp.Gt, T - 1000))
        self.cancellations = 0
        self.known: dict[sp.Expr, Lead] = {}

    def prepared(self, f: sp.Expr) -> sp.Expr:
        """``f`` with each branch replaced by the one that it takes in the end."""
        while branches := [part for part in parts(f, *BRANCHING) if depends(part, T)]:
            f = substitute(f, {branches[0]: self._branch(branches[0])})
        if not is_real(f):
            raise Undecided
        return rewritten(f, self.far)

    def _branch(self, node: sp.Expr) -> sp.Expr:
        if isinstance(node, sp.Piecewise):
            return next((v for v, when in node.args if self.truth(standard(when))), sp.nan)
        if isinstance(node, sp.Abs | sp.sign):
            return self.final_sign(node.args[0]) * (
                node.args[0] if node.func is sp.Abs else sp.S.One
            )
        side = 1 if isinstance(node, sp.Max) else -1
        options: tuple[sp.Expr, ...] = node.args
        return reduce(lambda a, b: a if side * self.final_sign(a - b) >= 0 else b, options)

    def truth(self, condition: sp.Basic) -> bool:
        if isinstance(condition, sp.And | sp.Or):
            return (all if isinstance(condition, sp.And) else any)(map(self.truth, condition.args))
        if not condition.is_Relational:
            return bool(condition)
        return self.far.shows(condition) or bool(condition.func(self.final_sign(condition.lhs), 0))

    def final_sign(self, f: sp.Expr) -> int:
        f = self.prepared(f)
        return 0 if simplified(f) == 0 else self.sign(self.lead(f)[0])

    def sign(self, constant: sp.Expr) -> int:
        if not (sign := self.region.sign(constant)):
            raise Undecided
        return sign

    def limit(self, f: sp.Expr) -> sp.Expr:
        coefficient, monomial = self.lead(f)
        trend = self.trend(monomial)
        return self.sign(coefficient) * sp.oo if trend > 0 else coefficient * int(trend == 0)

    def trend(self, monomial: Monomial) -> int:
        """1 if a monomial grows, -1 if it vanishes, and 0 if it is 1."""
        return self.sign(monomial[0][1]) if monomial else 0

    def product(self, a: Monomial, b: Monomial) -> Monomial:
        powers = dict(a)
        for scale, power in b:
            powers[scale] = simplified(powers.get(scale, 0) + power)
        scales = sorted((s for s in powers if powers[s] != 0), key=cmp_to_key(self._slower))
        return tuple((scale, powers[scale]) for scale in scales)

    def _slower(self, a: Scale, b: Scale) -> int:
        if isinstance(a, int) and isinstance(b, int):
            return a - b
        if not (order := self.compare(_logarithm(b), _logarithm(a))):
            raise Undecided
        return order

    def compare(self, a: Monomial, b: Monomial) -> int:
        return self.trend(self.product(a, _raised(b, -1)))

    def lead(self, f: sp.Expr) -> Lead:
        if not depends(f, T):
            return normal(f, self.region), ()
        if f not in self.known:
            self.region.budget.spend(0.5)
            coefficient, monomial = self._lead(f)
            if not is_real(coefficient):
                raise Undecided
            self.known[f] = normal(coefficient, self.region), monomial
        return self.known[f]

    def _lead(self, f: sp.Expr) -> Lead:
        if f == T:
            return sp.S.One, ((0, sp.S.One),)
        if f.is_Mul:
            exponent = sp.Add(*(u.exp for u in f.args if isinstance(u, sp.exp)))  # it may cancel
            others = (self.lead(u) for u in f.args if not isinstance(u, sp.exp))
            factors, monomials = zip(self._exp(exponent), *others, strict=True)
            return sp.Mul(*factors), reduce(self.product, monomials)
        if f.is_Add:
            return self._add(f)
        if f.is_Pow:
            return self._power(*f.args)
        if isinstance(f, sp.exp):
            return self._exp(f.exp)
        if isinstance(f, sp.log):
            return self._log(f.args[0])
        return self._function(f)

    def _add(self, f: sp.Expr) -> Lead:
        coefficient, monomial = reduce(self._sum, map(self.lead, f.args))
        if normal(coefficient, self.region) != 0:
            return coefficient, monomial
        logs = {y: self._split(y) for y in parts(f, sp.log) if y.args[0].is_Add and depends(y, T)}
        if split := {y: value for y, value in logs.items() if value != y}:
            return self.lead(simplified(substitute(f, split)))
        return self._without_logarithm(f, monomial) or self._after_cancelling(f, monomial)

    def _without_logarithm(self, f: sp.Expr, monomial: Monomial) -> Lead | None:
        """Divided by its coefficient, a logarithm is gone after one derivative."""
        for y, by_degree in coefficients(f).items():
            if isinstance(y, sp.log) and y.args[0].is_Add and max(by_degree) == 1:
                weight = simplified(by_degree[1] / expanded(f)[1])
                factor, scale = self.lead(weight)
                if self.region.sign(factor) and self.compare(monomial, scale) <= 0:
                    coefficient, rest = self._after_cancelling(simplified(f / weight), ())
                    if coefficient != 0:
                        return factor * coefficient, self.product(scale, rest)
        return None

    def _split(self, y: sp.Expr) -> sp.Expr:
        """``log(T + 1)`` as ``log(T) + log(1 + 1/T)``, whose large part can cancel."""
        coefficient, monomial = self.lead(y.args[0])
        if not monomial or self.region.sign(coefficient) < 1:
            return y
        large = coefficient * _expression(monomial)
        rest = sp.Add(*(term / large for term in y.args[0].args))
        return rewritten(sp.log(large), self.far) + sp.log(rest)

    def _sum(self, a: Lead, b: Lead) -> Lead:
        try:
            order = self.compare(a[1], b[1])
        except Undecided:
            if self.trend(a[1]) < 0 and self.trend(b[1]) < 0:
                return sp.S.Zero, ()
            raise
        return a if order > 0 else b if order < 0 else (a[0] + b[0], a[1])

    def _after_cancelling(self, f: sp.Expr, monomial: Monomial) -> Lead:
        """``f/monomial`` vanishes, so it is the integral, from infinity, of its derivative."""
        self.cancellations += 1
        try:
            if self.cancellations > _MOST_CANCELLATIONS or size(f) > _LARGEST:
                raise Undecided
            slope = normal(derivative(f / _expression(monomial), T), self.far)
            coefficient, rate = self.lead(slope)
            if slope == 0 or coefficient == 0:
                raise Undecided
            growth = derivative(sp.log(T * _expression(rate)), T)
            integral = self.product(rate, _raised(self.lead(normal(growth, self.far))[1], -1))
            factor, check = self.lead(normal(derivative(_expression(integral), T), self.far))
            if check == rate and self.trend(integral) < 0 and self.sign(factor):
                return coefficient / factor, self.product(monomial, integral)
        except Undecided:
            pass
        finally:
            self.cancellations -= 1
        return sp.S.Zero, monomial

    def _power(self, base: sp.Expr, exponent: sp.Expr) -> Lead:
        coefficient, monomial = self.lead(base)
        if exponent.is_Integer:
            is_safe = exponent > 0 or self.region.shows(compare(sp.Ne, coefficient))
        else:
            kind = sp.Ge if exponent.is_Rational and exponent > 0 else sp.Gt
            is_safe = self.region.shows(compare(kind, coefficient))
        if not is_safe:
            raise Undecided
        if depends(exponent, T):
            return self._exp(exponent * sp.log(base))
        return apply(sp.Pow, coefficient, exponent), _raised(monomial, exponent)

    def _exp(self, u: sp.Expr) -> Lead:
        """The large terms of ``u`` are peeled off one by one, and each becomes a scale."""
        result: Monomial = ()
        for _ in range(_MOST_CANCELLATIONS):
            coefficient, monomial = self.lead(u)
            if (trend := self.trend(monomial)) <= 0:
                return apply(sp.exp, coefficient * int(trend == 0)), result
            if coefficient == 0:
                break
            result = self.product(result, ((_exponential(monomial), coefficient),))
            u = normal(u - coefficient * _expression(monomial), self.far)
        raise Undecided

    def _log(self, u: sp.Expr) -> Lead:
        coefficient, monomial = self.lead(u)
        if self.sign(coefficient) < 0:
            raise Undecided
        if monomial:
            return monomial[0][1], _logarithm(monomial[0][0])
        return self.lead(u - 1) if coefficient == 1 else (sp.log(coefficient), ())

    def _function(self, f: sp.Expr) -> Lead:
        if not isinstance(f, (sp.sin, sp.cos, sp.atan, sp.asin, sp.erfc, sp.gamma, *ROUNDING)):
            raise Undecided
        u = f.args[0]
        end = self.limit(u)
        if end.is_infinite:
            return self._at_infinity(f, u, 1 if end > 0 else -1)
        if isinstance(f, ROUNDING) or (isinstance(f, sp.gamma) and self.sign(end) < 0):
            raise Undecided
        value = normal(apply(f.func, end), self.region)
        return self._after_cancelling(f, ()) if value == 0 else (value, ())

    def _at_infinity(self, f: sp.Expr, u: sp.Expr, side: int) -> Lead:
        match f:
            case sp.sin() | sp.cos():
                return _BOUNDED
            case sp.floor() | sp.ceiling():
                return self.lead(u)
            case sp.atan():
                return side * sp.pi / 2, ()
            case sp.erfc():
                return self.lead(sp.exp(-(u**2)) / (u * sp.sqrt(sp.pi)) if side > 0 else sp.S(2))
            case sp.gamma() if side > 0:
                return self.lead(sp.sqrt(2 * sp.pi / u) * sp.exp(u * sp.log(u) - u))
        raise Undecided
