"""Rewrite an expression over few functions, so that equal things look equal on a region."""

from collections.abc import Callable

import sympy as sp

from boundlab.prover.exactly import Undecided, log_by_primes
from boundlab.prover.polynomials import expanded, factors, simplified, summands
from boundlab.prover.regions import Region, is_integer_valued
from boundlab.prover.terms import ROUNDING, apply, compare, size

_LONGEST_PRODUCT = 12


def _exp(u: sp.Expr) -> sp.Expr:
    return apply(sp.exp, u)


_DEFINITIONS: dict[type, Callable[..., sp.Expr]] = {
    sp.sinh: lambda u: (_exp(u) - _exp(-u)) / 2,
    sp.cosh: lambda u: (_exp(u) + _exp(-u)) / 2,
    sp.tanh: lambda u: 1 - 2 / (_exp(2 * u) + 1),
    sp.coth: lambda u: 1 + 2 / (_exp(2 * u) - 1),
    sp.sech: lambda u: 2 / (_exp(u) + _exp(-u)),
    sp.csch: lambda u: 2 / (_exp(u) - _exp(-u)),
    sp.asinh: lambda u: sp.log(u + sp.sqrt(u**2 + 1)),
    sp.acosh: lambda u: sp.log(u + sp.sqrt(u**2 - 1)),
    sp.atanh: lambda u: sp.log((1 + u) / (1 - u)) / 2,
    sp.tan: lambda u: sp.sin(u) / sp.cos(u),
    sp.cot: lambda u: sp.cos(u) / sp.sin(u),
    sp.sec: lambda u: 1 / sp.cos(u),
    sp.csc: lambda u: 1 / sp.sin(u),
    sp.acos: lambda u: sp.pi / 2 - sp.asin(u),
    sp.erf: lambda u: 1 - sp.erfc(u),
    sp.factorial: lambda u: apply(sp.gamma, u + 1),
    sp.loggamma: lambda u: sp.log(apply(sp.gamma, u)),
}


def rewritten(f: sp.Expr, region: Region) -> sp.Expr:
    """An expression equal to ``f`` wherever, in the region, ``f`` is defined."""
    if not f.args or isinstance(f, sp.Piecewise):
        return f
    if f not in region.rewritten:
        region.budget.spend(0.2)
        arguments = [rewritten(argument, region) for argument in f.args]
        if type(f) in _DEFINITIONS:
            result = rewritten(_DEFINITIONS[type(f)](*arguments), region)
        else:
            rule = _RULES.get(type(f))
            try:
                result = rule(region, *arguments) if rule else None
            except Undecided:
                result = None
        region.rewritten[f] = apply(f.func, *arguments) if result is None else result
    return region.rewritten[f]


def normal(f: sp.Expr, region: Region) -> sp.Expr:
    return simplified(rewritten(f, region))


def _positive_factors(u: sp.Expr, region: Region, strict: bool) -> list[tuple[sp.Expr, int]]:
    """A positive ``u`` as a product of powers of positive things."""
    constant, powers = factors(u)
    signed, rest = [], sp.sign(constant)
    for factor, k in powers:
        if sign := region.sign(factor, strict):
            signed.append((sign * factor, k))
            rest *= sign ** abs(k)
        else:
            rest *= factor**k
    may_vanish = any(not region.shows(compare(sp.Gt, v)) for v, _ in signed if rest != 1)
    if rest in (0, -1) or may_vanish:  # then nothing says that the rest is positive
        return [(u, 1)]
    return [(abs(constant), 1), (rest, 1), *signed]


def _log(region: Region, u: sp.Expr, base: sp.Expr | None = None) -> sp.Expr:
    if base is not None:
        return _log(region, u) / _log(region, base)
    if u.is_Mul and all(region.shows(compare(sp.Gt, factor)) for factor in u.args):
        return sp.Add(*(_log(region, factor) for factor in u.args))
    return sp.Add(*(k * _log_of_factor(v, region) for v, k in _positive_factors(u, region, True)))


def _log_of_factor(v: sp.Expr, region: Region) -> sp.Expr:
    if isinstance(v, sp.exp):
        return v.exp
    if v.is_Pow and region.shows(compare(sp.Gt, v.base)):
        return v.exp * _log(region, v.base)
    return log_by_primes(v) if v.is_Rational and v > 0 else sp.log(v)


def _exponential(region: Region, u: sp.Expr) -> sp.Expr:
    top, bottom = expanded(u)
    if bottom.is_Add:
        terms = sp.Add.make_args(u)  # a power is split, so that those of one base can cancel
        split = (summands(t) if top.has(sp.log) else [simplified(t)] for t in terms)
        return sp.Mul(*(_exp(part) for parts in split for part in parts))
    return sp.Mul(*(_exp(term / bottom) for term in sp.Add.make_args(top)))


def _power(region: Region, base: sp.Expr, exponent: sp.Expr) -> sp.Expr | None:
    if exponent.is_Integer:
        return None
    if base == 0:
        return base if region.shows(compare(sp.Gt, exponent)) else None
    if exponent.is_Rational:
        powers = _positive_factors(base, region, exponent < 0)
        return sp.Mul(*(_root(v, k * exponent) for v, k in powers))
    if region.shows(compare(sp.Gt, base)):
        return _exponential(region, exponent * _log(region, base))
    return None


def _root(v: sp.Expr, exponent: sp.Rational) -> sp.Expr:
    if isinstance(v, sp.exp):
        return _exp(v.exp * exponent)
    if v.is_Pow and v.exp.is_Rational and not v.exp.is_Integer:
        return apply(sp.Pow, v.base, v.exp * exponent)
    return apply(sp.Pow, v, exponent)


def _absolute(region: Region, u: sp.Expr) -> sp.Expr | None:
    return sign * u if (sign := region.sign(u, strict=False)) else None


def _sign(region: Region, u: sp.Expr) -> sp.Expr | None:
    return sp.Integer(sign) if (sign := region.sign(u)) else None


def _extreme(function: type, direction: int) -> Callable[..., sp.Expr]:
    def rule(region: Region, *options: sp.Expr) -> sp.Expr:
        kept = list(dict.fromkeys(options))
        for option in list(kept):
            others = [other for other in kept if other != option]
            if any(region.shows(compare(sp.Ge, direction * (o - option))) for o in others):
                kept = others
        return apply(function, *kept) if len(kept) > 1 else kept[0]

    return rule


def _rounding(function: type) -> Callable[..., sp.Expr]:
    def rule(region: Region, u: sp.Expr) -> sp.Expr:
        top, bottom = expanded(u)
        u = top / bottom if bottom.is_Rational else u
        whole = sp.Add(*(t for t in sp.Add.make_args(u) if is_integer_valued(t, region.integers)))
        return whole + apply(function, u - whole)

    return rule


def _wave(function: type) -> Callable[..., sp.Expr | None]:
    def rule(region: Region, u: sp.Expr) -> sp.Expr | None:
        multiples = (term.as_coeff_Mul()[0] for term in sp.Add.make_args(u) if term.free_symbols)
        is_small = size(u) < 12 and all(abs(k.p) <= 4 for k in multiples)
        return sp.expand_trig(function(u), deep=False) if is_small and u.free_symbols else None

    return rule


def _gamma(region: Region, u: sp.Expr) -> sp.Expr | None:
    """Whole steps are taken out of the argument, down to the least that stays positive."""
    constant = u.as_coeff_Add()[0]
    if u.free_symbols and 1 < constant <= _LONGEST_PRODUCT and region.shows(compare(sp.Gt, u - 1)):
        return (u - 1) * rewritten(apply(sp.gamma, u - 1), region)
    if u.free_symbols and -_LONGEST_PRODUCT <= constant <= 0 and region.shows(compare(sp.Gt, u)):
        return rewritten(apply(sp.gamma, u + 1), region) / u
    return None


def _binomial(region: Region, n: sp.Expr, k: sp.Expr) -> sp.Expr | None:
    if k.is_Integer and 0 <= k <= _LONGEST_PRODUCT:
        return sp.Mul(*(n - j for j in range(k))) / sp.factorial(k)
    if all(region.shows(compare(sp.Gt, u + 1)) for u in (n, k, n - k)):
        top, left, right = (apply(sp.gamma, u + 1) for u in (n, k, n - k))
        return rewritten(top / (left * right), region)
    return None


_RULES: dict[type, Callable[..., sp.Expr | None]] = {
    sp.log: _log,
    sp.exp: _exponential,
    sp.Pow: _power,
    sp.Abs: _absolute,
    sp.sign: _sign,
    sp.Max: _extreme(sp.Max, 1),
    sp.Min: _extreme(sp.Min, -1),
    sp.sin: _wave(sp.sin),
    sp.cos: _wave(sp.cos),
    sp.gamma: _gamma,
    sp.binomial: _binomial,
    **{function: _rounding(function) for function in ROUNDING},
}
