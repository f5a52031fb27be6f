"""Work is bounded by counting steps, never by the clock, so every run gives the same answer."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import z3

from boundlab.prover.exactly import Undecided


class Exhausted(Exception):
    """The steps allowed have been spent."""


class Budget:
    """The steps left for one statement, each about a millisecond, and what is shared meanwhile."""

    def __init__(self, effort: float = 1.0) -> None:
        self.effort = effort
        self.spent = 0.0
        self.ceiling = float("inf")
        self.regions: dict[Any, Any] = {}

    @cached_property
    def context(self) -> z3.Context:
        return z3.Context()

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self.ceiling:
            raise Exhausted

    @contextmanager
    def at_most(self, steps: float) -> Iterator[None]:
        """Run a block until it has spent ``steps`` times the effort, or cannot go on."""
        outer = self.ceiling
        self.ceiling = min(outer, self.spent + steps * self.effort)
        try:
            with suppress(Exhausted, Undecided, OverflowError):
                yield
        finally:
            self.ceiling = outer
