"""Exact rechecks: rational inputs, an exact function, and every assumption decided rigorously."""

import numbers
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
import sympy as sp

from boundlab.criterion import Criterion
from boundlab.errors import CheckError, InputError
from boundlab.evidence import Witness
from boundlab.notation import text
from boundlab.outputs import Function, by_name, call
from boundlab.prover.exactly import holds_at, value_at
from boundlab.variables import exact

Miss = Literal["holds", "misses an assumption", "is undecided"]

_MOST_STORED = 400  # entries of an array that are kept for a mere illustration
_LONGEST_EXACT = 60


def rational(value: Any) -> Any:
    """Numbers as sympy's, with floats read as decimals; arrays as object arrays of them."""
    if isinstance(value, list | tuple | np.ndarray):
        array = np.asarray(value)
        return array if array.dtype.kind in "bU" else np.frompyfunc(exact, 1, 1)(array)
    return (
        exact(value) if isinstance(value, numbers.Real) and not isinstance(value, bool) else value
    )


def stored(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """Float inputs as they are shown. Large ones are only described: ``--replay`` has them."""
    arrays = {name: np.asarray(value) for name, value in inputs.items()}
    return {
        name: array.tolist()
        if array.dtype.kind in "biufU" and array.size <= _MOST_STORED
        else f"{type(inputs[name]).__name__} of shape {np.shape(inputs[name])}"
        for name, array in arrays.items()
    }


def exact_values(outputs: object) -> dict[str, sp.Expr]:
    """What an exact function returned, refusing anything that has been through a float."""
    values = {name: sp.sympify(value, strict=True) for name, value in by_name(outputs).items()}
    for name, value in values.items():
        if value.has(sp.Float):
            raise CheckError(f"{name} = {value} is a float, but the function must be exact")
    return values


def point_for(criterion: Criterion, values: Mapping[str, sp.Expr]) -> dict[sp.Symbol, sp.Expr]:
    """The values of the symbols in a statement and its assumptions."""
    symbols = {s for e in (criterion.relation, *criterion.assumed(values)) for s in e.free_symbols}
    if missing := {symbol.name for symbol in symbols} - values.keys():
        raise InputError(f"no exact value for {min(missing)}")
    return {symbol: values[symbol.name] for symbol in sorted(symbols, key=str)}


def recheck(
    function: Function,
    inputs: Mapping[str, Any],
    criterion: Criterion,
    origin: Literal["search", "stored"],
) -> Witness | Miss:
    """A witness if the inputs surely meet every assumption and surely break the statement."""
    exact_inputs = {name: rational(value) for name, value in inputs.items()}
    written = {n: np.asarray(v, dtype=object).astype(str).tolist() for n, v in exact_inputs.items()}
    values = {name: value for name, value in exact_inputs.items() if isinstance(value, sp.Expr)}
    values |= exact_values(call(function, exact_inputs))
    point = point_for(criterion, values)
    ranges = [condition for condition in criterion.ranges if condition.free_symbols <= point.keys()]
    whole = all(values[name].is_integer for name in criterion.integers if name in values)
    if not (whole and all(holds_at(c, point) for c in (*criterion.assumed(values), *ranges))):
        return "misses an assumption"
    if (holds := holds_at(criterion.relation, point)) is not False:
        return "holds" if holds else "is undecided"
    lhs, rhs = (value_at(side, point) for side in (criterion.lhs, criterion.rhs))
    return Witness(
        summary=f"Rechecked exactly: {lhs} {criterion.op} {rhs} is false.",
        slack=criterion.slack(float(lhs), float(rhs)),
        inputs=written,
        values={s.name: _shown(value) for s, value in point.items() if s.name not in inputs},
        origin=origin,
    )


def _shown(value: sp.Expr) -> str:
    written = text(value)
    return written if len(written) <= _LONGEST_EXACT else f"≈ {value_at(value, {})}"
