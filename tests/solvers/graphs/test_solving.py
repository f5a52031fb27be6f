"""Graphs large enough for the iterative solver, and uneven enough to defeat it."""

import numpy as np
import pytest
from scipy import sparse

from boundlab.errors import SolverError
from boundlab.solvers import gaussian_graph, harmonic, knn_graph, soft_harmonic
from boundlab.solvers.graphs import reduction

RNG = np.random.default_rng(0)
POINTS = RNG.random((900, 2))
GRAPH = knn_graph(POINTS, 8)
LABELS = np.append([1, -1], np.zeros(898))


def path(weights):
    return sparse.diags_array([weights, weights], offsets=[1, -1])


def with_cluster(cluster, weight):
    """The cluster hangs from the +1 by three times the weight, and from the -1 by the weight."""
    W = sparse.block_diag([GRAPH, cluster], format="lil")
    W[0, 900] = W[900, 0] = 3 * weight
    W[1, -1] = W[-1, 1] = weight
    return W.tocsr(), np.append(LABELS, np.zeros(cluster.shape[0]))


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csr_array.toarray])
@pytest.mark.parametrize("weight", [1e-11, 1e-15, 1e-30, 1e-200])
@pytest.mark.parametrize("cluster", [np.ones((5, 5)), GRAPH], ids=["small", "large"])
def test_a_barely_attached_cluster_takes_the_mean_of_its_links(cluster, weight, form):
    W, y = with_cluster(cluster, weight)
    expected = np.append(harmonic(GRAPH, LABELS), np.full(cluster.shape[0], 0.5))
    assert abs(harmonic(form(W), y) - expected).max() < 1e-8


@pytest.mark.parametrize("spread", [0, 2, 30])
def test_a_long_path_divides_as_its_resistances_do(spread):
    weights = 10 ** np.random.default_rng(spread).uniform(-spread, spread, 5000)
    resistance = np.append(0, np.cumsum(1 / weights))
    scores = harmonic(path(weights), np.r_[1, np.zeros(4999), -1])
    assert abs(scores - (1 - 2 * resistance / resistance[-1])).max() < 1e-8


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("bandwidth", [0.02, 0.008, 0.004])
def test_narrow_kernels_give_one_answer_sparse_and_dense(bandwidth, normalized):
    W = knn_graph(POINTS, 8, bandwidth=bandwidth)
    dense = harmonic(W.toarray(), LABELS, normalized=normalized)
    scores = harmonic(W, LABELS, normalized=normalized)
    assert scores == pytest.approx(dense, rel=1e-12, abs=1e-8)


def test_a_large_dense_graph_agrees_with_a_direct_solve():
    W = gaussian_graph(POINTS, 0.2) + np.eye(900)
    expected = np.linalg.solve(np.diag(W.sum(axis=1) + np.where(LABELS, 1, 0.1)) - W, LABELS)
    assert abs(soft_harmonic(W, LABELS, gamma=0, c_u=0.1) - expected).max() < 1e-8


def test_scores_far_below_the_tolerance_keep_their_signs():
    # With gamma = 1/2, a unit path halves the score at each step.
    scores = harmonic(path(np.ones(1999)), np.r_[-1, np.zeros(1999)], gamma=0.5)
    assert scores[:900] == pytest.approx(-(0.5 ** np.arange(900)), rel=0.01, abs=0)


def test_a_graph_too_large_to_eliminate_is_refused(monkeypatch):
    monkeypatch.setattr(reduction, "MOST_UPDATES", 1000)
    with pytest.raises(SolverError, match="too large"):
        harmonic(*with_cluster(GRAPH, 1e-30))
