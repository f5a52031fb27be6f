"""A statement's domain: its assumptions as written, which judge a witness, and as a region."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import sympy as sp

from boundlab.errors import InputError
from boundlab.prover import counterexamples
from boundlab.prover.algebra import two_sides
from boundlab.prover.budget import Budget
from boundlab.prover.definedness import guarded
from boundlab.prover.exactly import Point, Undecided, holds_at
from boundlab.prover.findings import listing
from boundlab.prover.logic import all_of, conjuncts, negation, relation, replaced, verbatim
from boundlab.prover.proofs import Argument, prove
from boundlab.prover.regions import Region
from boundlab.prover.rewriting import rewritten
from boundlab.prover.smt import is_algebraic
from boundlab.prover.solving import confined
from boundlab.prover.terms import compare, is_real, on_sides, parts, substitute
from boundlab.prover.text import show

PROOF_STEPS = 4000


@dataclass(frozen=True)
class Domain:
    variables: tuple[sp.Symbol, ...]
    integers: frozenset[sp.Symbol]
    given: tuple[sp.Basic, ...]
    budget: Budget

    @cached_property
    def region(self) -> Region:
        """It has the same points as the domain, or more where an assumption was of no use."""
        facts = filter(is_real, conjuncts(substitute(guarded(all_of(self.given)), {})))
        region = Region.of(self.variables, self.integers, facts, self.budget)
        with self.budget.at_most(500):
            for fact in sorted(region.facts, key=lambda fact: not isinstance(fact, sp.Or | sp.Ne)):
                region = _restated(fact, region)
        return region

    def contains(self, point: Point) -> bool:
        whole = [
            relation(sp.Eq, verbatim(sp.floor, x), x) for x in self.variables if x in self.integers
        ]
        return _satisfies(point, all_of([*self.given, *whole]))

    def counterexample(
        self, claim: sp.Basic, guesses: Iterable[Point], steps: float
    ) -> Point | None:
        """The first guess at which every assumption holds and the claim fails, made simple."""

        def breaks(point: Point) -> bool:
            is_number = all(map(is_real, point.values()))
            return is_number and holds_at(claim, point) is False and self.contains(point)

        with self.budget.at_most(steps):
            for guess in guesses:
                if breaks(guess):
                    return counterexamples.simplest({x: guess[x] for x in self.variables}, breaks)
                self.budget.spend(1)
        return None

    def settle(self, claim: sp.Basic, steps: float = PROOF_STEPS) -> Argument | Point | None:
        """A proof of a claim as written, or a point that breaks it, or neither."""
        region, goal = self.region, substitute(claim, {})
        sides = {side: substitute(side, {}) for r in parts(claim, sp.Rel) for side in r.args}
        guide = replaced(claim, sides) if is_real(goal) else claim  # it cancels less in floats

        def search(
            guesses: Callable[[sp.Basic, Region], Iterator[Point]], share: int
        ) -> Point | None:
            return self.counterexample(claim, guesses(guide, region), steps / share)

        stages = (
            lambda: search(counterexamples.nearby, 8),
            lambda: prove(goal, region, steps / 4),
            lambda: search(counterexamples.delicate, 8),
            lambda: search(counterexamples.remote, 3),
            lambda: prove(goal, region, steps),
        )
        return next((found for stage in stages if (found := stage()) is not None), None)

    def example(self) -> Point | None:
        """A point of the domain; InputError if there is none, and None if that is not known."""
        found = self.settle(sp.false, PROOF_STEPS / 4)
        if isinstance(found, Argument) or (found is None and self._has_impossible_assumption()):
            listed = ", ".join(map(show, self.given))
            raise InputError(f"nothing satisfies the assumptions: {listed}")
        return found

    def _has_impossible_assumption(self) -> bool:
        region = self.region
        for fact in region.facts:
            others = region.with_facts(other for other in region.facts if other != fact)
            if prove(negation(fact), others, PROOF_STEPS / 8):
                return True
        return not all(is_real(substitute(fact, {})) for fact in self.given if fact.is_Relational)

    def definedness(self, needs: dict[sp.Basic, sp.Basic]) -> str | None:
        """None if every need is met, or else the one that is in doubt; InputError if one fails."""
        doubts: list[str] = []
        for need, part in needs.items():
            if not self.region.shows(substitute(need, {})):
                found = self.settle(need, PROOF_STEPS / 2 / (1 + 3 * len(doubts)))
                if found is None:
                    doubts.append(f"{show(part)} needs {show(need)}")
                elif not isinstance(found, Argument):
                    where = f" at {listing(found)}" if found else ""
                    raise InputError(f"{show(part)} is undefined{where}: it needs {show(need)}")
        return next(iter(doubts), None)


def _satisfies(point: Point, assumption: sp.Basic) -> bool:
    if isinstance(assumption, sp.And | sp.Or):
        join = all if isinstance(assumption, sp.And) else any
        return join(_satisfies(point, part) for part in assumption.args)
    return bool(holds_at(assumption, point))


def _restated(fact: sp.Basic, region: Region) -> Region:
    """The region with one fact dropped if the others imply it, or else in its most useful forms."""
    others = region.with_facts(other for other in region.facts if other != fact)
    if isinstance(fact, sp.Or | sp.Ne):
        return others if others.shows(fact) else region
    fact = on_sides(fact, lambda side: rewritten(side, others))
    return confined(others, fact, *_logarithms(fact, others))


def _logarithms(fact: sp.Basic, region: Region) -> Iterator[sp.Basic]:
    if isinstance(fact, sp.Gt | sp.Ge | sp.Eq) and not is_algebraic(fact):
        with suppress(Undecided):
            for _, large, small in two_sides(fact.lhs, region):
                if all(region.shows(compare(sp.Gt, side)) for side in (large, small)):
                    yield compare(type(fact), rewritten(sp.log(large) - sp.log(small), region))
