"""Fano's method gives √(d/n) for a Gaussian mean. Run: boundlab check examples/gaussian_mean.py"""

import numpy as np
import sympy as sp

from boundlab import Claim, E, experiment, measured, variable
from boundlab.lower_bounds import fano

d, n, r = variable("d", integer=True, ge=2), variable("n", integer=True, ge=1), variable("r", gt=0)
error = measured("error", "the error of the sample mean, which is the same at every mean", ge=0)

# A ball of radius r holds 2^d means that are r/2 apart, each within KL nr²/2 of its centre.
bound = fano(separation=r / 2, size=2**d, kl=n * r**2 / 2, over=r).value

parts = {"bound": E(error) >= bound, "rate": bound >= sp.sqrt(d / n) / 26}
gaussian_mean = Claim("gaussian-mean", "The minimax risk of a Gaussian mean", parts)


@experiment(gaussian_mean, grid={d: [2, 20], n: [4, 16, 64, 256]}, trials=(100, 3200))
def sample_mean(rng, d, n):
    return {error: np.linalg.norm(rng.normal(size=(n, d)).mean(axis=0))}
