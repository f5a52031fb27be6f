"""Decide one statement: check its domain, then look for a counterexample and for a proof."""

from collections.abc import Sequence
from dataclasses import replace

import sympy as sp
from flint import ctx
from msgspec import structs

from boundlab.errors import InputError
from boundlab.evidence import Proof, Witness
from boundlab.prover import findings
from boundlab.prover.budget import Budget
from boundlab.prover.convergence import decide_limit
from boundlab.prover.definedness import requirements
from boundlab.prover.domains import Domain
from boundlab.prover.exactly import Undecided
from boundlab.prover.logic import relation, replaced
from boundlab.prover.operators import Resolver
from boundlab.prover.orders import decide_order
from boundlab.prover.proofs import Argument
from boundlab.prover.terms import parts
from boundlab.statements import Asymptotic, Order, Statement, Tends
from boundlab.variables import domain as domain_of
from boundlab.variables import exact, symbols_in

_TRIED = [
    "Searched simple numbers, every scale and the ends of the domain for a counterexample.",
    "Tried real algebra (z3), with what is known of each function.",
    "Tried cases, logarithms, and monotonicity and concavity in each variable.",
    "Tried interval branch and bound.",
]
_ADVICE = (
    "Neither proved nor refuted. It may help to bound each variable, to replace a recurring "
    "part by one variable, to split the statement into steps, or to raise the effort."
)


def decide(
    statement: Statement,
    given: Sequence[sp.Basic] = (),
    *,
    effort: float = 1.0,
) -> Proof | Witness:
    """A complete proof, a witness, or an incomplete proof that says what was tried.

    Every symbol is real, and keeps to its domain and to ``given``. InputError names a point there
    at which the statement is undefined, or says that nothing satisfies the assumptions; nothing
    else is raised. The work is counted in steps, which ``effort`` scales, so the answer is the same
    on every run.

    >>> x = sp.Symbol("x")
    >>> decide(sp.log(1 + x) <= x, [x > -1]).complete
    True
    >>> decide(sp.tanh(x) <= x).inputs
    {'x': '-1'}
    """
    if not 0 < effort < float("inf"):
        raise InputError(f"effort must be a positive number, not {effort}")
    try:
        with ctx.workprec(64):
            return _resolve(statement, *_read(statement, given, Budget(effort)))
    except InputError:
        raise
    except Exception as error:  # sympy, z3 and flint have limits of their own
        return findings.stopped(error)


def _read(
    statement: Statement, given: Sequence[sp.Basic], budget: Budget
) -> tuple[list[sp.Basic], Domain]:
    sides = [statement.lhs, statement.rhs] if isinstance(statement, Asymptotic) else [statement]
    if isinstance(statement, Tends):
        sides += [statement.along, statement.to]
    originals = symbols_in(map(sp.S, [*sides, *given]))
    if len({symbol.name for symbol in originals}) < len(originals):
        raise InputError("two different symbols have the same name")
    domain = Domain(
        tuple(map(_plain, originals)),
        frozenset(_plain(symbol) for symbol in originals if symbol.is_integer),
        tuple(map(_plain, [*(fact for s in originals for fact in domain_of(s)), *given])),
        budget,
    )
    return list(map(_plain, sides)), domain


def _plain(node: sp.Basic) -> sp.Basic:
    """The same tree with exact numbers, and symbols that sympy knows only to be real."""
    node = sp.sympify(node, strict=True)
    indices = {index for total in parts(node, sp.Sum, sp.Product) for index in total.variables}
    changes = {x: sp.Symbol(x.name, real=True) for x in parts(node, sp.Symbol)}
    changes |= {x: sp.Symbol(x.name, integer=True) for x in indices - node.free_symbols}
    return replaced(node, changes | {x: exact(x) for x in parts(node, sp.Float)})


def _resolve(statement: Statement, sides: list[sp.Basic], domain: Domain) -> Proof | Witness:
    resolver = Resolver(domain.region)
    try:
        sides = list(map(resolver.resolved, sides))
    except Undecided:
        return findings.undecided(
            "An integral, sum or derivative has no closed form here. Try writing one in.",
            ["Asked sympy for a closed form, and compared it with numerical values."],
        )
    if resolver.unknowns:
        domain = replace(domain, variables=(*domain.variables, *resolver.unknowns.values()))
    needs = resolver.needs | {c: part for side in sides for c, part in requirements(side).items()}
    if isinstance(statement, Tends) and not sides[3].is_infinite:
        domain = replace(domain, given=(*domain.given, relation(sp.Ne, sides[2], sides[3])))
    found = _check_domain(needs, domain) or _decide(statement, sides, domain)
    if isinstance(found, Proof):
        return structs.replace(found, steps=[*resolver.steps, *found.steps])
    advice = "It does not follow by algebra alone. Try a particular function."
    return findings.undecided(advice, resolver.steps) if resolver.unknowns else found


def _check_domain(needs: dict[sp.Basic, sp.Basic], domain: Domain) -> Proof | None:
    """None if the domain has a point, and the statement is defined at each."""
    if domain.example() is None:
        return findings.undecided(
            "No point was found that satisfies the assumptions. Try stating them more simply.",
            ["Searched for a point of the domain, and tried to show that there is none."],
        )
    if doubt := domain.definedness(needs):
        return findings.undecided(
            f"The statement may be undefined: {doubt}. Try adding that as an assumption.",
            ["Tried to prove that condition, and to find a point where it fails."],
        )
    return None


def _decide(statement: Statement, sides: list[sp.Basic], domain: Domain) -> Proof | Witness:
    if isinstance(statement, Tends):
        return decide_limit(sides[0], sides[1], sides[2], sides[3], domain)
    if isinstance(statement, Order):
        return _decide_order(sides[0], sides[1], statement.two_sided, domain)
    found = domain.settle(sides[0])
    if found is None:
        return findings.undecided(_ADVICE, _TRIED)
    if isinstance(found, Argument):
        return findings.proved("It holds on the whole domain.", found.steps())
    return findings.at_point(sides[0], found)


def _decide_order(lhs: sp.Expr, rhs: sp.Expr, two_sided: bool, domain: Domain) -> Proof | Witness:
    above = decide_order(lhs, rhs, domain)
    if not two_sided or isinstance(above, Witness):
        return above
    below = decide_order(rhs, lhs, domain)
    if isinstance(below, Witness):
        return Witness(
            summary=f"With the sides exchanged: {below.summary}",
            inputs=below.inputs,
            values={"lhs": below.values["rhs"], "rhs": below.values["lhs"]},
            origin=below.origin,
        )
    return Proof(
        summary=f"{above.summary} With the sides exchanged: {below.summary}",
        complete=above.complete and below.complete,
        steps=[*above.steps, "With the sides exchanged:", *below.steps],
    )
