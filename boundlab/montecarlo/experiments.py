"""``@experiment``: a function that measures a claim's quantities in each cell of a grid."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import sympy as sp

from boundlab.checks import Assignment, Check, Options, Target, parts_of
from boundlab.claims import Part
from boundlab.criterion import Criterion, bounds, names_in
from boundlab.errors import InputError
from boundlab.evidence import Evidence, Setting
from boundlab.montecarlo import grids
from boundlab.montecarlo.blocks import Block, Tally
from boundlab.montecarlo.grids import Axes, Grid, Point
from boundlab.montecarlo.readings import UNBOUNDED, settings_box
from boundlab.montecarlo.study import Study
from boundlab.outputs import Approx, Function, Interval, approximately, by_name, call, parameters
from boundlab.statements import Asymptotic, Average
from boundlab.tasks import Fault, Inquiry, Task
from boundlab.variables import exact

# The first look is large because an approximate interval is blind to what it has not seen.
TRIALS_ONE_BY_ONE = (4_000, 64_000)
TRIALS_BATCHED = (16_000, 1_024_000)
_LARGEST_BLOCK = 250_000  # a block holds all of its trials in memory


@dataclass(frozen=True, eq=False)
class Experiment(Check):
    grid: tuple[Axes, ...]
    full_grid: tuple[Axes, ...]
    ranges: tuple[sp.Basic, ...]
    trials: tuple[int, int]
    batch: int

    @property
    def is_random(self) -> bool:
        return "rng" in parameters(self.function)

    @property
    def blocks_per_look(self) -> int:
        """How many blocks make the first look."""
        return math.ceil(self.trials[0] / _LARGEST_BLOCK)

    @property
    def block_size(self) -> int:
        return math.ceil(self.trials[0] / self.blocks_per_look)

    def points(self, options: Options) -> list[Point]:
        grid = self.full_grid if options.effort == "full" else self.grid
        return grids.points(grid, options.settings)

    def settable(self, options: Options) -> dict[str, object]:
        return {name: value for point in self.points(options) for name, value in point.written}

    def cell_count(self, options: Options) -> int:
        return len(self.points(options))

    def examine(self, job: Assignment) -> Inquiry[Evidence]:
        return Study(self, job).run()

    @cached_property
    def _averages(self) -> dict[str, Average]:
        """Those of every part, so that a block is the same whichever claims are run."""
        return {str(a): a for part in self.parts for a in Criterion.of(part).averages}

    def limits(self, point: Point) -> dict[str, Interval]:
        """Each output's range in a cell, from ``ranges=`` and from its symbol's domain."""
        box, limits = settings_box(point), dict[str, Interval]()
        domains = (c for part in self.parts for c in Criterion.of(part).ranges)
        for condition in (*self.ranges, *(c for c in domains if names_in(c.rhs) <= box.keys())):
            low, high = limits.get(condition.lhs.name, UNBOUNDED)
            if condition.rel_op.startswith(">"):
                low = max(low, bounds(condition.rhs, box)[0])
            elif condition.rel_op.startswith("<"):
                high = min(high, bounds(condition.rhs, box)[1])
            limits[condition.lhs.name] = (low, high)
        return limits

    def blocks(self, job: Assignment, point: Point) -> Callable[[int], Block]:
        """The numbered blocks of a cell."""
        identity = (job.options.seed, self.name, point.identity)
        limits, size = self.limits(point), self.block_size
        return lambda index: Block(
            self.function, point.settings, identity, index, size, self.batch, limits, self._averages
        )

    def sampling(self, job: Assignment, point: Point, indices: range) -> list[Task[Tally]]:
        block = self.blocks(job, point)
        return [Task(f"{job.key} {point.identity} {i}", block(i), Tally) for i in indices]

    def computation(self, job: Assignment, point: Point) -> Task[dict[str, Approx]]:
        work = partial(_compute, self.function, point.settings)
        return Task(f"{job.key} {point.identity}", work, dict[str, Approx])

    def replay(self, job: Assignment, cell: int, trial: int) -> dict[str, Any]:
        point = self.points(job.options)[cell]
        if not self.is_random:
            return point.settings | by_name(call(self.function, point.settings))
        calls = self.blocks(job, point)(trial // self.block_size).calls()
        first, outputs = next(item for item in calls if item[0] + self.batch > trial)
        row = trial - first
        return point.settings | {
            name: value[row] if self.batch > 1 and np.ndim(value) and row < len(value) else value
            for name, value in outputs.items()
        }


def _compute(function: Function, settings: Mapping[str, Setting]) -> dict[str, Approx]:
    try:
        outputs = by_name(call(function, settings))
        return {name: approximately(name, value) for name, value in outputs.items()}
    except Exception as error:
        raise Fault.of(error, 0) from error


def experiment(
    *targets: Target,
    grid: Grid = (),
    full: Grid = (),
    ranges: Mapping[sp.Symbol, tuple[Any, Any]] | None = None,
    trials: tuple[int, int] | None = None,
    batch: int = 1000,
) -> Callable[[Function], Experiment]:
    """Declare a function that returns ``{measured symbol: value}`` for a cell of the grid.

    It receives the settings that it names. If it names ``rng`` it runs one trial; if it names
    ``trials`` too it runs that many and returns arrays. With neither it is a computation, run
    once, whose values may be ``Approx`` and whose keys may be ``E(...)`` or ``P(...)``.

    Parameters
    ----------
    targets
        Claims, or single parts as ``claim["name"]``.
    grid
        ``{symbol or name: values}``, or a list of such grids. A value is a number, a word, or an
        expression in the other settings. Cells outside a part's assumptions are left out.
    full
        The values that replace these at ``--effort full``, or a list of whole grids.
    ranges
        ``{symbol: (low, high)}``. A bounded range makes the intervals finite-sample.
    trials
        The trials per cell at the first look, and at most. They double until the cell is decided.
    batch
        The most trials in one call, which bounds the memory.
    """
    axes = (grid,) if isinstance(grid, Mapping) else tuple(grid) or ({},)
    full_axes = tuple({**a, **full} for a in axes) if isinstance(full, Mapping) else tuple(full)
    limits = tuple(
        relation(sp.Symbol(str(symbol)), exact(end), evaluate=False)
        for symbol, ends in (ranges or {}).items()
        for relation, end in zip((sp.Ge, sp.Le), ends, strict=True)
    )

    def declare(function: Function) -> Experiment:
        random, batched = (name in parameters(function) for name in ("rng", "trials"))
        parts = parts_of(targets, lambda part: part.is_random or not random)
        counts = trials or (TRIALS_BATCHED if batched else TRIALS_ONE_BY_ONE)
        if np.shape(counts) != (2,) or not 1 <= counts[0] <= counts[1] < math.inf or batch < 1:
            raise InputError("trials= is (first look, most), such as (1000, 32000)")
        for each in (*axes, *full_axes):
            _require_settings(function, parts, {str(key) for key in each})
        first, most = map(int, counts)
        size = int(batch) if batched else 1
        return Experiment(function, parts, axes, full_axes or axes, limits, (first, most), size)

    return declare


def _require_settings(function: Function, parts: tuple[Part, ...], names: set[str]) -> None:
    for name, parameter in parameters(function).items():
        supplied = name in {*names, "rng"} or (name == "trials" and "rng" in parameters(function))
        optional = (
            parameter.default is not parameter.empty or parameter.kind is parameter.VAR_KEYWORD
        )
        if not (supplied or optional):
            raise InputError(f"{function.__name__} takes {name}, which is not in its grid")
    for part in parts:
        if isinstance(part.statement, Asymptotic) and str(part.statement.along) not in names:
            raise InputError(f"{part.owner}: a measured rate or limit needs along=, a grid symbol")
