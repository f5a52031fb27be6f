"""``@witness`` and ``@family``: counterexamples that are known already, rechecked on every run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import sympy as sp

from boundlab import prover
from boundlab.checks import Assignment, Check, Target, parts_of
from boundlab.claims import Part
from boundlab.criterion import Criterion
from boundlab.errors import InputError
from boundlab.evidence import Evidence, Proof, Search, Witness
from boundlab.instances.recheck import exact_values, point_for, recheck
from boundlab.notation import text
from boundlab.outputs import Function, by_name
from boundlab.statements import Asymptotic, Statement, Tends
from boundlab.tasks import Inquiry, Task, perform
from boundlab.variables import Measured


@dataclass(frozen=True, eq=False)
class Counterexample(Check):
    attack: Callable[[Function, Part], Witness | str]

    def examine(self, job: Assignment) -> Inquiry[Evidence]:
        key = f"{job.key} {self.parts.index(job.part)}"
        task = Task(key, partial(self.attack, self.function, job.part), Witness | str)
        [found] = yield from perform([task])
        if isinstance(found, Witness):
            return found
        summary = f"The stored counterexample does not stand: {found}."
        sides = Criterion.of(job.part).sides
        return Search(
            name=self.name, summary=summary, finding="undecided", instances=1, sides=sides
        )


def witness(*targets: Target, at: Mapping[Any, Any]) -> Callable[[Function], Counterexample]:
    """Declare an exact function whose values, on the inputs ``at``, break a claim.

    It receives the inputs as sympy rationals and object arrays of them, and returns exact values
    of the measured symbols, or of ``E(...)`` and ``P(...)`` themselves.
    """
    parts = parts_of(targets, lambda part: not isinstance(part.statement, Asymptotic))
    if any(isinstance(part.statement, Asymptotic) for part in parts):
        raise InputError("no single instance refutes a rate or a limit: use @family")
    return lambda function: Counterexample(function, parts, partial(_at_instance, by_name(at)))


def family(*targets: Target, start: int = 1) -> Callable[[Function], Counterexample]:
    """Declare instances, indexed by an integer ``T >= start``, that break an order or a limit.

    The function receives the symbol ``T`` and returns every symbol's value as an expression in it.
    The prover checks the assumptions for all ``T``, and takes the limit.
    """
    parts = parts_of(targets, lambda part: isinstance(part.statement, Asymptotic))
    if not all(isinstance(part.statement, Asymptotic) for part in parts):
        raise InputError("a family refutes a rate or a limit; for an inequality use @witness")
    return lambda function: Counterexample(function, parts, partial(_along_family, start))


def _at_instance(inputs: Mapping[str, Any], function: Function, part: Part) -> Witness | str:
    found = recheck(function, inputs, Criterion.of(part), "stored")
    return found if isinstance(found, Witness) else f"the statement {found} there"


def _along_family(start: int, function: Function, part: Part) -> Witness | str:
    T, criterion = sp.Symbol("T", integer=True, positive=True), Criterion.of(part)
    values = exact_values(function(T))
    point = point_for(criterion, values)

    def decide(statement: Statement) -> Proof | Witness:
        return prover.decide(statement, [sp.Ge(T, start)])

    def proves(statement: Statement) -> bool:
        found = decide(statement)
        return isinstance(found, Proof) and found.complete

    whole = all(values[name].is_integer for name in criterion.integers if name in values)
    if not (whole and all(proves(c.xreplace(point)) for c in criterion.assumed(values))):
        return "the assumptions are not proved along the family"
    lhs, rhs = criterion.lhs.xreplace(point), criterion.rhs.xreplace(point)
    statement = part.statement
    if isinstance(statement, Tends):
        held = (s for s in part.symbols if s != statement.along and not isinstance(s, Measured))
        arrives = not any(values[s.name].has(T) for s in held) and proves(
            Tends(values[str(statement.along)], statement.to, along=T)
        )
        broken = arrives and isinstance(decide(Tends(lhs, rhs, along=T)), Witness)
        summary = f"{text(lhs)} does not tend to {text(rhs)} as T grows."
    else:
        claimed = [(lhs, rhs)] * (criterion.op != ">=") + [(rhs, lhs)] * (criterion.op != "<=")
        broken = any(proves(a > 0) and proves(Tends(b / a, 0, along=T)) for a, b in claimed)
        summary = f"No constant relates {text(lhs)} to {text(rhs)} as T grows."
    if not broken:
        return "the limit along the family does not break the statement"
    inputs = {name: text(value) for name, value in values.items()}
    return Witness(summary=summary, inputs=inputs, values={}, origin="limit")
