"""Search for a proof: try each method's plans in order, with more freedom in each round."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import sympy as sp

from boundlab.prover import algebra, bisection, calculus, cases, integers
from boundlab.prover.exactly import Undecided
from boundlab.prover.goals import Goal, Method, Plan
from boundlab.prover.regions import Region
from boundlab.prover.terms import is_real, size, standard
from boundlab.prover.text import brief, show, show_fact

# The first plan that one of these offers is the only one tried.
_CERTAIN: tuple[Method, ...] = (
    algebra.evident,
    algebra.each_part,
    algebra.use_equation,
    algebra.forget_variable,
    algebra.z3_briefly,
    bisection.bisect_briefly,
    algebra.tidy,
    cases.branch,
    integers.by_remainder,
    integers.name_rounding,
)
_TENTATIVE: tuple[Method, ...] = (
    algebra.as_inequalities,
    algebra.exponentiate,
    algebra.factor_by_factor,
    integers.small_cases,
    algebra.monotone_map,
    integers.induction,
    integers.stirling,
    calculus.differentiate,
    algebra.monotone_map_where_positive,
    cases.split_assumption,
    cases.split_product,
    cases.compare_bounds,
    cases.faces,
)
_COSTLY: tuple[Method, ...] = (algebra.z3_at_length, bisection.bisect_at_length)
_ALLOWANCE_FOR_COSTLY = 7
# A goal's first tentative plan costs 1 of the allowance, its second costs 2, and so on.
_ALLOWANCES = (4, 6, 8, 10, 13, 17, 24)
_DEEPEST = 40
_LARGEST_GOAL = 600


@dataclass(frozen=True)
class Argument:
    goal: Goal
    plan: Plan
    parts: tuple["Argument", ...]

    def steps(self, label: str = "", known: tuple[sp.Basic, ...] | None = None) -> list[str]:
        """Numbered lines, each with its claim, the assumptions that are new, and its reason."""
        facts = self.goal.region.facts
        if self.goal.claim is sp.true:
            return ["The two sides are the same, or plainly in order, once written out."]
        if not self.plan.reason:
            return self.parts[0].steps(label, known)
        new = ", ".join(
            show_fact(fact) for fact in facts if known is not None and fact not in known
        )
        reason = self.plan.reason.format(*(brief(show(f)) for f in self.plan.formulas))
        claim = brief(show_fact(self.goal.claim)) + (f" for {brief(new)}" if new else "")
        lines = [f"{label} {claim}: {reason}.".lstrip()]
        shown = [part for part in self.parts if part.goal.claim is not sp.true]
        for index, part in enumerate(shown, 1):
            lines += part.steps(f"{label}.{index}".lstrip("."), facts)
        return lines


class _Plans:
    """A goal's plausible plans, each with its cost, worked out only as far as they are read."""

    def __init__(self, goal: Goal) -> None:
        self.found: list[tuple[int, Plan]] = []
        self.rest = self._generate(goal)
        self.costly = (plan for method in _COSTLY for plan in _plausible(method, goal))

    def within(self, allowance: int) -> Iterator[tuple[int, Plan]]:
        for index in range(max(allowance, 1)):
            self.found += islice(self.rest, int(index >= len(self.found)))
            yield from self.found[index : index + 1]
        is_forced = self.found and self.found[0][0] == 0
        if allowance >= _ALLOWANCE_FOR_COSTLY and not is_forced:
            yield from ((0, plan) for plan in self.costly)

    @staticmethod
    def _generate(goal: Goal) -> Iterator[tuple[int, Plan]]:
        goal.region.budget.spend(2 + size(goal.claim) / 8)
        for method in _CERTAIN:
            for plan in _plausible(method, goal):
                yield 0, plan
                return
        seen: set[tuple[Goal, ...]] = set()
        for plan in (plan for method in _TENTATIVE for plan in _plausible(method, goal)):
            if plan.subgoals not in seen:
                seen.add(plan.subgoals)
                yield len(seen), plan


def _plausible(method: Method, goal: Goal) -> Iterator[Plan]:
    with suppress(Undecided, OverflowError):
        for plan in method(goal):
            if goal not in plan.subgoals and all(map(_is_promising, plan.subgoals)):
                yield plan


def _is_promising(goal: Goal) -> bool:
    claim = goal.claim
    return is_real(claim) and size(claim) <= _LARGEST_GOAL and goal.region.seems_to_allow(claim)


class _Search:
    def __init__(self) -> None:
        self.plans: dict[Goal, _Plans] = {}
        self.proved: dict[Goal, Argument] = {}
        self.failed: dict[Goal, int] = {}

    def prove(self, goal: Goal, allowance: int, depth: int = 0) -> Argument | None:
        if goal in self.proved or self.failed.get(goal, -1) >= allowance or depth > _DEEPEST:
            return self.proved.get(goal)
        self.failed[goal] = allowance  # marked at once, so that no goal leans on itself
        for cost, plan in self.plans.setdefault(goal, _Plans(goal)).within(allowance):
            if cost <= allowance or not plan.subgoals:
                parts = self._prove_all(plan.subgoals, allowance - cost, depth + 1)
                if parts is not None:
                    self.proved[goal] = Argument(goal, plan, parts)
                    break
        return self.proved.get(goal)

    def _prove_all(
        self, goals: tuple[Goal, ...], allowance: int, depth: int
    ) -> tuple[Argument, ...] | None:
        parts = []
        for goal in goals:
            if (part := self.prove(goal, allowance, depth)) is None:
                return None
            parts.append(part)
        return tuple(parts)


def prove(claim: sp.Basic, region: Region, steps: float) -> Argument | None:
    """An argument that ``claim`` holds wherever it is defined on the region, if one is found."""
    goal, search = Goal(standard(claim), region), _Search()
    with region.budget.at_most(steps):
        for allowance in (
            _ALLOWANCES if is_real(goal.claim) and region.seems_to_allow(goal.claim) else ()
        ):
            if argument := search.prove(goal, allowance):
                return argument
    return None
