"""The size of the soft solution, and the linear algebra that leads to it."""

import sympy as sp

from boundlab import Claim, Erratum, Part, Tends, measured, variable

from . import slide
from .symbols import c_u, gamma, kappa, largest_score, n_l

SLIDE = slide("Bounding online error")

w = variable("w", "the weight of each edge", gt=0)
x = variable("x", "the length of the labelled scores, over √n_l/(γ+1)", ge=0, le=1)
norm = measured("norm", "the length of the soft solution", tex=r"\|\ell\|_2", ge=0)
peak = measured("peak", "the largest size of a score", tex=r"\|\ell\|_\infty", ge=0)

lambda_m = measured(
    "lambda_m", "the least eigenvalue of C⁻¹Q + I", tex=r"\lambda_m(C^{-1}Q + I)", gt=0
)
lambda_Q = measured("lambda_Q", "the least eigenvalue of Q", tex=r"\lambda_m(Q)", gt=0)
lambda_C = measured("lambda_C", "the largest eigenvalue of C", tex=r"\lambda_M(C)", gt=0)
stretch = measured(
    "stretch",
    "how much C⁻¹Q + I stretches the soft solution",
    tex=r"\frac{\|(C^{-1}Q + I)\ell\|_2}{\|\ell\|_2}",
)
symmetric_stretch = measured(
    "symmetric_stretch",
    "how much S = C^(-1/2) Q C^(-1/2) + I, which has the same eigenvalues, stretches a vector",
    tex=r"\frac{\|Sv\|_2}{\|v\|_2}",
)

printed_eigenvalue = lambda_Q / lambda_C + 1
printed_norm = sp.sqrt(n_l) / (gamma + 1)

eigenvalue = Claim(
    "online.eigenvalue",
    "The least eigenvalue of C⁻¹Q + I is at least λ_m(Q)/λ_M(C) + 1",
    {
        "eigenvalue": lambda_m >= printed_eigenvalue,
        "stretch, if symmetric": symmetric_stretch >= lambda_m,
    },
    source=SLIDE,
    explanation="C⁻¹Q + I is similar to a symmetric matrix S, whose Rayleigh quotient gives the "
    "bound. Its least eigenvalue is the least stretch of S, but not of C⁻¹Q + I itself.",
)

eigenvalue_as_printed = Claim(
    "online.eigenvalue-as-printed",
    "The least eigenvalue of C⁻¹Q + I equals λ_m(Q)/λ_M(C) + 1",
    sp.Eq(lambda_m, printed_eigenvalue),
    erratum=Erratum("transcription slip", eigenvalue),
    expect="refuted",
    source=SLIDE,
    explanation="Equality needs Q and C to share the extreme eigenvector. The slide's chain uses "
    "only the inequality, so the sign does it no harm.",
)

stretch_as_printed = Claim(
    "online.stretch-as-printed",
    "A matrix stretches every vector by at least its least eigenvalue",
    stretch >= lambda_m,
    erratum=Erratum("missing assumption", eigenvalue),
    expect="refuted",
    source=SLIDE,
    explanation="That is true of a symmetric positive semidefinite matrix. The slide applies it "
    "to C⁻¹Q + I, which is not symmetric when an unlabelled node neighbours a label and c_u < 1.",
)

norm_bound = Claim(
    "online.norm-bound",
    "The soft solution is no longer than κ√n_l/(γ+1)",
    {
        "length": norm <= kappa * printed_norm,
        "largest score": peak <= largest_score,
        "where κ comes from": Part(
            x**2 + x * (1 - x) * (gamma + 1) / (gamma + c_u) <= kappa**2,
            "The equation ℓᵀ(Q + C)ℓ = ℓᵀy leaves the unlabelled scores at most the second term.",
        ),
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
