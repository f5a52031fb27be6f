"""Hard and soft harmonic solutions."""

import numpy as np
from numpy.typing import ArrayLike

from boundlab.solvers.graphs.batches import solve_batch
from boundlab.solvers.graphs.checks import Graph, as_graph, as_labels, warn_unlabelled
from boundlab.solvers.graphs.construction import normalizer
from boundlab.solvers.graphs.problem import Problem
from boundlab.solvers.inputs import Floats, as_number


def harmonic(W: Graph, y: ArrayLike, *, gamma: float = 0, normalized: bool = False) -> Floats:
    """The hard solution: ``f = y`` on the labels, and ``(L + gamma I) f = 0`` elsewhere.

    Parameters
    ----------
    W : (n, n) array or sparse matrix
        Symmetric weights. An edge is a weight above 0.
    y : (n,) array, or (R, n) for R labellings
        +1, -1, or 0 for unlabelled.
    gamma : float, at least 0
    normalized : bool
        Whether L is the normalised Laplacian, and not ``D - W``.

    Returns
    -------
    array shaped like ``y``
        The scores, each within 1e-8 at any spread of weights, or a `SolverError`.
        A component with no label scores 0, with an `UnlabelledWarning`.

    Examples
    --------
    >>> harmonic([[0, 3, 0], [3, 0, 1], [0, 1, 0]], [1, 0, -1])
    array([ 1. ,  0.5, -1. ])
    """
    return _propagate(W, y, gamma, 0.0, np.inf, normalized)


def soft_harmonic(
    W: Graph, y: ArrayLike, *, gamma: float, c_u: float, c_l: float = 1, normalized: bool = False
) -> Floats:
    """The soft solution ``inv(inv(C) @ (L + gamma I) + I) @ y``.

    Parameters
    ----------
    W, y, gamma, normalized
        As for `harmonic`.
    c_u, c_l : float, above 0
        The diagonal of C at unlabelled and at labelled nodes.

    Returns
    -------
    array shaped like ``y``

    Examples
    --------
    >>> soft_harmonic([[0, 1], [1, 0]], [1, 0], gamma=0.1, c_u=0.1) * 38
    array([30., 25.])
    """
    c_u, c_l = as_number("c_u", c_u, gt=0), as_number("c_l", c_l, gt=0)
    return _propagate(W, y, gamma, c_u, c_l, normalized)


def _propagate(
    W: Graph, y: ArrayLike, gamma: float, c_u: float, c_l: float, normalized: bool
) -> Floats:
    W = as_graph(W)
    labels = as_labels(y, W.shape[0], 1, 2)
    mass = normalizer(W) if normalized else np.ones(W.shape[0])
    problem = Problem(W, mass, as_number("gamma", gamma, ge=0), c_u, c_l)
    scores, stranded = problem.solve(labels) if labels.ndim == 1 else solve_batch(problem, labels)
    warn_unlabelled(stranded, 3)
    return scores
