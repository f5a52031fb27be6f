import pytest

from boundlab.errors import CheckError
from boundlab.evidence import Formula, Proof, Search, Sides, Witness
from boundlab.results import ClaimResult, PartResult, Results, Run
from boundlab.verdicts import outcome_of, verdict_of, weakest

X = Formula(text="x", latex="x")
PROOF, ATTEMPT = (Proof(summary="", complete=complete, steps=[]) for complete in (True, False))
WITNESS = Witness(summary="", inputs={}, values={})
INSIDE, OUTSIDE, UNDECIDED = (
    Search(summary="", name="", finding=f, instances=1, sides=Sides(lhs=X, relation="<=", rhs=X))
    for f in ("inside", "outside", "undecided")
)


def part(verdict, **options):
    return PartResult(name="", statement=X, verdict=verdict, **options)


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        ([], "inconclusive"),
        ([ATTEMPT], "inconclusive"),
        ([PROOF, UNDECIDED], "proved"),
        ([INSIDE, INSIDE], "supported"),
        ([INSIDE, UNDECIDED], "inconclusive"),
        ([INSIDE, OUTSIDE], "contradicted"),
        ([INSIDE, OUTSIDE, WITNESS], "refuted"),
    ],
)
def test_evidence_gives_its_verdict(evidence, verdict):
    assert verdict_of(evidence) == verdict


@pytest.mark.parametrize("violation", [WITNESS, OUTSIDE])
def test_a_proof_and_a_violation_conflict(violation):
    with pytest.raises(CheckError, match="conflicts"):
        verdict_of([PROOF, violation])


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        ([part("proved"), part("supported")], "supported"),
        ([part("inconclusive"), part("supported")], "inconclusive"),
        ([part("inconclusive"), part("contradicted")], "contradicted"),
        ([part("proved"), part(None, cites="Fano")], "supported"),
        ([part(None, cites="Fano")], "inconclusive"),
        ([part("proved"), part("inconclusive", cross_check=True)], "proved"),
        ([part("supported"), part("contradicted", cross_check=True)], "contradicted"),
    ],
)
def test_a_claim_is_as_strong_as_its_weakest_part(parts, verdict):
    assert weakest(parts) == verdict


def test_a_failed_cross_check_of_a_proof_is_a_conflict():
    with pytest.raises(CheckError, match="conflicts"):
        weakest([part("proved"), part("contradicted", cross_check=True)])


@pytest.mark.parametrize(
    ("verdict", "expect", "outcome"),
    [
        ("refuted", "fails", "as expected"),
        ("refuted", "holds", "unexpected"),
        ("supported", "fails", "unexpected"),
        ("supported", "proved", "inconclusive"),
        ("inconclusive", "refuted", "inconclusive"),
    ],
)
def test_outcomes(verdict, expect, outcome):
    assert outcome_of(verdict, expect) == outcome


def test_exit_status_takes_bad_input_then_failure_then_doubt():
    outcomes = ["bad input", "unexpected", "inconclusive", "as expected"]
    claims = [ClaimResult(id="c", title="", outcome=outcome) for outcome in outcomes]
    statuses = [Results(seed=0, run=Run(), claims=claims[i:]).exit_status for i in range(4)]
    assert statuses == [2, 1, 3, 0]
