"""Float points that cover a region at every scale, and float values that know their own noise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import sympy as sp

from boundlab.prover.floats import Array, operation, vectorised
from boundlab.prover.programs import Operation, Program, Unsupported

AT_THE_END = 60.0  # a coordinate beyond this stands for the end of its range
_JITTER = 1e-13


@dataclass(frozen=True)
class Bound:
    value: sp.Expr
    strict: bool


@dataclass(frozen=True)
class Axis:
    """A variable, with its bounds in terms of the variables before it in a chart."""

    symbol: sp.Symbol
    lower: tuple[Bound, ...]
    upper: tuple[Bound, ...]
    integer: bool


def coordinates(rng: np.random.Generator, dimension: int, count: int) -> Array:
    """Free coordinates ``(dimension, count)`` for :func:`place`: moderate, extreme and at ends."""
    spread = rng.choice([0.3, 1.0, 1.0, 2.0, 2.0, 4.0, 10.0], size=count)
    z = rng.standard_normal((dimension, count)) * spread
    return np.asarray(np.where(rng.random(z.shape) < 0.06, np.sign(z) * 2 * AT_THE_END, z))


def place(chart: Sequence[Axis], z: Array) -> Array:
    """The points at coordinates ``z``, each variable between its bounds."""
    points = np.zeros_like(z)
    for index, axis in enumerate(chart):
        earlier = [other.symbol for other in chart[:index]]
        lows, highs = (
            [values(bound.value, earlier, points[:index]) for bound in bounds]
            for bounds in (axis.lower, axis.upper)
        )
        low = np.fmax.reduce(lows, initial=-np.inf)
        high = np.fmin.reduce(highs, initial=np.inf)
        with np.errstate(all="ignore"):
            x = _between(low, high, z[index])
            points[index] = np.clip(x.round(), np.ceil(low), np.floor(high)) if axis.integer else x
    return points


def _between(low: Array | float, high: Array | float, z: Array) -> Array:
    growth = np.where(z < -AT_THE_END, 0, np.exp(np.where(z > AT_THE_END, 1, z)))
    bounded = np.where(z > AT_THE_END, high, low + (high - low) / (1 + 1 / growth))
    unbounded = np.where(np.abs(z) > AT_THE_END, 0, np.sinh(z))
    above = np.where(np.isfinite(high), bounded, low + growth * np.maximum(1, np.abs(low)))
    below = np.where(np.isfinite(high), high - growth * np.maximum(1, np.abs(high)), unbounded)
    return np.where(np.isfinite(low), above, below)


def values(expression: sp.Basic, symbols: Sequence[sp.Symbol], points: Array) -> Array:
    """Plain float values, or truths, at each column of ``points``."""
    try:
        return np.broadcast_to(vectorised(expression, symbols)(*points), points.shape[1:])
    except Unsupported:
        return np.full(points.shape[1:], np.nan if isinstance(expression, sp.Expr) else False)


def noisy(expression: sp.Expr, symbols: Sequence[sp.Symbol], points: Array) -> tuple[Array, Array]:
    """Values, and a generous estimate of their rounding error, found by jittering every step."""
    with np.errstate(all="ignore"):
        rows = np.broadcast_to(_jittered(expression, tuple(symbols))(*points), (4, points.shape[1]))
        return rows[0], np.abs(rows[1:] - rows[0]).max(axis=0)


def signs(expression: sp.Expr, symbols: Sequence[sp.Symbol], points: Array) -> Array:
    """1 or -1 where floats can be trusted with the sign, and 0 elsewhere."""
    value, noise = noisy(expression, symbols, points)
    return np.where(np.abs(value) > noise, np.sign(value), 0)


@lru_cache(maxsize=4096)
def _jittered(expression: sp.Expr, symbols: tuple[sp.Symbol, ...]) -> Callable[..., Array]:
    rng = np.random.default_rng(0)

    def jittered(node: sp.Basic) -> Operation | None:
        function = operation(node)
        if function is None or node.is_Integer or not isinstance(node, sp.Expr):
            return function
        shift = np.array([[0.0], *rng.uniform(-1, 1, (3, 1))])
        factor, underflow = 1 + _JITTER * shift, 1e-290 * shift
        return lambda *arguments: function(*arguments) * factor + underflow

    try:
        program = Program([expression], symbols, jittered)
    except Unsupported:
        return lambda *_: np.asarray(np.nan)
    return lambda *columns: program(*columns)[0]
