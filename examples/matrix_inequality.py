"""A matrix inequality on random instances. Run: boundlab check examples/matrix_inequality.py"""

import numpy as np

from boundlab import Claim, measured, search

shift = measured("shift", tex=r"\max_i |\lambda_i(A + E) - \lambda_i(A)|")
noise = measured("noise", tex=r"\|E\|_2")

weyl = Claim("weyl", "A perturbation moves no eigenvalue further than its norm", shift <= noise)


def symmetric_pair(draw):
    n = draw.integer("n", 1, 6)
    A, E = draw.reals("A", -1, 1, (n, n)), draw.reals("E", -1, 1, (n, n))
    return {"A": A + A.T, "E": draw.real("scale", 1e-3, 10, log=True) * (E + E.T)}


@search(weyl, over=symmetric_pair)
def eigenvalues(A, E):
    moved = np.linalg.eigvalsh(A + E) - np.linalg.eigvalsh(A)
    return {shift: np.abs(moved).max(), noise: np.linalg.norm(E, 2)}
