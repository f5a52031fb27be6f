"""The wording that the terminal and the report share."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from boundlab.evidence import Evidence, Proof, Simulation, Witness
from boundlab.results import ClaimResult

MEANINGS = {
    "proved": "a machine argument covers the whole domain",
    "supported": "search or simulation found it to hold, which is no proof",
    "refuted": "a counterexample was rechecked exactly",
    "contradicted": "measurements lie outside the claim",
    "inconclusive": "the evidence does not decide it",
    "error": "a check broke, so there is no verdict",
}
SLACK = "Slack is the side claimed larger over the side claimed smaller, at the tightest point."
VACUOUS = "Vacuous means no better than a trivial bound."


def counts(claims: Iterable[ClaimResult]) -> dict[str, int]:
    found = Counter[str](claim.verdict or "error" for claim in claims)
    return {verdict: found[verdict] for verdict in MEANINGS if found[verdict]}


def by_lecture(claims: Iterable[ClaimResult]) -> dict[str, list[ClaimResult]]:
    groups: dict[str, list[ClaimResult]] = {}
    for claim in claims:
        heading = f"{claim.source.lecture} ({claim.source.author})" if claim.source else ""
        groups.setdefault(heading, []).append(claim)
    return groups


def slack(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if 1000 <= value < 1e7 else f"{value:.3g}"


def remark(claim: ClaimResult) -> str:
    """How a verdict stands to what was expected, where that needs saying."""
    if claim.outcome == "as expected":
        return f"erratum: {claim.erratum.kind}" if claim.erratum else ""
    expected = {"holds": "to hold", "fails": "to fail"}.get(claim.expect, f"to be {claim.expect}")
    return f"expected {expected}" if claim.verdict and claim.source else ""


def method(simulation: Simulation) -> str:
    """The intervals, budget, margin and grid of a simulation."""
    columns: dict[str, dict[str, None]] = {}
    for cell in simulation.cells:
        for name, value in cell.settings.items():
            shown = f"{value:g}" if isinstance(value, float) else str(value)
            columns.setdefault(name, {})[shown] = None
    grid = "; ".join(f"{name} = {', '.join(values)}" for name, values in columns.items())
    how = f"{simulation.intervals.capitalize()} intervals, budget {simulation.budget:.2g}"
    how = "Error bounds" if simulation.intervals == "error bound" else how
    return f"{how}, margin {100 * simulation.margin:g}%." + f" Grid: {grid}." * bool(grid)


def particulars(evidence: Evidence) -> list[str]:
    """What backs a summary: the steps of a proof, the numbers of a violation, or the method."""
    if isinstance(evidence, Proof):
        return evidence.steps
    if isinstance(evidence, Simulation):
        return [method(evidence)]
    if isinstance(evidence, Witness) or evidence.finding == "outside":
        values = {**evidence.values, **evidence.inputs}
        return [f"{name} = {_nested(values[name])}" for name in {**evidence.inputs, **values}]
    return []


def _nested(value: Any) -> str:
    return f"[{', '.join(map(_nested, value))}]" if isinstance(value, list) else str(value)


def against(claim: ClaimResult) -> list[Evidence]:
    """The evidence that breaks a claim, witnesses first."""
    witnesses: list[Evidence] = [item for item in claim.evidence if isinstance(item, Witness)]
    return witnesses + [e for e in claim.evidence if getattr(e, "finding", "") == "outside"]
