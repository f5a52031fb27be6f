import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from boundlab.solvers import knn_graph, mincut
from boundlab.testing.graphs import labelled_graphs


def path(weights):
    return sparse.diags_array([weights, weights], offsets=[1, -1], dtype=float)


def exact_weight(W, labels):
    return sum(map(Fraction, W[np.ix_(labels > 0, labels < 0)].ravel()))


@pytest.mark.parametrize(
    "weights",
    [st.sampled_from([1e-12, 0.1, 0.2, 0.3, 1e12]), st.floats(5e-324, 1e280), st.integers(1, 3)],
)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(data=st.data())
def test_the_cut_is_least_in_exact_arithmetic(weights, data):
    W, y = data.draw(labelled_graphs(4, weights=weights))
    cut = mincut(W, y)
    choices = itertools.product(*[[label] if label else [1, -1] for label in y])
    best = min(map(np.array, choices), key=lambda f: (exact_weight(W, f), -f.sum()))
    assert (cut.labels == best).all()
    assert cut.weight == float(exact_weight(W, best))


def test_heavy_edges_do_not_wrap():
    cut = mincut(path([2**40, 3, 2**40]), [1, 0, 0, -1])
    assert (cut.labels.tolist(), cut.weight) == ([1, 1, -1, -1], 3)


def test_a_light_edge_breaks_a_tie_between_heavy_ones():
    W = np.zeros((4, 4))
    W[1] = 1e12, 0, 1e12, 1e-12
    assert mincut(W + W.T, [1, 0, -1, -1]).labels[1] == -1
    assert mincut(W + W.T, [1, 0, -1, 1]).labels[1] == 1


@pytest.mark.parametrize("count", [4, 300])
def test_a_large_cut_equals_scipys_maximum_flow(count):
    rng = np.random.default_rng(count)
    upper = sparse.triu(knn_graph(rng.random((3000, 2)), 8), format="csr")
    upper.data = rng.integers(1, 100, upper.nnz)
    W, y = upper + upper.T, np.zeros(3000)
    y[:count] = np.resize([1, -1], count)
    merge = sparse.eye_array(3000, dtype=int, format="csr")[np.where(y, y < 0, np.arange(3000))]
    flow = sparse.csgraph.maximum_flow(sparse.csr_array(merge.T @ W @ merge), 0, 1).flow_value
    cut = mincut(W, y)
    assert cut.weight == flow == W[cut.labels > 0][:, cut.labels < 0].sum()
    assert (cut.labels[:count] == y[:count]).all()
    assert mincut(W * 0.1, y).weight == pytest.approx(flow * 0.1, rel=1e-14)
