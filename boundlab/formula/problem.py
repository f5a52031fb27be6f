"""A statement with its assumptions, ready for the prover."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sympy as sp
from sympy.logic.boolalg import Boolean, BooleanAtom

from boundlab.errors import InputError
from boundlab.formula import echo
from boundlab.results import Formula
from boundlab.statements import ALREADY_EVALUATED, Asymptotic, Average, Statement
from boundlab.variables import Measured, exact, symbols_in


@dataclass(frozen=True)
class Problem:
    """What was read. Its trees are unevaluated, so they show where they are undefined.

    ``text``, ``latex`` and ``assumptions`` echo it, in a form that reads back to the same thing.
    """

    statement: Statement
    given: tuple[sp.Basic, ...] = ()

    @property
    def text(self) -> str:
        return self._shown(self.statement).text

    @property
    def latex(self) -> str:
        return self._shown(self.statement).latex

    @property
    def assumptions(self) -> list[Formula]:
        integers = [s for s in symbols_in([self.statement, *self.given]) if s.is_integer]
        return [self._shown(condition) for condition in self.given] + [
            Formula(text=f"{name.text} in Z", latex=rf"{name.latex} \in \mathbb{{Z}}")
            for name in map(self._shown, integers)
        ]

    def _shown(self, statement: Statement) -> Formula:
        return Formula(text=echo.plain(statement), latex=echo.latex(statement))


class _SympyProblem(Problem):
    """It may hold functions that cannot be typed, so it is shown as a claim would be."""

    def _shown(self, statement: Statement) -> Formula:
        from boundlab.notation import formula  # here, as typed statements need not load claims

        return formula(statement)


def from_sympy(statement: Any, given: Any = (), integer: Sequence[str] = ()) -> Problem:
    """The problem for a sympy statement and sympy assumptions."""
    if integer:
        raise InputError("integer= is for typed text; give a sympy symbol integer=True")
    assumed = tuple(map(_condition, listed(given)))
    statement = statement if isinstance(statement, Asymptotic) else _condition(statement)
    if isinstance(statement, BooleanAtom):
        raise InputError(ALREADY_EVALUATED.format(statement))
    if any(tree.atoms(kind) for tree in (statement, *assumed) for kind in (Measured, Average)):
        raise InputError("a measured quantity needs an experiment; state it as a Claim")
    names = [symbol.name for symbol in symbols_in([statement, *assumed])]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two different symbols are named {repeated[0]}")
    return _SympyProblem(statement, assumed)


def listed(items: Any) -> list[Any]:
    """The items of a collection; one text or one relation is a single item."""
    if isinstance(items, str) or not hasattr(items, "__iter__"):
        return [] if items is None else [items]
    return list(items)


def _condition(value: Any) -> sp.Basic:
    if isinstance(value, bool):
        raise InputError(f"Python has already evaluated this to {value}; write sympy.Eq for ==")
    if not isinstance(value, Boolean) or value.is_Symbol:
        raise InputError(f"expected text throughout or sympy relations throughout, not {value!r}")
    return exact(value)
