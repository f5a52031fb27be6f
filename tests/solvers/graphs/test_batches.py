import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boundlab.solvers import UnlabelledWarning, harmonic, soft_harmonic
from boundlab.testing.graphs import weighted_graphs

WIDE = st.sampled_from([1.0, 0.3, 1e-3, 1e3, 1e-6, 1e6, 1e-12, 1e12, 1e-30])


@pytest.mark.filterwarnings("ignore::boundlab.solvers.UnlabelledWarning")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    weighted_graphs(1, weights=WIDE, connected=False),
    st.just(0) | WIDE,
    st.none() | WIDE,
    st.booleans(),
)
def test_a_batch_equals_its_rows_at_any_spread(W, gamma, c_u, normalized):
    Y = np.random.default_rng(0).choice([0, 0, 1, -1], size=(6, len(W)))
    solver, options = (harmonic, {}) if c_u is None else (soft_harmonic, {"c_u": c_u})
    options |= {"gamma": gamma, "normalized": normalized}
    rows = np.array([solver(W, y, **options) for y in Y])
    assert solver(W, Y, **options) == pytest.approx(rows, rel=1e-12, abs=1e-8)


def test_a_batch_warns_once_with_its_worst_count():
    W = np.kron(np.eye(2), np.ones((3, 3)))
    with pytest.warns(UnlabelledWarning, match="3 node") as caught:
        scores = harmonic(W, np.eye(6))
    assert len(caught) == 1
    assert scores == pytest.approx(W, abs=0, rel=1e-12)
