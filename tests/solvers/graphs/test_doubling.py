import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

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


def plain_doubling(X, k, growth):
    """Each point's centre and the radius, from a table of all distances."""
    D, centers, owners, R = squareform(pdist(X)), [], [], 0
    for t, row in enumerate(D):
        near = [c for c in centers if row[c] < R or row[c] == 0]
        owners.append(min(near, key=row.item, default=t))
        centers += [t] * (not near)
        while len(centers) > k:
            R, kept = growth * (R or pdist(X[centers]).min()), []
            for c in centers:
                kept += [c] * all(D[c, kept] >= R)
            centers, owners = kept, [min(kept, key=D[c].item) for c in owners]
    return owners, R


@pytest.mark.parametrize(
    ("d", "k", "growth"), [(1, 1, 2), (2, 12, 1.5), (20, 7, 1.05), (2, 999, 2)]
)
def test_a_stream_with_repeats_agrees_with_a_plain_loop(d, k, growth):
    X = np.random.default_rng(k).integers(40, size=(300, d)).astype(float)
    states = quantize_stream(X, k, growth=growth, times=[300, 50])
    for t, state in zip([50, 300], states, strict=True):
        assert (state.representatives.tolist(), state.radius) == plain_doubling(X[:t], k, growth)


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
    with pytest.raises(InputError, match="time"):
        quantize_stream([0, 1], 1, times=[3])
