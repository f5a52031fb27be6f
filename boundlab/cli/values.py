"""``NAME=VALUE`` as it is typed on the command line."""

import re
from collections.abc import Collection, Iterable

import sympy as sp

from boundlab import formula
from boundlab.errors import InputError


def assignments(words: Iterable[str]) -> dict[str, str]:
    """Each name, as the formulas spell it, with the text of its value."""
    found: dict[str, str] = {}
    for word in words:
        name, equals, value = (piece.strip() for piece in word.partition("="))
        if not (name and equals and value):
            raise InputError(f"expected NAME=VALUE, not {word!r}")
        name = name if name.isascii() and name.isidentifier() else formula.canonical_name(name)
        if name in found:
            raise InputError(f"{name} is given twice")
        found[name] = value
    return found


def number(name: str, text: str) -> sp.Expr:
    try:
        return formula.parse_expression(text).doit()
    except InputError as error:
        raise InputError(f"cannot read the value of {name}: {error}") from None


def listed(name: str, text: str, worded: Collection[str]) -> list[sp.Expr | str]:
    """The values of ``--set``: words if the name is among ``worded``, and otherwise numbers."""
    items = [item.strip() for item in re.split(r",(?![^()]*\))", text) if item.strip()]
    if not items:
        raise InputError(f"{name} has no values")
    if any(re.fullmatch(r"0\d\d", item) for item in items):
        raise InputError(
            f"{name}={text} is ambiguous: commas part values, so write 1000, not 1,000"
        )
    return [item if name in worded else number(name, item) for item in items]
