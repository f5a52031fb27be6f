import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boundlab.errors import InputError
from boundlab.solvers import (
    OnlineHarmonic,
    gaussian_graph,
    harmonic,
    online_harmonic,
    quantize_stream,
    soft_harmonic,
)
from boundlab.testing.graphs import streams

SOLVERS = [{}, {"gamma": 0.3}, {"gamma": 0, "c_u": 0.01}, {"gamma": 2, "c_u": 0.1, "c_l": 3}]


def expanded_scores(X, y, k, bandwidth, times, **options):
    """Each point's score on the graph in which every point so far sits on its centre."""
    solver = soft_harmonic if "c_u" in options else harmonic
    states = list(quantize_stream(X, k, y=y))
    return [
        solver(gaussian_graph(X[states[t].representatives], bandwidth), y[: t + 1], **options)[t]
        for t in times
    ]


@pytest.mark.filterwarnings("ignore::boundlab.solvers.UnlabelledWarning")
@settings(derandomize=True, deadline=None, max_examples=60)
@given(streams(5), st.integers(1, 5), st.sampled_from(SOLVERS))
def test_the_compact_solution_is_the_expanded_one(stream, k, options):
    X, y = stream
    expected = expanded_scores(X, y, k, 2, range(len(X)), **options)
    assert online_harmonic(X, y, k, bandwidth=2, **options) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("options", "bandwidth"), [*((s, 0.1) for s in SOLVERS), ({}, 0.025)])
def test_warm_starts_on_many_centres_give_the_expanded_solution(options, bandwidth):
    rng = np.random.default_rng(0)
    X = rng.random((260, 2))
    y = np.sign(X[:, 0] - 0.5) * (np.arange(260) % 20 == 0)
    times = np.arange(81, 260, 13)
    scores = online_harmonic(X, y, 130, bandwidth=bandwidth, **options)
    expected = expanded_scores(X, y, 130, bandwidth, times, **options)
    assert scores[times] == pytest.approx(expected, abs=1e-8)


def test_a_point_cut_off_by_underflow_does_not_spoil_the_next():
    solver = OnlineHarmonic(5, bandwidth=1)
    solver.step(0, label=-1)
    with pytest.raises(InputError, match="bandwidth"):
        solver.step(100)
    assert solver.step(1) == -1


def test_memory_does_not_grow_with_the_stream():
    solver = OnlineHarmonic(8, bandwidth=0.5, gamma=0.1)
    solver.step([0, 0], 1)
    sizes = []
    for x in np.random.default_rng(0).random((1500, 2)):
        solver.step(x)
        sizes.append(len(pickle.dumps(solver)))
    assert max(sizes[100:]) <= max(sizes[:100]) + 16


def test_underflow_names_the_bandwidth():
    with pytest.raises(InputError, match="bandwidth"):
        online_harmonic([0, 30, 20], [-1, 1, 0], 2, bandwidth=40**-0.5)


def test_a_refused_point_leaves_the_solver_as_it_was():
    solver = OnlineHarmonic(2, bandwidth=1)
    solver.step(0, 1)
    solver.step(4, -1)
    for x, label, cause in [([1, 1], 0, "dimension"), (1, 2, "labels"), (np.nan, 1, "finite")]:
        with pytest.raises(InputError, match=cause):
            solver.step(x, label)
    assert solver.step(1) == online_harmonic([0, 4, 1], [1, -1, 0], 2, bandwidth=1)[-1]
