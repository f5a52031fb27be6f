"""``@search``: a solver, run on the instances of a generator."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from boundlab import evidence
from boundlab.checks import Assignment, Check, Options, Target, parts_of
from boundlab.claims import Part
from boundlab.criterion import Criterion
from boundlab.errors import InputError
from boundlab.instances.climbing import Climb
from boundlab.instances.draws import Choices, Draw
from boundlab.outputs import Function, by_name
from boundlab.statements import Asymptotic
from boundlab.tasks import Fault, Inquiry, Task, perform, stream

_PEEKS = 20  # instances looked at to learn the names of a generator's choices


@dataclass(frozen=True, eq=False)
class Search(Check):
    generator: Function
    exact: Function | None
    instances: int

    def settable(self, options: Options) -> dict[str, object]:
        draws = [Draw(Choices(stream(self.name, peek))) for peek in range(_PEEKS)]
        for draw in draws:
            self.generator(draw)
        return {name: usual for draw in draws for name, usual in draw.scalars.items()}

    def cell_count(self, options: Options) -> int:
        return len(self.parts)

    def _climb(self, job: Assignment, part: Part) -> Climb:
        options, criterion = job.options, Criterion.of(part)
        return Climb(
            self.generator,
            self.function,
            self.exact,
            criterion,
            job.margin,
            fixed=options.settings,
            identity=(options.seed, self.name, str(criterion.relation)),
            instances=self.instances * options.multiple,
        )

    def examine(self, job: Assignment) -> Inquiry[evidence.Evidence]:
        position = self.parts.index(job.part)
        cell, key = job.first_cell + position, f"{job.key} {position} {job.margin}"
        task = Task(key, self._climb(job, job.part), evidence.Search | evidence.Witness)
        try:
            [found] = yield from perform([task])
        except Fault as fault:
            raise fault.located(self.name, cell) from None
        return replace(found, cell=cell) if isinstance(found, evidence.Search) else found

    def replay(self, job: Assignment, cell: int, trial: int) -> dict[str, Any]:
        climb = self._climb(job, self.parts[cell])
        for number, choices, instance in climb.attempts():
            if number == trial:
                inputs = by_name(
                    self.generator(Draw(Choices(choices.rng, choices.made), climb.fixed))
                )
                return inputs | (instance.values if instance else {})
        raise InputError(f"{self.name} has trials 0 to {climb.instances - 1}")


def search(
    *targets: Target, over: Function, exact: Function | None = None, instances: int = 600
) -> Callable[[Function], Search]:
    """Declare a function that returns ``{measured symbol: value}`` for one instance.

    It receives the inputs that it names, and may return ``None`` to pass over an instance. A value
    may be an ``Approx``. An input that is named after a symbol gives that symbol its value.

    Parameters
    ----------
    targets
        Claims, or single parts as ``claim["name"]``.
    over
        The generator: it takes a :class:`Draw` and returns a dict of inputs.
    exact
        The same measurement in exact arithmetic, on sympy rationals and object arrays of them.
        With it a violation is refuted; without it, contradicted.
    instances
        How many to try for each part.
    """
    parts = parts_of(targets, lambda p: not (p.is_random or isinstance(p.statement, Asymptotic)))
    if any(isinstance(part.statement, Asymptotic) for part in parts):
        raise InputError("no single instance decides a rate or a limit: use @experiment or @family")
    return lambda function: Search(function, parts, over, exact, instances)
