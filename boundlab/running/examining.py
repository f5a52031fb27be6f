"""One claim, from its checks to its result."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from boundlab import prover
from boundlab.checks import Assignment, Check, Options
from boundlab.claims import Claim, Part
from boundlab.errors import CheckError, InputError
from boundlab.evidence import Evidence, Proof, Witness
from boundlab.exhibits import Table
from boundlab.notation import describe
from boundlab.results import ClaimResult, Columns
from boundlab.suite import Suite
from boundlab.tasks import Fault, Inquiry, Task, perform, together
from boundlab.variables import Measured
from boundlab.verdicts import conclude


def assignments(claim: Claim, suite: Suite, options: Options) -> Iterator[tuple[Check, Assignment]]:
    """Each check's job on each of a claim's parts. They share the claim's error budget evenly."""
    checks, first_cell = suite.checks_of(claim), 0
    parts = [[part for part in claim.parts.values() if part in check.parts] for check in checks]
    budget = claim.budget / max(1, sum(part.is_random for each in parts for part in each))
    for check, its_parts in zip(checks, parts, strict=True):
        key = f"check {suite.checks.index(check)}"
        for part in its_parts:
            yield check, Assignment(part, options, budget, claim.margin, key, first_cell)
        first_cell += check.cell_count(options)


def examine(claim: Claim, suite: Suite, options: Options) -> Inquiry[ClaimResult]:
    jobs = list(assignments(claim, suite, options))
    inquiries: list[tuple[str, Inquiry[Evidence]]] = []
    for name, part in claim.parts.items():
        own = [check.examine(job) for check, job in jobs if job.part is part]
        if not own and not part.cites:
            own = [_prove(part, f"proof {claim.id} {name}", options)]
        inquiries += [(name, inquiry) for inquiry in own]
    tables = [table for table in suite.tables if table.claim_id == claim.id]
    found = yield from together(
        [_caught(_labelled(inquiry, name)) for name, inquiry in inquiries]
        + [_caught(_tabulate(table, options)) for table in tables]
    )

    evidence = [item for item in found[: len(inquiries)] if not isinstance(item, Fault)]
    columns = zip(tables, found[len(inquiries) :], strict=True)
    stored = {table.name: data for table, data in columns if not isinstance(data, Fault)}
    result = replace(describe(claim), tables=stored)
    if faults := [item for item in found if isinstance(item, Fault)]:
        fault = max(faults, key=lambda fault: fault.bad_input)
        outcome = "bad input" if fault.bad_input else "unexpected"
        return replace(result, evidence=evidence, error=str(fault), outcome=outcome)
    return conclude(result, evidence)


def _prove(part: Part, key: str, options: Options) -> Inquiry[Evidence]:
    if part.is_measured:
        names = ", ".join(s.name for s in part.symbols if isinstance(s, Measured)) or "its averages"
        summary = f"Nothing measures {names}. An @experiment or a @search would help."
        return Proof(summary=summary, complete=False, steps=[])
    work = partial(prover.decide, part.statement, part.given, effort=options.multiple)
    [found] = yield from perform([Task(key, work, Proof | Witness)])
    return found


def _tabulate(table: Table, options: Options) -> Inquiry[Columns]:
    key = f"table {table.claim_id} {table.name}"
    [columns] = yield from perform([Task(key, partial(table.compute, options.seed), Columns)])
    return columns


def _labelled(inquiry: Inquiry[Evidence], part: str) -> Inquiry[Evidence]:
    return replace((yield from inquiry), part=part)


def _caught(inquiry: Inquiry[Any]) -> Inquiry[Any]:
    """An inquiry's answer or its fault, so that one broken check stops no other."""
    try:
        return (yield from inquiry)
    except (CheckError, InputError) as error:
        return Fault.of(error)
