"""The symbols and bounds that several slides share."""

import sympy as sp

from boundlab import measured, variable

N = variable("N", "the number of points", integer=True, ge=1)
n_l = variable("n_l", "the number of labelled points", integer=True, ge=1)
gamma = variable("gamma", "the regulariser, in Q = L + γI", tex=r"\gamma_g", gt=0)
c_u = variable("c_u", "the weight in C of an unlabelled point; a label has 1", gt=0, le=1)
delta = variable("delta", "the failure probability", gt=0, lt=1)
lambda_M = variable("lambda_M", "the Laplacian's largest eigenvalue", tex=r"\lambda_M(L)", ge=0)
a = variable("a", "the exponent of the schedule γ = n_l^a", gt=0)
k = variable("k", "the number of centres allowed", integer=True, ge=1)
d = variable("d", "the dimension of the manifold", integer=True, ge=1)

transductive = measured(
    "transductive", "the mean squared error of the offline solution", tex=r"R(\ell)", ge=0
)
online = measured(
    "online",
    "the mean squared difference between the online and offline scores",
    tex=r"\overline{(f_{so} - f_s)^2}",
    ge=0,
)
quantization = measured(
    "quantization",
    "the mean squared difference between the quantized and online scores",
    tex=r"\overline{(f_{soq} - f_{so})^2}",
    ge=0,
)
total = measured(
    "total",
    "the mean squared error of the online quantized solution",
    tex=r"\overline{(f_{soq} - y)^2}",
    ge=0,
)

largest_score = 1 / (gamma + 1)
# 1/(2√(ρ(1-ρ))) with ρ = (γ + c_u)/(γ + 1), where ρ < 1/2.
kappa = sp.Piecewise(
    (1, gamma >= 1 - 2 * c_u), ((gamma + 1) / (2 * sp.sqrt((gamma + c_u) * (1 - c_u))), True)
)
