"""Hypothesis strategies, from the same domains and generators that ``verify`` uses."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy as sp
from hypothesis import assume
from hypothesis import strategies as st

from boundlab.assumptions import unmet
from boundlab.claims import Claim, Part
from boundlab.instances.draws import Draw, Units
from boundlab.outputs import Function, by_name
from boundlab.variables import Measured

_REAL_STEPS = 2**16 + 1
_REACH = 1000  # how far an unbounded variable goes beyond its other end, or from zero


@st.composite
def instances(draw: st.DrawFn, generator: Function) -> dict[str, Any]:
    """The inputs that a generator makes. They shrink toward the low end of each choice."""

    def source(name: str, shape: tuple[int, ...], count: int | None) -> Units:
        last, size = (count or _REAL_STEPS) - 1, math.prod(shape)
        steps = draw(st.lists(st.integers(0, last), min_size=size, max_size=size))
        return np.asarray(np.reshape(steps, shape) / max(last, 1))

    return by_name(generator(Draw(source)))


@st.composite
def points(draw: st.DrawFn, claim: Claim | Part) -> dict[str, sp.Expr]:
    """Exact values, by name, of the parameters of a claim or part, within all its assumptions."""
    parts = [claim] if isinstance(claim, Part) else list(claim.parts.values())
    given = [condition for part in parts for condition in part.assumptions]
    waiting = [symbol for symbol in claim.symbols if not isinstance(symbol, Measured)]
    point: dict[sp.Symbol, sp.Expr] = {}
    while waiting:
        symbol = min(waiting, key=lambda s: _dependencies(s, given, waiting))
        point[symbol] = draw(_values(symbol, given, point))
        waiting.remove(symbol)
    values = {symbol.name: value for symbol, value in point.items()}
    assume(unmet(claim.symbols, given, values) is None)
    return values


def _dependencies(symbol: sp.Symbol, given: Sequence[sp.Basic], waiting: list[sp.Symbol]) -> int:
    """How many symbols, not yet drawn, this one is bounded in terms of."""
    limits = [c.rhs for c in given if c.is_Relational and c.lhs == symbol]
    return sum(any(limit.has(other) for limit in limits) for other in waiting)


def _values(
    symbol: sp.Symbol, given: Sequence[sp.Basic], point: dict[sp.Symbol, sp.Expr]
) -> st.SearchStrategy[sp.Expr]:
    """Values within the assumptions that, given the point so far, are linear or equations."""
    low, high, unknown, excluded = -math.inf, math.inf, sp.Dummy(), set()
    for condition in (c for c in given if c.is_Relational):
        difference = (condition.lhs - condition.rhs).xreplace(point | {symbol: unknown})
        slope = difference.diff(unknown)
        if condition.rel_op == "==" and slope.free_symbols == difference.free_symbols == {unknown}:
            roots = sp.solveset(difference, unknown, sp.S.Reals)
            if isinstance(roots, sp.FiniteSet):
                return st.sampled_from(roots.args)
        if difference.free_symbols != {unknown} or not (slope.is_number and slope.is_nonzero):
            continue
        root = -difference.xreplace({unknown: 0}) / slope
        assume(root.is_real)
        if condition.rel_op == "==":
            return st.just(root)
        if "=" not in condition.rel_op or condition.rel_op == "!=":
            excluded.add(root)
        if condition.rel_op != "!=" and condition.rel_op.startswith(">") == bool(slope > 0):
            low = max(low, float(root))
        elif condition.rel_op != "!=":
            high = min(high, float(root))
    low = low if math.isfinite(low) else min(high, 0) - _REACH
    high = high if math.isfinite(high) else max(low, 0) + _REACH
    assume(low <= high)
    digits = 0 if symbol.is_integer else 6 - math.floor(math.log10(high - low or 1))
    step = Fraction(10) ** -digits
    first, last = math.ceil(Fraction(low) / step), math.floor(Fraction(high) / step)
    assume(first <= last)
    multiples = st.integers(first, last).map(lambda k: sp.Rational(k * step))
    return multiples.filter(lambda value: value not in excluded)
