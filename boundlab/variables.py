"""Symbols that know their domain, their LaTeX and their meaning."""

from collections.abc import Iterable
from typing import Any

import sympy as sp

from boundlab.errors import InputError

_RELATIONS = {"gt": sp.Gt, "ge": sp.Ge, "lt": sp.Lt, "le": sp.Le}
Limits = tuple[tuple[str, sp.Expr], ...]


class DeclaredSymbol(sp.Symbol):  # type: ignore[misc]
    """A real sympy symbol. Make one with :func:`variable` or :func:`measured`."""

    limits: Limits
    tex: str
    about: str

    def __new__(
        cls, name: str, limits: Limits, integer: bool, tex: str, about: str
    ) -> "DeclaredSymbol":
        if not name.isidentifier():
            raise InputError(f"a symbol's name must be an identifier, not {name!r}; use tex=")
        facts = {"integer": True} if integer else {"real": True}
        for relation, limit in limits:
            if relation in ("gt", "ge") and limit.is_nonnegative:
                facts["positive" if relation == "gt" or limit.is_positive else "nonnegative"] = True
        self: DeclaredSymbol = sp.Symbol.__xnew__(cls, name, **facts)
        self.limits, self.tex, self.about = limits, tex, about
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return (self.name, self.limits, bool(self.is_integer), self.tex, self.about), {}

    def _hashable_content(self) -> tuple[Any, ...]:
        limits = tuple(item for limit in self.limits for item in limit)
        return (self.name, bool(self.is_integer), self.tex, self.about, *limits)

    def _latex(self, printer: Any) -> str:
        latex = self.tex or str(printer._print_Symbol(self))
        is_word = not self.tex and len(self.name.split("_")[0]) > 2 and "\\" not in latex
        return r"\mathrm{" + self.name.replace("_", r"\ ") + "}" if is_word else latex


class Measured(DeclaredSymbol):
    """A quantity whose value comes from running a solver, so a prover may not choose it."""


def _limits(limits: dict[str, Any]) -> Limits:
    if unknown := limits.keys() - _RELATIONS.keys():
        raise InputError(f"unknown limit {min(unknown)!r}: use gt, ge, lt or le")
    return tuple((key, exact(limits[key])) for key in _RELATIONS if key in limits)


def variable(
    name: str, about: str = "", *, integer: bool = False, tex: str = "", **limits: Any
) -> DeclaredSymbol:
    """A parameter that a claim ranges over, with the limits ``gt``, ``ge``, ``lt`` and ``le``.

    >>> domain(variable("delta", "the failure probability", gt=0, lt=1))
    [delta > 0, delta < 1]
    """
    return DeclaredSymbol(name, _limits(limits), integer, tex, about)


def measured(
    name: str, about: str = "", *, integer: bool = False, tex: str = "", **limits: Any
) -> Measured:
    """A quantity that an experiment or a search supplies: a risk, a norm, an eigenvalue."""
    return Measured(name, _limits(limits), integer, tex, about)


def exact(expression: Any) -> sp.Basic:
    """The sympy form of a number or expression, with each float read as the decimal it shows."""
    try:
        expression = sp.sympify(expression, strict=True)  # strict: text is never evaluated
    except sp.SympifyError:
        raise InputError(f"expected a number or a sympy expression, not {expression!r}") from None
    decimals = {number: sp.Rational(repr(float(number))) for number in expression.atoms(sp.Float)}
    return expression.xreplace(decimals)


def domain(symbol: sp.Symbol) -> list[sp.Basic]:
    """The inequalities that confine a symbol; a plain sympy symbol gives its sign."""
    if isinstance(symbol, DeclaredSymbol):
        return [_RELATIONS[key](symbol, limit, evaluate=False) for key, limit in symbol.limits]
    signs = [
        (symbol.is_positive, sp.Gt),
        (symbol.is_negative, sp.Lt),
        (symbol.is_nonnegative, sp.Ge),
        (symbol.is_nonpositive, sp.Le),
        (symbol.is_nonzero, sp.Ne),
    ]
    return [relation(symbol, 0, evaluate=False) for known, relation in signs if known][:1]


def symbols_in(expressions: Iterable[sp.Basic]) -> list[sp.Symbol]:
    """The symbols of some expressions and of their domains, in order of name."""
    found = {symbol for expression in expressions for symbol in expression.free_symbols}
    limits = [c for symbol in found for c in domain(symbol) if not c.free_symbols <= found]
    return symbols_in([*found, *limits]) if limits else sorted(found, key=lambda s: s.name)
