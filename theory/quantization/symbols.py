"""The notation of the whole lecture. Distortion is mean squared distance."""

from functools import partial

import sympy as sp

from boundlab import measured, variable

equals = partial(sp.Eq, evaluate=False)  # or sympy would judge integrals in floating point

k = variable("k", "the number of codepoints", integer=True, ge=1)
d = variable("d", "the dimension", integer=True, ge=1)
n = variable("n", "the sample size", integer=True, ge=1)
M = variable("M", "the radius of a ball about 0 that holds the law's support", gt=0)

R = measured("R", "the distortion of a codebook", tex=r"R(\mathbf{c})", ge=0)
R_star = measured("R_star", "the least distortion with k codepoints", tex="R_k^*", ge=0)
excess = measured(
    "excess",
    "the distortion of the empirical risk minimiser, less the least possible",
    tex=r"R(\hat{\mathbf{c}}_n) - R_k^*",
    ge=0,
)
