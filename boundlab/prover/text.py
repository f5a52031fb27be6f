"""Formulas as plain text that the formula grammar reads back."""

import sympy as sp
from sympy.printing.str import StrPrinter

from boundlab.prover.exactly import value_at

_NAMES = {"Abs": "abs", "ceiling": "ceil"}
_LONGEST_INTEGER_BITS = 12000  # Python refuses to print much more
_LONGEST_IN_A_STEP = 160


def _as_power(f: sp.Basic) -> sp.Basic:
    """``exp(k*log(n))``, as the prover keeps it, is ``n^k`` to a reader."""
    factors = list(f.exp.args) if isinstance(f, sp.exp) and f.exp.is_Mul else []
    logs = [u for u in factors if isinstance(u, sp.log) and len(u.args) == 1]
    if len(logs) != 1:
        return f
    factors.remove(logs[0])
    return sp.Pow(logs[0].args[0], sp.Mul(*factors), evaluate=False)


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Exp1(self, _: sp.Expr) -> str:
        return "e"

    def _print_exp(self, f: sp.Expr) -> str:
        power = _as_power(f)
        return str(self._print(power)) if power.is_Pow else self._print_Function(f)

    def parenthesize(self, item: sp.Basic, level: int, strict: bool = False) -> str:
        return str(super().parenthesize(_as_power(item), level, strict))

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
    return str(_Printer().doprint(node)).replace("**", "^").replace("-1*", "-")


def brief(text: str) -> str:
    """A formula of a proof step, without its middle terms if nobody would read them all."""
    if len(text) <= _LONGEST_IN_A_STEP:
        return text
    head, tail = text[: _LONGEST_IN_A_STEP // 2], text[-_LONGEST_IN_A_STEP // 3 :]
    return f"{head.rsplit(' ', 1)[0]} ... {tail.split(' ', 1)[-1]}"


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
