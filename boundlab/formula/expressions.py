"""Turn the syntax tree of an expression into unevaluated sympy."""

import re
from collections.abc import Collection
from fractions import Fraction

import sympy as sp

from boundlab.formula import limits, names, operations
from boundlab.formula.operations import FUNCTIONS
from boundlab.formula.syntax import PARTNERS, Node, bracket, first_token, parts, unbraced
from boundlab.formula.tokens import Token

CONSTANTS = {"e": sp.E, "pi": sp.pi}
_FUNCTION_OF = {
    r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil", r"\wedge": "min", r"\vee": "max",
}  # fmt: skip


class Expressions:
    """Call it on a node. Each method builds the rule of the grammar that it is named after."""

    def __init__(self, integers: Collection[str] = ()) -> None:
        self.integers = integers

    def __call__(self, node: Node) -> sp.Expr:
        if isinstance(node, Token):
            return self._leaf(node)
        if node.type in ("qualified", "logic", "conjunction", "listing", "chain"):
            separator = parts(node)[1]
            raise separator.error(f"unexpected '{separator.value}' inside an expression")
        expression = getattr(self, "_" + node.type)(*node.children)
        limits.check_size(expression, first_token(node))
        return expression

    def _leaf(self, token: Token) -> sp.Expr:
        if token.type == "INFINITY":
            raise token.error("infinity may only be the open end of a range")
        if token.type == "NAME":
            kind = {"integer": True} if token.value in self.integers else {"real": True}
            return CONSTANTS.get(token.value, sp.Symbol(token.value, **kind))
        if re.match(r"0\d", token.value):
            raise token.error("write a number without commas or leading zeros")
        limits.check_literal(token)
        return sp.Rational(Fraction(token.value))

    def _group(self, opening: Token, inside: Node, closing: Token) -> sp.Expr:
        _check_partners(opening, closing)
        if inside.type != "extremum":
            return self(inside)
        operands, operators = parts(inside)[::2], parts(inside)[1::2]
        if len({o.value for o in operators}) > 1 or any(o.type == "sum" for o in operands):
            raise operators[0].error("the order of operations is unclear; write min or max")
        return FUNCTIONS[_FUNCTION_OF[operators[0].value]](*map(self, operands))

    def _extremum(self, first: Node, operator: Token, *rest: Node) -> sp.Expr:
        raise operator.error("write 'and' or 'or' between conditions, or min(a, b) or max(a, b)")

    def _sum(self, first: Node, *rest: Node) -> sp.Expr:
        terms = map(self._signed, rest[::2], rest[1::2])
        return operations.add(self(first), *terms)

    def _signed(self, sign: Node, operand: Node) -> sp.Expr:
        return self(operand) if first_token(sign).value == "+" else operations.negate(self(operand))

    def _product(self, first: Node, operator: Token, second: Node, *rest: Node) -> sp.Expr:
        combine = operations.divide if operator.type == "SLASH" else operations.multiply
        head = combine(self(first), self(second))
        return operations.multiply(head, *map(self._multiplier, rest[::2], rest[1::2]))

    def _multiplier(self, operator: Node, operand: Node) -> sp.Expr:
        return operations.invert(self(operand)) if operator.type == "SLASH" else self(operand)

    def _factors(self, *factors: Node) -> sp.Expr:
        return operations.multiply(*map(self, factors))

    def _power(self, base: Node, caret: Token, exponent: Node) -> sp.Expr:
        return operations.power(self(base), self(exponent))

    def _factorial(self, operand: Node, bang: Token) -> sp.Expr:
        return FUNCTIONS["factorial"](self(operand))

    def _marked(self, operand: Node, mark: Token) -> sp.Expr:
        if mark.value != "plus" or not bracket(operand):
            raise mark.error("only a name can take a subscript, prime or star")
        return FUNCTIONS["max"](self(operand), sp.S.Zero)

    def _accented(self, accent: Token, operand: Node) -> sp.Expr:
        raise accent.error("only a name can take an accent")

    def _fenced(self, opening: Token, inside: Node, closing: Token) -> sp.Expr:
        return FUNCTIONS[_FUNCTION_OF[opening.value]](self._group(opening, inside, closing))

    def _stack(self, command: Token, top: Node, bottom: Node) -> sp.Expr:
        fraction = command.value in (r"\frac", r"\over")
        return (operations.divide if fraction else FUNCTIONS["binomial"])(self(top), self(bottom))

    def _infix_stack(
        self, opening: Token, top: Node, command: Token, bottom: Node, closing: Token
    ) -> sp.Expr:
        _check_partners(opening, closing)
        return self._stack(command, top, bottom)

    def _root(self, command: Token, *rest: Node) -> sp.Expr:
        index = self(rest[1]) if len(rest) > 1 else sp.Integer(2)
        return operations.root(self(rest[-1]), index)

    def _bare_call(self, head: Node, argument: Node) -> sp.Expr:
        return self._apply(head, [self(argument)])

    def _call(self, head: Node, group: Node) -> sp.Expr:
        if bracket(unbraced(group)):
            group = unbraced(group)
        if not bracket(group) or parts(group)[1].type != "listing":
            return self._apply(head, [self(group)])
        opening, listing, closing = parts(group)
        _check_partners(opening, closing)
        return self._apply(head, [self(argument) for argument in parts(listing)[::2]])

    def _apply(self, head: Node, arguments: list[sp.Expr]) -> sp.Expr:
        function, *scripts = parts(head)
        marks = [script for script in scripts if script.type == "MARK"]
        exponents = [script for script in scripts if script.type not in ("MARK", "POWER")]
        if len(exponents) > 1 or len(marks) > (function.value == "log"):
            raise scripts[0].error(f"{function.value} cannot take this subscript or superscript")
        arguments = [*arguments, *map(self._base, marks)]
        if not operations.accepts(function.value, len(arguments)):
            count = f"{len(arguments)} argument{'s' * (len(arguments) > 1)}"
            raise function.error(f"{function.value} cannot take {count}")
        value = FUNCTIONS[function.value](*arguments)
        limits.check_size(value, function)
        return operations.power(value, self(exponents[0])) if exponents else value

    def _base(self, mark: Token) -> sp.Expr:
        """The base in ``log_2`` or ``log_b``."""
        if not (mark.value.isdigit() or names.is_letter(mark.value)):
            raise mark.error("write log(x, base) for this base")
        return self(mark.becomes("NUMBER" if mark.value.isdigit() else "NAME", mark.value))


def _check_partners(opening: Token, closing: Token) -> None:
    """Only an interval may open with one kind of bracket and close with another."""
    if PARTNERS[opening.value] != closing.value:
        raise closing.error(f"this bracket does not match column {opening.place + 1}")
