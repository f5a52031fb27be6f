"""A measured statement as a test on numbers, shared by simulation, search and witnesses."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import sympy as sp

from boundlab.claims import Part
from boundlab.errors import CheckError, InputError
from boundlab.evidence import Finding, Sides
from boundlab.notation import formula, text
from boundlab.outputs import Approx, Interval
from boundlab.prover.enclosures import enclose
from boundlab.prover.floats import vectorised
from boundlab.statements import Asymptotic, Average, Order, P
from boundlab.variables import Measured, domain

Box = Mapping[str, Interval]

_MIRRORED = {"<": ">", "<=": ">=", "==": "==", ">=": "<=", ">": "<"}
_INDISTINGUISHABLE_FROM_ZERO = 1e-6


@lru_cache(maxsize=4096)
def _symbols(expression: sp.Basic) -> tuple[sp.Symbol, ...]:
    return tuple(sorted(expression.free_symbols, key=str))


def names_in(expression: sp.Basic) -> set[str]:
    return {symbol.name for symbol in _symbols(expression)}


def _supplied(expression: sp.Basic, values: Mapping[str, object]) -> tuple[sp.Symbol, ...]:
    symbols = _symbols(expression)
    for symbol in symbols:
        if symbol.name not in values:
            raise InputError(f"no value for {symbol}; there are values for {', '.join(values)}")
    return symbols


def evaluate(expression: sp.Basic, values: Mapping[str, object]) -> Any:
    """An expression or condition in floats, at numbers or arrays given by name."""
    symbols = _supplied(expression, values)
    return vectorised(expression, symbols)(*(values[symbol.name] for symbol in symbols))


def number(expression: sp.Basic, values: Mapping[str, float]) -> float:
    return float(evaluate(expression, values))


def bounds(expression: sp.Basic, box: Box) -> Interval:
    """A rigorous range of an expression, over intervals given by name."""
    return enclose(expression, {symbol: box[symbol.name] for symbol in _supplied(expression, box)})


def flatten(expression: sp.Basic) -> sp.Basic:
    """Put a symbol, named by its text, in place of each ``E(...)`` and ``P(...)``."""
    return expression.xreplace({a: sp.Symbol(str(a), real=True) for a in expression.atoms(Average)})


@dataclass(frozen=True)
class Criterion:
    """``lhs op rhs`` with the measured side on the left, and averages flattened to symbols."""

    lhs: sp.Expr
    op: str
    rhs: sp.Expr
    sides: Sides
    is_probability: bool
    assumptions: tuple[sp.Basic, ...]
    context: tuple[sp.Basic, ...]  # assumptions that count only where their symbols have values
    integers: tuple[str, ...]
    ranges: tuple[sp.Basic, ...]  # the domains of the measured symbols
    averages: tuple[Average, ...]
    trivial: sp.Expr | None
    vacuous_when: sp.Basic | None

    @classmethod
    @lru_cache(maxsize=1024)
    def of(cls, part: Part) -> "Criterion":
        lhs, op, rhs = _sides(part)
        trivial, vacuous_when = _vacuity(part)
        pieces = [lhs, rhs, *part.given, vacuous_when]
        measured = [symbol for symbol in part.symbols if isinstance(symbol, Measured)]
        return cls(
            lhs=flatten(lhs),
            op=op,
            rhs=flatten(rhs),
            sides=Sides(lhs=formula(lhs), relation=op, rhs=formula(rhs)),
            is_probability=isinstance(lhs, P),
            assumptions=tuple(map(flatten, part.assumptions)),
            context=tuple(map(flatten, part.context)),
            integers=tuple(symbol.name for symbol in part.symbols if symbol.is_integer),
            ranges=tuple(condition for symbol in measured for condition in domain(symbol)),
            averages=tuple(sorted({a for p in pieces for a in p.atoms(Average)}, key=str)),
            trivial=None if trivial is None else flatten(trivial),
            vacuous_when=None if part.trivial is None else flatten(vacuous_when),
        )

    @property
    def is_equality(self) -> bool:
        return self.op == "=="

    @property
    def is_strict(self) -> bool:
        return self.op in ("<", ">")

    @property
    def relation(self) -> sp.Basic:
        return sp.Rel(self.lhs, self.rhs, self.op, evaluate=False)

    @cached_property
    def room(self) -> sp.Expr:
        """The side claimed larger, less the side claimed smaller."""
        return self.lhs - self.rhs if self.op.startswith(">") else self.rhs - self.lhs

    def small_and_large(self, lhs: float, rhs: float) -> tuple[float, float]:
        return (rhs, lhs) if self.op.startswith(">") else (lhs, rhs)

    def slack(self, lhs: float, rhs: float) -> float | None:
        small, large = self.small_and_large(lhs, rhs)
        meaningful = not self.is_equality and small > 0 and 0 <= large / small < math.inf
        return large / small if meaningful else None

    def violated(self, box: Box, allowed: float = 0.0) -> bool:
        """Whether every point of the box misses the claim by more than ``allowed``."""
        low, high = bounds(self.room, box)
        if self.is_strict:
            return high <= 0
        return high < -allowed or (self.is_equality and low > allowed)

    def satisfied(self, box: Box, allowed: float = 0.0) -> bool:
        """Whether no point of the box misses the claim by more than ``allowed``."""
        low, high = bounds(self.room, box)
        if self.is_strict:
            return low > 0
        return low >= -allowed and (high <= allowed or not self.is_equality)

    def scale(self, box: Box) -> float:
        """What margins are relative to. "With probability 0.99" is a claim about 0.01."""
        low, high = bounds(self.rhs, box)
        return max(0.0, min(low, 1 - high) if self.is_probability else max(low, -high))

    def judge(self, box: Box, margin: float, *, computed: bool = False) -> Finding:
        """Where a box lies. ``computed`` boxes come from error bounds, and may straddle a zero."""
        if self.violated(box):
            return "outside"
        allowed = margin * self.scale(box) or computed * _INDISTINGUISHABLE_FROM_ZERO
        return "inside" if self.satisfied(box, allowed) else "undecided"

    def admits(self, values: Mapping[str, float]) -> bool:
        whole = all(float(values.get(name, 0)).is_integer() for name in self.integers)
        return whole and all(evaluate(condition, values) for condition in self.assumed(values))

    def assumed(self, known: Collection[str]) -> list[sp.Basic]:
        """The assumptions that bind a cell or an instance which has values for these names."""
        return [*self.assumptions, *(c for c in self.context if names_in(c) <= set(known))]

    def is_vacuous(self, values: Mapping[str, float]) -> bool:
        return self.vacuous_when is not None and bool(evaluate(self.vacuous_when, values))

    def require_in_range(self, values: Mapping[str, Approx]) -> None:
        """A measured value outside its symbol's domain means that the solver is at fault."""
        box = {name: value.interval for name, value in values.items()}
        centres = {name: value.value for name, value in values.items()}
        for condition in self.ranges:
            if names_in(condition) <= box.keys() and not evaluate(condition, centres):
                low, high = bounds(condition.lhs - condition.rhs, box)
                if not low <= 0 <= high:
                    found = f"{condition.lhs} = {centres[condition.lhs.name]:g}"
                    raise CheckError(f"{found} is outside its declared range, {text(condition)}")


def _is_measured(expression: sp.Basic) -> bool:
    return bool(expression.atoms(Measured, Average))


def _sides(part: Part) -> tuple[sp.Expr, Any, sp.Expr]:
    statement = part.statement
    if isinstance(statement, Asymptotic):
        op = "<=" if isinstance(statement, Order) and not statement.two_sided else "=="
    elif (op := getattr(statement, "rel_op", "")) not in _MIRRORED:
        raise InputError(
            f"{part.owner}: a measured statement is one equality or inequality, not {statement}; "
            "make each a named part"
        )
    if _is_measured(statement.rhs) and not _is_measured(statement.lhs):
        return statement.rhs, _MIRRORED[op], statement.lhs
    return statement.lhs, op, statement.rhs


def _vacuity(part: Part) -> tuple[sp.Expr | None, sp.Basic]:
    """The trivial bound on the statement's left side, and when the claim is no better than it."""
    trivial = part.trivial
    if trivial is None:
        return None, sp.false
    no_better = sp.Ge if trivial.rel_op.startswith("<") else sp.Le
    if part.statement.lhs == trivial.lhs:
        return trivial.rhs, no_better(part.statement.rhs, trivial.rhs)
    for probability in part.statement.atoms(P):
        event = probability.args[0]
        if event.is_Relational and event.lhs == trivial.lhs:
            return None, P(no_better(event.rhs, trivial.rhs)) >= 1
    raise InputError(f"{part.owner}: the statement does not bound {trivial.lhs}, as trivial= does")
