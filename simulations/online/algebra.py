"""The lecture's matrices as the slides write them, for floats and for exact numbers alike."""

from typing import Any, TypeAlias

import numpy as np
import sympy as sp

from boundlab import Approx
from boundlab.solvers import laplacian
from boundlab.solvers.inputs import Floats

Array: TypeAlias = np.typing.NDArray[Any]  # of floats, or of sympy numbers

ACCURACY = 1e-8  # of each score, as the harmonic solvers promise


def regularised(W: Array, gamma: Any) -> Array:
    """Q = L + γI."""
    return np.asarray(np.diag(W.sum(axis=1) + gamma) - W)


def costs(y: Array, c_u: Any) -> Array:
    """The diagonal of C."""
    return np.where(y != 0, 1, c_u)


def system(W: Array, y: Array, gamma: Any, c_u: Any) -> Array:
    """C⁻¹Q + I."""
    return np.asarray(regularised(W, gamma) / costs(y, c_u)[:, None] + np.eye(len(y), dtype=int))


def exact_solution(W: Array, y: Array, gamma: sp.Expr, c_u: sp.Expr) -> Array:
    """(C⁻¹Q + I)⁻¹y in rational arithmetic."""
    A, b = (sp.Matrix(M).to_DM().to_field().to_dense() for M in (system(W, y, gamma, c_u), y))
    return np.array(A.lu_solve(b.convert_to(A.domain)).to_Matrix()).ravel()


def largest_eigenvalue(W: Floats) -> float:
    """λ_M(L)."""
    return float(np.linalg.eigvalsh(laplacian(W))[-1])


def rounded(value: float, size: int, scale: float) -> Approx:
    """The result of a stable method on ``size`` rows, whose errors are relative to ``scale``."""
    return Approx(value, 8 * size * scale * float(np.finfo(float).eps))
