"""Turn the syntax tree of a statement or a condition into sympy relations."""

from collections.abc import Iterator
from itertools import pairwise, product

import sympy as sp

from boundlab.formula.expressions import CONSTANTS, Expressions
from boundlab.formula.syntax import Node, bracket, first_token, parts, walk
from boundlab.formula.tokens import Token
from boundlab.prover.logic import all_of, any_of
from boundlab.statements import Order, Rate, Statement

_RELATIONS = {"<=": sp.Le, "<": sp.Lt, ">=": sp.Ge, ">": sp.Gt, "=": sp.Eq, "!=": sp.Ne}
_ORDERS = ("<~", ">~", r"\asymp")
_REALS, _INTEGERS = ("R", "R_bb"), ("Z", "Z_bb")

# A chain such as 0 < p, q < 1: the items that share each place, and the relations between places.
Chain = tuple[list[list[Node]], list[Token]]


def statement(node: Node, build: Expressions) -> Statement:
    """A relation, a conjunction of them, or an order bound."""
    for inner in (node, *parts(node)):
        if inner.type == "listing":
            raise parts(inner)[1].error(
                "unexpected comma; join statements with 'and', and put conditions after 'for'"
            )
    if node.type == "chain" and len(parts(node)) == 3 and parts(node)[1].value in _ORDERS:
        left, relation, right = parts(node)
        sides = [build(left), build(right)]
        if relation.value == ">~":
            sides.reverse()
        return Rate(*sides) if relation.value == r"\asymp" else Order(*sides)
    relations = conditions(node, build)
    if not relations:
        raise node.error("this says nothing that can be checked")
    return all_of(relations)


def conditions(node: Node, build: Expressions) -> list[sp.Basic]:
    """The conditions that a node joins by chains, commas and ``and``."""
    if bracket(node) == "(":
        return conditions(parts(node)[1], build)
    if node.type == "conjunction":
        return [c for part in parts(node)[::2] for c in conditions(part, build)]
    if node.type == "logic":
        choices = [conditions(part, build) for part in parts(node)[::2]]
        if not all(choices) or any(part.type == "listing" for part in parts(node)):
            raise parts(node)[1].error("it is unclear what 'or' joins; add parentheses")
        return [any_of(map(all_of, choices))]
    return [
        relation
        for places, operators in _chains(node)
        for operator, (lefts, rights) in zip(operators, pairwise(places), strict=True)
        for left, right in product(lefts, rights)
        for relation in _relate(left, operator, right, build)
    ]


def declared_integers(node: Node) -> Iterator[str]:
    """The names that a condition puts in Z."""
    if bracket(node) == "(" or node.type == "conjunction":
        for part in parts(node):
            yield from declared_integers(part)
    elif node.type in ("listing", "chain"):
        for places, operators in _chains(node):
            if operators[-1].value == "in" and _name(places[-1][0]) in _INTEGERS:
                yield from {_name(item) for item in places[-2]} - {"", *CONSTANTS}


def _name(node: Node) -> str:
    return first_token(node).value if node.type == "NAME" else ""


def _chains(node: Node) -> list[Chain]:
    """Read commas: ``a, b > 0`` and ``0 < p, q < 1`` are one chain, ``a > 0, b > 0`` two."""
    chains: list[Chain] = []
    waiting: list[Node] = []
    for item in parts(node)[::2] if node.type == "listing" else [node]:
        if item.type != "chain":
            waiting.append(item)
            continue
        places, operators = [[side] for side in parts(item)[::2]], list(parts(item)[1::2])
        places[0][:0], waiting = waiting, []
        if chains and _continues(chains[-1], (places, operators)):
            chains[-1][0][-1] += places[0]
            chains[-1][0].extend(places[1:])
            chains[-1][1].extend(operators)
        else:
            chains.append((places, operators))
    if waiting:
        if not (chains and all(map(_name, [*chains[-1][0][-1], *waiting]))):
            raise waiting[0].error("expected a relation, such as <=, <, = or <~")
        chains[-1][0][-1] += waiting
    return chains


def _continues(first: Chain, second: Chain) -> bool:
    """Whether the comma between two relations lists variables, as in ``0 < p, q < 1``."""
    (before, (left, *more_left)), (after, (right, *more_right)) = first, second
    listed = [_name(item) for item in (*before[-1], *after[0])]
    one_way = left.value[0] == right.value[0] and left.value[0] in "<>"
    if more_left or more_right or not one_way or not all(listed):
        return False
    low, high = ({_name(n) for n in walk(end[0])} - {""} for end in (before[0], after[-1]))
    if len(set(listed)) < len(listed) or (low | high) & set(listed):
        return False
    if low - CONSTANTS.keys() or len(before[0]) > 1:
        raise after[0][0].error("this comma is ambiguous; join the conditions with 'and'")
    return True


def _relate(left: Node, operator: Token, right: Node, build: Expressions) -> list[sp.Basic]:
    if operator.value in _ORDERS:
        raise operator.error(f"{operator.value} must be the only relation of the statement")
    if operator.value == "in":
        return _membership(left, right, build)
    infinite = (_infinity(left), _infinity(right))
    if (operator.value, infinite) in [("<", (0, 1)), ("<", (-1, 0)), (">", (1, 0)), (">", (0, -1))]:
        finite = build(right if infinite[0] else left)
        if finite.is_Atom:  # anything else may be undefined, so it cannot be dropped
            return []
    return [_RELATIONS[operator.value](build(left), build(right), evaluate=False)]


def _infinity(node: Node) -> int:
    """The sign of an infinite node, and 0 for any other."""
    if node.type == "signed":
        return _infinity(parts(node)[1]) * (-1 if first_token(node).value == "-" else 1)
    return int(node.type == "INFINITY")


def _membership(item: Node, collection: Node, build: Expressions) -> list[sp.Basic]:
    if _name(collection) in _REALS and _name(item):
        return []
    if _name(collection) in _INTEGERS and _name(item) in build.integers:
        return []
    if _name(collection) in ("N", "N_bb"):
        raise collection.error("N may or may not hold 0; write n in Z, with n >= 0 or n >= 1")
    if bracket(collection):
        opening, inside, closing = parts(collection)
        members = parts(inside)[::2] if inside.type == "listing" else [inside]
        if opening.value in ("{", r"\{"):
            return [any_of(sp.Eq(build(item), build(m), evaluate=False) for m in members)]
        if len(members) == 2:
            above = opening.becomes("RELATION", "<=" if opening.value == "[" else "<")
            below = closing.becomes("RELATION", "<=" if closing.value == "]" else "<")
            low, high = members
            return _relate(low, above, item, build) + _relate(item, below, high, build)
    raise collection.error("expected an interval such as (0, 1], a set such as {1, 2}, R or Z")
