import pytest

from boundlab.evidence import Witness
from boundlab.formula import parse
from boundlab.prover import decide


@pytest.fixture
def decided():
    """The prover's evidence on a typed statement, found in this process."""

    def run(text, effort=1.0):
        problem = parse(text)
        return decide(problem.statement, problem.given, effort=effort)

    return run


@pytest.fixture
def verdict(decided):
    def run(text, effort=1.0):
        found = decided(text, effort)
        return "refuted" if isinstance(found, Witness) else "proved" if found.complete else "open"

    return run
