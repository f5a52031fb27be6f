"""How many typical statements boundlab settles, beside z3 alone and sympy alone."""

import statistics
import time
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import sympy as sp
import z3

import boundlab
from boundlab import deadline
from boundlab.formula import parse

CASES = Path(__file__).with_name("prover_cases")
SETS = ("first", "second", "third", "fourth", "fifth", "sixth")
PEER_SECONDS = 3

Case = tuple[str, bool]
Decider = Callable[[str], bool | None]


def cases(name: str) -> list[Case]:
    """A set's statements, each with whether it is true."""
    lines = (CASES / f"{name}.txt").read_text("utf-8").splitlines()
    rows = (line.split(maxsplit=1) for line in lines if not line.startswith("#"))
    return [(statement, label == "true") for label, statement in rows]


def by_boundlab(text: str) -> bool | None:
    return {"proved": True, "refuted": False}.get(str(boundlab.check(text).verdict))


_Z3: dict[type, Callable[..., Any]] = {
    sp.Add: z3.Sum,
    sp.Mul: z3.Product,
    sp.Pow: lambda a, b: a ** z3.simplify(b),
    sp.Abs: z3.Abs,
    sp.Min: lambda *xs: reduce(lambda a, b: z3.If(a < b, a, b), xs),
    sp.Max: lambda *xs: reduce(lambda a, b: z3.If(a > b, a, b), xs),
    sp.floor: lambda x: z3.ToReal(z3.ToInt(x)),
    sp.ceiling: lambda x: -z3.ToReal(z3.ToInt(-x)),
    sp.Lt: lambda a, b: a < b,
    sp.Le: lambda a, b: a <= b,
    sp.Gt: lambda a, b: a > b,
    sp.Ge: lambda a, b: a >= b,
    sp.Eq: lambda a, b: a == b,
    sp.Ne: lambda a, b: a != b,
    sp.And: z3.And,
    sp.Or: z3.Or,
}


def _to_z3(node: sp.Basic) -> Any:
    if node.is_Symbol:
        return z3.ToReal(z3.Int(node.name)) if node.is_integer else z3.Real(node.name)
    if node.is_Rational:
        return z3.Q(node.p, node.q)
    return _Z3[type(node)](*map(_to_z3, node.args))


def by_z3(text: str) -> bool | None:
    """The negation, handed over whole. z3 has no logarithm or exponential."""
    problem, solver = parse(text), z3.Solver()
    if not isinstance(problem.statement, sp.Basic):
        return None
    solver.add(*map(_to_z3, problem.given), z3.Not(_to_z3(problem.statement)))
    return {"unsat": True, "sat": False}.get(str(solver.check()))


def by_sympy(text: str) -> bool | None:
    """The least gap, by ``minimum``, in one real variable; else ``ask`` on the factored gap."""
    problem = parse(text)
    gap = (problem.statement.gts - problem.statement.lts).doit()
    given, (x, *others) = [fact.doit() for fact in problem.given], gap.free_symbols
    is_strict = isinstance(problem.statement, sp.Lt | sp.Gt)
    if others or x.is_integer or is_strict:
        sign = sp.Q.positive if is_strict else sp.Q.nonnegative
        answer: bool | None = sp.ask(sign(sp.factor(gap)), sp.And(*given))
        return answer
    domain = sp.Intersection(sp.S.Reals, *(fact.as_set() for fact in given))
    return bool(sp.minimum(gap, x, domain) >= 0)


def _limited(peer: Decider) -> Decider:
    def decide(text: str) -> bool | None:
        try:
            return deadline.run_within(PEER_SECONDS, peer, text)
        except Exception:  # a peer raises on what it cannot express, and may run out of time
            return None

    return decide


def _row(tool: str, decide: Decider, name: str) -> str:
    answers, seconds = [], []
    for statement, is_true in cases(name):
        deadline.run_within(60, cases, name)  # a worker's start is not timed
        began = time.perf_counter()
        answer = decide(statement)
        seconds.append(time.perf_counter() - began)
        answers.append(None if answer is None else answer == is_true)
    counts = f"{answers.count(True)} of {len(answers)} | {answers.count(False)}"
    return f"| {name} | {tool} | {counts} | {statistics.median(seconds):.3f} s |"


def report() -> None:
    print("\n## prover\n")
    print("| Set | Tool | Settled | Wrong | Median time |", "| --- " * 5 + "|", sep="\n")
    rows = [("boundlab", by_boundlab, name) for name in SETS]
    rows += [("z3", _limited(by_z3), SETS[-1]), ("sympy", _limited(by_sympy), SETS[-1])]
    for row in rows:
        print(_row(*row), flush=True)
