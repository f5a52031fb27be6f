"""A rigorous range for an expression over a box of floats."""

import math
from collections.abc import Mapping
from functools import lru_cache

import sympy as sp
from flint import arb

from boundlab.prover import intervals
from boundlab.prover.definedness import requirements
from boundlab.prover.programs import Program, Unsupported


def enclose(
    expression: sp.Basic, box: Mapping[sp.Basic, tuple[float, float]]
) -> tuple[float, float]:
    """Floats below and above every value on the box; (-inf, inf) if it may be undefined there.

    The keys of ``box`` may be any subexpressions, and their ends may be infinite.

    >>> x = sp.Symbol("x")
    >>> enclose(x**2 + 1, {x: (-1, 2)}), enclose(1 / x, {x: (-1, 2)})
    ((1.0, 5.0), (-inf, inf))
    """
    program = _program(expression, tuple(box))
    if program is None or not all(low <= high for low, high in box.values()):
        return -math.inf, math.inf
    (low, high), *defined = program(*[(arb(float(a)), arb(float(b))) for a, b in box.values()])
    if any(truth != intervals.TRUE for truth in defined):
        return -math.inf, math.inf
    return _float_towards(low, -math.inf), _float_towards(high, math.inf)


@lru_cache(maxsize=1024)
def _program(expression: sp.Basic, keys: tuple[sp.Basic, ...]) -> Program | None:
    expression = sp.sympify(expression, strict=True)
    try:
        return intervals.compiled((expression, *requirements(expression, keys)), keys)
    except Unsupported:
        return None


def _float_towards(end: arb, direction: float) -> float:
    nearest = float(end)
    is_outside = arb(nearest) >= end if direction > 0 else arb(nearest) <= end
    return nearest if is_outside else math.nextafter(nearest, direction)
