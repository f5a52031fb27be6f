"""What a cell says so far: a value and an interval for each quantity in a statement."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import sympy as sp

from boundlab.criterion import Criterion, bounds, names_in, number
from boundlab.errors import InputError
from boundlab.evidence import Estimate, Spread
from boundlab.montecarlo import intervals
from boundlab.montecarlo.blocks import Tally
from boundlab.montecarlo.grids import Point
from boundlab.outputs import RELATIVE_ROUNDING, Approx, Interval, approximately
from boundlab.statements import P
from boundlab.tasks import Fault

Method = Literal["finite-sample", "approximate", "error bound"]
UNBOUNDED = (-math.inf, math.inf)


@dataclass(frozen=True)
class Reading:
    point: Point
    values: dict[str, float]
    box: dict[str, Interval]
    outputs: dict[str, Spread]
    trials: int
    method: Method

    def estimate(self, expression: sp.Expr) -> Estimate:
        value = number(expression, self.values)
        if not math.isfinite(value):
            raise Fault(f"{expression} is {value} at {self.point}")
        return estimate(value, bounds(expression, self.box))


def estimate(value: float, interval: Interval) -> Estimate:
    low, high = (end if math.isfinite(end) else None for end in interval)
    return Estimate(value=value, low=low, high=high)


def settings_box(point: Point) -> dict[str, Interval]:
    return {name: Approx(value, 0.0).interval for name, value in point.numbers.items()}


def computed(point: Point, outputs: Mapping[str, Approx], criterion: Criterion) -> Reading:
    """The reading of a computation with no randomness."""
    known = {name: Approx(value, 0.0) for name, value in point.numbers.items()} | dict(outputs)
    criterion.require_in_range(known)
    return Reading(
        point,
        values={name: value.value for name, value in known.items()},
        box={name: value.interval for name, value in known.items()},
        outputs={
            name: Spread(mean=v.value, standard_error=0.0, least=v.interval[0], most=v.interval[1])
            for name, v in outputs.items()
        },
        trials=1,
        method="error bound",
    )


def sampled(
    point: Point, tally: Tally, criterion: Criterion, limits: Mapping[str, Interval], alpha: float
) -> Reading:
    """The reading of some trials, in which each end of each interval errs with chance ``alpha``."""
    values, box = dict(point.numbers), settings_box(point)
    ranges = {name: limits.get(name, UNBOUNDED) for name in tally.outputs}
    ranges = box | ranges
    needed = {name for e in (criterion.relation, *criterion.assumptions) for name in names_in(e)}
    for name, sample in tally.outputs.items():
        constant = approximately(name, sample.mean)
        if sample.most - sample.least <= constant.error:
            values[name], box[name] = sample.mean, constant.interval
        elif name in needed:
            raise InputError(
                f"{name} varies from trial to trial: put it inside E(...) or P(...), "
                "or use @search for a statement about every instance"
            )
    method: Method = "finite-sample"
    for average in criterion.averages:
        name = str(average)
        if name in tally.undefined:
            raise Fault(f"{name} is undefined", tally.undefined[name])
        if missing := names_in(average) - ranges.keys():
            raise InputError(f"no value for {min(missing)}; it returns {', '.join(tally.outputs)}")
        sample = tally.averages[name]
        if isinstance(average, P):
            low, high = intervals.clopper_pearson(sample, alpha)
        elif all(map(math.isfinite, span := bounds(average.args[0], ranges))):
            low, high = intervals.betting(sample, alpha, span)
        else:
            low, high = intervals.approximate(sample, alpha)
            low, high, method = max(low, span[0]), min(high, span[1]), "approximate"
        rounding = RELATIVE_ROUNDING * abs(sample.mean) * (not isinstance(average, P))
        values[name], box[name] = sample.mean, (low - rounding, high + rounding)
    outputs = {name: sample.spread for name, sample in tally.outputs.items()}
    return Reading(point, values, box, outputs, next(iter(tally.outputs.values())).count, method)
