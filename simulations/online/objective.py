"""The soft solver against the objective that it minimises, and against its closed form."""

import numpy as np

from boundlab import Approx, Values, search
from boundlab.solvers import soft_harmonic
from boundlab.solvers.inputs import Floats

from ...theory.online.decomposition import closed_form, curvature, mismatch, optimum, rival
from .algebra import ACCURACY, costs, regularised, rounded, system
from .generators import problem_and_vector


@search(closed_form, over=problem_and_vector, instances=200)
def step_away(W: Floats, y: Floats, v: Floats, gamma: float, c_u: float) -> Values:
    Q, C, A = regularised(W, gamma), costs(y, c_u), system(W, y, gamma, c_u)
    scores = soft_harmonic(W, y, gamma=gamma, c_u=c_u)

    def objective(f: Floats) -> Approx:
        steepest = 4 * (abs(Q).sum() + C.sum())  # no entry of f exceeds 2
        return Approx(float(C @ (f - y) ** 2 + f @ Q @ f), steepest * ACCURACY)

    # A⁻¹ lengthens no entry, so A's norm bounds its condition number.
    direct = rounded(abs(scores - np.linalg.solve(A, y)).max(), len(y), abs(A).sum(axis=1).max())
    return {
        optimum: objective(scores),
        rival: objective(scores + v),
        curvature: C @ v**2 + v @ Q @ v,
        mismatch: Approx(direct.value, direct.error + ACCURACY),
    }
