"""Paths in T that run to the far ends of a region, the simplest first."""

import itertools
from collections.abc import Iterator, Mapping

import sympy as sp

from boundlab.prover import intervals
from boundlab.prover.intervals import Interval
from boundlab.prover.limits import T
from boundlab.prover.regions import Region, is_integer_valued
from boundlab.prover.sampling import Axis
from boundlab.prover.terms import apply, substitute

Path = Mapping[sp.Symbol, sp.Expr]  # in the chart's order; a value may use those before it

_SPEEDS = (T, T**2, T**4, sp.log(T), T**3, sp.exp(T), T**8)


def _options(axis: Axis) -> list[sp.Expr]:
    """Where one variable may go, given those before it."""
    low, high = (
        apply(pick, *values) if len(values) > 1 else next(iter(values), None)
        for pick, values in (
            (sp.Max, [bound.value for bound in axis.lower]),
            (sp.Min, [bound.value for bound in axis.upper]),
        )
    )
    closed = [
        end
        for end, bounds in ((low, axis.lower), (high, axis.upper))
        if bounds and not any(b.strict for b in bounds)
    ]
    if low is not None and high is not None:
        moves = [p for s in _SPEEDS for p in (low + (high - low) / s, high - (high - low) / s)]
        options = [*closed, (low + high) / 2, *moves]
    elif low is None and high is None:
        options = [sp.S.One, *(p for s in _SPEEDS for p in (s, -s, 1 / s, -1 / s)), sp.S.Zero]
    else:
        end, side = (sp.S(high), -1) if low is None else (low, 1)
        is_scale = side > 0 and end != 0
        moves = [
            p for s in _SPEEDS for p in (end * s if is_scale else end + side * s, end + side / s)
        ]
        options = [*closed, *[end + side] * (not closed), *moves, end + side * T, end + 2 * side]
    if axis.integer:
        return list(dict.fromkeys(apply(sp.ceiling, option) for option in options))
    return list(dict.fromkeys(options))


def _with_total(sizes: list[int], total: int) -> Iterator[tuple[int, ...]]:
    if not sizes:
        yield from [()] * (total == 0)
        return
    for first in range(min(sizes[0], total + 1)):
        for rest in _with_total(sizes[1:], total - first):
            yield first, *rest


def paths(region: Region, most: int) -> Iterator[Path]:
    options = [_options(axis) for axis in region.chart]
    sizes = [len(choices) for choices in options]
    picks = (pick for total in range(sum(sizes) + 1) for pick in _with_total(sizes, total))
    for pick in itertools.islice(picks, most):
        yield {x: choices[i] for x, choices, i in zip(region.order, options, pick, strict=True)}


def enclosures(path: Path, time: sp.Expr, *nodes: sp.Basic) -> list[Interval]:
    """Intervals for ``nodes`` at one point of a path, at flint's working precision."""
    inputs, values = (T, *path), [intervals.constant(time)]
    for value in path.values():
        values += intervals.compiled((value,), inputs[: len(values)])(*values)
    return intervals.compiled(nodes, inputs)(*values)


def explicit(path: Path) -> dict[sp.Symbol, sp.Expr]:
    """The path with each value in terms of ``T`` alone, which is taken to be an integer."""
    result: dict[sp.Symbol, sp.Expr] = {}
    for x, value in path.items():
        value = substitute(value, result)
        is_whole = isinstance(value, sp.ceiling) and is_integer_valued(value.args[0], {T})
        result[x] = value.args[0] if is_whole else value
    return result
