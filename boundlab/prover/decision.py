"""Decide one statement."""

import itertools
from collections.abc import Sequence

import sympy as sp

from boundlab.evidence import Proof, Witness
from boundlab.prover.exactly import holds_at, value_at
from boundlab.statements import Asymptotic, Statement
from boundlab.variables import domain, symbols_in


def decide(
    statement: Statement,
    given: Sequence[sp.Basic] = (),
    *,
    conditions: Sequence[sp.Basic] = (),
    effort: float = 1.0,
) -> Proof | Witness:
    """A complete proof, a witness, or an incomplete proof that says what was tried."""
    if not isinstance(statement, Asymptotic):
        symbols = symbols_in([statement, *given])
        facts = [*given, *(fact for symbol in symbols for fact in domain(symbol))]
        grid = itertools.product(map(sp.Integer, (0, 1, -1, 2)), repeat=len(symbols))
        for values in itertools.islice(grid, 300):
            point = dict(zip(symbols, values, strict=True))
            if all(holds_at(f, point) for f in facts) and holds_at(statement, point) is False:
                sides = statement.args if statement.is_Relational else ()
                return Witness(
                    summary="The statement fails at this point.",
                    inputs={symbol.name: str(value) for symbol, value in point.items()},
                    values={str(side): value_at(side, point) for side in sides},
                )
    return Proof(summary="No counterexample among small integers.", complete=False, steps=[])
