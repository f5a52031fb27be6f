"""How far the scores move when the graph does: in general, and when points move to centres."""

from collections.abc import Iterator

import numpy as np

from boundlab import Approx, Draw, Values, search
from boundlab.solvers import harmonic, laplacian, online_harmonic, quantize_stream, soft_harmonic
from boundlab.solvers.inputs import Floats

from ...theory.online import quantization as q
from ..graphs.generators import weights
from .algebra import ACCURACY
from .centres import similarities
from .generators import labelled_stream, soft_problem


def two_graphs(draw: Draw) -> Values:
    """A problem, and other weights: anything from a slight change to a new graph."""
    problem = soft_problem(draw)
    W, share = problem["W"], draw.real("share", 1e-4, 1, log=True)
    return problem | {"W_q": (1 - share) * W + share * weights(draw, len(W), "other")}


@search(q.perturbation, over=two_graphs, instances=300)
def moved_solution(W: Floats, W_q: Floats, y: Floats, gamma: float, c_u: float) -> Values:
    before, after = (soft_harmonic(graph, y, gamma=gamma, c_u=c_u) for graph in (W, W_q))
    change = laplacian(W_q) - laplacian(W)
    return {
        q.shift: Approx(float(np.linalg.norm(after - before)), 2 * ACCURACY * np.sqrt(len(y))),
        q.frobenius: np.linalg.norm(change),
        q.spectral: np.linalg.norm(change, 2),
    }


def growing_graphs(
    X: Floats, y: Floats, k: int, bandwidth: float
) -> Iterator[tuple[Floats, Floats]]:
    """After each arrival, the weights so far, and those with every point moved to its centre."""
    W = similarities(X, bandwidth)
    for t, state in enumerate(quantize_stream(X, k, y=y), start=1):
        yield W[:t, :t], W[state.representatives][:, state.representatives]


def mean_change(X: Floats, y: Floats, k: int, bandwidth: float) -> float:
    changes = (laplacian(W_q) - laplacian(W) for W, W_q in growing_graphs(X, y, k, bandwidth))
    return float(np.mean([np.vdot(change, change) for change in changes]))


@search(q.quantization_error["compact graph"], over=labelled_stream, instances=100)
def expanded_graph(
    X: Floats, y: Floats, k: int, bandwidth: float, gamma: float, c_u: float
) -> Values:
    compact = [
        online_harmonic(X, y, k, bandwidth=bandwidth, gamma=gamma, c_u=cost) for cost in (c_u, None)
    ]
    expanded = [
        (soft_harmonic(W, y[:t], gamma=gamma, c_u=c_u)[-1], harmonic(W, y[:t], gamma=gamma)[-1])
        for t, (_, W) in enumerate(growing_graphs(X, y, k, bandwidth), start=1)
    ]
    return {q.discrepancy: Approx(abs(np.transpose(compact) - expanded).max(), 2 * ACCURACY)}
