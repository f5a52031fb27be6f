"""The size of the soft solution, and the linear algebra that leads to it."""

import sympy as sp

from boundlab import Claim, Erratum, Part, Tends, measured, variable

from . import slide
from .symbols import gamma, kappa, largest_score, n_l

SLIDE = slide("Bounding online error")

w = variable("w", "the weight of each edge", gt=0)
norm = measured("norm", "the length of the soft solution", tex=r"\|\ell\|_2", ge=0)
peak = measured("peak", "the largest size of a score", tex=r"\|\ell\|_\infty", ge=0)

printed_norm = sp.sqrt(n_l) / (gamma + 1)

norm_bound = Claim(
    "online.norm-bound",
    "The soft solution is no longer than κ√n_l/(γ+1)",
    {
        "length": norm <= kappa * printed_norm,
        "largest score": peak <= largest_score,
        "sharp": Part(
            Tends(norm, kappa * printed_norm, along=w),
            "A complete graph with heavy edges, on which a share ρ/(1-ρ) of the nodes, or all "
            "if that is above 1, have the label +1.",
        ),
    },
    source=SLIDE,
    explanation="The regulariser pulls every score toward zero. With ρ = (γ+c_u)/(γ+1), the "
    "factor κ is 1 if ρ ≥ 1/2, and otherwise 1/(2√(ρ(1-ρ))): when unlabelled nodes are held only "
    "weakly, one label lifts many of them. The factor is derived here, and unrefereed.",
)

norm_bound_as_printed = Claim(
    "online.norm-bound-as-printed",
    "The soft solution is no longer than √n_l/(γ+1)",
    norm <= printed_norm,
    erratum=Erratum("missing assumption", norm_bound),
    expect="refuted",
    source=SLIDE,
    explanation="The slide divides ‖y‖ by the least eigenvalue of C⁻¹Q + I. That matrix is not "
    "symmetric, so it can shrink a vector by more than its eigenvalues suggest. The bound is "
    "right when γ ≥ 1 - 2c_u, which covers every schedule for γ that the lecture goes on to use.",
)
