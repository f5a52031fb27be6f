"""One block of trials: run on its own stream, checked, and reduced to moments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from boundlab.criterion import evaluate, names_in
from boundlab.errors import CheckError
from boundlab.evidence import Record, Setting
from boundlab.montecarlo.moments import Moments
from boundlab.outputs import (
    ABSOLUTE_ROUNDING,
    RELATIVE_ROUNDING,
    Function,
    Interval,
    by_name,
    call,
    parameters,
)
from boundlab.statements import Average, P
from boundlab.tasks import Fault, stream

Trials = dict[str, NDArray[np.float64]]


class Tally(Record, frozen=True, kw_only=True):
    """The moments of each output and average. One undefined average spoils only its own claim."""

    outputs: dict[str, Moments]
    averages: dict[str, Moments]
    undefined: dict[str, int]  # an average, and the first trial in which it has no value

    def __add__(self, other: "Tally") -> "Tally":
        if self.outputs.keys() != other.outputs.keys():
            raise Fault("it returns different outputs from one trial to another")
        shared = [name for name in self.averages if name in other.averages]
        return Tally(
            outputs={name: self.outputs[name] + other.outputs[name] for name in self.outputs},
            averages={name: self.averages[name] + other.averages[name] for name in shared},
            undefined=other.undefined | self.undefined,
        )


@dataclass(frozen=True)
class Block:
    """Trials ``index * size`` onwards, of one cell. The function runs ``batch`` at a time."""

    function: Function
    settings: Mapping[str, Setting]
    identity: tuple[object, ...]
    index: int
    size: int
    batch: int
    limits: Mapping[str, Interval]
    averages: Mapping[str, Average]

    @property
    def first_trial(self) -> int:
        return self.index * self.size

    def calls(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each call's first trial and raw outputs."""
        arguments = {**self.settings, "rng": stream(*self.identity, self.index)}
        end = self.first_trial + self.size
        for trial in range(self.first_trial, end, self.batch):
            try:
                arguments["trials"] = min(self.batch, end - trial)
                outputs = by_name(call(self.function, arguments))
            except (Exception, SystemExit) as error:
                raise Fault.of(error, trial) from error
            yield trial, outputs

    def __call__(self) -> Tally:
        trials = self._trials()
        for name, values in trials.items():
            trials[name] = self._within_limits(name, values)
        known = {name: v for name, v in self.settings.items() if not isinstance(v, str)} | trials
        averages, undefined = {}, {}
        for name, average in self.averages.items():
            if names_in(average) <= known.keys():
                values = np.broadcast_to(_per_trial(average, known), self.size).astype(float)
                if np.isfinite(values).all():
                    averages[name] = Moments.of(values)
                else:
                    undefined[name] = self.first_trial + int(np.isfinite(values).argmin())
        outputs = {name: Moments.of(values) for name, values in trials.items()}
        return Tally(outputs=outputs, averages=averages, undefined=undefined)

    def _trials(self) -> Trials:
        batched = "trials" in parameters(self.function)
        trials: Trials = {}
        for trial, outputs in self.calls():
            trials = trials or {name: np.empty(self.size) for name in outputs}
            if outputs.keys() != trials.keys():
                raise Fault("it returns different outputs from one trial to another", trial)
            start = trial - self.first_trial
            for name, value in outputs.items():
                rows = trials[name][start : start + self.batch]
                array = np.asarray(value)
                if array.dtype.kind not in "biuf":
                    raise Fault(f"{name} must be real numbers, not {value!r:.60}", trial)
                if array.shape != () and not (batched and array.shape == rows.shape):
                    wanted = f"shape {rows.shape}" if batched else "one number"
                    raise Fault(f"{name} has shape {array.shape}, and should be {wanted}", trial)
                rows[:] = array
        if not trials:
            raise CheckError("it returns nothing")
        return trials

    def _within_limits(self, name: str, values: NDArray[np.float64]) -> NDArray[np.float64]:
        low, high = self.limits.get(name, (-np.inf, np.inf))
        clipped = values.clip(low, high)
        with np.errstate(invalid="ignore"):
            valid = abs(values - clipped) < RELATIVE_ROUNDING * abs(clipped) + ABSOLUTE_ROUNDING
        if not valid.all():
            row = int(valid.argmin())
            finite = np.isfinite(values[row])
            why = f"outside its declared range [{low:g}, {high:g}]" if finite else "not finite"
            raise Fault(f"{name} = {values[row]:g} is {why}", self.first_trial + row)
        return clipped


def _per_trial(average: Average, known: Mapping[str, Any]) -> Any:
    values = evaluate(average.args[0], known)
    if isinstance(average, P):  # a comparison with NaN is false, which would hide the trial
        for relation in average.atoms(sp.Rel):
            undefined = np.isnan(evaluate(relation.lhs - relation.rhs, known))
            values = np.where(undefined, np.nan, values)
    return values
