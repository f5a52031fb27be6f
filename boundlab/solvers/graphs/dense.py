"""Dense networks whose nodes may each stand for several points."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from boundlab.solvers.graphs.iteration import Stalled, conjugate_gradients
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

PATIENCE = 30

Matrix = NDArray[np.floating]  # symmetric; only the lower triangle of its leading square is read


class DenseSystem:
    """The equations of a network with weights ``counts[i] * W[i, j] * counts[j]`` and no loops.

    The preconditioner is ``1 / degree`` plus ``smooth``: the rest of the inverse, if it is known
    for a similar network. That part changes slowly when counts do.
    """

    def __init__(
        self, W: Floats, leak: Floats, counts: Floats, smooth: Matrix | None = None
    ) -> None:
        self.W, self.leak, self.counts, self.smooth = W, leak, counts, smooth
        self.degree: Floats = leak + counts * times(W, counts)
        self.iterations = 0

    def apply(self, x: Floats) -> Floats:
        return _add_currents(self.W, self.counts, x, self.leak * x)

    def correct(self, residual: Floats, target: float, patience: int) -> Floats:
        if self.iterations > PATIENCE + len(residual) // 8:  # elimination would be done by now
            raise Stalled
        allowed = target * self.degree
        x, count = conjugate_gradients(
            self._product, self.precondition, residual, allowed, patience
        )
        self.iterations += count
        return x

    def precondition(self, residual: Floats) -> Floats:
        """Roughly, the inverse times a vector."""
        if self.smooth is None:
            return residual / self.degree
        return _inverse_times(self.smooth, self.degree, residual)

    def invert(self) -> Matrix:
        """This network's own ``smooth``, in single precision and shaped like W."""
        n = len(self.leak)
        A = self.W[:n, :n] * -self.counts
        A *= self.counts[:, None]
        np.fill_diagonal(A, self.degree)
        factor, failed = lapack.dpotrf(A.T, overwrite_a=True)
        if failed:
            raise Stalled
        inverse = lapack.dpotri(factor, overwrite_c=True)[0].T
        inverse[np.diag_indices(n)] -= 1 / self.degree
        smooth = np.zeros(self.W.shape, dtype=np.float32)
        smooth[:n, :n] = inverse
        return smooth

    def _product(self, x: Floats) -> Floats:
        """As `apply`, but quicker and less exact."""
        return _network_times(self.W, self.counts, self.degree, x)


@kernel(fastmath={"reassoc", "contract"})
def times(matrix: Matrix, x: Matrix) -> Matrix:
    """A symmetric matrix times a vector."""
    out = np.zeros_like(x)
    for i in range(len(x)):
        total, here = matrix[i, i] * x[i], x[i]
        for j in range(i):
            total += matrix[i, j] * x[j]
            out[j] += matrix[i, j] * here
        out[i] = total
    return out


@kernel(error_model="numpy")
def _inverse_times(smooth: Matrix, degree: Floats, x: Floats) -> Floats:
    rest, out = times(smooth, x.astype(np.float32)), np.empty(len(x))
    for i in range(len(x)):
        out[i] = x[i] / degree[i] + rest[i]
    return out


@kernel()
def _network_times(W: Floats, counts: Floats, degree: Floats, x: Floats) -> Floats:
    inflow, out = times(W, counts * x), np.empty(len(x))
    for i in range(len(x)):
        out[i] = degree[i] * x[i] - counts[i] * inflow[i]
    return out


@kernel(fastmath={"reassoc", "contract"})
def _add_currents(W: Floats, counts: Floats, x: Floats, out: Floats) -> Floats:
    for i in range(len(x)):
        total, here, count = 0.0, x[i], counts[i]
        for j in range(i):
            current = W[i, j] * counts[j] * count * (here - x[j])
            total += current
            out[j] -= current
        out[i] += total
    return out
