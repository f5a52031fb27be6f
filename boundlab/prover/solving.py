"""Where an expression may vanish. These are guesses: whoever uses one must check it."""

from collections.abc import Callable, Iterator

import sympy as sp

from boundlab.prover.definedness import requirements
from boundlab.prover.exactly import Undecided
from boundlab.prover.logic import conjuncts
from boundlab.prover.polynomials import coefficients, expanded, factors, simplified
from boundlab.prover.regions import Region, is_bound
from boundlab.prover.rewriting import rewritten
from boundlab.prover.terms import apply, compare, depends, is_real, standard, symbols

_INVERSES: dict[type, Callable[[sp.Expr], list[sp.Expr]]] = {
    sp.exp: lambda y: [sp.log(y)],
    sp.log: lambda y: [apply(sp.exp, y)],
    sp.Abs: lambda y: [y, -y],
    sp.atan: lambda y: [sp.tan(y)],
    sp.sin: lambda y: [sp.asin(y), sp.pi - sp.asin(y), -sp.pi - sp.asin(y)],
    sp.cos: lambda y: [sp.acos(y), -sp.acos(y), 2 * sp.pi - sp.acos(y)],
}


def zeros(f: sp.Expr, x: sp.Symbol, region: Region, depth: int = 3) -> list[sp.Expr]:
    """Closed forms in the other variables at which ``f`` may be 0."""
    found: list[sp.Expr] = []
    try:
        for factor, k in factors(rewritten(f, region))[1]:
            if k > 0 and depends(factor, x) and depth and is_real(factor):
                found += _zeros_of_factor(factor, x, region, depth)
    except Undecided:
        pass
    return [zero for zero in dict.fromkeys(found) if is_real(zero)]


def _zeros_of_factor(f: sp.Expr, x: sp.Symbol, region: Region, depth: int) -> Iterator[sp.Expr]:
    kernels = {kernel: by for kernel, by in coefficients(f).items() if depends(kernel, x)}
    if len(kernels) > 1:
        for simpler in _undone(f, kernels):
            yield from zeros(simpler, x, region, depth - 1)
        return
    for kernel, by_degree in kernels.items():
        for value in _roots(by_degree):
            if kernel == x:
                yield value
            elif kernel.is_Pow and not depends(kernel.exp, x):
                inner = kernel.base - apply(sp.Pow, value, 1 / kernel.exp)
                yield from zeros(inner, x, region, depth - 1)
            elif type(kernel) in _INVERSES:
                for inverse in filter(is_real, _INVERSES[type(kernel)](value)):
                    yield from zeros(kernel.args[0] - inverse, x, region, depth - 1)


def _roots(by_degree: dict[int, sp.Expr]) -> list[sp.Expr]:
    """Of a binomial or a quadratic."""
    degree = max(by_degree)
    if by_degree.keys() <= {0, degree}:
        power = simplified(-by_degree.get(0, sp.S.Zero) / by_degree[degree])
        root = apply(sp.Pow, power, sp.Rational(1, degree))
        return [root, -apply(sp.Pow, (-1) ** degree * power, sp.Rational(1, degree))]
    if degree == 2:
        c, b, a = (by_degree.get(k, sp.S.Zero) for k in range(3))
        return [(-b + sign * sp.sqrt(simplified(b**2 - 4 * a * c))) / (2 * a) for sign in (1, -1)]
    return []


def _undone(f: sp.Expr, kernels: dict[sp.Expr, dict[int, sp.Expr]]) -> Iterator[sp.Expr]:
    """An equation with the same zeros: by squaring, taking logarithms, or removing them."""
    terms = sp.Add.make_args(expanded(f)[0])
    for kernel, by_degree in kernels.items():
        if kernel.is_Pow and kernel.exp == sp.S.Half and by_degree.keys() == {0, 1}:
            yield by_degree[1] ** 2 * kernel.base - by_degree[0] ** 2
            return
    if all(isinstance(kernel, sp.log) and max(by) == 1 for kernel, by in kernels.items()):
        yield apply(sp.exp, f / next(iter(kernels.values()))[1]) - 1
    elif len(terms) == 2 and any(isinstance(kernel, sp.exp) for kernel in kernels):
        yield sp.log(-terms[0] / terms[1])


def confined(region: Region, *conditions: sp.Basic) -> Region:
    """``region.assuming(*conditions)``, with each one solved for a variable where possible."""
    region = region.assuming(*conditions)
    for fact in (fact for condition in conditions for fact in conjuncts(standard(condition))):
        variables = symbols(fact)
        if isinstance(fact, sp.Gt | sp.Ge | sp.Eq) and not any(
            is_bound(fact, x) for x in variables
        ):
            solved = (_bounds(fact, x, region) for x in reversed(variables))
            region = region.assuming(*next(filter(None, solved), []))
    return region


def _bounds(fact: sp.Basic, x: sp.Symbol, region: Region) -> list[sp.Basic]:
    found = []
    for zero in zeros(fact.lhs, x, region):
        gaps = [x - zero] if isinstance(fact, sp.Eq) else [x - zero, zero - x]
        for bound in (compare(type(fact), gap) for gap in gaps):
            if region.defines(zero) and region.shows(bound):
                found += [*requirements(zero), bound]
    return found
