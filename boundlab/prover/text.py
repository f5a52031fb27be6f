"""Formulas as plain text that the formula grammar reads back."""

import sympy as sp
from sympy.printing.str import StrPrinter

from boundlab.prover.exactly import value_at

_NAMES = {"Abs": "abs", "ceiling": "ceil"}
_LONGEST_INTEGER_BITS = 12000  # Python refuses to print much more


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Exp1(self, _: sp.Expr) -> str:
        return "e"

    def _print_Function(self, f: sp.Expr) -> str:
        name = type(f).__name__
        return f"{_NAMES.get(name, name)}({self.stringify(f.args, ', ')})"

    def _print_LatticeOp(self, f: sp.Expr) -> str:
        return f"{type(f).__name__.lower()}({self.stringify(f.args, ', ')})"

    def _print_Rational(self, number: sp.Rational) -> str:
        if max(abs(number.p), number.q).bit_length() > _LONGEST_INTEGER_BITS:
            return f"({value_at(number, {})}...)"
        return f"{number.p}/{number.q}".removesuffix("/1")

    _print_Integer = _print_Rational

    def _print_Relational(self, relation: sp.Basic) -> str:
        operator = relation.rel_op.replace("==", "=")
        return f"{self._print(relation.lhs)} {operator} {self._print(relation.rhs)}"

    def _print_And(self, condition: sp.Basic) -> str:
        return "(" + " and ".join(map(self._print, condition.args)) + ")"

    def _print_Or(self, condition: sp.Basic) -> str:
        return "(" + " or ".join(map(self._print, condition.args)) + ")"


def show(node: sp.Basic) -> str:
    return str(_Printer().doprint(node)).replace("**", "^")


def show_fact(fact: sp.Basic) -> str:
    """``1 - x > 0`` as ``x < 1``: each term on the side where it is positive."""
    if not fact.is_Relational or fact.rhs != 0:
        return show(fact)
    terms = sp.Add.make_args(fact.lhs)
    right = -sp.Add(*(term for term in terms if term.as_coeff_Mul()[0] < 0))
    left = fact.lhs + right
    is_backwards = right.free_symbols and not left.free_symbols
    balanced = type(fact)(left, right, evaluate=False)
    flipped = {sp.Gt: sp.Lt, sp.Ge: sp.Le}.get(type(fact), type(fact))
    return show(flipped(right, left, evaluate=False) if is_backwards else balanced)
