import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from boundlab.errors import InputError
from boundlab.solvers import DoublingQuantizer, quantize_stream
from boundlab.testing.graphs import streams


@settings(derandomize=True, deadline=None, max_examples=60)
@given(streams(5), st.integers(1, 5), st.sampled_from([1.1, 1.5, 3]))
def test_invariants_hold_along_the_stream(stream, k, growth):
    X, y = stream
    quantizer = DoublingQuantizer(k, growth=growth)
    for t, state in enumerate(quantize_stream(X, k, y=y, growth=growth)):
        if y[t]:
            assert state.representatives[t] == t
            continue
        quantizer.add(X[t])
        assert len(state.centers) <= k
        assert np.array_equal(X[state.centers], quantizer.centers)
        assert (np.bincount(state.representatives)[state.centers] == quantizer.counts).all()
        assert quantizer.counts.sum() == np.count_nonzero(y[: t + 1] == 0)
        assert (pdist(quantizer.centers) >= state.radius).all()
        distortion = np.linalg.norm(X[: t + 1] - X[state.representatives], axis=1).max()
        assert distortion <= state.radius * growth / (growth - 1)


def test_the_radius_grows_until_the_budget_is_met():
    *_, before, after = quantize_stream([0, 1, 100, 300], 2)
    assert (before.radius, after.radius) == (1.5, 1.5**12)
    assert after.representatives.tolist() == [0, 0, 0, 3]


def test_a_dropped_count_goes_to_the_nearest_kept_centre():
    *_, last = quantize_stream([0, 1.2, 2.2], 2)
    assert last.representatives.tolist() == [0, 2, 2]


def test_a_point_at_the_radius_is_a_new_centre_and_a_repeat_is_not():
    *_, last = quantize_stream([0, 0, 1, 1.25, 10, 1.5], 3, growth=6)
    assert (last.radius, last.representatives.tolist()) == (1.5, [0, 0, 0, 0, 4, 5])


def test_bad_input_names_its_cause():
    quantizer = DoublingQuantizer(2)
    quantizer.add([0, 0])
    for x, cause in [([0, 0, 0], "dimension"), ([0, np.inf], "finite"), ([], "empty")]:
        with pytest.raises(InputError, match=cause):
            quantizer.add(x)
    with pytest.raises(InputError, match="growth"):
        quantize_stream([0, 1], 1, growth=1)
