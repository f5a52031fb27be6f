from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from boundlab.errors import InputError, SolverError
from boundlab.solvers import gaussian_graph, harmonic, knn_graph, laplacian, soft_harmonic
from boundlab.testing.graphs import labelled_graphs

SEEDED = settings(derandomize=True, deadline=None, max_examples=60)
WIDE = st.integers(-100, 100).map(lambda power: 10.0**power)


def solve(W, y, **options):
    return (soft_harmonic if "c_u" in options else harmonic)(W, y, **options)


def rational_scores(W, y, gamma, c_u=None):
    exact = np.vectorize(lambda x: fmpq(*Fraction(float(x)).as_integer_ratio()), otypes=[object])
    W, identity = exact(W), exact(np.eye(len(y)))
    Q = np.diag(W.sum(axis=1) + exact(gamma)) - W
    if c_u is None:
        A = np.where(y[:, None], identity, Q)
    else:
        A = Q / exact(np.where(y, 1, c_u))[:, None] + identity
    return [float(f) for f in fmpq_mat(A.tolist()).solve(fmpq_mat(exact(y[:, None]).tolist()))]


def direct_scores(W, y, gamma=0, c_u=None, c_l=1, normalized=False):
    identity = sparse.eye_array(len(y))
    Q = sparse.csr_array(laplacian(W, normalized=normalized)) + gamma * identity
    if c_u is None:
        A = sparse.diags_array(1.0 - abs(y)) @ Q + sparse.diags_array(1.0 * abs(y))
    else:
        A = sparse.diags_array(1 / np.where(y, c_l, c_u)) @ Q + identity
    return sparse.linalg.spsolve(A.tocsc(), y)


def draw_labels(rng, n, count):
    y = np.zeros(n)
    y[rng.choice(n, count, replace=False)] = np.resize([1, -1], count)
    return y


@SEEDED
@given(labelled_graphs(weights=WIDE), st.just(0) | WIDE, st.none() | WIDE)
def test_scores_agree_with_rational_arithmetic_at_any_spread(graph, gamma, c_u):
    W, y = graph
    options = {"gamma": gamma} if c_u is None else {"gamma": gamma, "c_u": c_u}
    assert solve(W, y, **options) == pytest.approx(rational_scores(W, y, **options), abs=1e-14)


def test_light_edges_are_followed_to_the_end():
    scores = harmonic(gaussian_graph([0, 1, 1.8, 2.7], 40**-0.5), [-1, 0, 0, 1])
    assert (scores[1:3] + 1) / 2 == pytest.approx([0.9774, 0.9781], abs=5e-5)


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize(
    "options", [{}, {"gamma": 0.2}, {"gamma": 0, "c_u": 1e-3}, {"gamma": 1, "c_u": 3, "c_l": 0.5}]
)
@pytest.mark.parametrize(("n", "form"), [(150, sparse.csr_array.toarray), (1500, sparse.csr_array)])
def test_one_labelling_and_a_batch_agree_with_a_direct_solve(n, form, options, normalized):
    rng = np.random.default_rng(n)
    W = form(knn_graph(rng.random((n, 2)), 8, bandwidth=n**-0.5))
    Y = np.array([draw_labels(rng, n, count) for count in [1, 2, 5, 5, 40, n]])
    expected = np.array([direct_scores(W, y, normalized=normalized, **options) for y in Y])
    one = solve(W, Y[2], normalized=normalized, **options)
    assert abs(one - expected[2]).max() < 1e-8
    assert abs(solve(W, Y, normalized=normalized, **options) - expected).max() < 1e-8


def test_weights_beyond_double_precision_are_refused():
    weights = [1e-200, 1e200]
    with pytest.raises(SolverError, match="orders of magnitude"):
        harmonic(np.diag(weights, 1) + np.diag(weights, -1), [1, 0, 0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"gamma": -1}, "gamma"),
        ({"gamma": 0, "c_u": 0}, "c_u"),
        ({"gamma": 0, "c_u": 1, "c_l": np.inf}, "c_l"),
    ],
)
def test_bad_parameters_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        solve([[0, 1], [1, 0]], [1, 0], **options)
