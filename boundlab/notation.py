"""A claim in plain text and in LaTeX, both printed from its one sympy statement."""

from typing import Any

import sympy as sp
from sympy.printing.str import StrPrinter

from boundlab.claims import Claim, Part
from boundlab.results import ClaimResult, Correction, Formula, Glossed, PartResult
from boundlab.statements import Asymptotic, Order, Statement, Tends
from boundlab.variables import Measured, domain


class _PlainPrinter(StrPrinter):  # type: ignore[misc]
    def _print_Equality(self, relation: Any) -> str:
        return f"{self._print(relation.lhs)} = {self._print(relation.rhs)}"

    def _print_And(self, conjunction: Any) -> str:
        return " and ".join(f"({self._print(condition)})" for condition in conjunction.args)


def text(expression: sp.Basic) -> str:
    return str(_PlainPrinter().doprint(expression)).replace("**", "^")


def formula(statement: Statement) -> Formula:
    """A statement, condition or expression in both notations."""
    if not isinstance(statement, Asymptotic):
        return Formula(text=text(statement), latex=sp.latex(statement))
    lhs, rhs = formula(statement.lhs), formula(statement.rhs)
    if isinstance(statement, Tends):
        along, to = formula(statement.along), formula(statement.to)
        return Formula(
            text=f"{lhs.text} -> {rhs.text} as {along.text} -> {to.text}",
            latex=rf"{lhs.latex} \to {rhs.latex} \quad ({along.latex} \to {to.latex})",
        )
    two_sided = isinstance(statement, Order) and statement.two_sided
    plain, typeset = ("≍", r"\asymp") if two_sided else ("<~", r"\lesssim")
    return Formula(
        text=f"{lhs.text} {plain} {rhs.text}", latex=f"{lhs.latex} {typeset} {rhs.latex}"
    )


def describe(claim: Claim) -> ClaimResult:
    """The claim as it is stored and shown, before any evidence."""
    return ClaimResult(
        id=claim.id,
        title=claim.title,
        expect=claim.expect or "holds",
        source=claim.source,
        explanation=claim.explanation,
        symbols=list({symbol.name: _gloss(symbol) for symbol in claim.symbols}.values()),
        assumptions=[formula(condition) for condition in claim.given],
        parts=[_describe_part(claim, name, part) for name, part in claim.parts.items()],
        erratum=_correction(claim),
    )


def _gloss(symbol: sp.Symbol) -> Glossed:
    return Glossed(
        text=symbol.name,
        latex=sp.latex(symbol),
        about=getattr(symbol, "about", ""),
        domain=[formula(condition) for condition in domain(symbol)],
        integer=bool(symbol.is_integer),
        measured=isinstance(symbol, Measured),
    )


def _describe_part(claim: Claim, name: str, part: Part) -> PartResult:
    return PartResult(
        name=name,
        statement=formula(part.statement),
        assumptions=[formula(c) for c in part.given if c not in claim.given],
        note=part.note,
        trivial=None if part.trivial is None else formula(part.trivial),
        allowance=_allowance(part.statement),
        cites=part.cites,
        cross_check=part.cross_check,
        included_from="" if part.owner == claim.id else part.owner,
    )


def _allowance(statement: Statement) -> str:
    if not isinstance(statement, Asymptotic) or statement.tolerance is None:
        return ""
    sizes = f" from {statement.along} = {statement.start:g}" if statement.start else ""
    return f"Finite-size tolerance {statement.tolerance:g}{sizes}: {statement.reason}"


def _correction(claim: Claim) -> Correction | None:
    if claim.erratum is None:
        return None
    corrected = claim.erratum.corrected
    main = next(iter(corrected.parts.values()))
    return Correction(
        kind=claim.erratum.kind,
        id=corrected.id,
        statements=[formula(p.statement) for p in corrected.parts.values() if not p.cross_check],
        assumptions=[formula(condition) for condition in main.given],
    )
