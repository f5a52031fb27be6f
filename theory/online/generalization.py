"""The transductive error: the soft solution, its stability β, and the gap Δ_T."""

import sympy as sp

from boundlab import Claim, E, P, Part, Tends, measured, variable

from . import slide
from .symbols import N, a, c_u, delta, gamma, lambda_M, largest_score, n_l

SLIDE = slide("Bounding transduction error")

beta = variable("beta", "a bound on the change in any score when one label is replaced", gt=0)
alpha = variable("alpha", "how far the exponent of γ exceeds 1", gt=0)
K = variable("K", "the constant in λ_M(L) ≤ Kγ; the bound is largest at equality", ge=0)
change = measured(
    "change",
    "the largest change in a score when one labelled example is replaced",
    tex=r"\|\ell - \ell'\|_\infty",
    ge=0,
)
loss_change = measured(
    "loss_change",
    "the change in a point's squared error when its label is flipped",
    tex=r"(\ell'_i - y_i)^2 - (\ell_i - y_i)^2",
)
gap = measured(
    "gap", "the squared error on all points, less that on the labels", tex=r"R - \hat{R}"
)

beta_bound = 2 * (
    sp.sqrt(2) / (gamma + 1)
    + sp.sqrt(2 * n_l) * (1 - c_u) / c_u * (lambda_M + gamma) / (gamma**2 + 1)
)
confidence = sp.sqrt(2 * sp.log(2 / delta))
Delta_T = beta + confidence / sp.sqrt(n_l) * (n_l * beta + 4)
printed_gap = Delta_T.xreplace({beta: beta_bound})
trivial_change = 2 * largest_score
trivial_gap = 4 * largest_score

transduction = Claim(
    "online.transduction",
    "The transductive error exceeds the error on the labels by at most Δ_T",
    {
        "printed bound": Part(
            P(gap > printed_gap) <= delta,
            "The labels are drawn independently from a fixed set of points.",
            trivial=gap <= trivial_gap,
        ),
        "sharp form": Part(gap <= trivial_gap, "On every graph, for every choice of labels."),
        "true size": Part(
            Tends(gamma * E(gap), 2 * (1 - 1 / N) ** n_l, along=gamma),
            "A strong regulariser leaves each label about 1/γ and all other points nothing. "
            "So the gap is 2/γ times the share of points that were never drawn.",
        ),
        "always vacuous": Part(Delta_T >= trivial_gap, given=[beta >= trivial_change]),
    },
    source=SLIDE,
    explanation="A solution that barely moves when one label is replaced does about as well on "
    "all points as on the labelled ones. The bound holds, but at the printed β it says nothing: "
    "no score exceeds 1/(γ+1), so the gap is never above 4/(γ+1), and Δ_T always is. The "
    "transcript stretches the root over (n_l β + 4); here it ends before that factor. The "
    "further parts are derived here, and unrefereed.",
)

stability = Claim(
    "online.beta",
    "Replacing one labelled example moves no score by more than β",
    {
        "printed bound": Part(change <= beta_bound, trivial=trivial_change),
        "sharp form": Part(change <= trivial_change, "Flipping a lone node's label attains it."),
        "always vacuous": beta_bound >= trivial_change,
        "not for the loss": Part(
            loss_change > beta_bound,
            "Two nodes, an edge of weight 0.001, one label, γ = 1 and c_u = 0.9.",
        ),
    },
    source=SLIDE,
    explanation="β measures how far the solution depends on any one example. Both solutions lie "
    "within 1/(γ+1) of zero, so they differ by at most 2/(γ+1), and the first term of the printed "
    "bound is already larger. β bounds the change in the scores; the squared error can change by "
    "more. The papers behind the slide have √c_u in place of c_u (recalled, not checked), which "
    "leaves that first term as it is.",
)


def scheduled(bound: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    """A bound at λ_M(L) = Kγ and γ = n_l^exponent."""
    return bound.xreplace({lambda_M: K * gamma}).xreplace({gamma: n_l**exponent})


root = sp.sqrt(n_l)
leading = 2 * sp.sqrt(2) * (K + 1) * (1 - c_u) / c_u  # β is about this times √n_l/γ

gamma_schedule = Claim(
    "online.gamma-schedule",
    "Δ_T vanishes exactly when β = o(1/√n_l), which γ = n_l^(1+α) gives",
    {
        "β is small enough": Tends(root * scheduled(beta_bound, 1 + alpha), 0, along=n_l),
        "if": Delta_T <= (1 + confidence) * root * beta + 4 * confidence / root,
        "only if": Delta_T >= confidence * root * beta,
        "rate at 3/2": Tends(
            root * scheduled(printed_gap, sp.Rational(3, 2)), confidence * (leading + 4), along=n_l
        ),
        "slower below 3/2": Part(
            Tends(1 / (root * scheduled(printed_gap, a)), 0, along=n_l),
            given=[a < sp.Rational(3, 2), c_u < 1],
        ),
    },
    expect="proved",
    source=SLIDE,
    explanation="For fixed c_u and δ, Δ_T is of the order of √n_l·β + 1/√n_l, and β of the order "
    "of √n_l/γ. So γ must outgrow n_l for Δ_T to vanish, and reach n_l^(3/2) for it to fall like "
    "1/√n_l. The transcript's last line has β where γ is meant.",
)
