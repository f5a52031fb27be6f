"""The one place where evidence becomes a verdict."""

from collections.abc import Sequence

from msgspec.structs import replace

from boundlab.errors import CheckError
from boundlab.evidence import Evidence, Proof, Search, Simulation, Witness
from boundlab.results import ClaimResult, Expectation, Formula, Outcome, PartResult, Verdict

WORST_FIRST: tuple[Verdict, ...] = (
    "refuted",
    "contradicted",
    "inconclusive",
    "supported",
    "proved",
)
FAILING: tuple[Verdict, ...] = ("refuted", "contradicted")
MEETS: dict[Expectation, tuple[Verdict, ...]] = {
    "proved": ("proved",),
    "holds": ("proved", "supported"),
    "refuted": ("refuted",),
    "fails": FAILING,
}


def verdict_of(evidence: Sequence[Evidence]) -> Verdict:
    """What the evidence about one statement amounts to."""
    proved = any(isinstance(item, Proof) and item.complete for item in evidence)
    refuted = any(isinstance(item, Witness) for item in evidence)
    findings = {item.finding for item in evidence if isinstance(item, Search | Simulation)}
    if proved and (refuted or "outside" in findings):
        raise CheckError("the evidence conflicts: the statement is both proved and violated")
    if proved:
        return "proved"
    if refuted:
        return "refuted"
    if "outside" in findings:
        return "contradicted"
    return "supported" if findings == {"inside"} else "inconclusive"


def weakest(parts: Sequence[PartResult]) -> Verdict:
    """A claim fails if any part does, and is otherwise as strong as its weakest part."""
    verdicts = {part.verdict for part in parts if part.verdict and not part.cross_check}
    if verdicts and any(part.cites for part in parts):
        verdicts.add("supported")
    for part in parts:
        if part.cross_check and part.verdict in FAILING:
            if verdicts == {"proved"}:
                raise CheckError(f"the evidence conflicts: proved, yet {part.name!r} fails")
            verdicts.add(part.verdict)
    return min(verdicts, key=WORST_FIRST.index, default="inconclusive")


def outcome_of(verdict: Verdict, expect: Expectation) -> Outcome:
    """How a verdict compares with the expected one. Weaker evidence is not a failure."""
    if verdict in MEETS[expect]:
        return "as expected"
    same_side = (verdict in FAILING) == (expect in ("refuted", "fails"))
    return "inconclusive" if same_side or verdict == "inconclusive" else "unexpected"


def conclude(claim: ClaimResult, evidence: Sequence[Evidence]) -> ClaimResult:
    """A described claim, with the verdicts that its evidence gives."""
    claim = replace(claim, evidence=list(evidence))
    try:
        parts = [_conclude_part(p, [e for e in evidence if e.part == p.name]) for p in claim.parts]
        verdict = weakest(parts)
    except CheckError as conflict:
        return replace(claim, error=str(conflict), outcome="unexpected")
    deciding = [part for part in parts if part.verdict in FAILING] or parts
    return replace(
        claim,
        parts=parts,
        verdict=verdict,
        outcome=outcome_of(verdict, claim.expect),
        vacuous=verdict == "supported" and any(p.vacuous and not p.included_from for p in parts),
        slack=deciding[0].slack,
    )


def _conclude_part(part: PartResult, evidence: Sequence[Evidence]) -> PartResult:
    if part.cites and not evidence:
        return part
    tried = [item for item in evidence if isinstance(item, Search | Simulation)]
    return replace(
        part,
        verdict=verdict_of(evidence),
        vacuous=bool(tried) and all(item.vacuous for item in tried),
        slack=min((item.slack for item in evidence if item.slack is not None), default=None),
    )


def statement_result(
    text: str, latex: str, assumptions: Sequence[Formula], evidence: Sequence[Evidence]
) -> ClaimResult:
    """The result for a typed statement, which has one part and no source."""
    part = PartResult(name="", statement=Formula(text=text, latex=latex))
    claim = ClaimResult(id="statement", title=text, assumptions=list(assumptions), parts=[part])
    return conclude(claim, evidence)
