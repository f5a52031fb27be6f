"""Every claim reaches its expected verdict from computed evidence, and can be drawn."""

import warnings

import pytest
from matplotlib import style
from matplotlib.figure import Figure

import boundlab
from boundlab import catalogue
from boundlab.report.drawings import STYLE, drawings
from tests.studies import planted_faults


@pytest.mark.parametrize("lecture", catalogue.lectures())
def test_a_lecture_comes_out_as_expected(lecture):
    results = boundlab.verify(lecture, jobs=1)
    surprises = [str(claim) for claim in results if claim.outcome != "as expected"]
    assert not surprises, "\n\n".join(surprises)

    aimed_at = {id for fault in planted_faults.faults_of(lecture) for id in fault.claims}
    assert {claim.id for claim in results if claim.label == "supported"} <= aimed_at

    with style.context(STYLE), warnings.catch_warnings(action="error"):
        for claim in results:
            figures = [drawing.on(Figure()) for drawing in drawings(claim)]
            assert figures or not claim.simulations(), claim.id


@pytest.mark.parametrize("lecture", catalogue.lectures())
def test_every_planted_fault_still_fits_the_source(lecture):
    for fault in planted_faults.faults_of(lecture):
        source = (planted_faults.ROOT / fault.file).read_text("utf-8")
        assert source.count(fault.old) == 1, fault.what


def test_every_claim_is_explained_and_sourced():
    for claim in catalogue.claims():
        assert claim.explanation, claim.id
        assert claim.source.slide, claim.id
        assert claim.id.endswith("-as-printed") == (claim.erratum is not None), claim.id
