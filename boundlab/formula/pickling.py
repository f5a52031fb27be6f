"""Pickle sympy trees as they stand. Plain pickling would turn ``x/x`` into 1."""

import io
import pickle
from typing import Any

import sympy as sp
from sympy.core.function import Application

from boundlab.prover.logic import all_of, any_of


def dumps(value: object) -> bytes:
    """Bytes from which ``pickle.loads`` builds the same trees, without evaluating them."""
    stream = io.BytesIO()
    _Pickler(stream).dump(value)
    return stream.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, sp.And | sp.Or):
            return all_of if isinstance(value, sp.And) else any_of, (value.args,)
        if isinstance(value, sp.Add | sp.Mul | sp.Pow | sp.Rel | Application):
            return _unevaluated, (type(value), value.args)
        return NotImplemented


def _unevaluated(kind: type[sp.Basic], arguments: tuple[sp.Basic, ...]) -> sp.Basic:
    return kind(*arguments, evaluate=False)
