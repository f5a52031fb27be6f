"""What the experiments of several lectures need."""

from collections.abc import Callable
from functools import cache

import numpy as np
import sympy as sp

from boundlab import Values
from boundlab.solvers.inputs import Floats


def at(formula: sp.Expr, by_symbol: Values | None = None, **by_name: float) -> float:
    """One of the theory's formulas as a number. Values that it has no use for are ignored."""
    values = {str(symbol): value for symbol, value in (by_symbol or {}).items()} | by_name
    names, function = _compiled(formula)
    return float(function(*(values[name] for name in names)))


@cache
def _compiled(formula: sp.Expr) -> tuple[list[str], Callable[..., float]]:
    names = sorted(symbol.name for symbol in formula.free_symbols)
    return names, sp.lambdify(sp.symbols(names), formula, "math")


def into_ball(points: Floats, radius: float = 1) -> Floats:
    """Project each point onto the unit ball, and scale that ball to the radius."""
    return np.asarray(radius * points / np.linalg.norm(points, axis=-1, keepdims=True).clip(1))
