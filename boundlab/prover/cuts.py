"""Choose where to cut a variable's range. Any cut is sound; floats only suggest useful ones."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
import sympy as sp

from boundlab.prover import sampling
from boundlab.prover.goals import Goal, Plan, by_cases
from boundlab.prover.regions import Region
from boundlab.prover.solving import zeros
from boundlab.prover.terms import compare

_MOST_TURNS = 4


def where_it_turns(goal: Goal, x: sp.Symbol, h: sp.Expr, inside: Region) -> Iterator[Plan]:
    """Cuts that leave ``h`` with one sign on each piece, or on each piece that is delicate."""
    if len(inside.variables) == 1:
        options = _on_a_line(x, h, inside)
    else:
        options = ([point] for point in _separating(x, h, inside))
    for points in options:
        if all(map(goal.region.defines, points)):
            yield cut(goal, x, points)
            return


def cut(goal: Goal, x: sp.Symbol, points: list[sp.Expr]) -> Plan:
    ends = itertools.pairwise([-sp.oo, *points, sp.oo])
    sides = ([compare(sp.Ge, x - a), compare(sp.Ge, b - x)] for a, b in ends)
    pieces = [goal.on(goal.region.assuming(*facts)) for facts in sides]
    return by_cases("cut at {} = " + ", ".join(["{}"] * len(points)), (x, *points), pieces)


def _separating(x: sp.Symbol, h: sp.Expr, inside: Region) -> Iterator[sp.Expr]:
    signs = inside.signs(h)
    others = [y for y in inside.variables if y != x]
    for point in [sp.S.Zero, sp.S.One, *others]:
        side = inside.signs(x - point)
        if {1, -1} <= set(side) and len(set(signs * side) - {0}) == 1:
            yield point
    yield from _crossed(x, h, inside)


def _crossed(x: sp.Symbol, h: sp.Expr, inside: Region) -> list[sp.Expr]:
    return [c for c in zeros(h, x, inside) if {1, -1} <= set(inside.signs(x - c))]


def _on_a_line(x: sp.Symbol, h: sp.Expr, inside: Region) -> Iterator[list[sp.Expr]]:
    grid = np.unique(inside.points[0])
    signs = sampling.signs(h, [x], grid[None])
    grid, signs = grid[signs != 0], signs[signs != 0]
    turns = sorted(np.flatnonzero(np.diff(signs)), key=lambda i: abs(grid[i]))[:_MOST_TURNS]
    guesses = [simplest_between(grid[i], grid[i + 1]) for i in turns]
    exact = [c for c in guesses if not sampling.signs(h, [x], np.array([[float(c)]]))[0]]
    if len(exact) < len(turns) or not turns:
        exact += _crossed(x, h, inside)
    if exact:
        yield sorted({round(float(c), 12): c for c in reversed(exact)}.values(), key=float)
    if turns:
        first, last = min(turns), max(turns) + 1
        before = simplest_between(grid[first * 3 // 4], grid[first])
        after = simplest_between(grid[last], grid[(3 * last + len(grid)) // 4])
        yield [before, after]


def simplest_between(low: float, high: float) -> sp.Rational:
    """The rational of least denominator in a closed interval."""

    def simplest(a: Fraction, b: Fraction) -> Fraction:
        if a <= 0 <= b:
            return Fraction(0)
        if b < 0:
            return -simplest(-b, -a)
        whole = math.floor(a)
        if math.ceil(a) <= b:
            return Fraction(math.ceil(a))
        return whole + 1 / simplest(1 / (b - whole), 1 / (a - whole))

    return sp.Rational(simplest(Fraction(low), Fraction(high)))
