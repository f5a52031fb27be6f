"""Similarity graphs on points, and their Laplacians."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from boundlab.errors import InputError
from boundlab.solvers.graphs.checks import Graph, Nodes, as_graph, as_points
from boundlab.solvers.graphs.network import reachable
from boundlab.solvers.inputs import Floats, as_count, as_number

FAINTEST = 1e-250  # beside a weight this large, one that underflowed is negligible
MOST_WEIGHTS = 400_000_000


def knn_graph(X: ArrayLike, k: int, *, bandwidth: float | None = None) -> Graph:
    """Join two points if either is among the other's ``k`` nearest, itself not counted.

    Parameters
    ----------
    X : (n, d) or (n,) array
    k : int, from 1 to n - 1
    bandwidth : float, optional
        Weigh the edges as `gaussian_graph` does. By default each weighs 1.

    Returns
    -------
    (n, n) sparse array

    Examples
    --------
    >>> knn_graph([0, 1, 5], 1).toarray()
    array([[0., 1., 0.],
           [1., 0., 1.],
           [0., 1., 0.]])
    """
    points = as_points(X)
    n = len(points)
    k = as_count("k", k, le=n - 1)
    _check_size(n * k, "lower k")
    tree = KDTree(points)
    nodes = tree.indices[:, None]  # in the tree's order, successive queries share their cache
    _, nearest = tree.query(points[tree.indices], k + 1)
    others = nearest != nodes
    others[others.all(axis=1), -1] = False  # duplicates can crowd a point out of its own list
    return _join(points, nodes.repeat(k), nearest[others], bandwidth)


def epsilon_graph(X: ArrayLike, epsilon: float, *, bandwidth: float | None = None) -> Graph:
    """Join two points if they are at most ``epsilon`` apart.

    Parameters
    ----------
    X : (n, d) or (n,) array
    epsilon : float, at least 0
    bandwidth : float, optional
        Weigh the edges as `gaussian_graph` does. By default each weighs 1.

    Returns
    -------
    (n, n) sparse array

    Examples
    --------
    >>> epsilon_graph([0, 1, 5], 1).sum(axis=1)
    array([1., 1., 0.])
    """
    points = as_points(X)
    epsilon = as_number("epsilon", epsilon, ge=0)
    tree = KDTree(points)
    if len(points) ** 2 > MOST_WEIGHTS:
        sample = points[:: len(points) // 200]
        degree = tree.query_ball_point(sample, epsilon, return_length=True).mean()
        _check_size(degree * len(points), "lower epsilon")
    heads, tails = tree.query_pairs(epsilon, output_type="ndarray").T
    return _join(points, heads, tails, bandwidth)


def gaussian_graph(X: ArrayLike, bandwidth: float) -> Floats:
    """Join all pairs of points, with weight ``exp(-distance**2 / (2 * bandwidth**2))``.

    Parameters
    ----------
    X : (n, d) or (n,) array
    bandwidth : float, above 0
        If it is so small that underflow would split the graph, that is an error.

    Returns
    -------
    (n, n) array, with a zero diagonal

    Examples
    --------
    >>> gaussian_graph([0, 1], 1).round(3)
    array([[0.   , 0.607],
           [0.607, 0.   ]])
    """
    points = as_points(X)
    _check_size(len(points) ** 2, "use knn_graph")
    W = gaussian_weights(cdist(points, points), bandwidth)
    np.fill_diagonal(W, 0)
    if len(reachable(W >= FAINTEST, np.arange(1))) < len(W):
        raise underflow(bandwidth)
    return W


def laplacian(W: Graph, *, normalized: bool = False) -> Graph:
    """``D - W``, or if ``normalized`` then ``D**-0.5 @ (D - W) @ D**-0.5``.

    A loop counts toward its node's degree. An isolated node has a zero row in both.

    Parameters
    ----------
    W : (n, n) array or sparse matrix

    Returns
    -------
    (n, n) array, sparse if ``W`` is

    Examples
    --------
    >>> laplacian([[0, 4], [4, 0]], normalized=True)
    array([[ 1., -1.],
           [-1.,  1.]])
    """
    W = as_graph(W)
    links = W - _diagonal(W.diagonal(), like=W)  # first, lest a heavy loop absorb the light edges
    L = _diagonal(links.sum(axis=1), like=W) - links
    if not normalized:
        return L
    scale = normalizer(W) ** -0.5
    L = L * scale * scale[:, None]
    return L.tocsr() if sparse.issparse(L) else L


def normalizer(W: Graph) -> Floats:
    """The degrees, with 1 for an isolated node."""
    degrees = W.sum(axis=1)
    return np.where(degrees > 0, degrees, 1.0)


def gaussian_weights(distances: Floats, bandwidth: float) -> Floats:
    """The Gaussian kernel of each distance."""
    with np.errstate(over="ignore"):
        return np.exp(-0.5 * (distances / as_number("bandwidth", bandwidth, gt=0)) ** 2)


def underflow(bandwidth: float) -> InputError:
    """The error for Gaussian weights that underflow has split."""
    return InputError(
        f"bandwidth {bandwidth:g} is too small for these points: "
        "the weights underflow, and that splits the graph"
    )


def _join(points: Floats, heads: Nodes, tails: Nodes, bandwidth: float | None) -> Graph:
    """The undirected graph on these pairs."""
    n = len(points)
    pairs = heads.astype(np.int32), tails.astype(np.int32)
    arcs = sparse.csr_array((np.ones(len(heads), dtype=bool), pairs), shape=(n, n))
    edges = arcs + arcs.T
    W = edges.astype(np.float64)
    if bandwidth is None:
        return W
    rows = np.arange(n).repeat(np.diff(W.indptr))
    squares = sum((axis[rows] - axis[W.indices]) ** 2 for axis in points.T)
    W.data = gaussian_weights(np.sqrt(squares), bandwidth)
    if (W.data < FAINTEST).any() and _count_components(W >= FAINTEST) > _count_components(edges):
        raise underflow(bandwidth)
    W.eliminate_zeros()
    return W


def _count_components(edges: Graph) -> int:
    return int(sparse.csgraph.connected_components(edges, directed=False)[0])


def _diagonal(values: Floats, like: Graph) -> Graph:
    return sparse.diags_array(values, format="csr") if sparse.issparse(like) else np.diag(values)


def _check_size(weights: float, remedy: str) -> None:
    if weights > MOST_WEIGHTS:
        raise InputError(
            f"the graph would hold {weights:.2g} weights, above {MOST_WEIGHTS:.0e}: {remedy}"
        )
