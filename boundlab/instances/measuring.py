"""One instance: its inputs, what the solver measured on it, and where that leaves a statement."""

import copy
import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from boundlab.criterion import Criterion, number
from boundlab.errors import CheckError
from boundlab.evidence import Finding
from boundlab.outputs import RELATIVE_ROUNDING, Approx, Function, approximately, by_name, call

_NOISE = 1e-11  # keeps 0 <= 0 from looking tight


@dataclass(frozen=True)
class Instance:
    inputs: dict[str, Any]
    known: dict[str, Approx]
    criterion: Criterion
    margin: float

    @classmethod
    def measure(
        cls, solver: Function, inputs: Mapping[str, Any], criterion: Criterion, margin: float
    ) -> "Instance | None":
        """Run the solver; ``None`` if it declines the inputs or they miss an assumption."""
        outputs = call(solver, copy.deepcopy(inputs))  # a witness must not be altered by its solver
        if outputs is None:
            return None
        scalars = {n: float(v) for n, v in inputs.items() if isinstance(v, numbers.Real)}
        known = {name: Approx(v, 0.0) for name, v in scalars.items() if math.isfinite(v)}
        known |= {name: approximately(name, value) for name, value in by_name(outputs).items()}
        instance = cls(dict(inputs), known, criterion, margin)
        if not criterion.admits(instance.values):
            return None
        criterion.require_in_range(known)
        if not all(map(math.isfinite, instance.sides)):
            raise CheckError(f"the statement's sides are {instance.sides} at {instance.values}")
        return instance

    @cached_property
    def values(self) -> dict[str, float]:
        return {name: value.value for name, value in self.known.items()}

    @cached_property
    def sides(self) -> tuple[float, float]:
        return number(self.criterion.lhs, self.values), number(self.criterion.rhs, self.values)

    @property
    def room(self) -> float:
        """How far the statement is from failing; negative if it seems to fail."""
        small, large = self.criterion.small_and_large(*self.sides)
        return -abs(large - small) if self.criterion.is_equality else large - small

    @property
    def is_equality(self) -> bool:
        return math.isclose(*self.sides, rel_tol=RELATIVE_ROUNDING)

    @cached_property
    def tightness(self) -> float:
        """What a search climbs: -1 if far inside, 0 at equality, and positive beyond."""
        against_zero = self.criterion.rhs == 0
        scale = abs(self.sides[0]) + (1 if against_zero else abs(self.sides[1]))
        return (-self.room - _NOISE) / (scale + _NOISE)

    @cached_property
    def finding(self) -> Finding:
        if self.room > 0 and not self.criterion.is_strict:
            return "inside"
        box = {name: value.interval for name, value in self.known.items()}
        return self.criterion.judge(box, self.margin, computed=True)
