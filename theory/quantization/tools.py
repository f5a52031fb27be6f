"""The lecture's formulas as functions of a density, a spectrum or a pair of error terms."""

import sympy as sp

from boundlab import InputError

# The mean squared error, per dimension, of the best cell of unit volume: a segment, a hexagon.
G = {1: sp.Rational(1, 12), 2: 5 / (36 * sp.sqrt(3))}


def zador_constant(density: sp.Expr, *limits: tuple[sp.Symbol, sp.Expr, sp.Expr]) -> sp.Expr:
    """The limit of k^(2/d) R*_k for a density, with its integrals left for ``doit`` or ``evalf``.

    The density need not be normalised. There is one ``(variable, low, high)`` for each dimension.
    Above two dimensions the best cell is unknown, and its moment appears as the symbol ``G_d``.

    >>> x = sp.Symbol("x", real=True)
    >>> zador_constant(sp.exp(-x), (x, 0, sp.oo)).doit()
    9/4
    """
    d, density = len(limits), sp.sympify(density, strict=True)
    if not d:
        raise InputError("give the density's range, as one (variable, low, high) per dimension")
    power = sp.Rational(d, d + 2)
    moment = G.get(d, sp.Symbol(f"G_{d}", positive=True))
    norm = sp.Integral(density**power, *limits) ** (1 / power)
    return d * moment * norm / sp.Integral(density, *limits)


def gaussian_rate(phi: sp.Expr, j: sp.Symbol, log_k: sp.Expr) -> sp.Expr:
    """The order of R*_k, 1/Ψ(log k), for a Gaussian process whose j-th eigenvalue is ``phi``.

    ``phi`` must vary regularly, with an index below -1.

    >>> j, L = sp.symbols("j L", positive=True)
    >>> gaussian_rate(sp.log(j) / j**3, j, L)
    log(L)/L**2
    """
    index = sp.limit(j * phi.diff(j) / phi, j, sp.oo)
    if index.is_infinite or (index + 1).is_nonnegative:
        raise InputError(f"{phi} must vary regularly with an index below -1, not {index}")
    return sp.powsimp((j * phi).subs(j, log_k))


def balancing_k(approximation: sp.Expr, estimation: sp.Expr, k: sp.Symbol) -> sp.Expr:
    """The real k that minimises the sum of a falling and a rising power of the positive symbol k.

    >>> k, n = sp.symbols("k n", positive=True)
    >>> balancing_k(1 / k, k / n, k)
    sqrt(n)
    """
    (a, p), (b, q) = (_as_power(term, k) for term in (approximation, estimation))
    if (p * q).is_nonnegative or p.is_positive:
        raise InputError("the approximation error must fall with k, and the estimation error rise")
    return (-a * p / (b * q)) ** (1 / sp.factor(q - p))


def _as_power(term: sp.Expr, k: sp.Symbol) -> tuple[sp.Expr, sp.Expr]:
    """The coefficient and the exponent of ``term``, as a power of ``k``."""
    exponent = sp.powsimp(k * term.diff(k) / term)
    if exponent.has(k):
        raise InputError(f"{term} is not a power of {k}")
    return term.subs(k, 1), exponent
