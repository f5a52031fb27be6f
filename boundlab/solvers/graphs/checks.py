"""Input checks for graphs, their labels and the points that they are built on."""

import warnings
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from boundlab.errors import InputError
from boundlab.solvers.graphs.rows import pattern
from boundlab.solvers.inputs import Floats, as_array
from boundlab.solvers.jit import kernel

Graph: TypeAlias = Any  # a square array or SciPy sparse matrix of weights
Nodes = NDArray[np.integer]
Mask = NDArray[np.bool_]

HEAVIEST = 1e290  # degrees must not overflow
ROUNDING = 1e-9  # W[i, j] and W[j, i] may differ by this share, as computed kernels do
WIDEST = 1e150  # squared distances must not overflow


class UnlabelledWarning(UserWarning):
    """Some nodes have no path to a label. They get 0, which is neither class."""


def warn_unlabelled(count: int, stacklevel: int) -> None:
    if count:
        message = f"{count} node(s) lie in a component with no label, and get 0"
        warnings.warn(message, UnlabelledWarning, stacklevel=stacklevel + 1)


def as_graph(W: Graph) -> Graph:
    """Symmetric weights, as a float64 array or a sorted CSR array that stores no zero."""
    dense = not sparse.issparse(W)
    if dense:
        W = as_array("W", W, 2)
    if W.ndim != 2 or W.shape[0] != W.shape[1] or W.shape[0] == 0:
        raise InputError(f"W must be square and not empty, but has shape {W.shape}")
    if dense:
        _check_range(W)
        i, j = _dense_asymmetry(W)
    else:
        W = _as_csr(W)
        i, j = _sparse_asymmetry(*pattern(W), W.data)
    if i >= 0:
        raise InputError(
            f"W must be symmetric, but W[{i}, {j}] = {W[i, j]} and W[{j}, {i}] = {W[j, i]}"
        )
    return W


def as_labels(y: ArrayLike, n: int, *ndims: int) -> Floats:
    """Labels +1, -1 or 0, with ``n`` along the last axis."""
    labels = as_array("y", y, *ndims)
    if labels.shape[-1] != n:
        raise InputError(f"y must have one label for each of {n}, but has shape {labels.shape}")
    strays = labels[labels != np.sign(labels)]
    if strays.size:
        raise InputError(f"labels must be +1, -1 or 0 (unlabelled), but y holds {strays[0]:g}")
    return labels


def as_points(X: ArrayLike, name: str = "X") -> Floats:
    """Points as rows. A one-dimensional array holds points on a line."""
    points = as_array(name, X, 1, 2)
    size = np.abs(points).max()
    if size and not 1 / WIDEST < size < WIDEST:
        raise InputError(f"{name} reaches {size:g}, whose square is out of range: rescale it")
    return points.reshape(len(points), -1)


def _as_csr(W: Graph) -> Graph:
    W = sparse.csr_array(W)
    if W.nnz:
        W.data = as_array("W", W.data, 1)
        _check_range(W.data)
    if not (W.has_canonical_format and W.data.all()):
        W = W.copy()
        W.sum_duplicates()
        W.eliminate_zeros()
    return W.astype(np.float64, copy=False)


def _check_range(weights: Floats) -> None:
    if weights.min() < 0:
        raise InputError(f"W must have no negative weight, but holds {weights.min():g}")
    if weights.max() > HEAVIEST:
        raise InputError(f"W must have no weight above {HEAVIEST:g}, but holds {weights.max():g}")


@kernel()
def _dense_asymmetry(W: Floats) -> tuple[int, int]:
    for i in range(len(W)):
        for j in range(i):
            if abs(W[i, j] - W[j, i]) > ROUNDING * W[i, j]:
                return j, i
    return -1, -1


@kernel()
def _sparse_asymmetry(indptr: Nodes, indices: Nodes, weights: Floats) -> tuple[int, int]:
    unmatched = indptr[:-1].copy()  # rows are sorted, so mirror entries are met in order
    for i in range(len(unmatched)):
        for entry in range(unmatched[i], indptr[i + 1]):
            j = indices[entry]
            mirror = unmatched[j]
            if mirror == indptr[j + 1] or indices[mirror] > i:
                return i, j
            if indices[mirror] < i:
                return j, indices[mirror]
            if abs(weights[entry] - weights[mirror]) > ROUNDING * weights[entry]:
                return i, j
            unmatched[j] += 1
    return -1, -1
