"""Put what was found into words, as evidence."""

from collections.abc import Iterable, Sequence

import sympy as sp

from boundlab.errors import InputError
from boundlab.evidence import Proof, Witness
from boundlab.prover.exactly import Point, holds_at, value_at
from boundlab.prover.terms import parts
from boundlab.prover.text import show

STOPPED = "The prover stopped without an answer"
_ALREADY_FALSE = "The statement, which sympy evaluated to False as it was built,"


def listing(point: Point) -> str:
    return ", ".join(f"{x} = {show(value)}" for x, value in point.items())


def proved(summary: str, steps: Iterable[str]) -> Proof:
    return Proof(summary=summary, complete=True, steps=list(steps))


def undecided(summary: str, tried: Sequence[str]) -> Proof:
    return Proof(summary=summary, complete=False, steps=list(tried))


def stopped(error: Exception) -> Proof:
    return undecided(f"{STOPPED} ({type(error).__name__}: {error}).", [])


def at_point(claim: sp.Basic, point: Point) -> Witness:
    """A witness whose values are the two sides of the relation that fails."""
    failing = [r for r in parts(claim, sp.Rel) if holds_at(r, point) is False]
    values = {}
    for name, side in zip(("lhs", "rhs"), failing[-1].args if failing else (), strict=False):
        try:
            values[name] = value_at(side, point)
        except InputError:
            values[name] = show(side)
    where = f" at {listing(point)}" if point else ""
    return Witness(
        summary=f"{show(failing[-1]) if failing else _ALREADY_FALSE} fails{where}.",
        inputs={x.name: show(value) for x, value in point.items()},
        values=values,
    )


def on_path(path: Point, finding: str, values: dict[str, sp.Expr]) -> Witness:
    return Witness(
        summary=f"Along {listing(path)}, as the integer T grows, {finding}.",
        inputs={x.name: show(value) for x, value in path.items()},
        values={name: show(value) for name, value in values.items()},
        origin="limit",
    )
