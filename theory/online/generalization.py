"""The transductive error: the soft solution, its stability β, and the gap Δ_T."""

import sympy as sp

from boundlab import Claim, E, P, Part, Tends, measured, variable

from . import slide
from .symbols import N, c_u, delta, gamma, lambda_M, largest_score, n_l

SLIDE = slide("Bounding transduction error")

beta = variable("beta", "a bound on the change in any score when one label is replaced", gt=0)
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
            Tends(E(gamma * gap), 2 * (1 - 1 / N) ** n_l, along=gamma),
            "A strong regulariser leaves each label about 1/γ and all other points nothing. "
            "So the gap is 2/γ times the share of points that were never drawn.",
        ),
    },
    source=SLIDE,
    explanation="A solution that barely moves when one label is replaced does about as well on "
    "all points as on the labelled ones. The bound holds, but at the printed β it says nothing: "
    "no score exceeds 1/(γ+1), so the gap is never above 4/(γ+1), and Δ_T always is. The "
    "transcript stretches the root over (n_l β + 4); here it ends before that factor. The two "
    "further parts are derived here, and unrefereed.",
)

stability = Claim(
    "online.beta",
    "Replacing one labelled example moves no score by more than β",
    {
        "printed bound": Part(change <= beta_bound, trivial=trivial_change),
        "sharp form": Part(change <= trivial_change, "Flipping a lone node's label attains it."),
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
