"""Rates: the log-log slope of one side over the other, with an interval."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boundlab.criterion import Criterion, bounds, number
from boundlab.evidence import Finding, Fit
from boundlab.montecarlo.readings import Reading, estimate

DEFAULT_TOLERANCE = 0.05
_FADING = 0.75


@dataclass(frozen=True)
class _Slope:
    value: float
    low: float
    high: float

    def beyond(self, limit: float, op: str) -> bool:
        return (op != ">=" and self.low > limit) or (op != "<=" and self.high < -limit)

    def within(self, limit: float, op: str) -> bool:
        return (op == ">=" or self.high <= limit) and (op == "<=" or self.low >= -limit)


def fit_rate(
    series: str,
    readings: Sequence[Reading],
    criterion: Criterion,
    along: str,
    tolerance: float,
    margin: float,
) -> Fit | None:
    """Judge one series by the slope of ``lhs/rhs``; ``None`` if its logarithm is undefined.

    A rate speaks of large sizes. So the larger half of the series must agree with the whole, and
    a misfit that fades as the size grows contradicts nothing.
    """
    sizes = np.array([reading.values[along] for reading in readings])
    sides = np.array(
        [[number(e, r.values) for e in (criterion.lhs, criterion.rhs)] for r in readings]
    )
    if len(set(sizes)) < 2 or sizes.min() <= 0 or not sides.min() > 0:
        return None
    ranges = np.array([bounds(criterion.lhs / criterion.rhs, r.box) for r in readings])
    with np.errstate(divide="ignore"):
        logs = np.log(np.column_stack([sides[:, 0] / sides[:, 1], ranges.clip(0)]))
    approximate = any(reading.method == "approximate" for reading in readings)
    half = max(2, math.ceil(len(readings) / 2))
    whole, head, tail = (
        _slope(np.log(sizes[rows]), logs[rows], approximate)
        for rows in (slice(None), slice(half), slice(-half, None))
    )

    op, widened = criterion.op, tolerance + margin
    lasting = tail.value * whole.value > 0 and abs(tail.value) >= _FADING * abs(head.value)
    finding: Finding = "undecided"
    if whole.beyond(tolerance, op):
        finding = "outside" if lasting and tail.beyond(tolerance, op) else "undecided"
    elif whole.within(widened, op) and not tail.beyond(widened, op):
        finding = "inside"
    claimed = float(_weights(np.log(sizes)) @ np.log(sides[:, 1]))
    return Fit(
        series=series,
        start=float(sizes.min()),
        slope=estimate(claimed + whole.value, (claimed + whole.low, claimed + whole.high)),
        claimed=claimed,
        tolerance=tolerance,
        two_sided=criterion.is_equality,
        finding=finding,
    )


def _weights(x: NDArray[np.float64]) -> NDArray[np.float64]:
    centred = x - x.mean()
    return np.asarray(centred / (centred @ centred))


def _slope(x: NDArray[np.float64], logs: NDArray[np.float64], approximate: bool) -> _Slope:
    """Least squares on rows of (value, low, high).

    Rigorous intervals add up their worst cases; approximate ones, being independent, their squares.
    """
    weights = _weights(x)
    weights, logs = weights[weights != 0], logs[weights != 0]
    shifts = weights[:, None] * (logs[:, 1:] - logs[:, :1])
    down, up = (
        float(np.linalg.norm(worst, 2 if approximate else 1))
        for worst in (shifts.min(axis=1), shifts.max(axis=1))
    )
    value = float(weights @ logs[:, 0])
    return _Slope(value, value - down, value + up)
