"""Quantizers, codebooks and their risk."""

import sympy as sp

from boundlab import Claim, Part, measured

from . import slide
from .symbols import R

R_Q = measured("R_Q", "the distortion of any rule that maps points to the codebook", tex="R(Q)")
R_best = measured("R_best", "the least distortion over all such rules", tex=r"\min_Q R(Q)")
cost = measured("cost", "the cost of transport to a law on the codebook", tex=r"W_2^2(P, \nu)")
cost_cells = measured(
    "cost_cells",
    "the cost of transport to the law that gives each codepoint the mass of its cell",
    tex=r"W_2^2(P, \nu_{\mathbf{c}})",
)

nearest_neighbour = Claim(
    "quantization.nearest-neighbour",
    "Nearest-neighbour cells are best for a codebook",
    {
        "no rule is better": sp.Le(R, R_Q),
        "against every rule": Part(sp.Eq(R, R_best), "The minimum is found by enumeration."),
    },
    source=slide("Quantizers/Codebooks/Risk"),
    explanation="Each point pays its squared distance to the codepoint that it is sent to, so "
    "the nearest one is cheapest. A quantizer is therefore described by its codebook alone.",
)

wasserstein_identity = Claim(
    "quantization.wasserstein-identity",
    "Distortion is a transport cost",
    {"attained": sp.Eq(cost_cells, R), "no law is closer": cost >= R},
    source=slide("Quantizers/Codebooks/Risk"),
    explanation="R(c) is the least squared Wasserstein distance from P to a law supported inside "
    "the codebook. No plan moves a point less far than to its nearest codepoint, and the plan "
    "that does just that is feasible when each codepoint has the mass of its cell.",
)
