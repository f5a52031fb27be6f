"""Uniform and leave-one-out stability, and the generalisation that they give."""

import sympy as sp

from boundlab import Claim, E, Erratum, P, Part, Rate, Tends, measured, variable

from . import slide
from .symbols import L, kappa, lam, n

delta = variable("delta", "the failure probability", gt=0, lt=1)
eta = variable("eta", "the chance that a label is flipped", gt=0, le=sp.S.Half)
epsilon = variable("epsilon", "a change in the 0-1 loss", tex=r"\varepsilon", gt=0, le=1)
M = measured("M", "a bound on the loss, over the predictions that occur", gt=0)
change = measured(
    "change",
    "the largest change in loss when one example is replaced",
    tex=r"\sup_{z'} |V(f_S, z') - V(f_{S^{i,z}}, z')|",
    ge=0,
)
gap = measured("gap", "the expected loss, less the training loss", tex=r"I[f_S] - I_S[f_S]")
left_out = measured(
    "left_out",
    "the change in one example's loss when it is left out",
    tex=r"|V(f_{S^i}, z_i) - V(f_S, z_i)|",
    ge=0,
)
worst_left_out = measured(
    "worst_left_out", "the largest such change in one sample", tex=rf"\sup_i {left_out.tex}", ge=0
)

beta = L**2 * kappa**2 / (lam * n)
room_to_move = kappa**2 <= 2 * lam * n  # one example cannot push its margin past 1

tikhonov = Claim(
    "stability.tikhonov",
    "Tikhonov regularisation is uniformly stable",
    {
        "replace one": Part(change <= beta, "Square, hinge and logistic loss."),
        "the hinge loss attains it": Part(
            sp.Eq(change, beta),
            "One label is flipped, at an input orthogonal to all the others.",
            given=[room_to_move],
        ),
    },
    explanation="Minimise the mean of a convex loss plus λ‖f‖², with no free intercept. One "
    "example has weight 1/n and the penalty resists any move, so replacing it changes no loss by "
    "more than β. The slide only defines β; this value is recalled, and unrefereed here.",
    source=slide("Definition: uniform stability"),
)

deviation = beta + (2 * n * beta + M) * sp.sqrt(sp.log(1 / delta) / (2 * n))

generalisation = Claim(
    "stability.generalisation",
    "A stable learner generalises",
    {
        "in the mean": Part(
            E(gap) <= beta, "Hinge loss, a Gaussian kernel, and noisy labels on [0, 1]."
        ),
        "with high probability": Part(P(gap > deviation) <= delta, trivial=gap <= M),
        "half is attained": Part(
            sp.Eq(gap, beta / 2),
            "Hinge loss, with every input orthogonal to every other.",
            given=[room_to_move],
        ),
        "one nearest neighbour": Part(
            E(gap) >= eta, "It makes no training error, but cannot beat the noise at any n."
        ),
    },
    explanation="A training example is a test example for the learner that saw another in its "
    "place, so the mean gap is at most β. Bounded differences give the tail, which is loose. Both "
    "bounds are recalled: the slide defines generalisation and stability without them.",
    source=slide("Generalization"),
)

threshold_note = (
    "Inputs are uniform on [0, 1], and positive above ½. ERM puts its threshold at the least "
    "positive example."
)
memoriser_note = "ERM over all functions: repeat a training label, and call the rest negative."

cv_loo = Claim(
    "stability.cv-loo",
    "Theorem A on two examples: ERM is CV_loo stable just when it generalises",
    {
        "thresholds are stable": Part(
            Rate(P(left_out >= epsilon), 1 / n, along=n, start=8), threshold_note
        ),
        "thresholds generalise": Rate(E(gap), 1 / (n + 1), along=n, start=8),
        "a memoriser is unstable": Part(sp.Eq(P(left_out >= epsilon), sp.S.Half), memoriser_note),
        "a memoriser does not generalise": sp.Eq(E(gap), sp.S.Half),
    },
    explanation="Stability asks that, for each i, leaving out example i rarely changes its own "
    "loss: the supremum over i stands outside the probability. Both learners make no training "
    "error, so their gap is also their excess risk. This is evidence about the two examples, and "
    "no proof of the theorem.",
    source=slide("CV_loo Stability"),
)

cv_loo_as_printed = Claim(
    "stability.cv-loo-as-printed",
    "CV_loo stability of threshold ERM, with the supremum inside the probability",
    Part(
        Tends(
            P(worst_left_out >= epsilon),
            0,
            along=n,
            start=32,
            tolerance=0.25,
            reason="eight times the chance for one example, which is at most 1/n",
        ),
        threshold_note,
    ),
    erratum=Erratum("transcription slip", cv_loo),
    explanation="Thresholds generalise, so Theorem A calls them stable. But every sample with a "
    "positive example has one that sets the threshold, and that is misclassified once left out. "
    "The slide's shorthand must be read with the supremum outside the probability.",
    source=slide("CV_loo Stability"),
)
