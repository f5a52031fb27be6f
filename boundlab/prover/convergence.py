"""Decide a limit, for each value of the symbols that stay still."""

from collections.abc import Iterator
from contextlib import suppress

import sympy as sp

from boundlab.evidence import Proof, Witness
from boundlab.prover import counterexamples, findings
from boundlab.prover.definedness import requirements
from boundlab.prover.domains import PROOF_STEPS, Domain
from boundlab.prover.exactly import Point, Undecided, holds_at
from boundlab.prover.limits import eventually, limit, near
from boundlab.prover.polynomials import linear_in
from boundlab.prover.proofs import prove
from boundlab.prover.regions import Region
from boundlab.prover.terms import compare, depends, is_real, substitute, symbols
from boundlab.prover.text import show


def decide_limit(
    lhs: sp.Expr, rhs: sp.Expr, x: sp.Symbol, to: sp.Expr, domain: Domain
) -> Proof | Witness:
    if x not in domain.integers or to.is_infinite:
        question = _Limit(lhs, rhs, x, to, domain)
        for attempt in (question.proof, question.witness):
            with domain.budget.at_most(PROOF_STEPS / 2), suppress(Undecided):
                if found := attempt():
                    return found
    return findings.undecided(
        "The limit was not found. Check that the domain reaches the point, and fix each sign.",
        ["Looked for the leading term of the expression, in general and at sample values."],
    )


class _Limit:
    def __init__(
        self, lhs: sp.Expr, rhs: sp.Expr, x: sp.Symbol, to: sp.Expr, domain: Domain
    ) -> None:
        self.x, self.domain = x, domain
        self.to, self.region = substitute(to, {}), domain.region
        self.tied: dict[sp.Symbol, sp.Expr] = {}  # symbols that an equation moves along with x
        while tie := next(self._ties(), None):
            self.tied = {y: substitute(v, dict([tie])) for y, v in self.tied.items()} | dict([tie])
            self.region = self.region.fixing(*tie)
        self.lhs, self.rhs = substitute(lhs, self.tied), substitute(rhs, self.tied)
        self.sides = [-1 if self.to > 0 else 1] if self.to.is_infinite else [1, -1]

    def _ties(self) -> Iterator[tuple[sp.Symbol, sp.Expr]]:
        for fact in self.region.facts:
            for y in symbols(fact) if isinstance(fact, sp.Eq) and depends(fact, self.x) else ():
                if (
                    y != self.x
                    and y not in self.region.integers
                    and (line := linear_in(fact.lhs, y))
                ):
                    yield y, line[1]

    def _gap(self, path: Point, region: Region) -> tuple[sp.Expr, sp.Basic]:
        """The limit on a path, and the condition that it is the one claimed."""
        if depends(self.rhs, self.x):
            value = limit(substitute(self.lhs - self.rhs, path), region)
            return value, compare(sp.Eq, value)
        value, target = limit(substitute(self.lhs, path), region), substitute(self.rhs, path)
        if value.is_infinite or target.is_infinite:
            return value, sp.S(value == target)
        return value, compare(sp.Eq, value - target)

    def proof(self) -> Proof | None:
        still, steps = self.region.without(self.x), []
        for side in self.sides:
            path = {self.x: near(self.to, side)}
            moving = [substitute(f, path) for f in self.region.facts if depends(f, self.x)]
            if not all(is_real(fact) and eventually(fact, still) for fact in moving):
                continue
            value, is_right = self._gap(path, still)
            if not (argument := prove(is_right, still, PROOF_STEPS / 4)):
                return None
            subject = self.lhs - self.rhs if depends(self.rhs, self.x) else self.lhs
            steps.append(
                f"Put {findings.listing(path)}. By its leading term as T grows, "
                f"{show(subject)} tends to {show(value)}."
            )
            steps += argument.steps() if is_right is not sp.true else []
        return findings.proved("The limit follows from leading terms.", steps) if steps else None

    def witness(self) -> Witness | None:
        still, nowhere = self.region.without(self.x), Region.of([], [], [], self.domain.budget)
        needs = [c for fact in self.domain.given for c in (*requirements(fact), fact)]
        for point in counterexamples.nearby(sp.false, still):
            for side in self.sides:
                path = {**point, self.x: near(substitute(self.to, point), side)}
                path |= {y: substitute(value, path) for y, value in self.tied.items()}
                self.domain.budget.spend(10)
                with suppress(Undecided):
                    conditions = (substitute(need, path) for need in needs)
                    is_whole = all(point[n].is_Integer for n in still.integers)
                    if is_whole and all(is_real(c) and eventually(c, nowhere) for c in conditions):
                        value, is_right = self._gap(path, nowhere)
                        if holds_at(is_right, {}) is False:
                            name = "lhs - rhs" if depends(self.rhs, self.x) else "lhs"
                            values = {
                                "lhs": substitute(self.lhs, path),
                                "rhs": substitute(self.rhs, path),
                            }
                            ordered = {y: path[y] for y in self.domain.variables}
                            return findings.on_path(
                                ordered, f"{name} tends to {show(value)}", values
                            )
        return None
