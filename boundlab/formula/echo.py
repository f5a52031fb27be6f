"""Write a formula back as it was read. sympy's own printers reorder and simplify."""

from abc import ABC, abstractmethod
from decimal import Context
from typing import ClassVar

import sympy as sp

from boundlab.formula import names
from boundlab.formula.operations import invert, negate
from boundlab.statements import Order, Statement

# How tightly a piece of text holds together.
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_Piece = tuple[str, int]
_DECIMALS = Context(prec=60)
_FUNCTION_NAMES = {"Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil"}


class _Notation(ABC):
    """Decides where brackets are needed; a subclass says how each operation looks."""

    words: ClassVar[dict[str, str]]
    brackets: ClassVar[str]

    def statement(self, statement: sp.Basic) -> str:
        if isinstance(statement, Order):
            relation = "asymp" if statement.two_sided else "<~"
        elif statement.is_Relational:
            relation = statement.rel_op
        elif statement.is_Symbol:
            return self.expression(statement)
        else:
            clauses = [
                self.statement(c) if c.is_Relational else self.brackets % self.statement(c)
                for c in statement.args
            ]
            return f" {self.words[type(statement).__name__]} ".join(clauses)
        lhs, rhs = self.expression(statement.lhs), self.expression(statement.rhs)
        return f"{lhs} {self.words.get(relation, relation)} {rhs}"

    def expression(self, value: sp.Expr, tightness: int = _SUM) -> str:
        text, holds = self._piece(value)
        return text if holds >= tightness else self.brackets % text

    def _piece(self, value: sp.Expr) -> _Piece:
        if _is_negative(value):
            return "-" + self.expression(negate(value), _PRODUCT), _SUM
        if value.is_Rational:
            return self._number(value)
        if value.is_Atom:
            return self.name("e" if value is sp.E else str(value)), _ATOM
        if value.is_Add:
            first, *rest = value.args
            head = self.expression(first, _PRODUCT if first.is_Add else _SUM)
            return head + "".join(map(self._term, rest)), _SUM
        if value.is_Mul or _is_inverse(value):
            return self.product(sp.Mul.make_args(value)), _PRODUCT
        if value.is_Pow and value.exp == sp.S.Half:
            return self.call("sqrt", [self.expression(value.base)]), _ATOM
        if value.is_Pow:
            return self.power(value.base, value.exp), _POWER
        name = _FUNCTION_NAMES.get(type(value).__name__, type(value).__name__)
        return self.call(name, [self.expression(argument) for argument in value.args]), _ATOM

    def _term(self, term: sp.Expr) -> str:
        if _is_negative(term):
            return " - " + self.expression(negate(term), _PRODUCT)
        return " + " + self.expression(term, _PRODUCT)

    def _number(self, number: sp.Rational) -> _Piece:
        decimal = _decimal(number)
        if decimal and len(decimal) <= len(str(number)) and number.q != 2:
            return self.decimal(decimal)
        if number.is_Integer:
            return str(number), _ATOM
        return self.product((sp.Integer(number.p), invert(number.q))), _PRODUCT

    @abstractmethod
    def decimal(self, written: str) -> _Piece: ...

    @abstractmethod
    def name(self, name: str) -> str: ...

    @abstractmethod
    def product(self, factors: tuple[sp.Expr, ...]) -> str: ...

    @abstractmethod
    def power(self, base: sp.Expr, exponent: sp.Expr) -> str: ...

    @abstractmethod
    def call(self, function: str, arguments: list[str]) -> str: ...


class _Plain(_Notation):
    words: ClassVar = {"==": "=", "asymp": "≍", "And": "and", "Or": "or"}
    brackets = "(%s)"

    def decimal(self, written: str) -> _Piece:
        return written, _ATOM

    def name(self, name: str) -> str:
        return name

    def product(self, factors: tuple[sp.Expr, ...]) -> str:
        text = "".join(
            "/" + self.expression(factor.base, _POWER)
            if _is_inverse(factor)
            else "*" + self.expression(factor, _POWER)
            for factor in factors
        )
        return text[1:] if text[0] == "*" else "1" + text

    def power(self, base: sp.Expr, exponent: sp.Expr) -> str:
        raised = "(1)" if exponent == 1 else self.expression(exponent, _ATOM)
        return f"{self.expression(base, _ATOM)}^{raised}"

    def call(self, function: str, arguments: list[str]) -> str:
        return f"{function}({', '.join(arguments)})"


class _Latex(_Notation):
    words: ClassVar = {
        "<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne", "<~": r"\lesssim",
        "asymp": r"\asymp", "And": r"\text{ and }", "Or": r"\text{ or }",
    }  # fmt: skip
    brackets = r"\left(%s\right)"
    shapes: ClassVar = {
        "sqrt": r"\sqrt{%s}",
        "abs": r"\left|%s\right|",
        "floor": r"\left\lfloor %s\right\rfloor",
        "ceil": r"\left\lceil %s\right\rceil",
        "binomial": r"\binom{%s}{%s}",
        "factorial": r"\left(%s\right)!",
    }
    commands = ("exp", "log", "min", "max", "sin", "cos", "tan", "sinh", "cosh", "tanh")

    def decimal(self, written: str) -> _Piece:
        digits, _, exponent = written.partition("e")
        if not exponent:
            return digits, _ATOM
        return rf"{digits} \cdot 10^{{{exponent}}}".removeprefix(r"1 \cdot "), _PRODUCT

    def name(self, name: str) -> str:
        return names.latex_name(name)

    def product(self, factors: tuple[sp.Expr, ...]) -> str:
        top = self._side_by_side([f for f in factors if not _is_inverse(f)] or [sp.S.One])
        bottom = [factor.base for factor in factors if _is_inverse(factor)]
        return rf"\frac{{{top}}}{{{self._side_by_side(bottom)}}}" if bottom else top

    def _side_by_side(self, factors: list[sp.Expr]) -> str:
        text, *rest = [self.expression(f, _PRODUCT if factors[1:] else _SUM) for f in factors]
        for factor in rest:
            unclear = factor[0].isdigit() or factor.startswith((r"\frac", r"\left(", r"\mathrm"))
            unclear = unclear or text in ("0", "1") or r"\mathrm" in text
            text += (r" \cdot " if unclear else " ") + factor
        return text

    def power(self, base: sp.Expr, exponent: sp.Expr) -> str:
        tightness = _ATOM + 1 if isinstance(base, sp.log | sp.factorial) else _ATOM
        return f"{self.expression(base, tightness)}^{{{self.expression(exponent)}}}"

    def call(self, function: str, arguments: list[str]) -> str:
        if function in self.shapes:
            return self.shapes[function] % tuple(arguments)
        command = rf"\{function}" if function in self.commands else rf"\operatorname{{{function}}}"
        return command + self.brackets % ", ".join(arguments)


def _decimal(number: sp.Rational) -> str:
    """The number as a decimal, or nothing if that would be long."""
    value = _DECIMALS.normalize(_DECIMALS.divide(number.p, number.q))
    if value.as_integer_ratio() != (number.p, number.q):
        return ""
    return f"{value:f}" if abs(value.adjusted()) < 7 else f"{value:e}".replace("+", "")


def _is_inverse(value: sp.Expr) -> bool:
    return bool(value.is_Pow and value.exp == -1)


def _is_negative(value: sp.Expr) -> bool:
    first = sp.Mul.make_args(value)[0]
    return bool(first.is_Rational and first.p < 0)


def plain(statement: Statement) -> str:
    """A statement or condition as plain text that reads back to the same thing."""
    return _Plain().statement(statement)


def latex(statement: Statement) -> str:
    """A statement or condition in LaTeX."""
    return _Latex().statement(statement)
