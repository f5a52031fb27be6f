"""The three things that a grid can be asked: a bound in each cell, a limit, or a rate."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from boundlab.criterion import Criterion
from boundlab.evidence import Finding, Fit
from boundlab.montecarlo.grids import Point
from boundlab.montecarlo.rates import DEFAULT_TOLERANCE, fit_rate
from boundlab.montecarlo.readings import Reading
from boundlab.statements import Asymptotic, Order, Statement, Tends

_LEAST_SPAN = 4  # between closer sizes a slope is only local, and says nothing of a rate


@dataclass(frozen=True)
class Question(ABC):
    """Splits a series into groups of cells, each sampled until it is decided."""

    criterion: Criterion
    margin: float
    kind: ClassVar[Literal["bound", "limit", "rate"]]

    @property
    @abstractmethod
    def advice(self) -> str:
        """What would help when more trials do not."""

    @abstractmethod
    def groups(self, series: Sequence[Point]) -> list[list[Point]]: ...

    @abstractmethod
    def judge(self, readings: Sequence[Reading]) -> Finding: ...

    def fit(self, series: str, readings: Sequence[Reading]) -> Fit | None:
        return None


@dataclass(frozen=True)
class Bound(Question):
    kind = "bound"

    @property
    def advice(self) -> str:
        return "The claim may be too close to tight, or the error bounds too wide."

    def groups(self, series: Sequence[Point]) -> list[list[Point]]:
        return [[point] for point in series]

    def judge(self, readings: Sequence[Reading]) -> Finding:
        [reading] = readings
        computed = reading.method == "error bound"
        return self.criterion.judge(reading.box, self.margin, computed=computed)


@dataclass(frozen=True)
class Limit(Question):
    """Judged at the size nearest the limit. With no stated tolerance, no size can contradict it."""

    statement: Tends
    kind = "limit"

    @property
    def advice(self) -> str:
        untold = " To be contradicted, it needs a tolerance." * (self.statement.tolerance is None)
        return f"Sizes nearer the limit would help.{_from(self.statement)}{untold}"

    def groups(self, series: Sequence[Point]) -> list[list[Point]]:
        name, to = str(self.statement.along), float(self.statement.to)
        large = [point for point in series if abs(point.numbers[name]) >= self.statement.start]
        target = min(max(to, series[0].numbers[name]), series[-1].numbers[name])
        return [[min(large, key=lambda point: abs(point.numbers[name] - target))]] if large else []

    def judge(self, readings: Sequence[Reading]) -> Finding:
        [reading] = readings
        scale, tolerance = self.criterion.scale(reading.box), self.statement.tolerance
        allowed = (tolerance or 0.0) * (scale or 1.0)
        if tolerance is not None and self.criterion.violated(reading.box, allowed):
            return "outside"
        inside = self.criterion.satisfied(reading.box, allowed + self.margin * scale)
        return "inside" if inside else "undecided"


@dataclass(frozen=True)
class Growth(Question):
    statement: Order
    kind = "rate"

    @property
    def advice(self) -> str:
        span = f"A rate needs positive means at sizes a factor of {_LEAST_SPAN} or more apart."
        return span + _from(self.statement)

    def groups(self, series: Sequence[Point]) -> list[list[Point]]:
        name = str(self.statement.along)
        large = [point for point in series if point.numbers[name] >= self.statement.start]
        sizes = [point.numbers[name] for point in large]
        return [large] if large and max(sizes) >= _LEAST_SPAN * min(sizes) else []

    def judge(self, readings: Sequence[Reading]) -> Finding:
        fit = self.fit("", readings)
        return fit.finding if fit else "undecided"

    def fit(self, series: str, readings: Sequence[Reading]) -> Fit | None:
        declared, along = self.statement.tolerance, str(self.statement.along)
        tolerance = DEFAULT_TOLERANCE if declared is None else declared
        return fit_rate(series, readings, self.criterion, along, tolerance, self.margin)


def _from(statement: Asymptotic) -> str:
    start = statement.start
    return f" It is judged only from {statement.along} = {start:g}." if start else ""


def question_for(statement: Statement, criterion: Criterion, margin: float) -> Question:
    if isinstance(statement, Tends):
        return Limit(criterion, margin, statement)
    if isinstance(statement, Order):
        return Growth(criterion, margin, statement)
    return Bound(criterion, margin)
