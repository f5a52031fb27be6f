import numpy as np
import pytest
from hypothesis import find, given, settings
from scipy.sparse.csgraph import connected_components

from boundlab.errors import InputError
from boundlab.solvers import soft_harmonic
from boundlab.testing.graphs import labelled_graphs, streams, weighted_graphs

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=50)
SEARCH = settings(SEEDED, max_examples=2000)


@SEEDED
@given(labelled_graphs(3, 6))
def test_graphs_are_valid_and_connected(graph):
    W, y = graph
    assert 3 <= len(W) == len(y) <= 6
    assert (W == W.T).all() and (W >= 0).all() and not W.diagonal().any()
    assert connected_components(W > 0)[0] == 1
    assert y.any() and set(y) <= {-1, 0, 1}


def test_a_graph_with_a_cycle_shrinks_to_the_unit_triangle():
    W = find(weighted_graphs(), lambda W: np.count_nonzero(W) >= 2 * len(W), settings=SEARCH)
    assert W.tolist() == [[0, 1, 1], [1, 0, 1], [1, 1, 0]]


def test_a_split_graph_shrinks_to_two_lone_nodes():
    graphs = weighted_graphs(connected=False)
    W = find(graphs, lambda W: connected_components(W > 0)[0] > 1, settings=SEARCH)
    assert W.tolist() == [[0, 0], [0, 0]]


def test_a_false_norm_bound_shrinks_to_one_edge_and_one_label():
    def breaks(graph):
        W, y = graph
        scores = soft_harmonic(W, y, gamma=0.1, c_u=0.1)
        return scores @ scores > 1.01 * np.count_nonzero(y) / 1.1**2

    W, y = find(labelled_graphs(), breaks, settings=SEARCH)
    assert W.tolist() == [[0, 1], [1, 0]]
    assert y.tolist() == [1, 0]


def test_a_stream_with_both_classes_shrinks_to_two_points_on_a_line():
    X, y = find(streams(), lambda stream: np.ptp(stream[1]) == 2, settings=SEARCH)
    assert X.tolist() == [[0], [0]]
    assert sorted(y) == [-1, 1]


def test_sizes_in_the_wrong_order_are_refused():
    with pytest.raises(InputError, match="max_nodes"):
        find(weighted_graphs(5, 3), lambda W: True, settings=SEEDED)
