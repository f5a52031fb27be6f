"""The minimax and stability inequalities that need an experiment, at Hypothesis's sizes."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from boundlab import Claim, InputError, catalogue, verify
from boundlab.montecarlo.experiments import Experiment
from boundlab.statements import Asymptotic
from boundlab.suite import Suite

SIZES = {
    "d": st.integers(2, 7),
    "s": st.floats(0.05, 1),
    "alpha": st.floats(0.05, 1),
    "n_l": st.integers(1, 200),
    "n_u": st.integers(1, 500),
    "n": st.integers(1, 40),
    "N": st.integers(2, 60),
    "lam": st.floats(0.01, 10),
    "kappa": st.floats(0.3, 3),
    "eta": st.floats(0.01, 0.5),
    "delta": st.floats(0.001, 0.5),
    "tau": st.floats(0.5, 2),
}
INEQUALITIES = [
    pytest.param(check, part, id=f"{claim.id} {name}")
    for lecture in ("minimax", "stability")
    for check in Suite.of(catalogue.modules("simulations", [lecture])).checks
    for claim in catalogue.claims(lecture)
    for name, part in claim.parts.items()
    if isinstance(check, Experiment) and part in check.parts and part.owner == claim.id
    if not (isinstance(part.statement, Asymptotic) or part.statement.is_Equality)
]


@pytest.mark.parametrize(("check", "part"), INEQUALITIES)
@settings(max_examples=5, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_it_is_not_contradicted(check, part, data):
    names = {str(key) for grid in check.grid for key in grid} & SIZES.keys()
    sizes = {name: [data.draw(SIZES[name], label=name)] for name in sorted(names)}
    claim = Claim("drawn", "At drawn sizes", part)
    brief = replace(check, parts=(claim[""],), trials=(100, 100))
    try:
        [result] = verify(claim, brief, settings=sizes, jobs=1)
    except InputError as error:
        assume("assumption" not in str(error))
        raise
    assert result.verdict in ("supported", "inconclusive"), str(result)
