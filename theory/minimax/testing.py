"""Question 1: from estimation to testing, and Fano's inequality."""

import sympy as sp

from boundlab import Claim, E, Erratum, Part, measured
from boundlab.lower_bounds import fano

from . import slide
from .symbols import M, error, kl_sample, n_u, separation, small_sample

QUESTION_1 = slide("Question 1: Fano's method for GMMs")

information = measured(
    "information",
    "the mean KL divergence from the mixture: what the data tell of the hypothesis",
    ge=0,
    tex=r"\frac{1}{M} \sum_i D(P_i \| \bar Q)",
)
kl_other = measured(
    "kl_other",
    "the mean KL divergence from any other law",
    ge=0,
    tex=r"\frac{1}{M} \sum_i D(P_i \| Q)",
)
kl_between = measured(
    "kl_between", "the mixture's own KL divergence from that law", ge=0, tex=r"D(\bar Q \| Q)"
)
mistake = measured(
    "mistake", "the chance that the best test picks a wrong hypothesis", gt=0, lt=1, tex="p_e"
)
log_gain = measured(
    "log_gain",
    "the log of the truth's posterior over its prior, whose mean is the information",
    tex=r"\log \frac{p(i \mid \mathcal{D})}{p(i)}",
)

mixture_minimises_kl = Claim(
    "minimax.mixture-minimises-kl",
    "No law is closer to a family, on average, than its mixture",
    {
        "the mixture is closest": information <= kl_other,
        "the exact gap": sp.Eq(kl_other, information + kl_between),
    },
    source=QUESTION_1,
    explanation="The information in the data is the mean divergence from the mixture of all the "
    "hypotheses, which is hard to compute. Any handier law gives an upper bound, and overshoots by "
    "exactly the mixture's divergence from it. It is checked on random finite laws.",
)

entropy = -mistake * sp.log(mistake) - (1 - mistake) * sp.log(1 - mistake)

fano_inequality = Claim(
    "minimax.fano-inequality",
    "Fano's inequality",
    {
        "the bound": Part(mistake >= fano(1, M, information).bracket, trivial=0),
        "the sharp form": Part(
            entropy + mistake * sp.log(M - 1) >= sp.log(M) - information,
            "Equality holds when a mistake is equally likely to name each wrong hypothesis.",
        ),
    },
    source=QUESTION_1,
    explanation="Naming one of M equally likely hypotheses takes log M nats. If the data carry "
    "much less, every test is often wrong. It is checked against the exact error of the best test, "
    "on random finite channels.",
)

method = fano(separation, M, kl_sample)
equation_1 = E(error) >= method.formula

fano_method = Claim(
    "minimax.fano-method",
    "Fano's method for the mixture",
    {
        "equation (1)": Part(
            equation_1, "The mean is uniform on a real packing, and no estimator tried beats it."
        ),
        "against Bayes's rule": Part(
            equation_1,
            "The same for EM, self-training, and the best rule for that prior.",
            given=[small_sample],
            cross_check=True,
        ),
        "the information": Part(
            E(log_gain) <= kl_sample,
            "The hint, with divergences that add up over independent points.",
            given=[small_sample],
            cross_check=True,
        ),
    },
    trivial=0,
    source=QUESTION_1,
    explanation="An estimate within half the separation of the truth names the right point of the "
    "packing, and Fano's inequality says how seldom that can happen. The packing's points have "
    "norm s, and the reference law is free. The last divergence is between two unlabelled laws, "
    "where the slide compares an unlabelled law with a labelled one. The slide's 1 is a rounder, "
    "weaker log 2.",
)

fano_method_as_printed = Claim(
    "minimax.fano-method-as-printed",
    "Fano's method, for an arbitrary set of predictors",
    Part(
        E(error) >= method.formula.xreplace({sp.log(2): 1, n_u: 0}),
        "Equation (1) with no unlabelled data, for every estimator at its worst mean of norm s.",
    ),
    source=QUESTION_1,
    erratum=Erratum("missing assumption", fano_method),
    expect="refuted",
    explanation="The set must lie among the means of norm s, as the one in Question 2 does. The "
    "eight points ±e_j of R⁴ promise an error of 0.197 from one label. But if s = 0.1, the "
    "estimate 0 is never further than 0.1 from the truth.",
)
