"""One experiment on one part: sample each group of cells until it is decided, then report."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import TYPE_CHECKING

import sympy as sp

from boundlab.assumptions import unmet
from boundlab.checks import Assignment
from boundlab.criterion import Criterion, evaluate, names_in, number
from boundlab.errors import CheckError, InputError
from boundlab.evidence import Cell, Finding, Simulation
from boundlab.montecarlo import grids
from boundlab.montecarlo.blocks import Tally
from boundlab.montecarlo.grids import Point
from boundlab.montecarlo.questions import question_for
from boundlab.montecarlo.readings import Method, Reading, computed, sampled
from boundlab.montecarlo.summaries import summarise
from boundlab.notation import formula
from boundlab.tasks import Fault, Inquiry, perform, together

if TYPE_CHECKING:
    from boundlab.montecarlo.experiments import Experiment

Settled = tuple[list[Reading], Finding | None]


class Study:
    def __init__(self, experiment: "Experiment", job: Assignment) -> None:
        self.experiment, self.job = experiment, job
        self.criterion = Criterion.of(job.part)
        self.question = question_for(job.part.statement, self.criterion, job.margin)
        everywhere = experiment.points(job.options)
        self.index = {point: job.first_cell + i for i, point in enumerate(everywhere)}
        symbols, given = job.part.symbols, [*job.part.given, *job.part.context]
        points = [point for point in everywhere if not unmet(symbols, given, point.exact)]
        along = getattr(job.part.statement, "along", None)
        self.along = grids.longest_axis(points) if along is None else str(along)
        self.series = grids.series(points, self.along) if points else {}
        self.tallies: dict[Point, Tally] = {}

        first, most = experiment.trials
        doublings = range(math.ceil(math.log2(most / first)) + 1)
        unit = job.options.multiple * experiment.blocks_per_look
        self.looks = [unit * min(2**i, math.ceil(most / first)) for i in doublings]
        # Two ends of each average's interval, in each cell, at each look and at the confirmation.
        ends = 2 * len(self.criterion.averages) * len(points) * (len(self.looks) + 1)
        self.alpha = job.budget / max(ends, 1)

    def run(self) -> Inquiry[Simulation]:
        groups = [(s, g) for s, points in self.series.items() for g in self.question.groups(points)]
        judged = {point for _, group in groups for point in group}
        others = [(s, [p]) for s, points in self.series.items() for p in points if p not in judged]
        inquiries = [self._settle(g) for _, g in groups] + [self._glance(g) for _, g in others]
        settled = yield from together(inquiries)
        kept = [
            (series, readings, finding)
            for (series, _), (readings, finding) in zip(groups + others, settled, strict=True)
            if all(map(self._admitted, readings))
        ]
        findings = [finding for _, _, finding in kept if finding]
        if {series for series, _ in groups} != self.series.keys():
            findings.append("undecided")  # a series with no size large enough to judge
        return self._report(kept, findings)

    def _settle(self, group: list[Point]) -> Inquiry[Settled]:
        """Double the trials until the group is decided, and confirm an approximate miss afresh."""
        done = 0
        for look in self.looks:
            readings = yield from together(self._read(point, range(done, look)) for point in group)
            if not all(map(self._admitted, readings)):
                return readings, None
            finding, done = self.question.judge(readings), look
            if finding != "undecided" or not self.experiment.is_random:
                break
        if finding == "outside" and any(reading.method == "approximate" for reading in readings):
            most = self.looks[-1]
            fresh = range(most, most + max(most, 2 * done))
            for point in group:
                del self.tallies[point]
            readings = yield from together(self._read(point, fresh) for point in group)
            finding = self.question.judge(readings)
        return readings, finding

    def _glance(self, group: list[Point]) -> Inquiry[Settled]:
        readings = yield from together(self._read(point, range(self.looks[0])) for point in group)
        return readings, None

    def _read(self, point: Point, blocks: range) -> Inquiry[Reading]:
        """Add some blocks to a cell, in order, and read all that it holds."""
        experiment, job = self.experiment, self.job
        try:
            if not experiment.is_random:
                [outputs] = yield from perform([experiment.computation(job, point)])
                return computed(point, outputs, self.criterion)
            tallies = yield from perform(experiment.sampling(job, point, blocks))
            earlier = [self.tallies[point]] if point in self.tallies else []
            tally = self.tallies[point] = reduce(add, earlier + tallies)
            return sampled(point, tally, self.criterion, experiment.limits(point), self.alpha)
        except (CheckError, InputError) as error:
            raise Fault.of(error).located(experiment.name, self.index[point], str(point)) from None

    def _admitted(self, reading: Reading) -> bool:
        """Whether the assumptions hold that the settings alone could not decide."""
        assumed = self.criterion.assumed(reading.values)
        late = (c for c in assumed if not names_in(c) <= reading.point.exact.keys())
        return all(evaluate(condition, reading.values) for condition in late)

    def _report(
        self, kept: Sequence[tuple[str, list[Reading], Finding | None]], findings: list[Finding]
    ) -> Simulation:
        by_cell = self.question.kind != "rate"
        readings = [reading for _, group, _ in kept for reading in group]
        cells = sorted(
            (self._cell(s, r, f if by_cell else None) for s, group, f in kept for r in group),
            key=lambda cell: cell.index,
        )
        fits = [fit for s, group, f in kept if f and (fit := self.question.fit(s, group))]
        finding: Finding = "inside" if set(findings) == {"inside"} else "undecided"
        finding = "outside" if "outside" in findings else finding
        used = {reading.method for reading in readings}
        method: Method = "approximate" if "approximate" in used else next(iter(used), "error bound")
        symbols = {symbol.name: symbol for symbol in self.job.part.symbols}
        along = symbols.get(self.along, sp.Symbol(self.along or ""))
        return Simulation(
            name=self.experiment.name,
            summary=summarise(self.question, finding, method, cells, fits),
            finding=finding,
            slack=min((cell.slack for cell in cells if cell.slack is not None), default=None),
            vacuous=bool(cells) and all(self.criterion.is_vacuous(r.values) for r in readings),
            intervals=method,
            budget=self.job.budget,
            margin=self.job.margin,
            along=self.along,
            axis=formula(along) if self.along else None,
            question=self.question.kind,
            sides=self.criterion.sides,
            cells=cells,
            fits=fits,
        )

    def _cell(self, series: str, reading: Reading, finding: Finding | None) -> Cell:
        criterion = self.criterion
        lhs, rhs = reading.estimate(criterion.lhs), reading.estimate(criterion.rhs)
        return Cell(
            index=self.index[reading.point],
            settings=reading.point.settings,
            series=series,
            trials=reading.trials,
            finding=finding,
            lhs=lhs,
            rhs=rhs,
            trivial=None
            if criterion.trivial is None
            else number(criterion.trivial, reading.values),
            slack=criterion.slack(lhs.value, rhs.value) if self.question.kind == "bound" else None,
            outputs=reading.outputs,
        )
