"""What is to be shown, and a way to show it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import sympy as sp

from boundlab.prover.regions import Region
from boundlab.prover.terms import compare


@dataclass(frozen=True)
class Goal:
    """``claim``, in standard form, holds at each point of ``region`` where it is defined."""

    claim: sp.Basic
    region: Region

    @property
    def f(self) -> sp.Expr:
        """The claim compares this with 0."""
        return self.claim.lhs

    @property
    def is_inequality(self) -> bool:
        return isinstance(self.claim, sp.Gt | sp.Ge)

    @property
    def is_strict(self) -> bool:
        return isinstance(self.claim, sp.Gt)

    def about(self, f: sp.Expr, region: Region | None = None) -> "Goal":
        """The same comparison, for another expression."""
        return Goal(compare(type(self.claim), f), region or self.region)

    def on(self, region: Region) -> "Goal":
        return Goal(self.claim, region)


@dataclass(frozen=True)
class Plan:
    """The goal follows from ``subgoals``. ``reason`` has a ``{}`` for each of ``formulas``."""

    reason: str
    formulas: tuple[sp.Basic, ...] = ()
    subgoals: tuple[Goal, ...] = ()


Method = Callable[[Goal], Iterator[Plan]]


def by_cases(reason: str, formulas: tuple[sp.Basic, ...], cases: Iterable[Goal]) -> Plan:
    """A plan over cases that cover the region; those that cannot occur are left out."""
    return Plan(reason, formulas, tuple(case for case in cases if not case.region.is_empty))
