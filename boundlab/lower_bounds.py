"""Minimax lower bounds from sympy expressions: the methods of Fano, Le Cam and Assouad.

Each turns a family of parameters that are far apart, yet hard to tell apart, into a bound on the
worst expected distance between any estimator and the truth. Each ``kl`` is that of the whole
sample. Name the family's free parameter with ``over``, and it is optimised.

>>> from boundlab import variable
>>> n, radius = variable("n", ge=1), variable("radius", gt=0)
>>> le_cam(separation=2 * radius, kl=2 * n * radius**2, over=radius).value
1/(4*sqrt(n))
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy as sp

from boundlab.errors import InputError
from boundlab.variables import domain, exact

Powers = dict[sp.Expr, sp.Expr]  # the coefficient of each exponent


@dataclass(frozen=True)
class LowerBound:
    """The bound ``scale * bracket``, which holds at every value of the free parameter ``over``.

    To optimise it, the scale must be a power of the parameter, and the bracket a constant less
    some powers. With one such power, ``best`` is the exact maximiser. With several, they share
    equally what one would cost, which loses a constant factor.
    """

    scale: sp.Expr
    bracket: sp.Expr
    over: sp.Symbol | None = None

    @property
    def formula(self) -> sp.Expr:
        """The bound before the parameter is chosen."""
        return self.scale * self.bracket

    @property
    def best(self) -> sp.Expr:
        """The parameter's best value, within its upper limit."""
        return sp.Min(*self._optimum[0], evaluate=False)

    @property
    def value(self) -> sp.Expr:
        """The bound, free of the parameter: ``formula`` at ``best`` is at least this.

        The two are equal unless the parameter's upper limit binds, or there are several powers.
        """
        if self.over is None:
            return self.formula
        candidates, factor, power = self._optimum
        return factor * sp.Min(*candidates, evaluate=False) ** power

    @cached_property
    def _optimum(self) -> tuple[list[sp.Expr], sp.Expr, sp.Expr]:
        """The values whose least is best, and the c and p of the bound c·best^p."""
        if not isinstance(self.over, sp.Symbol) or self.over.is_integer:
            raise InputError("name the free parameter, a real sympy symbol, with over=")
        scales, terms = _powers(self.scale, self.over), _powers(self.bracket, self.over)
        room = terms.pop(sp.S.Zero, sp.S.Zero)
        growing = all(power.is_positive for power in (*scales, *terms))
        if len(scales) != 1 or not growing or any(term.is_positive for term in terms.values()):
            raise InputError(f"the separation and the KL must grow as powers of {self.over}")
        if room.is_nonpositive:
            raise InputError(f"the bracket {self.bracket} is never positive: there is no bound")
        [(p, size)] = scales.items()
        # x^p (room - cost·x^q) peaks where the cost takes p/(p + q) of the room.
        shares = {q: p / (p + q) / len(terms) for q in terms}
        peaks = [sp.factor_terms(-shares[q] * room / terms[q]) ** (1 / q) for q in terms]
        if not (candidates := _upper_limits(self.over) + peaks):
            raise InputError(f"nothing limits {self.over}: the KL must grow with it")
        return candidates, size * room * sp.together(1 - sum(shares.values())), p


def fano(separation: Any, size: Any, kl: Any, *, over: sp.Symbol | None = None) -> LowerBound:
    """Fano's method: separation/2 · (1 - (kl + log 2)/log size).

    It needs ``size`` > 2 parameters, at least ``separation`` apart, whose laws each lie within
    ``kl`` of one reference law.

    >>> r, d, n = sp.symbols("r d n", positive=True)
    >>> fano(r / 2, 2 ** (d + 1), n * r**2 / 2, over=r).best
    sqrt(6)*sqrt(d)*sqrt(log(2))/(3*sqrt(n))
    """
    if (exact(size) - 1).is_nonpositive:
        raise InputError(f"a packing needs at least two points, not {size}")
    log_size = sp.Add(*(e * sp.log(base) for base, e in exact(size).as_powers_dict().items()))
    return LowerBound(exact(separation) / 2, 1 - (exact(kl) + sp.log(2)) / log_size, over)


def le_cam(separation: Any, kl: Any, *, over: sp.Symbol | None = None) -> LowerBound:
    """Le Cam's method, for two parameters: Pinsker's inequality in :func:`two_points`."""
    return two_points(separation, sp.sqrt(exact(kl) / 2), over=over)


def two_points(separation: Any, variation: Any, *, over: sp.Symbol | None = None) -> LowerBound:
    """separation/2 · (1 - variation), for two laws within that total variation of each other."""
    return LowerBound(exact(separation) / 2, 1 - exact(variation), over)


def assouad(separation: Any, bits: Any, kl: Any, *, over: sp.Symbol | None = None) -> LowerBound:
    """Assouad's method: Le Cam's bound, once for each of the ``bits`` that index a hypercube.

    The distance must be at least a sum of one distance for each bit. Flipping a bit moves its own
    term by ``separation``, and the law by at most ``kl``.
    """
    return le_cam(exact(bits) * exact(separation), kl, over=over)


def _powers(expression: sp.Expr, x: sp.Symbol) -> Powers:
    """An expression as a sum of powers of x > 0. Unlike expanding, it leaves constants whole."""
    if not expression.has(x):
        return {sp.S.Zero: expression}
    if expression == x:
        return {sp.S.One: sp.S.One}
    if expression.is_Add:
        return _gathered(term for part in expression.args for term in _powers(part, x).items())
    if expression.is_Mul:
        left, right = (_powers(factor, x).items() for factor in expression.as_two_terms())
        return _gathered((p + q, a * b) for p, a in left for q, b in right)
    base, exponent = expression.as_base_exp()
    if exponent != 1 and not exponent.has(x) and len(inner := _powers(base, x)) == 1:
        return {p * exponent: a**exponent for p, a in inner.items()}
    raise InputError(f"cannot optimise {expression}: bound it by a power of {x} first")


def _gathered(terms: Iterable[tuple[sp.Expr, sp.Expr]]) -> Powers:
    total: Powers = {}
    for power, coefficient in terms:
        total[power] = total.get(power, 0) + coefficient
    return {power: sp.together(coefficient) for power, coefficient in total.items()}


def _upper_limits(x: sp.Symbol) -> list[sp.Expr]:
    limits = domain(x)
    if any(limit.rel_op.startswith(">") and not limit.rhs.is_nonpositive for limit in limits):
        raise InputError(f"{x} must be free to come as near to 0 as the sample size requires")
    return [limit.rhs for limit in limits if limit.rel_op.startswith("<")]
