"""Dense networks whose nodes may each stand for several points."""

import numpy as np
from scipy.linalg import blas, lapack

from boundlab.solvers.graphs.iteration import Stalled, conjugate_gradients
from boundlab.solvers.inputs import Floats
from boundlab.solvers.jit import kernel

PATIENCE = 30


class DenseSystem:
    """The equations of a network with weights ``counts[i] * W[i, j] * counts[j]`` and no loops.

    The preconditioner is ``1 / degree`` plus ``smooth``: the rest of the inverse, if it is known
    for a similar network. That part changes slowly when counts do.
    """

    def __init__(
        self, W: Floats, leak: Floats, counts: Floats, smooth: Floats | None = None
    ) -> None:
        self.W, self.leak, self.counts, self.smooth = W, leak, counts, smooth
        self.degree: Floats = leak + counts * _times(W, counts)
        self.iterations = 0

    def apply(self, x: Floats) -> Floats:
        return _add_currents(self.W, self.counts, x, self.leak * x)

    def correct(self, residual: Floats, target: float, patience: int) -> Floats:
        if self.iterations > PATIENCE + len(residual) // 8:  # elimination would be done by now
            raise Stalled
        allowed = target * self.degree
        x, count = conjugate_gradients(self.apply, self._precondition, residual, allowed, patience)
        self.iterations += count
        return x

    def invert(self) -> Floats:
        """This network's own ``smooth``, of which the lower triangle counts."""
        A = self.W * np.outer(-self.counts, self.counts)
        np.fill_diagonal(A, self.degree)
        factor, failed = lapack.dpotrf(A.T, overwrite_a=True)
        if failed:
            raise Stalled
        self.smooth = smooth = lapack.dpotri(factor, overwrite_c=True)[0].T
        smooth[np.diag_indices_from(A)] -= 1 / self.degree
        return np.asarray(smooth)

    def _precondition(self, residual: Floats) -> Floats:
        local = residual / self.degree
        return local if self.smooth is None else local + _times(self.smooth, residual)


def _times(lower: Floats, x: Floats) -> Floats:
    """A symmetric matrix, read from its lower triangle, times a vector."""
    product: Floats = blas.dsymv(1.0, lower.T, x)
    return product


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
