"""Whether exact values meet a claim's assumptions."""

from collections.abc import Mapping, Sequence

import sympy as sp

from boundlab.notation import text
from boundlab.prover.exactly import holds_at
from boundlab.variables import domain, symbols_in


def unmet(
    symbols: Sequence[sp.Symbol], given: Sequence[sp.Basic], values: Mapping[str, sp.Expr]
) -> str | None:
    """The first assumption that the values do not surely meet, among those that they decide."""
    symbols = symbols_in([*symbols, *given])
    point = {symbol: values[symbol.name] for symbol in symbols if symbol.name in values}
    for symbol, value in point.items():
        if symbol.is_integer and not value.is_integer:
            return f"{symbol} is an integer"
    for condition in [c for symbol in symbols for c in domain(symbol)] + [*given]:
        if condition.free_symbols <= point.keys() and not holds_at(condition, point):
            return text(condition)
    return None
