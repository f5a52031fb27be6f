"""The leading eigenpair of many small positive semidefinite matrices, by repeated squaring."""

import numpy as np

from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

_MOST_SQUARINGS = 64  # they part any two eigenvalues that floats can tell apart
_NEARLY_RANK_ONE = 1 - 1e-8  # the squaring that shows this also squares what is left


def leading_eigenpairs(matrices: Floats) -> tuple[Floats, Floats]:
    """The largest eigenvalue, (...), and a unit eigenvector, (..., d), of matrices (..., d, d)."""
    d, vectors = matrices.shape[-1], np.zeros(matrices.shape[:-1])
    _leading_vectors(matrices.reshape(-1, d, d), vectors.reshape(-1, d))
    return np.vecdot(vectors, (matrices @ vectors[..., None])[..., 0]), vectors


@kernel(fastmath=True)
def _leading_vectors(matrices: Floats, vectors: Floats) -> None:
    """A high power of a matrix, scaled to trace 1, is v vᵀ."""
    d = vectors.shape[1]
    power, square = np.empty((d, d)), np.empty((d, d))
    for trial in range(len(matrices)):
        if _rescale(matrices[trial], power) == 0:
            vectors[trial, 0] = 1
            continue
        for _ in range(_MOST_SQUARINGS):
            np.dot(power, power, square)
            if _rescale(square, power) > _NEARLY_RANK_ONE:
                break
        row, length = 0, 0.0
        for i in range(d):
            row = i if power[i, i] > power[row, row] else row
        for j in range(d):
            length += power[row, j] ** 2
        for j in range(d):
            vectors[trial, j] = power[row, j] / np.sqrt(length)


@kernel()
def _rescale(matrix: Floats, out: Floats) -> float:
    """Write the matrix over its trace, and return the trace, or 0 if that is too small."""
    trace = 0.0
    for i in range(len(matrix)):
        trace += matrix[i, i]
    if trace < 1e-300:
        return 0.0
    scale = 1 / trace
    for i in range(len(matrix)):
        for j in range(len(matrix)):
            out[i, j] = matrix[i, j] * scale
    return trace
