"""Iterative solutions with a certified error.

A small residual alone proves nothing: behind a light edge it can hide any error. But a network's
matrix A has a non-negative inverse. So if ``A z >= degree / 2`` and the residual is at most
``t * degree``, both at every node, then the error is at most ``2 t z``. Such a z is near the
length of a random walk to the ground, and one rough solve finds it.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

TOLERANCE = 1e-8
RELATIVE_TOLERANCE = 1e-6  # of the solution's own size, for solutions that are small throughout
FAINT = 100  # a value within this many error bounds of 0 has no reliable sign
ROUNDS = 5

Map = Callable[[Floats], Floats]


class Stalled(Exception):
    """The iteration could not certify an answer."""


class System(Protocol):
    """A network's matrix, with a way to solve it roughly."""

    degree: Floats

    def apply(self, x: Floats) -> Floats:
        """``A x``, summed from differences of x, so that rounding only perturbs the weights."""

    def correct(self, residual: Floats, target: float, patience: int) -> Floats:
        """An x that aims at ``abs(residual - A x) <= target * degree``, in so many iterations."""


class Estimate(NamedTuple):
    """A solution, and the z that certifies it."""

    values: Floats
    walks: Floats


def iterate(
    system: System, source: Floats, tolerance: float = TOLERANCE, start: Estimate | None = None
) -> tuple[Estimate, Floats]:
    """Solve to within ``tolerance``, or raise `Stalled`. Also return each node's error bound."""
    values, walks = start or (None, None)
    with np.errstate(all="ignore"):  # an overflow fails the certificate, like any other fault
        walks = _refine(system, system.degree, walks, 0.5)
        size = np.abs(source / system.degree).max()
        if not size:
            return Estimate(0 * walks, walks), 0 * walks
        target = min(tolerance / size, RELATIVE_TOLERANCE) / (2 * walks.max())
        values = _refine(system, source / size, None if values is None else values / size, target)
    return Estimate(values * size, walks), 2 * target * walks * size


def _refine(system: System, source: Floats, start: Floats | None, target: float) -> Floats:
    x = np.zeros(len(source)) if start is None else start
    residual = source if start is None else source - system.apply(start)
    for _ in range(ROUNDS):
        excess = np.abs(residual / system.degree).max() / target
        if excess <= 1:
            return x
        if not excess < np.inf:
            break
        step = system.correct(residual, target, patience=int(20 + 15 * math.log10(excess)))
        x, residual = x + step, residual - system.apply(step)
    raise Stalled


def conjugate_gradients(
    apply: Map, precondition: Map, source: Floats, allowed: Floats, limit: int
) -> tuple[Floats, int]:
    """Iterate until the residual is within ``allowed``. Return the solution and the count.

    This is the flexible form, whose preconditioner may itself be an iteration.
    """
    residual = source.copy()
    x, direction, image = np.zeros((3, len(source)))
    energy = 1.0
    for count in range(1, limit + 1):
        _conjugate(direction, precondition(residual), image, energy)
        image = apply(direction)
        energy, done = _advance(x, residual, direction, image, allowed)
        if done:
            return x, count
    return x, limit


@kernel(fastmath={"reassoc", "contract"})
def _conjugate(direction: Floats, guess: Floats, image: Floats, energy: float) -> None:
    """Replace the direction by the part of the guess that is conjugate to it."""
    overlap = 0.0
    for i in range(len(guess)):
        overlap += guess[i] * image[i]
    share = overlap / energy
    for i in range(len(guess)):
        direction[i] = guess[i] - share * direction[i]


@kernel(fastmath={"reassoc", "contract"})
def _advance(
    x: Floats, residual: Floats, direction: Floats, image: Floats, allowed: Floats
) -> tuple[float, bool]:
    """Take the best step along the direction. Return its energy, and whether to stop."""
    slope, energy, unmet = 0.0, 0.0, 0
    for i in range(len(x)):
        slope += direction[i] * residual[i]
        energy += direction[i] * image[i]
    if not energy > 0:
        return energy, True
    step = slope / energy
    for i in range(len(x)):
        x[i] += step * direction[i]
        residual[i] -= step * image[i]
        unmet += abs(residual[i]) > allowed[i]
    return energy, not unmet
