"""Interval branch and bound, sharpened by the mean value theorem."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import sympy as sp
from flint import arb

from boundlab.prover import intervals
from boundlab.prover.definedness import requirements
from boundlab.prover.exactly import Point, Undecided, holds_at
from boundlab.prover.goals import Goal, Plan
from boundlab.prover.intervals import FALSE, TRUE, Interval
from boundlab.prover.logic import all_of
from boundlab.prover.programs import Program, Unsupported
from boundlab.prover.terms import derivative, smoothness

Box = tuple[Interval, ...]
MOST_VARIABLES = 4
_STEPS_PER_OPERATION = 0.006


@dataclass(frozen=True)
class Outcome:
    """The boxes that covered the region, or else a point in one that could not be settled."""

    boxes: int
    obstacle: Point | None = None


class _Bisection:
    def __init__(self, goal: Goal) -> None:
        self.goal, self.variables = goal, goal.region.variables
        self.value = intervals.compiled((goal.f, all_of(goal.region.facts)), self.variables)
        self.slopes: Program | None = None
        with suppress(Undecided):
            gradient = [derivative(goal.f, x) for x in self.variables]
            smooth = [
                *requirements(goal.f),
                *(c for x in self.variables for c in smoothness(goal.f, x)),
            ]
            self.slopes = intervals.compiled((all_of(smooth), *gradient), self.variables)

    def run(self, program: Program, box: Box) -> list[Interval]:
        self.goal.region.budget.spend(_STEPS_PER_OPERATION * len(program.steps))
        return program(*box)

    def is_enough(self, least: arb) -> bool:
        return bool(least > 0 if self.goal.is_strict else least >= 0)

    def least(self, box: Box) -> arb:
        """A lower bound for the claim's expression on the part of the box in the region."""
        (least, _), inside = self.run(self.value, box)
        if inside == FALSE:
            return intervals.INFINITY
        if self.is_enough(least):
            return least
        if all(low == high for low, high in box):
            return intervals.INFINITY if holds_at(self.goal.claim, self.point(box)) else least
        return max(least, self.by_slopes(box))

    def by_slopes(self, box: Box) -> arb:
        smooth, *gradient = self.run(self.slopes, box) if self.slopes else [FALSE]
        if smooth != TRUE:
            return -intervals.INFINITY
        centre = [
            low if slope[0] >= 0 else high if slope[1] <= 0 else _middle((low, high))
            for (low, high), slope in zip(box, gradient, strict=True)
        ]
        if not all(c.is_finite() for c in centre):
            return -intervals.INFINITY
        total = self.run(self.value, tuple((c, c) for c in centre))[0]
        for side, slope, c in zip(box, gradient, centre, strict=True):
            offset = intervals.add(side, intervals.negate((c, c)))
            total = intervals.add(total, intervals.multiply(slope, offset))
        return total[0]

    def halves(self, box: Box, depth: int) -> list[Box]:
        wide = [index for index, (low, high) in enumerate(box) if low < high]
        if not wide:
            return []
        index = wide[depth % len(wide)]
        (low, high), middle = box[index], _middle(box[index])
        pair = [(low, middle), (middle, high)]
        if self.variables[index] in self.goal.region.integers and abs(middle) < 2**50:
            middle = middle.floor() - int(middle.floor() >= high)
            pair = [(min(low, middle), middle), (middle + 1, max(high, middle + 1))]
        return [(*box[:index], side, *box[index + 1 :]) for side in pair]

    def point(self, box: Box) -> Point:
        pairs = (map(int, _middle(side).man_exp()) for side in box)
        return {x: m * sp.Integer(2) ** e for x, (m, e) in zip(self.variables, pairs, strict=True)}

    def search(self, most_boxes: float, deepest: int) -> Outcome:
        """Depth first, the worse half first, so that a point of equality is met early."""
        region, count = self.goal.region, 0
        stack = [(region.box, 0, self.least(region.box))]
        while stack:
            box, depth, least = stack.pop()
            count += 1
            if self.is_enough(least):
                continue
            halves = self.halves(box, depth)
            if count > most_boxes or depth > deepest * len(box) or not halves:
                return Outcome(count, self.point(box))
            children = [(half, depth + 1, self.least(half)) for half in halves]
            stack += children if children[1][2] < children[0][2] else children[::-1]
        return Outcome((count + 1) // 2)


def _middle(side: Interval) -> arb:
    """The middle of a short interval; for a long one, the middle of its orders of magnitude."""
    low, high = side
    if low == high:
        return low
    if low < 0 < high:
        return intervals.ZERO
    if high <= 0:
        return -_middle((-high, -low))
    if not high.is_finite():
        return min(max(2 * low + 1, low * low), low * 2**16 + 1).mid()
    middle = (max(low, intervals.ONE) * high).sqrt() if high > 16 * (low + 1) else (low + high) / 2
    return min(max(middle.mid(), low), high)


def bisect(goal: Goal, most_boxes: float, deepest: int) -> Outcome | None:
    if not (goal.is_inequality and 0 < len(goal.region.variables) <= MOST_VARIABLES):
        return None
    try:
        return _Bisection(goal).search(most_boxes, deepest)
    except Unsupported:
        return None


def _plan(outcome: Outcome | None) -> Iterator[Plan]:
    if outcome and outcome.obstacle is None:
        yield Plan(f"by interval arithmetic on {outcome.boxes} boxes")


def bisect_briefly(goal: Goal) -> Iterator[Plan]:
    return _plan(bisect(goal, 200 if len(goal.region.variables) == 1 else 40, 16))


def bisect_at_length(goal: Goal) -> Iterator[Plan]:
    return _plan(bisect(goal, 1500 * goal.region.budget.effort, 40))
