"""Expressions as ratios of polynomials in kernels: symbols, roots, exp, log and the like."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Any

import sympy as sp
from flint import fmpq, fmpq_mpoly_ctx

from boundlab.prover.exactly import Undecided
from boundlab.prover.terms import apply, depends

Polynomial = Any
Fraction = tuple[Polynomial, Polynomial]

MOST_TERMS = 2000
HIGHEST_POWER_OF_A_SUM = 24
HIGHEST_DEGREE = 120


def _is_expanded(node: sp.Expr) -> bool:
    """Whether a node is built from its arguments by the operations of a field."""
    if node.is_Pow and node.exp.is_Integer:
        return bool(abs(node.exp) <= (HIGHEST_POWER_OF_A_SUM if node.base.is_Add else 100))
    return bool(node.is_Add or node.is_Mul or node.is_Rational)


def _as_powers(node: sp.Expr) -> list[tuple[sp.Expr, sp.Rational]]:
    """A node that is not expanded, as a product of rational powers."""
    if isinstance(node, sp.exp):
        terms = (term.as_coeff_Mul() for term in sp.Add.make_args(node.exp))
        return [(sp.exp(rest), coefficient) for coefficient, rest in terms]
    is_root = node.is_Pow and node.exp.is_Rational and 1 < node.exp.q <= HIGHEST_DEGREE
    if is_root and abs(node.exp) <= HIGHEST_POWER_OF_A_SUM:
        return [(node.base, node.exp)]
    return [(node, sp.S.One)]


def _power(base: sp.Expr, exponent: sp.Rational) -> sp.Expr:
    if isinstance(base, sp.exp):
        return sp.exp(base.exp * exponent)
    return apply(sp.Pow, base, exponent)


def _whole_part(base: sp.Expr, exponent: sp.Rational) -> int:
    """``(1 + x)^(3/2)`` is ``1 + x`` times a kernel, but ``x^(3/2)`` is the cube of one."""
    return exponent.p // exponent.q if _is_expanded(base) else 0


class Ring:
    """The kernels of some expressions. Powers of one base share a kernel, such as its sixth root.

    With ``apart``, a base is not taken for a power of its root, which may be undefined.
    """

    def __init__(self, expressions: Iterable[sp.Expr], apart: bool = False) -> None:
        self.apart = apart
        self.exponents: dict[Any, set[sp.Rational]] = defaultdict(set)
        for expression in expressions:
            self._collect(expression)
        self.powers = list(dict.fromkeys(self._kernels()))
        self.kernels = [_power(base, unit) for base, unit in self.powers]
        self.context = fmpq_mpoly_ctx.get(("k", max(1, len(self.powers))), "lex")
        self.generators = dict(zip(self.powers, self.context.gens(), strict=False))
        self.one = self.context.constant(1)

    def _family(self, base: sp.Expr, exponent: sp.Rational) -> tuple[sp.Expr, bool]:
        return base, self.apart and exponent.is_Integer and not isinstance(base, sp.exp)

    def _collect(self, node: sp.Expr) -> None:
        if _is_expanded(node):
            for argument in node.args:
                self._collect(argument)
        else:
            for base, exponent in _as_powers(node):
                if whole := _whole_part(base, exponent):
                    self._collect(base)
                self.exponents[self._family(base, exponent)].add(exponent - whole)

    def _unit(self, base: sp.Expr, exponent: sp.Rational) -> sp.Rational:
        family = self.exponents[self._family(base, exponent)]
        top = math.gcd(*(e.p for e in family)) if isinstance(base, sp.exp) else 1
        unit = sp.Rational(top, math.lcm(*(e.q for e in family)))
        return unit if max(map(abs, family)) <= HIGHEST_DEGREE * unit else abs(exponent)

    def _kernels(self) -> list[tuple[sp.Expr, sp.Rational]]:
        families = self.exponents.items()
        return [(base, self._unit(base, e)) for (base, _), es in families for e in sorted(es)]

    def fraction(self, node: sp.Expr) -> Fraction:
        """The numerator and denominator, which is nonzero wherever ``node`` is defined."""
        if node.is_Rational:
            return self.one * fmpq(node.p, node.q), self.one
        if not _is_expanded(node):
            return reduce(_times, (self._kernel_power(*power) for power in _as_powers(node)))
        if node.is_Pow:
            return _raised(self.fraction(node.base), int(node.exp))
        return reduce(_plus if node.is_Add else _times, map(self.fraction, node.args))

    def _kernel_power(self, base: sp.Expr, exponent: sp.Rational) -> Fraction:
        whole = _whole_part(base, exponent)
        unit = self._unit(base, exponent - whole)
        power = _raised((self.generators[base, unit], self.one), int((exponent - whole) / unit))
        return _times(power, _raised(self.fraction(base), whole)) if whole else power

    def expression(self, polynomial: Polynomial) -> sp.Expr:
        def term(degrees: tuple[int, ...], coefficient: fmpq) -> sp.Expr:
            powers = (k ** int(d) for k, d in zip(self.kernels, degrees, strict=False) if d)
            return sp.Mul(sp.Rational(int(coefficient.p), int(coefficient.q)), *powers)

        return sp.Add(*(term(*pair) for pair in polynomial.terms()))

    def is_reduced(self, polynomial: Polynomial) -> bool:
        """Whether no root of a sum or product is raised far enough to give its base back."""
        degrees = zip(self.powers, polynomial.degrees(), strict=False)
        return not any(u < 1 <= int(d) * u and _is_expanded(b) for (b, u), d in degrees)


def _checked(numerator: Polynomial, denominator: Polynomial) -> Fraction:
    if denominator.is_zero() or len(numerator) + len(denominator) > MOST_TERMS:
        raise Undecided
    common = numerator.gcd(denominator)
    return numerator / common, denominator / common


def _plus(a: Fraction, b: Fraction) -> Fraction:
    return _checked(a[0] * b[1] + b[0] * a[1], a[1] * b[1])


def _times(a: Fraction, b: Fraction) -> Fraction:
    return _checked(a[0] * b[0], a[1] * b[1])


def _raised(a: Fraction, n: int) -> Fraction:
    return reduce(_times, [a if n > 0 else _checked(a[1], a[0])] * abs(n), (a[1] ** 0,) * 2)


@lru_cache(maxsize=8192)
def factors(f: sp.Expr) -> tuple[sp.Rational, tuple[tuple[sp.Expr, int], ...]]:
    """A constant, and irreducible factors with their exponents, negative in the denominator."""
    ring, constant = Ring([f]), sp.S.One
    found: dict[sp.Expr, int] = defaultdict(int)
    for polynomial, side in zip(ring.fraction(f), (1, -1), strict=True):
        content, irreducibles = polynomial.factor()
        constant *= sp.Rational(int(content.p), int(content.q)) ** side
        for irreducible, multiplicity in irreducibles:
            factor, power = ring.expression(irreducible), side * int(multiplicity)
            inner = (1, ((factor, 1),)) if ring.is_reduced(irreducible) else factors(factor)
            constant *= sp.S(inner[0]) ** power
            for part, k in inner[1]:
                found[part] += k * power
    if not constant.is_Rational:
        raise Undecided
    return constant, tuple((part, k) for part, k in found.items() if k and constant)


def simplified(f: sp.Expr) -> sp.Expr:
    """``f`` in factored form, which is 0 if algebra on its kernels shows it to be."""
    constant, powers = factors(f)
    return sp.Mul(constant, *(factor**k for factor, k in powers))


@lru_cache(maxsize=4096)
def expanded(f: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
    """The numerator and denominator of ``f``, multiplied out."""
    ring = Ring([f])
    numerator, denominator = map(ring.expression, ring.fraction(f))
    return numerator, denominator


def summands(f: sp.Expr) -> list[sp.Expr]:
    """The terms of ``f`` after long division, so that ``d/(d + 4)`` is 1 and ``-4/(d + 4)``."""
    ring = Ring([f])
    top, bottom = ring.fraction(f)
    quotient, remainder = map(ring.expression, divmod(top, bottom))
    content, divisor = ring.expression(bottom / bottom.leading_coefficient()).primitive()
    scale = content * ring.expression(ring.one * bottom.leading_coefficient())
    return [
        *sp.Add.make_args(quotient),
        *(t / scale / divisor for t in sp.Add.make_args(remainder)),
    ]


@lru_cache(maxsize=4096)
def coefficients(f: sp.Expr) -> dict[sp.Expr, dict[int, sp.Expr]]:
    """For each kernel, the numerator of ``f`` as a polynomial in it: coefficients by degree."""
    ring = Ring([f])
    terms = list(ring.fraction(f)[0].terms())
    result = {}
    for index, kernel in enumerate(ring.kernels):
        groups: dict[int, dict[tuple[int, ...], fmpq]] = defaultdict(dict)
        for degrees, coefficient in terms:
            groups[int(degrees[index])][(*degrees[:index], 0, *degrees[index + 1 :])] = coefficient
        if any(groups):
            result[kernel] = {
                degree: ring.expression(ring.context.from_dict(groups[degree]))
                for degree in sorted(groups)
            }
    return result


def linear_in(f: sp.Expr, x: sp.Symbol) -> tuple[sp.Rational, sp.Expr] | None:
    """``(a, c)`` with ``f = a*(x - c)``, where ``a`` is rational and ``c`` is free of ``x``."""
    terms = [term for term in sp.Add.make_args(f) if depends(term, x)]
    if len(terms) != 1 or terms[0].as_coeff_Mul()[1] != x:
        return None
    slope = terms[0].as_coeff_Mul()[0]
    return slope, (terms[0] - f) / slope
