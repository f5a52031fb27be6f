"""A claim's formulas at the user's own numbers."""

from collections.abc import Mapping
from typing import Any

import sympy as sp

from boundlab.assumptions import unmet
from boundlab.claims import Claim, Part
from boundlab.errors import InputError
from boundlab.notation import formula, text
from boundlab.prover.exactly import value_at
from boundlab.statements import Average, P
from boundlab.variables import Measured, exact


def evaluate(claim: Claim, values: Mapping[Any, Any]) -> dict[str, dict[str, str]]:
    """For each part, the sides that the values determine, as ``{formula: 12 digits}``.

    >>> from boundlab import E, measured, variable
    >>> n, risk = variable("n", gt=0), measured("risk")
    >>> evaluate(Claim("risk", "A bound", E(risk) <= 1 / sp.sqrt(n)), {n: 16})
    {'': {'1/sqrt(n)': '0.25'}}
    """
    numbers = {str(name): exact(value) for name, value in values.items()}
    names = [symbol.name for symbol in claim.symbols]
    if unknown := numbers.keys() - set(names):
        raise InputError(f"{claim.id} has no symbol {min(unknown)}; it has {', '.join(names)}")
    parts = {name: part for name, part in claim.parts.items() if _sides(part, numbers)}
    broken = {name: unmet(part.symbols, part.given, numbers) for name, part in parts.items()}
    main = next(iter(claim.parts.values()))
    reason = unmet(claim.symbols, claim.given, numbers) or unmet(main.symbols, main.given, numbers)
    if reason or (broken and all(broken.values())):
        reason = reason or next(iter(broken.values()))
        raise InputError(f"the values are outside an assumption of {claim.id}: {reason}")
    if not parts:
        needed = [s.name for s in main.symbols if s.name not in numbers]
        parameters = [
            s.name for s in main.symbols if s.name in needed and not isinstance(s, Measured)
        ]
        statement = formula(main.statement).text
        raise InputError(f"give values for {', '.join(parameters or needed)} in {statement}")
    return {
        name: {
            text(side): value_at(side.doit(), {s: numbers[s.name] for s in side.free_symbols})
            for side in _sides(part, numbers)
        }
        for name, part in parts.items()
        if not broken[name]
    }


def _sides(part: Part, numbers: Mapping[str, sp.Expr]) -> list[sp.Expr]:
    """The sides that can be evaluated: the statement's, and those of an event inside it."""
    relations = [*part.statement.args] if isinstance(part.statement, sp.And) else [part.statement]
    relations += [probability.args[0] for probability in part.statement.atoms(P)]
    sides = [side for r in relations if hasattr(r, "lhs") for side in (r.lhs, r.rhs)]
    return [
        side
        for side in dict.fromkeys(sides)
        if side.free_symbols and not side.has(Average)
        if all(symbol.name in numbers for symbol in side.free_symbols)
    ]
