"""What experiments, searches and witnesses share: each gathers evidence about some parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import sympy as sp

from boundlab.claims import Claim, Part
from boundlab.criterion import Criterion
from boundlab.errors import InputError
from boundlab.evidence import Evidence
from boundlab.outputs import Function
from boundlab.tasks import Inquiry

Effort = Literal["quick", "full"]
Target = Claim | Part


@dataclass(frozen=True)
class Options:
    """All that a user may choose which changes a result."""

    seed: int = 0
    effort: Effort = "quick"
    settings: Mapping[str, Sequence[sp.Expr | str]] = field(default_factory=dict)

    @property
    def multiple(self) -> int:
        """How many times the usual trials, instances and proof steps to spend."""
        return 8 if self.effort == "full" else 1


@dataclass(frozen=True)
class Assignment:
    """One check's job on one part of one claim."""

    part: Part
    options: Options
    budget: float
    margin: float
    key: str  # identifies the check within a run
    first_cell: int  # cells are numbered across a claim's checks, for --replay


@dataclass(frozen=True, eq=False)
class Check(ABC):
    """A function, attached to the parts about which it gives evidence."""

    function: Function
    parts: tuple[Part, ...]

    @property
    def name(self) -> str:
        return self.function.__name__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def settable(self, options: Options) -> dict[str, object]:
        """The names that ``--set`` may give values to, each with one of its usual values."""
        return {}

    def cell_count(self, options: Options) -> int:
        return 0

    @abstractmethod
    def examine(self, job: Assignment) -> Inquiry[Evidence]: ...

    def replay(self, job: Assignment, cell: int, trial: int) -> dict[str, Any]:
        """The inputs and outputs of one trial; ``cell`` counts from this check's first."""
        raise InputError(f"{self.name} has no trials to replay")


def parts_of(targets: Sequence[Target], suits: Callable[[Part], bool]) -> tuple[Part, ...]:
    """The parts that a check speaks to: those named, and those of a whole claim that suit it."""
    if not targets or not all(isinstance(target, Claim | Part) for target in targets):
        raise InputError("name the claims to check first, as in @experiment(claim, grid=...)")
    parts: list[Part] = []
    for target in targets:
        if isinstance(target, Part):
            owner, found = target.owner, [target]
        else:
            own = [p for p in target.parts.values() if p.owner == target.id and not p.cites]
            owner, found = target.id, [p for p in own if p.is_measured and suits(p)]
        if not owner:
            raise InputError('name a part through its claim, as claim["name"]')
        if not found or not all(part.is_measured for part in found):
            raise InputError(
                f"{owner} has no statement for this check. Declare what it supplies with "
                "boundlab.measured. A random experiment needs E(...) or P(...) in the statement; "
                "a statement about every instance needs @search"
            )
        parts += found
    for part in parts:
        Criterion.of(part)  # a statement that cannot be measured fails here, not in a run
    return tuple(dict.fromkeys(parts))
