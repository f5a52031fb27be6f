"""Read a whole problem: a statement, its conditions and its integer variables."""

import re
from collections.abc import Sequence

import sympy as sp

from boundlab.errors import InputError
from boundlab.formula import limits, relations
from boundlab.formula.ambiguity import refuse_ambiguity
from boundlab.formula.expressions import CONSTANTS, Expressions
from boundlab.formula.problem import Problem, listed
from boundlab.formula.source import Source
from boundlab.formula.syntax import Node, first_token, parts, read, unbraced, walk


def parse(statement: str, given: Sequence[str] = (), integer: Sequence[str] = ()) -> Problem:
    r"""Read a statement and its conditions from plain text, Unicode or LaTeX.

    >>> parse(r"\log n / n \lesssim n^{-1/2}", given="n ≥ 1").text
    'log(n)/n <~ n^(-1/2)'
    """
    conditions = [_source(text, "the condition") for text in listed(given)]
    claim, *assumed = trees = _read(_source(statement, "the statement"), *conditions)
    if claim.type == "qualified":
        claim, _, inline = parts(claim)
        assumed.insert(0, inline)
    integers = _integers(integer, trees)
    build = Expressions(integers.union(*map(relations.declared_integers, assumed)))
    return Problem(
        relations.statement(claim, build),
        tuple(condition for tree in assumed for condition in relations.conditions(tree, build)),
    )


def parse_expression(text: str) -> sp.Expr:
    """Read one expression, such as a value on the command line, and evaluate it exactly.

    >>> parse_expression("10^8 * 1e-3")
    100000
    """
    (tree,) = _read(_source(text, "the value"))
    expression = Expressions()(tree)
    limits.check_size(expression, first_token(tree), limits.MAX_LITERAL_DIGITS)
    try:
        value = _evaluated(expression)
    except OverflowError:
        raise tree.error("too large to evaluate") from None
    if value is sp.nan:
        raise tree.error("this is undefined, or not a real number")
    return value


def canonical_name(text: str) -> str:
    r"""The one identifier for a variable, however it is typed.

    >>> [canonical_name(text) for text in ("γ", r"\gamma", "nₗ", r"\hat{R}_n")]
    ['gamma', 'gamma', 'n_l', 'R_hat_n']
    """
    (tree,) = read([_source(text, "the name")])
    if unbraced(tree).type != "NAME":
        raise tree.error("expected the name of one variable")
    return first_token(unbraced(tree)).value


def _source(text: str, role: str) -> Source:
    if not isinstance(text, str):
        raise InputError(f"{role} must be text, not {text!r}")
    return Source(text, role)


def _read(*sources: Source) -> list[Node]:
    trees = read(list(sources))
    refuse_ambiguity(trees)
    return trees


def _integers(integer: Sequence[str], trees: list[Node]) -> set[str]:
    texts = [_source(text, "an integer's name").text for text in listed(integer)]
    integers = {canonical_name(name) for text in texts for name in re.split(r",(?![^{]*})", text)}
    used = {first_token(n).value for tree in trees for n in walk(tree) if n.type == "NAME"}
    if unused := integers - (used - CONSTANTS.keys()):
        raise InputError(f"{min(unused)} is declared an integer, but is no variable of the problem")
    return integers


def _evaluated(expression: sp.Expr) -> sp.Expr:
    """An expression as sympy simplifies it, or NaN if any part of it is not a real number."""
    arguments = [_evaluated(argument) for argument in expression.args]
    if sp.nan in arguments:
        return sp.nan
    value = expression.func(*arguments) if arguments else expression
    return sp.nan if value.is_number and value.is_real is False else value
