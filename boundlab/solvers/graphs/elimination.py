"""Gaussian elimination that never subtracts, and so is accurate at any spread of weights.

Each pivot is the sum of what leaves its node (the idea of Grassmann, Taksar and Heyman).
"""

import numpy as np

from boundlab.errors import SolverError
from boundlab.solvers.graphs.network import Network
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

BLOCK = 32  # rows that are eliminated one by one; above it, matrix products do the work
LONGEST_WALK = 1e295  # on a longer walk to the ground, underflow would add up to an error
TOO_WIDE = "the weights span too many orders of magnitude for double precision"


def solve_dense(network: Network) -> Floats:
    """Solve a dense network whose source is (n,), or (n, m) for m problems at once."""
    W, leak, source = network
    sources = np.ascontiguousarray(source.reshape(len(W), -1))
    table = _walk_table(np.ascontiguousarray(W), leak, sources)
    solved = _absorb(table, sources.shape[1] + 1)
    if not solved[:, -1].max() < LONGEST_WALK:
        raise SolverError(TOO_WIDE)
    return solved[:, 1:-1].reshape(source.shape)


@kernel(error_model="numpy")
def _walk_table(W: Floats, leak: Floats, sources: Floats) -> Floats:
    """A random walk's table. Row i: its steps to each node and the ground, its sources, and 1.

    The solution for that last column is the expected length of the walk.
    """
    n, m = sources.shape
    table = np.empty((n, n + m + 2))
    for i in range(n):
        row = table[i]
        row[n] = degree = leak[i]
        for j in range(n):
            row[j] = W[i, j] if i != j else 0.0
            degree += row[j]
        for j in range(m):
            row[n + 1 + j] = sources[i, j]
        row[-1] = degree
        for j in range(len(row)):
            row[j] /= degree
    return table


def _absorb(table: Floats, loads: int) -> Floats:
    """Eliminate the table's leading square, and return the columns after it.

    All columns are probabilities, except the last ``loads``.
    """
    n = len(table)
    if n <= BLOCK:
        _gauss_jordan(table, loads)
        return table[:, n:]
    half = n // 2
    top = _absorb(table[:half], loads)
    rest = table[half:, :half] @ top
    rest += table[half:, half:]
    bottom = _absorb(rest, loads)
    return np.concatenate([top[:, n - half :] + top[:, : n - half] @ bottom, bottom])


@kernel(error_model="numpy", fastmath={"reassoc", "contract"})
def _gauss_jordan(table: Floats, loads: int) -> None:
    for k in range(len(table)):
        onward = table[k, k + 1 :]
        pivot = 0.0
        for j in range(len(onward) - loads):
            pivot += onward[j]
        for j in range(len(onward)):
            onward[j] /= pivot
        for i in range(len(table)):
            share, row = table[i, k], table[i, k + 1 :]
            if i != k and share:
                for j in range(len(onward)):
                    row[j] += share * onward[j]
