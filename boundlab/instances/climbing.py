"""A seeded climb toward the tightest instance, and what it amounts to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from boundlab.criterion import Criterion
from boundlab.errors import CheckError
from boundlab.evidence import Finding, Search, Witness
from boundlab.instances.draws import Choices, Draw, Units
from boundlab.instances.measuring import Instance
from boundlab.instances.recheck import recheck, stored
from boundlab.outputs import Function, by_name
from boundlab.tasks import Fault, stream

_EXPLORING = 0.4  # the share of instances drawn blindly, before any climbing
_CLIMBERS = 4
_FEWEST_ADMITTED = 20
_MOST_PLOTTED = 400
_JITTERS = 8


@dataclass(frozen=True)
class Step:
    trial: int
    choices: Choices
    instance: Instance

    @property
    def size(self) -> int:
        return sum(units.size for units in self.choices.made.values())

    @property
    def tightness(self) -> float:
        return self.instance.tightness


@dataclass(frozen=True)
class Climb:
    generator: Function
    solver: Function
    exact: Function | None
    criterion: Criterion
    margin: float
    fixed: Mapping[str, Sequence[Any]]
    identity: tuple[object, ...]
    instances: int

    def attempts(self) -> Iterator[tuple[int, Choices, Instance | None]]:
        """Blind draws, and then nudges of the tightest few in turn."""
        rng = stream(*self.identity)
        leaders: list[Step] = []
        for trial in range(self.instances):
            climbing = bool(leaders) and trial >= _EXPLORING * self.instances
            slot = trial % len(leaders) if climbing else 0
            choices = Choices(rng, _nudged(leaders[slot].choices.made, rng) if climbing else {})
            try:
                instance = self._measure(choices)
            except (Exception, SystemExit) as error:
                raise Fault.of(error, trial) from error
            yield trial, choices, instance
            # A plateau of equality, such as every 1 x 1 case, is tight but leads nowhere.
            if instance is None or (instance.is_equality and not self.criterion.is_equality):
                continue
            step = Step(trial, choices, instance)
            if not climbing:
                leaders = _leaders([*leaders, step])
            elif step.tightness >= leaders[slot].tightness:
                leaders[slot] = step

    def __call__(self) -> Search | Witness:
        tightest: Step | None = None
        violation: Step | None = None
        sides, inside, vacuous = [], 0, True
        for trial, choices, instance in self.attempts():
            if instance is None:
                continue
            step = Step(trial, choices, instance)
            sides.append(instance.sides)
            vacuous = vacuous and self.criterion.is_vacuous(instance.values)
            inside += instance.finding == "inside"
            if instance.finding == "inside" and (
                not tightest or step.tightness > tightest.tightness
            ):
                tightest = step
            simpler = not violation or (step.size, -step.tightness) < (
                violation.size,
                -violation.tightness,
            )
            if (
                instance.finding == "outside"
                and simpler
                and (self.exact or self._survives_jitter(step))
            ):
                violation = step
        if violation:
            violation = self._simplified(violation)
            return self._witness(violation) or self._report("outside", violation, sides, False)
        needed = len(sides) if self.criterion.is_strict else len(sides) / 2
        settled = inside >= max(needed, min(_FEWEST_ADMITTED, self.instances))
        return self._report("inside" if settled else "undecided", tightest, sides, vacuous)

    def _measure(self, choices: Choices, digits: int | None = None) -> Instance | None:
        inputs = by_name(self.generator(Draw(choices, self.fixed, digits)))
        return Instance.measure(self.solver, inputs, self.criterion, self.margin)

    def _variant(
        self, step: Step, units: Mapping[str, Units], digits: int | None = None
    ) -> Step | None:
        choices = Choices(stream(*self.identity, "variant"), units)
        try:
            instance = self._measure(choices, digits)
        except Exception:  # rounding may make an instance degenerate; the original still stands
            return None
        return None if instance is None else Step(step.trial, choices, instance)

    def _survives_jitter(self, step: Step) -> bool:
        """Whether a violation dwarfs what the last digits of the inputs do to the solver."""
        rng, made = stream(*self.identity, "jitter"), step.choices.made
        reals = [name for name in made if name not in step.choices.discrete]
        for _ in range(_JITTERS):
            moved = {n: np.asarray(made[n] + rng.normal(0, 1e-15, made[n].shape)) for n in reals}
            variant = self._variant(step, made | moved)
            if (
                variant
                and 10 * abs(variant.instance.room - step.instance.room) > -step.instance.room
            ):
                return False
        return True

    def _simplified(self, step: Step) -> Step:
        """The same violation with smaller integers and fewer digits, as far as it lasts."""

        def violates(variant: Step | None) -> bool:
            return bool(variant and variant.instance.finding == "outside")

        for name in [n for n in step.choices.made if n in step.choices.discrete]:
            made = step.choices.made
            if name in made:
                smaller = ({name: np.asarray(made[name] * share)} for share in (0, 0.25, 0.5, 0.75))
                variants = (self._variant(step, made | change) for change in smaller)
                step = next(filter(violates, variants), None) or step
        rounded = (self._variant(step, step.choices.made, digits) for digits in range(1, 13))
        return next(filter(violates, rounded), None) or step

    def _witness(self, step: Step) -> Witness | None:
        if self.exact is None:
            return None
        try:
            outcome = recheck(self.exact, step.instance.inputs, self.criterion, "search")
            if outcome == "holds":
                raise CheckError(
                    f"the solver violates the statement, but {self.exact.__name__} does not, "
                    f"at {stored(step.instance.inputs)}"
                )
        except Exception as error:
            raise Fault.of(error, step.trial) from error
        return outcome if isinstance(outcome, Witness) else None

    def _report(
        self, finding: Finding, step: Step | None, sides: list[tuple[float, float]], vacuous: bool
    ) -> Search:
        tried = f"{len(sides):,} of {self.instances:,} instances met the assumptions."
        at = "{:.6g} against {:.6g}".format(*step.instance.sides) if step else ""
        summaries = {
            "inside": f"No violation in {len(sides):,} instances. The tightest has {at}.",
            "outside": f"An instance has {at}, beyond its error bound, with no exact recheck.",
            "undecided": f"{tried} Too few of them are clearly inside the claim: a generator that "
            "meets the assumptions, or tighter error bounds, would help.",
        }
        return Search(
            name=self.solver.__name__,
            summary=summaries[finding],
            finding=finding,
            slack=self.criterion.slack(*step.instance.sides) if step else None,
            vacuous=vacuous and bool(sides),
            trial=step.trial if step else 0,
            instances=len(sides),
            inputs=stored(step.instance.inputs) if step else {},
            values=step.instance.values if step else {},
            sample=sides[:: len(sides) // _MOST_PLOTTED + 1]
            + ([step.instance.sides] if step else []),
            sides=self.criterion.sides,
        )


def _leaders(steps: list[Step]) -> list[Step]:
    """The tightest few, of different sizes where there is a choice."""
    ranked = sorted(steps, key=lambda step: -step.tightness)
    sizes = [step.size for step in ranked]
    repeats = sorted(range(len(ranked)), key=lambda i: sizes[:i].count(sizes[i]))
    return [ranked[i] for i in repeats[:_CLIMBERS]]


def _nudged(made: Mapping[str, Units], rng: np.random.Generator) -> dict[str, Units]:
    """Move some of the choices, by a step whose size is itself random."""
    step, share = 10 ** rng.uniform(-2.5, 0), rng.uniform(0.1, 1)
    names = [name for name in made if rng.random() < 0.3] or list(made)
    nudged = dict(made)
    for name in names:
        shape = made[name].shape
        moves = rng.normal(0, step, shape) * ((rng.random(shape) < share) | (shape == ()))
        nudged[name] = np.asarray(np.clip(made[name] + moves, 0, 1))
    return nudged
