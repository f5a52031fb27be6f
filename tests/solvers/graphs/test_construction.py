import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.neighbors import kneighbors_graph, radius_neighbors_graph

from boundlab.errors import InputError
from boundlab.solvers import epsilon_graph, gaussian_graph, harmonic, knn_graph, laplacian

POINTS = np.random.default_rng(0).normal(size=(60, 3))
NARROW = 40**-0.5  # weights exp(-20 d^2)


def test_knn_graph_is_the_union_of_the_neighbour_lists():
    arcs = kneighbors_graph(POINTS, 4).toarray()
    assert (knn_graph(POINTS, 4).toarray() == np.maximum(arcs, arcs.T)).all()


def test_knn_graph_is_undirected_and_does_not_count_the_point_itself():
    scores = harmonic(knn_graph([0, 5, 5.1, 5.25, 9], 2), [-1, 0, 0, 0, 1])
    assert (scores[1:4] + 1) / 2 == pytest.approx([0.375, 0.5, 0.625])


def test_duplicates_are_neighbours_but_not_loops():
    W = knn_graph(np.zeros(9), 2, bandwidth=1).toarray()
    assert not W.diagonal().any() and (W.sum(axis=1) >= 2).all()
    assert epsilon_graph([3, 3, 4], 0).toarray().tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]


def test_a_far_origin_changes_no_graph():
    x = np.array([0, 1, 4, 5, 7.0])
    assert (knn_graph(x + 1.7e9, 1) != knn_graph(x, 1)).nnz == 0
    assert (gaussian_graph(x + 1.7e9, 2) == gaussian_graph(x, 2)).all()


def test_weighted_graphs_agree_with_the_formula():
    kernel = np.exp(-cdist(POINTS, POINTS, "sqeuclidean") / (2 * 0.7**2)) - np.eye(60)
    assert gaussian_graph(POINTS, 0.7) == pytest.approx(kernel)
    near = radius_neighbors_graph(POINTS, 1.0).toarray()
    assert epsilon_graph(POINTS, 1, bandwidth=0.7).toarray() == pytest.approx(near * kernel)


@pytest.mark.parametrize("x", [[0, 20, 30], [0, 0.1, 20, 20.1]])
def test_underflow_that_splits_the_graph_names_the_bandwidth(x):
    for build in (
        lambda: gaussian_graph(x, NARROW),
        lambda: knn_graph(x, 2, bandwidth=NARROW),
        lambda: epsilon_graph(x, 25, bandwidth=NARROW),
    ):
        with pytest.raises(InputError, match="bandwidth"):
            build()


def test_underflow_that_splits_nothing_is_harmless():
    x = np.arange(30.0)
    assert knn_graph(x, 29, bandwidth=NARROW).toarray() == pytest.approx(gaussian_graph(x, NARROW))


@pytest.mark.parametrize("form", [np.array, sparse.coo_matrix])
@pytest.mark.parametrize("normalized", [False, True])
def test_laplacian_agrees_with_scipy(form, normalized):
    W = epsilon_graph(POINTS, 0.8, bandwidth=1).toarray()
    assert not W.sum(axis=1).all()
    L = laplacian(form(W), normalized=normalized)
    assert sparse.issparse(L) == (form is not np.array)
    assert sparse.csr_array(L).toarray() == pytest.approx(sparse.csgraph.laplacian(W, normalized))


def test_a_loop_counts_toward_the_degree_and_hides_no_light_edge():
    assert laplacian([[1, 1e-30], [1e-30, 1]])[0, 0] == 1e-30
    assert laplacian([[3, 1], [1, 3]], normalized=True)[0].tolist() == [0.25, -0.25]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: knn_graph([0, 1], 2), "k must be at most 1"),
        (lambda: knn_graph([], 1), "empty"),
        (lambda: knn_graph([0, 1e200], 1), "rescale"),
        (lambda: epsilon_graph([0, np.nan], 1), "finite"),
        (lambda: epsilon_graph([0, 1], -1), "epsilon"),
        (lambda: epsilon_graph(np.arange(30_000), 1e6), "lower epsilon"),
        (lambda: gaussian_graph([0, 1], 0), "bandwidth"),
        (lambda: gaussian_graph(np.zeros(30_000), 1), "use knn_graph"),
    ],
)
def test_bad_input_names_its_cause(build, cause):
    with pytest.raises(InputError, match=cause):
        build()
