"""The truth of a statement at a point, by mpmath. It shares no code with the parser or the prover.

Statements are in the part of the typed syntax that is also Python's, with ``^`` for a power.
"""

import ast
import itertools
import operator
from functools import cache

from mpmath import mp

DIGITS = (40, 400, 4000)
UNDEFINED = "undefined"


class Undefined(Exception):
    pass


class Unsure(Exception):
    """Rounding at the working precision could change the answer."""


def sign(x):
    """Within rounding of 0 counts as 0, and a little further off is left open."""
    x = mp.chop(x, mp.mpf(10) ** (-0.8 * mp.dps))
    if x and abs(x) < mp.mpf(10) ** (-mp.dps // 2):
        raise Unsure
    return int(mp.sign(x))


def floor(x):
    return mp.floor(x) if sign(x - mp.nint(x)) else mp.nint(x)


def moderate(x):
    """A number that neither absorbs 1 nor is absorbed by it."""
    if x and abs(mp.mag(x)) > mp.prec / 8:
        raise Unsure
    return x


def where(is_defined, function):
    def restricted(*arguments):
        if not is_defined(*arguments):
            raise Undefined
        return function(*arguments)

    return restricted


def has_power(base, exponent):
    return {1: True, 0: sign(exponent) >= 0}.get(sign(base)) or (
        base < 0 and floor(exponent) == exponent
    )


def small(function):
    """A function that is only asked for values which are quick to compute."""

    def guarded(*arguments):
        if max(map(abs, arguments)) > mp.dps:
            raise Unsure
        return function(*arguments)

    return guarded


def unsaturated(function, decay):
    """A function that comes within ``exp(-decay(x))`` of a constant."""

    def guarded(x):
        moderate(small(mp.exp)(decay(x)))
        return function(x)

    return guarded


OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.USub: operator.neg,
    ast.Div: where(lambda a, b: sign(b), operator.truediv),
    ast.Pow: where(has_power, operator.pow),
    "sqrt": where(lambda x: sign(x) >= 0, mp.sqrt),
    "log": where(lambda x: sign(x) > 0, mp.log),
    "asin": where(lambda x: sign(1 - abs(x)) >= 0, mp.asin),
    "tan": where(lambda x: sign(mp.cos(x)), mp.tan),
    "factorial": where(lambda x: x > -1 or floor(x) != x, small(mp.factorial)),
    "binomial": small(mp.binomial),
    "exp": small(mp.exp),
    "cosh": small(mp.cosh),
    "sinh": small(mp.sinh),
    "tanh": unsaturated(mp.tanh, lambda x: 2 * x),
    "erf": unsaturated(mp.erf, lambda x: x * x),
    "erfc": unsaturated(mp.erfc, lambda x: x * x),
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "abs": abs,
    "min": min,
    "max": max,
    "sin": mp.sin,
    "cos": mp.cos,
    "acos": mp.acos,
    "atan": mp.atan,
}
# For expressions without cancellation, which may be as large or as small as they like.
UNGUARDED = OPERATIONS | {
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    "exp": mp.exp,
    "log": mp.log,
    "sqrt": mp.sqrt,
    "ceil": mp.ceil,
}
SIGNS = {ast.Lt: {1}, ast.LtE: {0, 1}, ast.Gt: {-1}, ast.GtE: {-1, 0}, ast.Eq: {0}}


@cache
def tree(text):
    return ast.parse(text.strip().replace("^", "**"), mode="eval").body


def value(node, point, guarded=True):
    """``point`` gives each variable's value as text."""
    match node:
        case ast.Constant(number):
            return mp.mpf(number)
        case ast.Name(name):
            constants = {"e": mp.e, "pi": mp.pi}
            return (
                +constants[name] if name in constants else value(tree(point[name]), point, guarded)
            )
        case ast.BinOp(left, op, right):
            key, operands = type(op), [left, right]
        case ast.UnaryOp(op, operand):
            key, operands = type(op), [operand]
        case ast.Call(ast.Name(key), operands):
            pass
    arguments = [value(operand, point, guarded) for operand in operands]
    return moderate(OPERATIONS[key](*arguments)) if guarded else UNGUARDED[key](*arguments)


def _truth(text, point):
    relation = tree(text)
    try:
        sides = [value(side, point) for side in (relation.left, *relation.comparators)]
    except Undefined:
        return UNDEFINED
    gaps = (b - a for a, b in itertools.pairwise(sides))
    return all(sign(gap) in SIGNS[type(op)] for gap, op in zip(gaps, relation.ops, strict=True))


def truth(text, point, expected):
    """True, False, UNDEFINED, or None if unsure. A surprise must last to the highest precision."""
    for digits in DIGITS:
        with mp.workdps(digits):
            try:
                found = _truth(text, point)
            except Unsure:
                found = None
        if found == expected or (found is None and expected is True):
            break
    return found
