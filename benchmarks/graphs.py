"""Harmonic solutions and minimum cuts, against SciPy.

Every time includes setting up the system. `spsolve` is left out above two dimensions, where its
fill makes it hopeless. `cg` stops at 1e-10, the loosest power of ten that always agrees to 1e-8.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import sparse
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse.csgraph import maximum_flow
from scipy.sparse.linalg import cg, spsolve

from boundlab.solvers import gaussian_graph, harmonic, knn_graph, mincut, soft_harmonic
from boundlab.solvers.graphs.checks import Graph
from boundlab.solvers.inputs import Floats

from .harness import Comparison

NEIGHBOURS = 10
close = partial(np.allclose, rtol=0, atol=1e-8)


def points(n: int, d: int) -> Floats:
    return np.random.default_rng(n + d).random((n, d))


def labels(X: Floats, count: int) -> Floats:
    """The first points, split by their first coordinate."""
    y = np.zeros(len(X))
    y[:count] = np.where(X[:count, 0] > np.median(X[:count, 0]), 1, -1)
    return y


def scipy_harmonic(W: Graph, y: Floats, direct: bool) -> Floats:
    free = np.flatnonzero(y == 0)
    rows = W[free]
    degrees = rows.sum(axis=1)
    A, b, f = sparse.diags_array(degrees) - rows[:, free], rows @ y, y.copy()
    f[free] = (
        spsolve(A, b) if direct else cg(A, b, rtol=1e-10, M=sparse.diags_array(1 / degrees))[0]
    )
    return f


def cholesky_soft(W: Floats, Y: Floats, gamma: float, c_u: float) -> Floats:
    Q = np.diag(W.sum(axis=1) + gamma) - W
    factors = (cho_factor(Q + np.diag(np.where(y, 1, c_u)), check_finite=False) for y in Y)
    return np.array([cho_solve(factor, y) for factor, y in zip(factors, Y, strict=True)])


def scipy_flow(W: Graph, y: Floats) -> int:
    node = np.where(y, y < 0, np.arange(len(y)) + 2).astype(np.int32)
    arcs = W.tocoo()
    merged = sparse.csr_array((arcs.data, (node[arcs.row], node[arcs.col])), (len(y) + 2,) * 2)
    return int(maximum_flow(merged, 0, 1).flow_value)


def sparse_solutions(n: int, d: int, counts: list[int]) -> Iterator[Comparison]:
    X = points(n, d)
    W = knn_graph(X, NEIGHBOURS)
    for count in counts:
        y = labels(X, count)
        peers = {"Jacobi cg": partial(scipy_harmonic, W, y, direct=False)}
        if d == 2:
            peers["spsolve"] = partial(scipy_harmonic, W, y, direct=True)
        work = f"harmonic, k-NN graph, n = {n:,}, d = {d}, {count:,} labels"
        work += " (spsolve is hopeless)" * (d > 2)
        yield Comparison(work, partial(harmonic, W, y), peers, close)


def dense_solutions(n: int, trials: int, target: float) -> Comparison:
    X = points(n, 2)
    W = gaussian_graph(X, 0.1)
    Y = np.random.default_rng(n).permuted(np.tile(labels(X, 20), (trials, 1)), axis=1)
    return Comparison(
        f"soft harmonic, Gaussian graph, n = {n:,}, {trials} labelling(s)",
        partial(soft_harmonic, W, Y, gamma=0.1, c_u=0.01),
        {"Cholesky": partial(cholesky_soft, W, Y, gamma=0.1, c_u=0.01)},
        close,
        target,
    )


def cuts(n: int, d: int, count: int) -> Comparison:
    X = points(n, d)
    upper = sparse.triu(knn_graph(X, NEIGHBOURS), format="csr")
    upper.data = np.random.default_rng(n).integers(1, 100, upper.nnz, dtype=np.int32)
    W, y = upper + upper.T, labels(X, count)
    return Comparison(
        f"mincut, integer weights, n = {n:,}, d = {d}, {count:,} labels",
        partial(mincut, W, y),
        {"maximum_flow": partial(scipy_flow, W, y)},
        lambda cut, flow: cut.weight == flow,
    )


def comparisons() -> Iterator[Comparison]:
    for n, d in (100_000, 2), (100_000, 10):
        yield from sparse_solutions(n, d, [10, 1000, 10_000])
    for n, d in (10_000, 2), (300_000, 2), (100_000, 3), (200_000, 5), (20_000, 20):
        yield from sparse_solutions(n, d, [100])
    yield dense_solutions(3000, 1, target=2)
    yield dense_solutions(500, 500, target=10)
    for n, d, count in (100_000, 2, 10), (100_000, 2, 10_000), (30_000, 10, 300):
        yield cuts(n, d, count)
