"""The online error: what a point loses by being scored before the rest have arrived."""

import sympy as sp

from boundlab import Claim, Order, Part, measured

from . import slide
from .norms import printed_norm
from .symbols import gamma, largest_score, n_l, online

SLIDE = slide("Bounding online error")

drift = measured(
    "drift",
    "the squared difference between a point's score on arrival and its offline score",
    tex=r"(f_{so,t}[t] - f_{s,t})^2",
    ge=0,
)

online_bound = (2 * printed_norm) ** 2
sharp_online_bound = (2 * largest_score) ** 2

online_error = Claim(
    "online.online-error",
    "A point's online and offline scores differ by at most 2√n_l/(γ+1)",
    {
        "printed bound": drift <= online_bound,
        "sharp form": drift <= sharp_online_bound,
        "on streams": online <= sharp_online_bound,
        "not for the hard solver": Part(
            drift > online_bound,
            "A point arrives tied to a label +1 with weight 100, and is later tied to a label -1 "
            "with weight 10,000; γ = 1.",
        ),
        "not if normalised": Part(
            drift > online_bound,
            "A point arrives alone, and is later tied to a label with weight 0.002 and to an "
            "unlabelled point with weight 1; γ = c_u = 0.001.",
        ),
    },
    source=SLIDE,
    explanation="The two scores are close because the regulariser holds both near zero. The slide "
    "gets there through the norm bound, which needs a further factor; but each score is at most "
    "1/(γ+1) in size, so the result stands, even without n_l. That rests on soft labels and on "
    "L = D - W. The sharp form and both examples are derived here, and unrefereed.",
)

online_schedule = Claim(
    "online.online-schedule",
    "γ = n_l^(3/4) makes the online error O(1/√n_l)",
    {
        "rate": Order(online_bound, 1 / sp.sqrt(n_l)),
        "constant": online_bound <= 4 / sp.sqrt(n_l),
    },
    given=[gamma >= n_l ** sp.Rational(3, 4)],
    expect="proved",
    source=SLIDE,
    explanation="The bound is about 4n_l/γ², so γ² must reach n_l^(3/2).",
)
